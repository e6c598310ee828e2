"""Making an officer's roll: at the desk, or on the device of the player who has that officer."""

from collections.abc import Callable, Iterator

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.orders import Boost
from bridge.battle.rules import boosts, desk, stunts
from bridge.battle.specs import Sheet
from bridge.battle.state import Battle
from bridge.core import odds
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.game import flow
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game
from bridge.host.state.changes import CallForRoll, Change, SettleRoll
from bridge.present.narration.line import (
    is_bare,
    percent,
    pool_name,
    pool_parts_text,
    success_count,
)
from bridge.present.questions import (
    DiceQuestion,
    QuestionSequence,
    ask_for_faces,
    ask_number,
    ask_which,
)
from bridge.present.scenes.check import chances_text

from .officers import crews

# Gives the name of the player who has a ship's officer on another device, or "".
GuestAt = Callable[[str, str], str]


def _why_not(game: Game, roll: d.NamedRoll) -> str | None:
    """Why the rules would refuse this roll from a sheet, or None."""
    if isinstance(game.scene, Battle):
        return desk.why_not(game.scene, roll)
    return flow.why_not_edit_party(game.steps[game.head], roll)


def drop_impossible(game: Game) -> None:
    """Forget the called rolls that an edit has made impossible, as by putting their officer out."""
    game.calls = tuple(each for each in game.calls if not _why_not(game, each.roll))


def sheet_of(game: Game, roll: d.NamedRoll) -> Sheet:
    """The sheet of the officer who makes a roll."""
    return next(each for each in crews(game) if each.ship == roll.ship).crew.sheets[
        roll.pool.officer
    ]


def _with_boost(game: Game, roll: d.NamedRoll, boost: Boost) -> d.NamedRoll:
    """A called roll with its whole pool, and with the key of its seeded dice."""
    parts, scene = roll.pool.parts, game.scene
    if roll.stunt and isinstance(scene, Battle):
        parts += stunts.ships_dice(scene, scene.ships[roll.ship])
    key = f"named/{sum(isinstance(step.answer, d.NamedRoll) for step in game.played)}"
    pool = evolve(roll.pool, parts=parts + boosts.dice_of(boost), key=key)
    return evolve(roll, pool=pool, boost=boost)


def _chances_text(roll: d.NamedRoll) -> str:
    """A roll's chance of doing what it is for, in a few words."""
    if roll.against:
        return f"{percent(odds.contest(roll.pool, roll.against.pool)[0])} to win"
    if roll.stunt:
        return f"{percent(sum(odds.pool_distribution(roll.pool)[roll.stunt.needs :]))} to work"
    return chances_text(roll.pool)


def call_text(game: Game, called: CalledRoll) -> str:
    """What a called roll is, as its player may know it. A stunt's consequences are left out."""
    roll, name = _with_boost(game, called.roll, Boost()), sheet_of(game, called.roll).name
    text = f'{name} tries "{roll.stunt.name}"' if roll.stunt else f"{name} rolls"
    if called.is_proposal:
        return f"{text}."
    dice = pool_name(roll.pool) if is_bare(roll.pool) else pool_parts_text(roll.pool.parts)
    text += f"{':' if roll.stunt else ''} {dice}"
    if roll.against:
        text += f", against {pool_name(roll.against.pool)}"
        text += f" of {roll.against.name}'s" if roll.against.pool.owner else ""
    elif roll.stunt and roll.stunt.needs > 1:
        text += f", for {success_count(roll.stunt.needs)}"
    return f"{text}."


def _uses_of_courage(roll: d.NamedRoll, sheet: Sheet) -> Iterator[tuple[Boost, str]]:
    """Yield each way to spend Courage on a roll or to regain it, allowed or not, with its name."""
    yield Boost(), "No Courage"
    yield Boost(insight=True), "Flash of Insight"
    for at, aspect in enumerate(sheet.aspects):
        yield Boost(aspect=at), f'"{aspect.text}"'
    for at, aspect in enumerate(sheet.aspects if roll.stunt else ()):
        yield Boost(hindrance=at), f'"{aspect.text}" hinders, and regains 1'


def _ask_for_boost(game: Game, called: CalledRoll, *, is_guest: bool) -> QuestionSequence[Boost]:
    """Ask about Courage and Speech dice. A guest is always asked, so that they start the roll."""
    roll, sheet, boost = called.roll, sheet_of(game, called.roll), Boost()
    ways = {
        way: f"{_chances_text(boosted)}: {name}"
        for way, name in _uses_of_courage(roll, sheet)
        if not _why_not(game, boosted := _with_boost(game, roll, way))
    }
    if is_guest or len(ways) > 1:
        prompt = f"Does {sheet.name} spend 1 Courage?"
        if is_guest:
            prompt = call_text(game, called) + " Spend 1 Courage?" * (len(ways) > 1)
        boost = yield ask_which(prompt, ways, evolve(roll.boost, speech=0, any_roll=False))
    held = len(game.scene.ships[roll.ship].speech_dice) if isinstance(game.scene, Battle) else 0
    if held and not _why_not(game, _with_boost(game, roll, evolve(boost, speech=1))):
        dice = yield ask_number("Speech dice", 0, held, min(held, roll.boost.speech))
        boost = evolve(boost, speech=dice)
    return boost


def _is_typed(game: Game, pool: Pool) -> bool:
    """Whether a pool's dice are real ones. A bare pool's are if every ship's are."""
    return game.is_typed(pool) if pool.owner else game.seating.typed


def _with_opposing_dice(game: Game, roll: d.NamedRoll) -> QuestionSequence[d.NamedRoll]:
    """A roll whose opposition has thrown its dice. Nobody is told of them until the roll is."""
    if (against := roll.against) is None or against.throw:
        return roll
    own = _with_boost(game, roll, Boost()).pool
    pool = evolve(against.pool, key=f"{own.key}/against/{own.officer}")
    typed = yield from ask_for_faces([DiceQuestion(against.name, pool)] * _is_typed(game, pool))
    throw = typed.get(pool.key) or game.throw(pool)
    return evolve(roll, against=d.Opposition(against.name, pool, throw))


def make(game: Game, called: CalledRoll, *, is_guest: bool = False) -> QuestionSequence[Change]:
    """Make a roll, after asking about Courage, Speech dice and real dice."""
    boost = yield from _ask_for_boost(game, called, is_guest=is_guest)
    roll = _with_boost(game, called.roll, boost)
    pool, name = roll.pool, sheet_of(game, roll).name
    typed = yield from ask_for_faces([DiceQuestion(name, pool)] * _is_typed(game, pool))
    against = (yield from _with_opposing_dice(game, called.roll)).against
    throw = typed.get(pool.key) or game.throw(pool)
    return SettleRoll(called.chair, evolve(roll, throw=throw, against=against))


def make_or_send(game: Game, called: CalledRoll, guest_at: GuestAt) -> QuestionSequence[Change]:
    """Make a roll at the desk, or send it to the player who has its officer on another device."""
    if reason := _why_not(game, _with_boost(game, called.roll, Boost())):
        raise Refused(reason)
    waiting = (each for each in game.calls if each.chair == called.chair)
    if any(not (each.is_proposal and called.roll.stunt) for each in waiting):
        name = sheet_of(game, called.roll).name
        raise Refused(f"{name} has a roll waiting; take it over or cancel it first")
    if not (guest := guest_at(*called.chair)):
        return (yield from make(game, called))
    roll = yield from _with_opposing_dice(game, called.roll)
    return CallForRoll(CalledRoll(roll), news=f"the roll has gone to {guest}")
