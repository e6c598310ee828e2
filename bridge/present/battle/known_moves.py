"""What a briefing tells of the ships' signature moves and phases, in words made from their data."""

from collections.abc import Iterator, Sequence

from bridge.battle.edits import PutMark
from bridge.battle.effects import Mark
from bridge.battle.rules import armed
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Trigger
from bridge.present.narration.answers import answer_views, answers_text
from bridge.present.narration.cast import Cast
from bridge.present.narration.descriptions import actions_text, without_words
from bridge.present.narration.effects import effects_text
from bridge.present.narration.line import count
from bridge.present.narration.moments import moment_text, when_text
from bridge.present.narration.names import ships_system_name


def _move_text(battle: Battle, ship: Ship, move: Trigger) -> str:
    """Return sentences on a move: when it lands, what it does, and how to answer it."""
    enemies = battle.enemies(ship)
    classes = {"self": ship.spec} | ({"other": enemies[0].spec} if len(enemies) == 1 else {})
    cast = Cast(ship.name, "the target", classes=classes)
    using = ship.spec.system_called(next((each.using for each in move.do if each.using), ""))
    answers = answer_views(move.do, move.answers, using and ships_system_name(ship, using))
    when = when_text(move, cast)
    notice = f"with {count(move.notice, 'turn')} of warning"
    does = actions_text(without_words(move.do), cast)
    return f"{move.name or 'Its move'}: {when}, {notice}, {does}. {answers_text([*answers])}"


def _moves_text(battle: Battle, ship: Ship, triggers: Sequence[Trigger]) -> str:
    """Return the text of each of some triggers that has answers."""
    return " ".join(_move_text(battle, ship, each) for each in triggers if each.answers)


def _phase_text(battle: Battle, ship: Ship, mark: Mark, begins: str) -> str:
    """Return sentences on a mark that holds a move, or "" if it holds none."""
    moves = _moves_text(battle, ship, mark.triggers)
    effects = f", in which {effects_text(mark.effects, 'it')}" if mark.effects else ""
    return moves and f"{ship.name}, {mark.name}{begins}{effects}. {moves}"


def _texts_of(battle: Battle, ship: Ship) -> Iterator[str]:
    """Yield the text of a ship's own moves, of its present phase and of each that follows."""
    if moves := _moves_text(battle, ship, ship.spec.triggers):
        yield f"{ship.name}'s move. {moves}"
    yield from (_phase_text(battle, ship, mark, "") for mark in ship.marks)
    for held in armed.held_by(ship):
        for edit in (action.edit for action in held.trigger.do):
            if isinstance(edit, PutMark) and armed.uses_left(battle, held) != 0:
                begins = f", from when {moment_text(held.trigger, Cast('it'))}"
                yield _phase_text(battle, ship, edit.mark, begins)


def move_paragraphs(battle: Battle) -> Iterator[str]:
    """Yield a paragraph on each move that a ship in the fight is known to have."""
    for ship in battle.ships.values():
        yield from filter(None, _texts_of(battle, ship)) if ship.active else ()
