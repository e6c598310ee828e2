"""A battle's objectives, clues, tasks and triggers that are still to come, for a new scenario."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from attrs import evolve

from bridge.battle.edits import AddObjective, Board, PlaceTerrain
from bridge.battle.rules import armed
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.endings import progress
from bridge.battle.rules.references import with_ships_renamed
from bridge.battle.rules.story_actions import STRANGERS
from bridge.battle.scenario import Clue, Objective, Scenario
from bridge.battle.state import Battle
from bridge.battle.triggers import Action, Delayed, Firing, Trigger, TriggerUse
from bridge.core import limits
from bridge.core.terms import RESULTS

from .actions import MOST_DELAY, needs_own_ship
from .trigger_checks import TriggerChecker, flags_never_set, outcome_names


def from_now(battle: Battle, turn: int) -> int:
    """Return a turn's number as it would be if the present turn were the first."""
    return turn if turn == limits.LAST_TURN else max(1, turn - max(0, battle.turn - 1))


def _objective_from_now(battle: Battle, goal: Objective) -> Objective:
    return evolve(goal, turn=goal.turn and from_now(battle, goal.turn))


def _last_turn_done(battle: Battle, trigger: Trigger, use: TriggerUse) -> int:
    """Return the last turn in which a trigger is no longer to fire."""
    if trigger.warning:
        # What it has warned of is among the delayed actions, and turn 1 cannot be warned of.
        return max(use.turn, battle.turn - (trigger.when != "turn"))
    has_begun_this_turn = trigger.when == "turn" and use.times and use.turn == battle.turn
    return battle.turn - (not has_begun_this_turn)


def _unspent_triggers(battle: Battle) -> Iterator[Trigger]:
    """Yield the scenario's triggers that could still fire, with their uses and turns from now."""
    for index, trigger in enumerate(battle.triggers):
        own = armed.Armed(trigger, armed.scenario_key(index), "")
        use, uses = armed.use_of(battle, own), armed.uses_left(battle, own)
        first, last = trigger.turns or (1, limits.LAST_TURN)
        first = max(first, _last_turn_done(battle, trigger, use) + 1)
        coming = next(filter(trigger.is_for_turn, range(first, last + 1)), 0)
        if coming and uses != 0:
            timed = trigger.turns or trigger.every > 1
            turns = (from_now(battle, coming), from_now(battle, last)) if timed else None
            yield evolve(
                trigger, uses=uses, turns=turns, every=trigger.every if coming < last else 1
            )
        elif trigger.asks_gm and not use.times:
            # The GM held it back past its turn, and may yet fire it by hand.
            yield evolve(trigger.fired_by_hand(), ship=trigger.ship, side=trigger.side, uses=uses)


def _each(
    actions: tuple[Action, ...], change: Callable[[Action], Action | None]
) -> tuple[Action, ...]:
    """Change every action, in every option too, and leave out those for which that gives None."""
    return tuple(
        evolve(
            action,
            options=tuple(
                evolve(o, do=_each(o.do, change), fail=_each(o.fail, change))
                for o in action.options
            ),
        )
        for action in filter(None, map(change, actions))
    )


def _without_its_firing(battle: Battle, firing: Firing, action: Action) -> Action | None:
    """Return an action that names the ships of its firing, or None if they are gone."""
    own, holder = battle.ships.get(firing.own), battle.ships.get(firing.holder)
    details = (
        (key, firing.other if (key, to) == ("toward", "other") else to)
        for key, to in action.details
    )
    action = evolve(action, details=tuple(each for each in details if each[1]))
    if isinstance(action.edit, Board) and not action.edit.intruder.side:
        intruder = evolve(action.edit.intruder, side=holder.side if holder else STRANGERS)
        action = evolve(action, edit=Board("", intruder))
    if action.role == "other":
        if not firing.other:
            return None
        action = evolve(action, role="", ship=firing.other)
    if ACTIONS[action.kind].scope == "crew" and not action.picks_ships:
        action = evolve(action, role="self")
    return action if (own and own.active) or not needs_own_ship(action) else None


def _as_trigger(battle: Battle, delayed: Delayed) -> Trigger:
    """Return delayed actions as a timed trigger, with the same warning and the same source."""
    turn, firing = from_now(battle, delayed.turn), delayed.firing
    do = (
        evolve(each, by=each.by or delayed.by, using=delayed.by and delayed.using, warning="")
        for each in _each(delayed.do, partial(_without_its_firing, battle, firing))
    )
    own = battle.ships.get(firing.own)
    return Trigger(
        "turn" if delayed.at_start else "turn_end",
        tuple(do),
        firing.name,
        ship=own.id if own and own.active else "",
        turns=(turn, turn),
        unless=delayed.unless,
        warning=delayed.warning,
        notice=min(turn, MOST_DELAY) if delayed.warning else 1,
        uses=1,
        answers=delayed.answers,
    )


def _if_doable(battle: Battle, scenario: Scenario, action: Action) -> Action | None:
    """Return an action as of now, or None if its side, its task or its hidden ship is gone."""
    setups = (*scenario.ships, *scenario.objects)
    there = {
        "side": {setup.side for setup in setups},
        "task": {task.name for task in scenario.tasks},
        "ship": {setup.name for setup in setups if setup.hidden or setup.arrives},
    }
    kind, edit = ACTIONS[action.kind], action.edit
    named = [(kind.form, action.text), ("side", action.side)]
    named += [(each.form, action.detail(each.key)) for each in kind.details if each.form != "ship"]
    if isinstance(edit, AddObjective):
        named += [("side", edit.objective.side), ("task", edit.objective.task)]
        edit = AddObjective(_objective_from_now(battle, edit.objective))
    elif isinstance(edit, PlaceTerrain) and edit.terrain.spares not in there["side"]:
        edit = PlaceTerrain(evolve(edit.terrain, spares=""))
    doable = all(name in there[form] for form, name in named if name and form in there)
    return evolve(action, edit=edit) if doable else None


def _able_to_fire(battle: Battle, scenario: Scenario) -> tuple[Trigger, ...]:
    """Return a scenario's triggers, less what the battle so far has left with nothing to act on."""
    sides = {"", *(setup.side for setup in (*scenario.ships, *scenario.objects))}
    tasks = {"", *(task.name for task in scenario.tasks)}
    checker = TriggerChecker(scenario, [*scenario.flags, *flags_never_set(scenario)])

    def if_sound(trigger: Trigger, action: Action) -> Action | None:
        return (
            None
            if any(checker.action_problems(trigger, action))
            else _if_doable(battle, scenario, action)
        )

    left = (evolve(each, do=_each(each.do, partial(if_sound, each))) for each in scenario.triggers)
    able = tuple(
        t
        for t in left
        if t.do and t.side in sides and t.task in tasks and not any(checker.problems(t))
    )
    # What has just been left out may be all that another trigger had to act on.
    return (
        able
        if able == scenario.triggers
        else _able_to_fire(battle, evolve(scenario, triggers=able))
    )


def with_what_is_to_come(scenario: Scenario, battle: Battle, names: Mapping[str, str]) -> Scenario:
    """Return a scenario of a battle's map, with all in that battle that has yet to be decided.

    `names` has the name in the scenario of each ship that is still there, by its id.
    """
    sides = {ship.side for ship in scenario.ships}
    undecided = (
        g for g in battle.objectives if progress(battle, g, battle.turn - 1) in ("open", "held")
    )
    tasks = (
        evolve(
            task,
            sides=tuple(side for side in task.sides if side in sides),
            turn=task.turn and from_now(battle, task.turn),
            progress={side: made for side, made in task.progress.items() if side in sides},
        )
        for task in battle.tasks
        if task.state in ("open", "hidden") and sides & {*task.sides}
    )
    hidden = {key for key, ship in battle.ships.items() if ship.status == "hidden"}
    scenario = evolve(
        scenario,
        objectives=tuple(_objective_from_now(battle, g) for g in undecided if g.side in sides),
        clues=tuple(
            Clue(c.text, c.reveals if c.reveals in hidden else "") for c in battle.clues if c.text
        ),
        tasks=tuple(tasks),
        triggers=(
            *_unspent_triggers(battle),
            *(_as_trigger(battle, each) for each in battle.delayed),
        ),
    )
    scenario = with_ships_renamed(scenario, lambda key: names.get(key, ""))
    scenario = evolve(scenario, triggers=_able_to_fire(battle, scenario))
    if (epilogue := battle.epilogue) is None:
        return scenario
    endings = (*RESULTS, *outcome_names(scenario))
    texts = {name: text for name, text in epilogue.texts.items() if name in endings}
    return evolve(scenario, epilogue=evolve(epilogue, texts=texts))
