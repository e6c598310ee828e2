"""The GM's question for any roll, plain or contested, with its odds."""

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.rules import desk
from bridge.battle.specs import Sheet
from bridge.battle.state import Battle
from bridge.content.stunts import LONGEST_ROLL
from bridge.core import limits, odds
from bridge.core.dice import Part, Pool, Throw
from bridge.core.errors import Refused
from bridge.game import gm
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game
from bridge.present.narration.line import percent, pool_name, pool_parts_text
from bridge.present.questions import (
    PendingQuestion,
    QuestionSequence,
    Remark,
    ask_text,
    ask_to_confirm,
)

from .command import CommandResult
from .officers import crews
from .roll_parser import ParsedContest, ParsedRoll, ShipCrew, close_trait, parse_contest

_LIKELY_SUCCESSES = 5
_NAMELESS = "The opposition"


def _pool(asked: ParsedRoll, more: tuple[Part, ...] = ()) -> Pool:
    """The dice pool of a typed roll, with any `more` that its ship adds."""
    if asked.ship_crew is None or asked.sheet is None:
        return asked.sheet_roll.pool("", "", (("dice", asked.sheet_roll.modifier),))
    parts = asked.sheet_roll.parts(asked.sheet) + more
    return asked.sheet_roll.pool(asked.ship_crew.ship, asked.sheet.station, parts)


def _pool_text(asked: ParsedRoll, pool: Pool) -> str:
    """Who rolls how many dice, item by item."""
    if asked.sheet is None:
        return pool_name(pool)
    return f"{asked.sheet.name}, {pool_name(pool)}: {pool_parts_text(pool.parts)}"


def _chances(asked: ParsedContest, more: tuple[Part, ...]) -> Remark:
    """A remark with a typed roll's pool, and its chances: of 1 to 5 successes, or in a contest."""
    own, pool = asked.own, _pool(asked.own, more)
    if asked.against:
        theirs = _pool(asked.against)
        wins, ties = odds.contest(pool, theirs)
        who = asked.against.sheet.name if asked.against.sheet else _NAMELESS
        sides = f"{own.sheet.name if own.sheet else 'The GM'}: {pool_name(pool)}"
        chances = f"Wins {percent(wins)}, ties {percent(ties)}, loses {percent(1 - wins - ties)}"
        return Remark(f"{sides}. {who}: {pool_name(theirs)}.\n{chances}")
    spread = odds.pool_distribution(pool)
    each = (f"{n}: {percent(sum(spread[n:]))}" for n in range(1, _LIKELY_SUCCESSES + 1))
    mean = sum(n * chance for n, chance in enumerate(spread))
    said = f"{_pool_text(own, pool)}." if own.sheet else f"{mean:.1f} successes on average."
    return Remark(f"{said}\nChance of at least {', '.join(each)}")


def _unskilled(asked: ParsedRoll, ship_crew: ShipCrew, sheet: Sheet) -> PendingQuestion:
    """The question of whether to roll a Skill that nobody aboard has, which may be a slip."""
    close, pool = close_trait(asked.unknown, ship_crew.crew), _pool(asked)
    prompt = f"Nobody on {ship_crew.name} has {asked.unknown}"
    prompt += f"; you may mean {close}." if close else "."
    prompt += f" Does {sheet.name} roll unskilled, with {pool_parts_text(pool.parts)}?"
    return ask_to_confirm(prompt, f"roll {pool_name(pool)}")


def ask_for_roll(
    game: Game,
    prompt: str,
    default: str,
    roller: tuple[ShipCrew, Sheet] | None = None,
    more: tuple[Part, ...] = (),
) -> QuestionSequence[tuple[str, ParsedContest]]:
    """Ask for a roll, and return it as typed and as read. `more` dice count in its odds."""

    def read(text: str) -> tuple[str, ParsedContest]:
        found = parse_contest(text := asking.read(text), crews(game), roller)
        if any(_pool(side).size > limits.POOL for side in found if side):
            raise Refused(f"a pool is at most {limits.POOL} dice")
        return text, found

    asking = ask_text(prompt, default, LONGEST_ROLL)
    text, asked = yield asking._replace(read=read, remark=lambda found: _chances(found[1], more))
    for side in asked:
        if side and side.unknown:
            yield _unskilled(side, side.ship_crew, side.sheet)
    return text, asked


def _is_the_players(asked: ParsedRoll | None) -> bool:
    """Whether a roll is by an officer of a ship that the players run."""
    return bool(asked and asked.ship_crew and asked.ship_crew.is_the_players)


def _opposition(game: Game, asked: ParsedRoll | None) -> d.Opposition | None:
    """The other side of a contest. An officer whom the players cannot see is only a pool."""
    if asked is None:
        return None
    pool, scene = _pool(asked), game.scene
    is_unseen = isinstance(scene, Battle) and not desk.is_known_to_players(scene, pool.owner)
    if asked.sheet and (_is_the_players(asked) or not is_unseen):
        return d.Opposition(asked.sheet.name, pool)
    bare = evolve(pool, owner="", officer="", parts=(("dice", pool.size),))
    return d.Opposition(_NAMELESS, bare)


def named_roll(game: Game, asked: ParsedContest) -> d.NamedRoll:
    """An officer's typed roll, with no dice yet. It is secret if the players have no part in it."""
    pool, secret = _pool(asked.own), not any(map(_is_the_players, asked))
    against = _opposition(game, asked.against)
    return d.NamedRoll(pool.owner, pool, Throw(), secret=secret, against=against)


def roll(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for any roll, as a number of dice or from an officer's sheet."""
    prompt = "Dice, or an officer and two traits. For a contest, add vs and the other side"
    _, asked = yield from ask_for_roll(game, prompt, "6")
    own, other = asked
    # Only the first side can spend Courage, so the players' officer goes first, or else any.
    if other and (_is_the_players(other), bool(other.sheet)) > (
        _is_the_players(own),
        bool(own.sheet),
    ):
        asked = ParsedContest(other, own)
    if asked.own.sheet:
        return CalledRoll(named_roll(game, asked))
    dice = own.sheet_roll
    return gm.free_roll(game, dice.modifier, dice.again, dice.rote, _opposition(game, other))
