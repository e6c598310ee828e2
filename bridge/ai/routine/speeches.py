"""Choosing whether to make a quick Speech, and who makes it."""

from functools import partial

from bridge.battle import orders as o
from bridge.battle.rules import speech
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.moments import Moment
from bridge.battle.state import Battle, Ship

from . import trigger_values
from .authority import Authority
from .objectives import Intent
from .style import Style

_SPEECH_VALUE = 3.0


def _backfires(battle: Battle, ship: Ship, intent: Intent) -> bool:
    """Return whether a Speech would set off more harm than its dice are worth."""
    set_off = trigger_values.moments_value(battle, ship.side, [Moment("speaks", ship.id)])
    return set_off < (0.0 if intent.at_peace else -_SPEECH_VALUE)


def _dots(ship: Ship, officer: str) -> int:
    """Return the dots that an officer brings to a quick Speech."""
    sheet = ship.crew.sheets[officer]
    return sheet.dots["presence"] + sheet.dots[sheet.skill]


def best_speech(
    decision: BattleDecision, authority: Authority, style: Style, intent: Intent
) -> o.Order | None:
    """Return a quick Speech by the best speaker, or None if the AI may make none."""
    battle, ship = decision.battle, decision.battle.ships[decision.actor]
    if ship.tally.speeches or authority.sharing or not ship.active:
        return None
    if intent.twists and _backfires(battle, ship, intent):
        return None
    able = [s for s in authority.officers if not speech.why_silent(battle, ship, s)]
    if not able:
        return None
    # Equally good speakers take turns, comms first, unless one has words of their own.
    best = max(map(partial(_dots, ship), able))
    equals = [officer for officer in able if _dots(ship, officer) == best]
    equals = [officer for officer in equals if speech.has_own_voice(ship, officer)] or equals
    speaker = equals[-battle.turn % len(equals)]
    order = o.Speak(ship.id, speaker)
    if not ship.officers[speaker].courage and style.uses_courage:
        for index in range(len(ship.crew.sheets[speaker].aspects)):
            hindered = o.Speak(ship.id, speaker, boost=o.Boost(hindrance=index))
            if not decision.why_not(hindered):
                return hindered
    return order
