"""The GM's commands for triggers, reminders and warnings."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import wrap

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.rules import armed, shared_edits
from bridge.battle.rules.moments import MOMENTS, TIMED
from bridge.battle.state import Battle
from bridge.battle.triggers import Action, Delayed, Trigger
from bridge.content.actions import MOST_DELAY, needs_own_ship
from bridge.content.table import normalize_key
from bridge.content.triggers import WITHOUT_A_SHIP
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import BANDS
from bridge.present.narration.cast import Cast
from bridge.present.narration.descriptions import (
    action_text,
    actions_text,
    option_text,
    trigger_text,
)
from bridge.present.narration.line import as_sentence
from bridge.present.narration.moments import moment_text
from bridge.present.narration.names import upper_first
from bridge.present.narration.triggers import landing_text
from bridge.present.questions import QuestionSequence, ask_number, ask_text, ask_which

from .actions import act, ask_for_action, cast_at_the_desk, systems_of, with_delay
from .command import (
    CommandEntry,
    CommandResult,
    TextToShow,
    ask_for_bands,
    ask_for_span,
    ship_names,
)

# The width of a line under a list, in the narrowest window.
_DETAIL_WIDTH = 66
_HOW_OFTEN = {(1, False): "Once", (None, True): "Once in each turn", (None, False): "Every time"}
Change = Callable[[Battle, Trigger], QuestionSequence[Trigger]]


def _moment_label(when: str) -> str:
    """What a moment is called in the list of them."""
    level = "few" if when == "shield" else "little"
    words = MOMENTS[when].words.format(
        ship="a ship",
        other="another",
        weapon="a weapon",
        system="a system",
        task="a task",
        turn="a turn",
        band="a band",
        level=level,
    )
    return upper_first(words)


def _first_turn(battle: Battle, when: str) -> int:
    """The first turn in which a new trigger could fire."""
    return max(1, battle.turn + (when == "turn"))


def _with_turn(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    """Ask for the turn of a timed trigger."""
    first = _first_turn(battle, trigger.when)
    turn = yield ask_number("Which turn?", first, limits.LAST_TURN, first)
    return evolve(trigger, turns=(turn, turn))


def _with_ship(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    """Ask which ship a trigger waits for."""
    choices = {("ship", key): name for key, name in ship_names(battle).items()}
    choices |= {("side", side): f"any {side} ship" for side in shared_edits.sides(battle)}
    field, value = yield ask_which(
        f"{_moment_label(trigger.when)}. Which ship?", choices | {("ship", ""): "any ship"}
    )
    return evolve(trigger, **{"ship": "", "side": "", field: value})


def _with_level(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    """Ask for the figure to which Structure, Morale or a shield must fall."""
    ship = battle.ships.get(trigger.ship)
    usual = (
        ship.spec.structure // 2
        if ship and trigger.when == "structure"
        else int(trigger.when != "shield")
    )
    most = yield ask_number("It fires at this figure, or less", 0, limits.BOXES, usual)
    # A ship with no Structure or Morale is out, and that is a moment of its own.
    return evolve(trigger, level=(int(bool(most) and trigger.when != "shield"), most))


def _with_action(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    about_one = trigger.when not in WITHOUT_A_SHIP or trigger.ship or trigger.side
    own = ship_names(battle).get(trigger.ship, "the ship that sets it off") if about_one else ""
    action = yield from ask_for_action(battle, own)
    return evolve(trigger, do=(*trigger.do, action))


def _with_limit(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    """Ask how often a trigger fires. A timed one that repeats goes on from its turn."""
    uses, once_a_turn = yield ask_which("How often?", _HOW_OFTEN)
    turns = trigger.turns
    if turns and trigger.when in TIMED:
        turns = turns[0], turns[0] if uses else limits.LAST_TURN
    return evolve(trigger, uses=uses, once_a_turn=once_a_turn, turns=turns)


def _with_warning(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    warning = yield ask_text("The warning that everybody is shown", trigger.warning, limits.LINE)
    notice = yield ask_number(
        "For how many turns before it happens?", 1, MOST_DELAY, trigger.notice
    )
    return evolve(trigger, warning=warning, notice=notice)


def _with_last_delayed(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    return evolve(trigger, do=(*trigger.do[:-1], (yield from with_delay(battle, trigger.do[-1]))))


def _with_name(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    return evolve(
        trigger, name=(yield ask_text("Its name, which the log shows as it fires", trigger.name))
    )


def _narrowed(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    """Ask for one more thing that must be so for a trigger to fire."""
    kind = MOMENTS[trigger.when]
    about_one = trigger.when not in WITHOUT_A_SHIP or trigger.ship or trigger.side
    ways = {
        "flag": "Only if a flag is set",
        "unless": "Unless a flag is set",
        "turns": "Only in some turns",
    }
    ways |= {"bands": "Only in some bands", "range": "Only at some range"} if about_one else {}
    ways |= (
        {"other": "Only with one other ship"} if about_one and "other" in kind.narrowed_by else {}
    )
    ways |= {"system": "Only for one system"} if "system" in kind.narrowed_by else {}
    ways |= {"weapon": "Only for beams, or for missiles"} if "weapon" in kind.narrowed_by else {}
    ways |= {"how": f"Only for one {kind.how_key}"} if kind.hows else {}
    field = yield ask_which("Narrow it how?", ways)
    owner = trigger.other if trigger.when in ("fires", "hits") else trigger.ship
    questions = {
        "turns": ask_for_span(
            "In which turns, such as 3 or 3-5?", _first_turn(battle, trigger.when), limits.LAST_TURN
        ),
        "bands": ask_for_bands("In which bands"),
        "range": ask_for_span("At which range, such as 2 or 0-1?", 0, BANDS - 1),
        "other": ask_which(
            "Which other ship?", {k: n for k, n in ship_names(battle).items() if k != trigger.ship}
        ),
        "system": ask_which("Which system?", systems_of(battle, owner)),
        "weapon": ask_which("Which weapons?", {"beam": "beams", "missile": "missiles"}),
        "how": ask_which(f"Which {kind.how_key}?", {how: how for how in kind.hows}),
    }
    if field in questions:
        return evolve(trigger, **{field: (yield questions[field])})
    flag = normalize_key((yield ask_text("The flag's name")))
    return evolve(trigger, flag=flag) if field == "flag" else evolve(trigger, unless=flag)


def _asking_first(battle: Battle, trigger: Trigger) -> QuestionSequence[Trigger]:
    ways = {True: "Ask me first", False: "Fire without asking"}
    return evolve(
        trigger, asks_gm=(yield ask_which("When its moment comes", ways, not trigger.asks_gm))
    )


def _changes(battle: Battle, trigger: Trigger) -> dict[Change | None, str]:
    """What can be done next to a trigger that is being made."""
    soonest = trigger.when == "turn" and trigger.turns == (max(1, battle.turn),) * 2
    changes: dict[Change | None, str] = {None: "Done"}
    changes |= {_with_action: "Add another action"} if len(trigger.do) < limits.ACTIONS else {}
    changes |= {} if soonest else {_with_warning: "Warn of it beforehand"}
    return changes | {
        _with_last_delayed: "Delay its last action, or aim it at a band",
        _with_limit: "Say how often it fires",
        _narrowed: "Narrow when it fires",
        _asking_first: "Have it ask before it fires",
        _with_name: "Name it",
    }


def _add_trigger(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask what a new trigger waits for and what it does, and then for anything more."""
    if not battle.ships:
        raise Refused("add a ship first")
    whens = {
        when: _moment_label(when) for when in MOMENTS if battle.tasks or not when.startswith("task")
    }
    trigger = Trigger((yield ask_which("When does it fire?", whens)), (), uses=1)
    narrowed_by = MOMENTS[trigger.when].narrowed_by
    if trigger.when in TIMED:
        trigger = yield from _with_turn(battle, trigger)
    elif "task" in narrowed_by:
        trigger = evolve(
            trigger, task=(yield ask_which("Which task?", {t.name: t.name for t in battle.tasks}))
        )
    elif trigger.when != "gm":
        trigger = yield from _with_ship(battle, trigger)
    if "level" in narrowed_by:
        trigger = yield from _with_level(battle, trigger)
    change: Change | None = _with_action
    while change:
        trigger = yield from change(battle, trigger)
        words = upper_first(trigger_text(trigger, cast_at_the_desk(battle), held=False))
        change = yield ask_which(as_sentence(words), _changes(battle, trigger))
    return d.AddTrigger(trigger)


def _remind(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask for a reminder, and for the turn at whose start the GM gets it."""
    text = yield ask_text("Remind you of what? The players never see it", limit=limits.LINE)
    trigger = Trigger("turn", (Action("remind", text=text),), uses=1)
    return d.AddTrigger((yield from _with_turn(battle, trigger)))


def _state(battle: Battle, each: armed.Armed) -> str:
    """Whether a trigger is armed, spent or disarmed, and whether it asks first."""
    if not each.trigger.armed:
        return "disarmed"
    if armed.uses_left(battle, each) == 0:
        return "spent"
    if each.trigger.turns and each.trigger.turns[1] < _first_turn(battle, each.trigger.when):
        return "its turn has passed"
    return "armed, asks first" if each.trigger.asks_gm else "armed"


def _cast(battle: Battle, each: armed.Armed) -> tuple[Cast, bool]:
    """What to call a trigger's ships, and whether something holds it."""
    cast = cast_at_the_desk(battle)
    own = each.holder.name if each.holder else "a ship there" if each.mark else cast.own
    return cast._replace(own=own), bool(each.holder or each.mark)


def _whole_text(battle: Battle, each: armed.Armed) -> str:
    cast, held = _cast(battle, each)
    return as_sentence(upper_first(trigger_text(each.trigger, cast, held=held)))


def _label(battle: Battle, each: armed.Armed) -> str:
    """A trigger in a list: its name and its state, over all that it does."""
    cast, held = _cast(battle, each)
    name = each.name or upper_first(moment_text(each.trigger, cast, held=held))
    return "\n".join(
        (f"{name} ({_state(battle, each)})", *wrap(_whole_text(battle, each), _DETAIL_WIDTH))
    )


def _triggers(battle: Battle) -> list[armed.Armed]:
    return [each for each in armed.every_trigger(battle) if each.trigger.do]


def _delayed_text(battle: Battle, delayed: Delayed) -> str:
    cast = cast_at_the_desk(battle, delayed.firing)
    return upper_first(
        f"{landing_text(delayed.turn, delayed.at_start)}, {actions_text(delayed.do, cast)}."
    )


def _action_lines(actions: Sequence[Action], cast: Cast, indent: str) -> Iterator[str]:
    """Yield a line for each action, and for each option of a choice."""
    for action in actions:
        if action.kind != "ask":
            yield f"{indent}- {action_text(action, cast)}"
            continue
        asked = cast.name(action.ship or action.role or "self")
        yield f'{indent}- {asked} is asked "{action.text}"'
        yield from (f"{indent}    {option_text(each, cast)}" for each in action.options)


def _trigger_lines(battle: Battle, each: armed.Armed) -> Iterator[str]:
    """Yield a trigger's state, name and moment, and under them its actions."""
    cast, held = _cast(battle, each)
    trigger = each.trigger
    when = upper_first(trigger_text(evolve(trigger, do=(), asks_gm=False), cast, held=held))
    yield " ".join(
        filter(None, (f"{upper_first(_state(battle, each))}:", as_sentence(each.name), f"{when}:"))
    )
    own = cast if held else cast._replace(own=cast.name(trigger.ship) or cast.own)
    yield from _action_lines(trigger.do, own, "  ")


def _see(battle: Battle) -> TextToShow:
    """Every trigger with its state, the armed ones first, and then what is on its way."""
    ranked = sorted(
        _triggers(battle), key=lambda each: not _state(battle, each).startswith("armed")
    )
    lines = [line for each in ranked for line in _trigger_lines(battle, each)]
    lines += [f"On its way: {_delayed_text(battle, each)}" for each in battle.delayed]
    lines += [f"Flags that are set: {', '.join(battle.flags)}."] if battle.flags else []
    return TextToShow("Triggers", tuple(lines))


def _fire(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask which trigger to fire now and, if it names no ship and needs one, for which."""
    if battle.phase == "muster":
        raise Refused("the fight has not begun")
    triggers = {each.key: each for each in _triggers(battle)}
    chosen = triggers[
        (
            yield ask_which(
                "Fire which trigger?", {k: _label(battle, t) for k, t in triggers.items()}
            )
        )
    ]
    if chosen.holder or chosen.trigger.ship or not any(map(needs_own_ship, chosen.trigger.do)):
        return d.FireTrigger(chosen.key)
    return d.FireTrigger(chosen.key, (yield ask_which("For which ship?", ship_names(battle))))


def _switch(battle: Battle, field: str) -> QuestionSequence[CommandResult]:
    """Ask which of the scenario's triggers to arm or disarm, or to have ask first or not."""
    own = {
        at: each for at, each in enumerate(armed.every_trigger(battle)) if at < len(battle.triggers)
    }
    prompt = (
        "Disarm which, or arm it again?"
        if field == "armed"
        else "Which is to ask first, or to stop asking?"
    )
    index = yield ask_which(
        prompt, {at: _label(battle, each) for at, each in own.items() if each.trigger.do}
    )
    trigger = battle.triggers[index]
    edit = d.SetTrigger(index, trigger.armed, trigger.asks_gm)
    return evolve(edit, **{field: not getattr(trigger, field)})


def _call_off(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask which delayed actions to call off."""
    labels = {
        at: "\n".join(
            (
                each.warning or each.firing.name or "A secret",
                *wrap(_delayed_text(battle, each), _DETAIL_WIDTH),
            )
        )
        for at, each in enumerate(battle.delayed)
    }
    return d.CallOff((yield ask_which("Call off which?", labels)))


def trigger_commands(battle: Battle) -> Iterator[CommandEntry]:
    """The GM's commands for triggers, and for doing what a trigger could."""
    yield CommandEntry(
        "add_trigger", "Add a trigger", partial(_add_trigger, battle), "when this happens, do that"
    )
    yield CommandEntry(
        "act", "Make something happen", partial(act, battle), "a line, a choice, a strike"
    )
    yield CommandEntry("remind", "Set a reminder", partial(_remind, battle), "for a later turn")
    triggers = _triggers(battle)
    if triggers or battle.delayed:
        are_armed = sum(_state(battle, each).startswith("armed") for each in triggers)
        yield CommandEntry(
            "triggers", "See the triggers", partial(_see, battle), f"{are_armed} armed"
        )
    if triggers:
        yield CommandEntry("fire_trigger", "Fire a trigger", partial(_fire, battle), "now")
    if any(each.do for each in battle.triggers):
        yield CommandEntry(
            "disarm", "Disarm a trigger", partial(_switch, battle, "armed"), "or arm it again"
        )
        yield CommandEntry(
            "ask_first", "Have a trigger ask before it fires", partial(_switch, battle, "asks_gm")
        )
    if battle.delayed:
        yield CommandEntry("call_off", "Call off a warning", partial(_call_off, battle))
