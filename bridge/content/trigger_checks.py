"""Finding a scenario's triggers that can never fire, or that name something that is not there."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.effects import Mark, Terrain
from bridge.battle.scenario import Scenario, ShipSetup
from bridge.battle.triggers import Action, Trigger, every_action, within
from bridge.core.terms import weapon_index

from .table import suggestion

# A key of a trigger, and what is wrong with it.
Problem = tuple[str, str]
_NEVER = "so this can never fire"
_NEED_A_CREW = (
    *("fires", "hits", "rocked", "scans", "hails", "hailed", "pushes", "repairs", "speaks"),
    *("uses", "condition", "morale"),
)
# In these the weapon is the trigger's own ship's, and the system is the other ship's.
_ATTACKING = ("fires", "hits")


def _marks_in(actions: Sequence[Action]) -> Iterator[Mark]:
    """Yield the marks and the terrain that some actions put in play."""
    for action in actions:
        if isinstance(action.edit, d.PutMark | d.PlaceTerrain):
            yield action.edit.mark if isinstance(action.edit, d.PutMark) else action.edit.terrain


class _Contents:
    """All the actions and marks that can come into a scenario's battle, however deep they lie."""

    def __init__(self, scenario: Scenario) -> None:
        setups = (*scenario.ships, *scenario.objects)
        classes = [evolve(setup.ship_class, idle=False) for setup in setups]
        self.marks: list[Mark] = [*scenario.terrain, *(m for setup in setups for m in setup.marks)]
        self.actions: list[Action] = []
        self.system_names = [system.name for each in classes for system in each.special]
        waiting = [*scenario.triggers, *(held.trigger for c in classes for held in c.all_triggers)]
        waiting += [trigger for mark in self.marks for trigger in mark.triggers]
        while waiting:
            actions = every_action(waiting.pop().do)
            self.actions += actions
            for mark in _marks_in(actions):
                self.marks.append(mark)
                waiting += mark.triggers

    def texts_of(self, kind: str) -> list[str]:
        """List what the actions of one kind name, such as the flags that they set."""
        return list(dict.fromkeys(action.text for action in self.actions if action.kind == kind))


def flags_never_set(scenario: Scenario) -> list[str]:
    """List the flags that a scenario's triggers look at or clear, and that no action sets."""
    named = [flag for each in scenario.triggers for flag in (each.flag, each.unless) if flag]
    contents = _Contents(scenario)
    ever = {*contents.texts_of("flag"), *scenario.flags}
    return [f for f in dict.fromkeys((*named, *contents.texts_of("clear_flag"))) if f not in ever]


def outcome_names(scenario: Scenario) -> list[str]:
    """List the names of the outcomes with which a scenario's triggers can end its battle."""
    actions = (action for each in scenario.triggers for action in every_action(each.do))
    return list(dict.fromkeys(action.text for action in actions if action.kind == "end"))


def left_to_the_gm(scenario: Scenario) -> Iterator[str]:
    """Yield a warning for each hidden thing that the scenario counts on, and never uncovers."""
    contents = _Contents(scenario)
    for number, task in enumerate(scenario.tasks, 1):
        if task.state == "hidden" and task.name not in contents.texts_of("open_task"):
            yield f"tasks[{number}]: warning: no trigger opens it, so it stays hidden without a GM"
    shown = {*contents.texts_of("reveal"), *(clue.reveals for clue in scenario.clues)}
    setups = (*scenario.ships, *scenario.objects)
    never = {each.name for each in setups if each.hidden and not each.arrives} - shown
    for number, trigger in enumerate(scenario.triggers, 1):
        for name in sorted(never & {trigger.ship, trigger.other}):
            yield f"triggers[{number}]: warning: it cannot fire unless a GM reveals {name}"


class TriggerChecker:
    """Finds what is wrong with a scenario's triggers. The GM sets the `declared` flags by hand."""

    def __init__(self, scenario: Scenario, declared: Sequence[str]) -> None:
        self._scenario, self._contents = scenario, _Contents(scenario)
        self._setups = {setup.name: setup for setup in (*scenario.ships, *scenario.objects)}
        self._flags = [*self._contents.texts_of("flag"), *declared]

    def problems(self, trigger: Trigger) -> Iterator[Problem]:
        """Yield each thing that is wrong with one trigger."""
        limit = self._scenario.turn_limit
        if limit and trigger.turns and trigger.turns[0] > limit:
            yield "turn", f"is after the turn limit of {limit}, {_NEVER}"
        for key, flag in (("flag", trigger.flag), ("unless", trigger.unless)):
            if flag and flag not in self._flags:
                yield key, self._unset_flag(flag)
        yield from self._task_problems(trigger)
        if setup := self._setups.get(trigger.ship):
            yield from self._ship_problems(trigger, setup)
        attacker, target = (trigger.ship, trigger.other)[:: 1 if trigger.when in _ATTACKING else -1]
        yield from self._lacking("weapon", attacker, trigger.weapon)
        yield from self._lacking("system", target, trigger.system)
        for action in every_action(trigger.do):
            yield from (("do", problem) for problem in self.action_problems(trigger, action))

    def _unset_flag(self, flag: str) -> str:
        hint = (
            suggestion(flag, self._flags) if self._flags else "add an action such as { flag = … }"
        )
        return f'no trigger sets the flag "{flag}"; {hint}'

    def _task_problems(self, trigger: Trigger) -> Iterator[Problem]:
        if not trigger.when.startswith("task"):
            return
        tasks = [each for each in self._scenario.tasks if trigger.task in ("", each.name)]
        if not tasks:
            yield "when", f"waits for a task, and the scenario has none, {_NEVER}"
        elif trigger.when == "task_failed" and not any(each.turn or each.near for each in tasks):
            yield "when", f"waits for a task with no `turn` or `near` to fail by, {_NEVER}"

    def _ship_problems(self, trigger: Trigger, setup: ShipSetup) -> Iterator[Problem]:
        spec, kinds = setup.ship_class, {action.kind for action in self._contents.actions}
        if spec.is_object and trigger.when in _NEED_A_CREW:
            yield "when", f"{setup.name} is an object, with no crew, {_NEVER}"
        elif trigger.when == "morale" and setup.morale is None and "morale" not in kinds:
            yield "when", f"{setup.name} has no `morale`, {_NEVER}"
        elif trigger.when in _ATTACKING and not spec.weapons:
            yield "when", f"{setup.name} has no weapons, {_NEVER}"
        elif trigger.when == "speaks" and setup.minor:
            yield "when", f"{setup.name} is minor and makes no Speech, {_NEVER}"
        elif trigger.when == "shield" and not (spec.boxes.get(trigger.how, spec.fore + spec.aft)):
            yield "when", f"{setup.name} has no such shield, {_NEVER}"
        elif trigger.when == "structure" and trigger.level and trigger.level[0] > spec.structure:
            yield "at_least", f"is more than {setup.name}'s Structure, {_NEVER}"
        if trigger.side not in ("", setup.side) and "joins" not in kinds:
            yield "side", f"is not {setup.name}'s, {_NEVER}"
        if trigger.ship == trigger.other:
            yield "other", f"is the same as `ship`, {_NEVER}"
        stays = spec.immobile and "move_to" not in kinds
        if stays and (
            trigger.when in ("enters", "pushed") or not within(trigger.bands, setup.band)
        ):
            yield "ship", f"{setup.name} cannot leave band {setup.band}, {_NEVER}"

    def _lacking(self, key: str, ship: str, word: str) -> Iterator[Problem]:
        """Yield a problem if a named ship has no such weapon or system."""
        if (setup := self._setups.get(ship)) and word not in ("", "all"):
            spec = setup.ship_class.under(self._scenario.rules)
            found = spec.system_called(word)
            if key == "weapon":
                has = weapon_index(found) is not None or word in [w.kind for w in spec.weapons]
            else:
                has = bool(found)
            if not has:
                yield key, f'{ship} has no {key} "{word}"'

    def action_problems(self, trigger: Trigger, action: Action) -> Iterator[str]:
        """Yield what is wrong with one of a trigger's actions."""
        ship = action.ship if action.picks_ships else trigger.ship
        systems = [
            action.text if action.kind in ("inflict", "clear") else "",
            action.detail("shot"),
        ]
        lacking = [*self._lacking("system", action.by, action.using)]
        lacking += self._lacking("weapon", ship, action.detail("weapon"))
        lacking += [problem for word in systems for problem in self._lacking("system", ship, word)]
        yield from (f"`{action.kind}`: {problem}" for _, problem in lacking)
        if action.kind == "clear_flag" and action.text not in self._flags:
            yield f"`clear_flag`: {self._unset_flag(action.text)}"
        if action.kind == "clear_terrain":
            names = [mark.name for mark in self._contents.marks if isinstance(mark, Terrain)]
            names += self._contents.system_names
            if action.text.casefold() not in map(str.casefold, names):
                hint = suggestion(action.text, dict.fromkeys(names))
                yield f'`clear_terrain`: no terrain is called "{action.text}"; {hint}'
        for task in self._scenario.tasks if action.kind == "progress" else ():
            side = action.detail("for")
            if task.name == action.detail("task") and side not in task.sides:
                yield f'`progress`: "{task.name}" is not a task of {side}; give `for`'
