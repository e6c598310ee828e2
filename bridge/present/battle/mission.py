"""What a battle holds besides its ships: warnings, the tasks' clocks, and a waiting choice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.battle.rules import answers, armed, tasks
from bridge.battle.scenario import Task
from bridge.battle.state import Battle, PendingChoice, Ship
from bridge.battle.triggers import Delayed, Firing, Option, Trigger, within
from bridge.core.terms import BANDS, TRAIT_NAMES
from bridge.present.narration.answers import AnswerView, answer_views, answers_text
from bridge.present.narration.cast import ANY_SHIP, Cast
from bridge.present.narration.descriptions import (
    actions_text,
    brief_actions_texts,
    option_outcomes_text,
    task_terms_text,
    trigger_text,
    without_words,
)
from bridge.present.narration.line import Line, as_sentence, count, listed, success_count
from bridge.present.narration.names import ships_system_name, upper_first
from bridge.present.narration.triggers import landing_text, some_bands_text

from . import warning_reach

_NO_FIRING = Firing()
_MOST_NAMED = 2


class WarningView(NamedTuple):
    """A warning that still stands: its words, when and where it lands, and what it will do."""

    words: str
    turn: int
    at_start: bool
    bands: tuple[int, ...]
    # As far as the viewer knows, and "" if they know nothing.
    effects: str
    answers: tuple[AnswerView, ...] = ()
    # The effects in ever fewer words, for a narrow row.
    brief_effects: tuple[str, ...] = ()
    # The id and the name of each ship that it would fall on now, and of each that is clear of it.
    caught: tuple[tuple[str, str], ...] = ()
    clear: tuple[tuple[str, str], ...] = ()
    # It is a ship's signature move, which the briefing describes with its answers.
    is_a_move: bool = False

    @property
    def clear_text(self) -> str:
        """A sentence on the one or two ships that are clear of it where they are, or ""."""
        names = [name for _, name in self.clear]
        if not names or max(len(names), len(self.caught)) > _MOST_NAMED:
            return ""
        are_clear = "are clear where they are" if names[1:] else "is clear where it is"
        others = listed([name for _, name in self.caught], "or")
        return f"{listed(names)} {are_clear}{others and f', but not {others}'}."

    @property
    def landing(self) -> str:
        """Where and when it lands, as in "bands 1-4, at the start of turn 3"."""
        where = f"{some_bands_text(self.bands)}, " if self.bands else ""
        return where + landing_text(self.turn, self.at_start)

    @property
    def threat(self) -> str:
        """The warning in sentences, without its answers."""
        when = upper_first(landing_text(self.turn, self.at_start))
        lands = f"{when}, {self.effects}" if self.effects else upper_first(self.landing)
        return f"Warning: {as_sentence(self.words)} {as_sentence(lands)} {self.clear_text}".strip()

    @property
    def text(self) -> str:
        """The whole warning in sentences."""
        return f"{self.threat} {answers_text(self.answers)}".strip()

    @property
    def reminder(self) -> str:
        """As `text`, but a move's answers are only named, since the briefing has their terms."""
        if not self.is_a_move:
            return self.text
        return f"{self.threat} Answers: {'; '.join(each.brief for each in self.answers)}."


class TaskView(NamedTuple):
    """A task's clock: each side's successes, the turns that are left, and where it is worked."""

    name: str
    # "open", "done" or "failed", and for the GM also "hidden".
    state: str
    made: dict[str, int]
    needed: int
    # Counting this turn. None if it has no time limit.
    turns_left: int | None
    bands: tuple[int, ...]
    # Who works at it, with which dice and from where, in sentences.
    terms: str
    # Its side loses the battle unless it is done.
    required: bool = False

    @property
    def progress(self) -> str:
        """The successes so far: "2 of 6", or in a race "blue 2, red 1 of 6"."""
        race = len(self.made) > 1
        made = (f"{side} {n}" if race else str(n) for side, n in self.made.items())
        return f"{', '.join(made)} of {self.needed}"

    @property
    def time(self) -> str:
        """The turns that are left, in words, or "" if there is no limit."""
        left = self.turns_left
        return "" if left is None else "last turn" if left == 1 else f"{count(left, 'turn')} left"

    @property
    def deadline(self) -> str:
        """As `time`, but saying so if the battle is lost when that has run out."""
        is_at_stake = self.required and self.time
        return f"{self.time.removesuffix(' left')} to do it or lose" if is_at_stake else self.time

    @property
    def place(self) -> str:
        """Where it can be worked from now, or "" if that is anywhere."""
        if len(self.bands) == BANDS:
            return ""
        return f"from {some_bands_text(self.bands)}" if self.bands else "out of reach"

    @property
    def clock(self) -> str:
        """How it stands, in a few words."""
        parts = filter(None, (self.progress, self.deadline, self.place))
        return ", ".join(parts) if self.state == "open" else self.state

    @property
    def text(self) -> str:
        """How it stands, as a sentence."""
        return f'Task for {listed([*self.made])}, "{self.name}": {self.clock}.'


class ChoiceView(NamedTuple):
    """The choice that a ship is making, for those who wait for it."""

    ship: str
    question: str
    # Each option's label, with its roll and what is known to follow.
    options: tuple[tuple[str, str], ...]

    def without_question(self, story: Sequence[Line]) -> list[Line]:
        """Some lines of the story, less the one that puts this choice."""
        return [line for line in story if self.question.removesuffix(".") not in line.text]


def cast_of(battle: Battle, firing: Firing = _NO_FIRING, own: str = ANY_SHIP.own) -> Cast:
    """What to call the ships in a description of this firing's actions.

    `own` stands for the trigger's own ship where the firing names none.
    """
    names = {key: ship.name for key, ship in battle.ships.items()}
    keys = {key: key for key in names} | {"self": firing.own, "other": firing.other}
    classes = {role: battle.ships[key].spec for role, key in keys.items() if key in names}
    return Cast(names.get(firing.own, own), names.get(firing.other, ANY_SHIP.other), names, classes)


def _threatened_bands(battle: Battle, warning: Delayed) -> tuple[int, ...]:
    """The bands on which a warning would fall now, with those at a range that it names."""
    found = {*warning.bands}
    for action in warning.do:
        centre = battle.ships.get(action.by or warning.firing.own)
        if action.range and centre and not (action.secret or action.bands):
            at = (centre.last_seen or centre).band
            found |= {band for band in range(1, BANDS + 1) if within(action.range, abs(band - at))}
    return tuple(sorted(found))


def moves_of(ship: Ship) -> list[Trigger]:
    """The triggers with answers that a ship's class and its marks hold."""
    held = (*ship.spec.triggers, *(each for mark in ship.marks for each in mark.triggers))
    return [each for each in held if each.answers]


def _warning_view(battle: Battle, warning: Delayed) -> WarningView:
    """A warning as it stands. Its answers are listed if it has any for a crew action."""
    do, source = without_words(warning.do), battle.ships.get(warning.by)
    key = source.spec.system_called(warning.using) if source else ""
    system = ships_system_name(source, key) if source and key else ""
    cast, holder = cast_of(battle, warning.firing), battle.ships.get(warning.firing.holder)
    caught = warning_reach.caught(battle, warning)
    return WarningView(
        warning.warning,
        warning.turn,
        warning.at_start,
        _threatened_bands(battle, warning),
        actions_text(do, cast),
        tuple(answer_views(do, warning.answers, system)) if warning.answers else (),
        tuple(brief_actions_texts(do, cast)),
        tuple((ship.id, ship.name) for ship in caught if not (ship.is_object or ship is source)),
        tuple((ship.id, ship.name) for ship in warning_reach.clear_of(battle, warning)),
        bool(holder and any(move.name == warning.firing.name for move in moves_of(holder))),
    )


def warning_views(battle: Battle) -> Iterator[WarningView]:
    """Yield the warnings that stand, the soonest first."""
    for each in sorted(battle.delayed, key=lambda each: (each.turn, not each.at_start)):
        if each.warning and battle.outcome is None:
            yield _warning_view(battle, each)


def answer_note(battle: Battle, ship: Ship, found: answers.OpenAnswer) -> str:
    """A sentence on what an answer needs, and on what it does to its warning."""
    answer, name = found.answer, found.warning.firing.name or "the warning"
    if warning_reach.is_harmless(battle, found.warning, ship):
        return f"Not needed: {ship.name} is clear of {name}, and no Movement is left."
    does = f"halves {name}" if answer.halves else f"calls off {name}"
    cost = " It takes a ship action too." if answer.ship_action else ""
    return f"With {success_count(answer.roll.successes)}, it {does}.{cost}"


def task_view(battle: Battle, task: Task) -> TaskView:
    """A task's clock as it stands."""
    return TaskView(
        task.name,
        "hidden" if tasks.is_hidden(battle, task) else task.state,
        {side: task.made_by(side) for side in task.sides},
        task.successes,
        None if task.turn is None else max(1, task.turn - max(1, battle.turn) + 1),
        tuple(tasks.working_bands(battle, task)),
        task_terms_text(task, cast_of(battle).names),
        any(goal.task == task.name and not goal.optional for goal in battle.objectives),
    )


def option_note(battle: Battle, choice: PendingChoice, option: Option) -> str:
    """Sentences on an option's roll and on what is known to follow, or "" if there is neither."""
    known = Option(option.label, without_words(option.do), option.roll, without_words(option.fail))
    sentences = [option_outcomes_text(known, cast_of(battle, choice.firing))]
    if roll := option.roll:
        dice = f"{TRAIT_NAMES[roll.attribute]} + {TRAIT_NAMES[roll.skill]}"
        sentences.insert(0, f"{roll.station} needs {success_count(roll.successes)} on {dice}")
    return " ".join(as_sentence(upper_first(each)) for each in sentences if each)


def choice_view(battle: Battle) -> ChoiceView | None:
    """The choice that the battle is waiting for, or None."""
    choice = battle.pending[0] if battle.pending and battle.outcome is None else None
    if not isinstance(choice, PendingChoice):
        return None
    options = ((each.label, option_note(battle, choice, each)) for each in choice.ask.options)
    return ChoiceView(battle.ships[choice.ship].name, choice.ask.text, tuple(options))


def scenario_trigger_lines(battle: Battle) -> Iterator[str]:
    """Yield a sentence on each of the scenario's triggers that this battle's viewer knows of."""
    for at, trigger in enumerate(battle.triggers):
        spent = armed.uses_left(battle, armed.Armed(trigger, armed.scenario_key(at), "")) == 0
        state = "Spent. " if spent else "" if trigger.armed else "Disarmed. "
        text = trigger_text(trigger, cast_of(battle), held=False)
        named = f"{trigger.name}: {text}" if trigger.name else upper_first(text)
        yield state + as_sentence(named)
