"""Asking the GM which of the Conditions and marks on a party's ship will last (20.1)."""

from collections.abc import Sequence

from attrs import evolve

from bridge.battle.effects import Mark
from bridge.core import limits
from bridge.game.game import Game
from bridge.present.narration.descriptions import mark_text
from bridge.present.narration.names import condition_effect, upper_first
from bridge.present.questions import QuestionSequence, ask_which
from bridge.scenes.carry import can_be_written
from bridge.scenes.party import Party

# A system's id, for its Condition; or a mark.
Fault = str | Mark


def could_last(game: Game, party: Party) -> list[Fault]:
    """List what the party's ship has in the game's last battle, and does not yet keep."""
    battle = game.last_battle
    if game.tour or battle is None or (ship := battle.ships.get(party.id)) is None:
        return []
    kept = {mark.name for mark in party.marks}
    marks = (mark for mark in ship.marks if can_be_written(mark) and mark.name not in kept)
    conditions = (each for each in ship.conditions if each not in party.conditions)
    return [*conditions, *(evolve(mark, turns=None) for mark in marks)]


def with_faults(party: Party, faults: Sequence[Fault]) -> Party:
    """Return the party with just these lasting."""
    marks = {each.name: each for each in faults if isinstance(each, Mark)}
    conditions = tuple(each for each in faults if isinstance(each, str))
    return evolve(party, conditions=conditions, marks=tuple(marks.values())[: limits.MARKS])


def _label(party: Party, fault: Fault, lasts: bool) -> str:
    """Return a fault's line in the list, with what it does underneath."""
    (name,) = with_faults(party, [fault]).lasting_names
    does = mark_text(fault) if isinstance(fault, Mark) else condition_effect(fault)
    return f"{'End' if lasts else 'Make it last'}: {name}\n{upper_first(does)}"


def ask_what_lasts(party: Party, others: Sequence[Fault]) -> QuestionSequence[Party]:
    """Let the GM end what lasts, and make any of the `others` last. Returns the party after."""
    lasting: list[Fault] = [*party.conditions, *party.marks]
    faults = list(dict.fromkeys((*lasting, *others)))
    while True:
        now = with_faults(party, lasting)
        prompt = f"Lasting on {party.name}: {', '.join(now.lasting_names) or 'nothing'}."
        options = {None: "Done"} | {each: _label(party, each, each in lasting) for each in faults}
        if (chosen := (yield ask_which(prompt, options))) is None:
            return now
        lasting = [each for each in faults if (each in lasting) != (each == chosen)]
