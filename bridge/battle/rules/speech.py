"""Making a Speech, and trading its dice for shields (section 9)."""

import re
import unicodedata
from collections.abc import Iterator

from bridge.battle.events import Manner, Recharged, SpeechCut, SpeechMoment, Spoke
from bridge.battle.orders import Boost, Recharge, Speak
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import limits, odds
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event
from bridge.core.terms import ARCS, MOST_SPEECH_POINTS, Arc

from . import boosts, crew, marks, repair
from .rule import IN_ACTION, OWN_DECISIONS, Figure, Rule

MOST_POINTS = MOST_SPEECH_POINTS
QUICK_POINTS = 2
_WORDS_IN_A_POINT = 3
_CHARACTERS_IN_A_POINT = 6
_PAYING_STATIONS = ("tactical", "engineering")
_SPACELESS_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_SENTENCE_END = re.compile(r"(?<=[.!?…؟।])\s+|(?<=[.!?…][\"'”’)])\s+|(?<=[。！？])")
# The stop of an abbreviation or an initial, and the slash in "and/or" or "24/7", end no point.
_NO_END = re.compile(
    r"\b(?:mrs?|ms|dr|st|lt|cdr|cmdr|capt|cpt|col|gen|adm|ens|sgt|prof|jr|sr|vs|etc|approx)\."
    r"|\b(?:[a-z]\.){2,}|\bno\.(?= ?\d)|(?-i:\b[A-HJ-Z]\.(?= [A-Z]))"
    r"|\b(?:and/or|either/or|he/she|s/he|his/her|him/her|on/off|yes/no|w/o|n/a|km/[hs]|m/s)\b"
    r"|\bw/|(?<=\d)/(?=\d)",
    re.IGNORECASE,
)


def _words(text: str) -> list[str]:
    """Return a text's words without case or punctuation, so that a repeated point is noticed."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in text if c.isspace() or unicodedata.category(c)[0] in "LMN").split()


def _is_salient(words: list[str]) -> bool:
    """Whether these words are enough, and varied enough, to be a point of a Speech."""
    letters = "".join(words)
    spaceless = any(unicodedata.name(c, "").startswith(_SPACELESS_SCRIPTS) for c in letters)
    long_enough = spaceless and len(letters) >= _CHARACTERS_IN_A_POINT
    long_enough = long_enough and len(set(letters)) >= _WORDS_IN_A_POINT
    return long_enough or len(set(words)) >= _WORDS_IN_A_POINT


def new_points(ship: Ship, text: str) -> list[str]:
    """List the points of a typed Speech that count: salient, and new to this ship's battle."""
    text = _NO_END.sub(lambda found: re.sub(r"[./]", "", found[0]), text.strip())
    pieces = re.split(r"[/\n]", text) if "/" in text or "\n" in text else _SENTENCE_END.split(text)
    found = dict.fromkeys(" ".join(words) for words in map(_words, pieces) if _is_salient(words))
    return [point for point in found if point not in ship.points_made][:MOST_POINTS]


def quick_points(successes: int) -> int:
    """Return the points that a Quick Speech makes with this many successes."""
    return min(MOST_POINTS, QUICK_POINTS + successes)


def why_silent(battle: Battle, ship: Ship, officer: str) -> str | None:
    """Return why an officer cannot make any Speech now, or None."""
    if ship.minor:
        return "a minor ship makes no Speeches"
    if reason := marks.why_forbidden(battle, ship, "speech") or crew.why_down(ship, officer):
        return reason
    if not ship.tally.speeches:
        return None
    payers = [crew.holder(ship, station) for station in _PAYING_STATIONS]
    if battle.rules.paid_speeches and officer in payers:
        return crew.why_no_ship_action(battle, ship)
    return "this turn's Speech has been made"


def why_not_speak(battle: Battle, ship: Ship, order: Speak) -> str | None:
    if reason := why_silent(battle, ship, order.officer):
        return reason
    if order.points is not None and not 0 <= order.points <= MOST_POINTS:
        return f"a Speech makes 0 to {MOST_POINTS} points"
    if not order.quick and order.boost != Boost():
        return "only a Quick Speech is rolled"
    if order.text is not None:
        return limits.text_problem(order.text, "the Speech", limits.SPEECH, lines=True)
    return None


def parts(battle: Battle, ship: Ship, order: Speak) -> tuple[Part, ...]:
    """Return the dice of a Quick Speech: Presence + station skill."""
    return crew.traits(ship, order.officer, "presence", ship.crew.sheets[order.officer].skill)


def speak(battle: Battle, ship: Ship, order: Speak, log: list[Event]) -> None:
    """Make a Speech. A typed or spoken one is scored at once, and a Quick one when it is rolled."""
    if ship.tally.speeches:
        crew.spend_ship_action(ship)
    ship.tally.speeches += 1
    if not order.quick:
        made = new_points(ship, order.text or "")
        ship.points_made += tuple(made)
        _score(battle, ship, order, len(made) if order.points is None else order.points, log)


def rolled(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Score a Quick Speech from its roll."""
    order = task.order
    assert isinstance(order, Speak)
    _score(battle, battle.ships[order.ship], order, quick_points(results[0].successes), log)


def has_own_voice(ship: Ship, officer: str) -> bool:
    """Whether this officer is a captain whose file gives the words of their Quick Speeches."""
    return "speech" in ship.crew.lines and officer == ship.crew.posts["captain"]


def _captains_line(battle: Battle, ship: Ship, officer: str) -> str:
    """Return this turn's line for a captain who has their own, or else ""."""
    if not has_own_voice(ship, officer):
        return ""
    lines = ship.crew.lines["speech"]
    return lines[(battle.turn - 1) % len(lines)]


def _score(battle: Battle, ship: Ship, order: Speak, points: int, log: list[Event]) -> None:
    """Give a ship next turn's Speech dice for these points, less any that an enemy has cut."""
    if battle.speech_points is not None:
        points = battle.speech_points
    ship.speech_next += (order.officer,) * points
    manner: Manner = "quick" if order.quick else "aloud" if order.text is None else "typed"
    text = _captains_line(battle, ship, order.officer) if order.quick else order.text or ""
    log.append(Spoke(ship.id, order.officer, manner, points, text, _moment(battle, ship)))
    for mark, effect in marks.find(battle, ship, "speech_lost") if ship.marks else ():
        cut_short(ship, effect.amount, log)
        marks.use_up(battle, ship, [mark], log)


def cut_short(ship: Ship, dice: int, log: list[Event]) -> int:
    """Take some of next turn's Speech dice. Returns how many there were to take."""
    if lost := min(dice, len(ship.speech_next)):
        ship.speech_next = ship.speech_next[lost:]
        log.append(SpeechCut(ship.id, lost))
    return lost


def _moment(battle: Battle, ship: Ship) -> SpeechMoment:
    """Return how the fight stands, so that the lines of a Quick Speech can fit it."""
    if 2 * ship.structure <= ship.spec.structure:
        return "desperate"
    if any(2 * enemy.structure <= enemy.spec.structure for enemy in battle.enemies(ship)):
        return "winning"
    return "hurt" if ship.conditions or ship.missing("structure") else "steady"


def rechargeable(battle: Battle, ship: Ship, arc: Arc) -> int:
    """Return the most boxes that Speech dice could bring back on this arc now."""
    if not ship.speech_dice or repair.why_not_restore(battle, ship, arc):
        return 0
    most = min(len(ship.speech_dice), ship.missing(arc))
    limit = battle.rules.recharge_limit
    return most if limit is None else max(0, min(most, limit - ship.tally.recharged))


def why_not_recharge(battle: Battle, ship: Ship, order: Recharge) -> str | None:
    if order.arc not in ARCS:
        return "a shield is fore or aft"
    if not ship.speech_dice:
        return "no Speech dice"
    if reason := repair.why_not_restore(battle, ship, order.arc):
        return reason
    most = rechargeable(battle, ship, order.arc)
    if not most:
        return "this turn's recharge limit is reached"
    return None if 1 <= order.boxes <= most else f"1 to {most} boxes can be recharged"


def recharge(battle: Battle, ship: Ship, order: Recharge, log: list[Event]) -> None:
    """Spend Speech dice to restore a shield's boxes."""
    ship.boxes[order.arc] += order.boxes
    ship.tally.recharged += order.boxes
    for speaker, boxes in boosts.take_speech_dice(ship, order.boxes).items():
        log.append(Recharged(ship.id, speaker, order.arc, boxes))


def _odds(battle: Battle, ship: Ship, order: Speak, pool: int) -> Iterator[Figure]:
    """Yield the average points of a Quick Speech."""
    yield Figure("points", odds.expected(pool, quick_points), "mean")


def _speeches(battle: Battle, ship: Ship, officer: str) -> Iterator[Speak]:
    """Yield the Quick Speech to offer this officer."""
    yield Speak(ship.id, officer)


def _recharges(battle: Battle, ship: Ship, officer: str) -> Iterator[Recharge]:
    """Yield each recharge of each shield, for the officer who earned the oldest Speech die."""
    for arc in ARCS if ship.speech_dice[:1] == (officer,) else ():
        for boxes in range(1, max(1, rechargeable(battle, ship, arc)) + 1):
            yield Recharge(ship.id, officer, arc, boxes)


RULES = {
    Speak: Rule(IN_ACTION, _speeches, why_not_speak, speak, "speech", parts, _odds),
    Recharge: Rule(OWN_DECISIONS, _recharges, why_not_recharge, recharge),
}
ROLLS = {"speech": rolled}
