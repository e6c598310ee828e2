"""The GM's edits of triggers, tasks, alliances and house rules, gathered in `EDITS`."""

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.state import Battle, PendingActions, PendingFiring, Ship
from bridge.battle.trigger_events import RulesChanged, TaskEnded, TaskOpened, TriggerChanged
from bridge.battle.triggers import Action, Firing, every_action
from bridge.core import limits
from bridge.core.records import Event

from . import armed, courage, delays, reactions, shared_edits, sides, stats, tasks
from .action_kind import subjects
from .actions import ACTIONS
from .moments import MOMENTS, Moment
from .shared_edits import EditRule


def why_not_actions(actions: tuple[Action, ...]) -> str | None:
    """Return why a list of actions cannot be done, or None."""
    if not 1 <= len(actions) <= limits.ACTIONS:
        return f"it needs 1 to {limits.ACTIONS} actions"
    known = all(action.kind in ACTIONS for action in every_action(actions))
    return None if known else "there is no such action"


def _why_not_now(battle: Battle) -> str | None:
    """Return why no action can be done at this point of a battle, or None."""
    if battle.phase == "muster":
        return "the fight has not begun"
    return "the battle is over" if battle.outcome and battle.outcome.is_declared else None


def _why_not_act(battle: Battle, edit: d.Act) -> str | None:
    action = edit.action
    if reason := _why_not_now(battle) or why_not_actions((action,)):
        return reason
    if not (action.delay or subjects(battle, action, Firing(), ACTIONS[action.kind].scope)):
        return "there is no ship in the fight for that"
    return None


def _act(battle: Battle, edit: d.Act, log: list[Event]) -> None:
    """Do an action, ahead of any roll that is waiting. Its options are about its own ship."""
    firing = Firing(own=edit.action.ship)
    battle.pending = (PendingActions((edit.action,), firing), *battle.pending)


def _why_not_add_trigger(battle: Battle, edit: d.AddTrigger) -> str | None:
    if len(battle.triggers) >= limits.TRIGGERS:
        return f"a battle has at most {limits.TRIGGERS} triggers"
    return (
        why_not_actions(edit.trigger.do)
        if edit.trigger.when in MOMENTS
        else "there is no such moment"
    )


def _add_trigger(battle: Battle, edit: d.AddTrigger, log: list[Event]) -> None:
    battle.triggers += (edit.trigger,)
    log.append(TriggerChanged(edit.trigger, "added"))


def _why_not_set_trigger(battle: Battle, edit: d.SetTrigger) -> str | None:
    exists = 0 <= edit.index < len(battle.triggers) and battle.triggers[edit.index].do
    return None if exists else "there is no such trigger"


def _set_trigger(battle: Battle, edit: d.SetTrigger, log: list[Event]) -> None:
    was = battle.triggers[edit.index]
    now = evolve(was, armed=edit.armed, asks_gm=edit.asks_gm)
    battle.triggers = (*battle.triggers[: edit.index], now, *battle.triggers[edit.index + 1 :])
    if now.armed != was.armed:
        log.append(TriggerChanged(now, "armed" if now.armed else "disarmed"))
    if now.asks_gm != was.asks_gm:
        log.append(TriggerChanged(now, "asks" if now.asks_gm else "does_not_ask"))


def _armed(battle: Battle, key: str) -> armed.Armed | None:
    return next((each for each in armed.every_trigger(battle) if each.key == key), None)


def _why_not_fire(battle: Battle, edit: d.FireTrigger) -> str | None:
    found = _armed(battle, edit.key)
    if not (found and found.trigger.do):
        return "there is no such trigger"
    return (
        "there is no such ship"
        if edit.ship and edit.ship not in battle.ships
        else _why_not_now(battle)
    )


def _fire(battle: Battle, edit: d.FireTrigger, log: list[Event]) -> None:
    """Fire a trigger, which counts as one of its uses. Its other ship is the usual one."""
    found = _armed(battle, edit.key)
    assert found is not None
    holder, trigger = found.holder.id if found.holder else "", found.trigger
    own = battle.ships.get(holder or trigger.ship or edit.ship)
    other = own and armed.other_ship(battle, evolve(trigger, range=None), own, Moment("turn"))
    firing = evolve(found.firing(own, other), chain=(found.key,))
    reactions.record_use(battle, found, firing, battle.turn, log)
    battle.pending = (PendingFiring(trigger.fired_by_hand(), firing, allowed=True), *battle.pending)


def waiting_firing(battle: Battle) -> PendingFiring | None:
    """Return the firing that is asking the GM's leave now, or None."""
    first = battle.pending[0] if battle.pending and not battle.outcome else None
    return first if isinstance(first, PendingFiring) else None


def _why_not_allow(battle: Battle, edit: d.AllowFiring) -> str | None:
    return None if waiting_firing(battle) else "no trigger is asking"


def _allow(battle: Battle, edit: d.AllowFiring, log: list[Event]) -> None:
    """Let a trigger fire, or hold it back. One that is held back keeps that use for next time."""
    waiting, rest = waiting_firing(battle), battle.pending[1:]
    assert waiting is not None
    battle.pending = (evolve(waiting, allowed=True), *rest) if edit.allowed else rest
    if not edit.allowed:
        key = waiting.firing.chain[-1]
        use = battle.trigger_uses[key]
        battle.trigger_uses[key] = evolve(use, times=use.times - 1)
        log.append(TriggerChanged(waiting.trigger, "held_back"))


def _why_not_call_off(battle: Battle, edit: d.CallOff) -> str | None:
    return None if 0 <= edit.index < len(battle.delayed) else "there is nothing to call off"


def _call_off(battle: Battle, edit: d.CallOff, log: list[Event]) -> None:
    delays.end(battle, battle.delayed[edit.index], log, landed=False)


def _why_not_add_task(battle: Battle, edit: d.AddTask) -> str | None:
    task = edit.task
    if len(battle.tasks) >= limits.TASKS:
        return f"a battle has at most {limits.TASKS} tasks; remove one first"
    if any(each.name.casefold() == task.name.casefold() for each in battle.tasks):
        return f'there is already a task called "{task.name}"'
    if not (task.sides and {*task.sides} <= {*shared_edits.sides(battle)}) or task.near not in (
        "",
        *battle.ships,
    ):
        return "there is no such side or ship"
    if not 1 <= task.successes <= limits.BOXES:
        return f"a task needs 1 to {limits.BOXES} successes"
    return limits.text_problem(task.name, "the name")


def _add_task(battle: Battle, edit: d.AddTask, log: list[Event]) -> None:
    battle.tasks += (edit.task,)
    log.append(TaskOpened(edit.task, secret=tasks.is_secret(battle, edit.task)))


def _why_not_remove_task(battle: Battle, edit: d.RemoveTask) -> str | None:
    return None if battle.task(edit.name) else "there is no such task"


def _remove_task(battle: Battle, edit: d.RemoveTask, log: list[Event]) -> None:
    task = battle.task(edit.name)
    assert task is not None
    log.append(TaskEnded(task.name, removed=True, secret=tasks.is_secret(battle, task)))
    battle.tasks = tuple(each for each in battle.tasks if each is not task)
    battle.objectives = tuple(goal for goal in battle.objectives if goal.task != task.name)


def _why_not_set_relation(battle: Battle, edit: d.SetRelation) -> str | None:
    named = {edit.side} if edit.relation == "neutral" else {edit.side, edit.other}
    return None if named <= {*shared_edits.sides(battle)} else "there is no such side"


def _set_relation(battle: Battle, edit: d.SetRelation, log: list[Event]) -> None:
    if edit.relation == "neutral":
        sides.make_neutral(battle, edit.side, log)
    else:
        make = sides.make_allies if edit.relation == "allied" else sides.make_enemies
        make(battle, edit.side, edit.other, log)


def _why_not_set_rules(battle: Battle, edit: d.SetRules) -> str | None:
    if edit.rules == battle.rules:
        return "those are the house rules already"
    order_changes = edit.rules.action_order != battle.rules.action_order
    if order_changes and battle.phase == "action" and not battle.outcome:
        return "the order of Actions cannot change while they are under way"
    return "wait for the dice" if battle.pending and not battle.outcome else None


def _follow_rules(battle: Battle, ship: Ship) -> None:
    """Bring a ship's systems, Conditions and Courage into line with new house rules."""
    ship.spec, ship.courage_repeats = ship.spec.under(battle.rules), battle.rules.courage_repeats
    most = battle.rules.escape_successes - 1
    ship.conditions = {
        at: min(most, n) for at, n in ship.conditions.items() if at in ship.spec.systems
    }
    for officer in ship.officers.values():
        officer.courage = min(officer.courage, courage.most(battle, ship))


def _set_rules(battle: Battle, edit: d.SetRules, log: list[Event]) -> None:
    """Change the house rules. Officers who have yet to fight start with the new Courage."""
    more_courage = max(0, edit.rules.courage - battle.rules.courage)
    battle.rules = edit.rules
    seen: dict[str, tuple[str, ...]] = {}
    unseen: dict[str, tuple[str, ...]] = {}
    for ship in battle.ships.values():
        is_unseen = stats.is_unseen(battle, ship)
        for officer in ship.officers.values() if is_unseen else ():
            officer.courage += more_courage
        _follow_rules(battle, ship)
        (unseen if is_unseen else seen)[ship.id] = tuple(each.name for each in ship.spec.special)
    log.append(RulesChanged(edit.rules, seen, secret=not battle.turn))
    if unseen:
        log.append(RulesChanged(None, unseen, secret=True))


EDITS: dict[type, EditRule] = {
    d.Act: EditRule(_why_not_act, _act),
    d.AddTrigger: EditRule(_why_not_add_trigger, _add_trigger),
    d.SetTrigger: EditRule(_why_not_set_trigger, _set_trigger),
    d.FireTrigger: EditRule(_why_not_fire, _fire),
    d.AllowFiring: EditRule(_why_not_allow, _allow),
    d.CallOff: EditRule(_why_not_call_off, _call_off),
    d.AddTask: EditRule(_why_not_add_task, _add_task),
    d.RemoveTask: EditRule(_why_not_remove_task, _remove_task),
    d.SetRelation: EditRule(_why_not_set_relation, _set_relation),
    d.SetRules: EditRule(_why_not_set_rules, _set_rules),
}
