"""Letting an AI play at the tests' table."""

from attrs import evolve

from bridge.ai.routine.commander import Commander
from bridge.ai.routine.style import COMMANDER
from bridge.battle.orders import EndPhase, Trade
from bridge.battle.rules.engine import as_known_to_side
from bridge.battle.specs import Weapon
from bridge.core.prompts import Roll
from tests.helpers.table import CUTTER

BOW_ONLY = evolve(CUTTER, weapons=(Weapon("Beam", "beam", "fore", 3, 4, bonus=5),))


def commanders_order(t, style=COMMANDER):
    """The commander's answer to the waiting decision."""
    return Commander(as_known_to_side(t.prompt), style).order()


def play_phase(t, successes=1, style=COMMANDER, choose=None):
    """Play the waiting Movement or Action and return its orders. Every roll scores the same.

    `choose` stands in for the commander, and stops the phase by returning None.
    """
    waiting, given = t.waiting, []
    while t.waiting == waiting:
        order = choose(t.prompt) if choose else commanders_order(t, style)
        if order is None:
            break
        t.answer(order)
        if isinstance(order, EndPhase):
            break
        given.append(order)
        while isinstance(t.prompt, Roll):
            t.roll(*[[1] if t.waiting == "scatter" else successes for _ in t.prompt.pools])
    return given


def only(kind, orders):
    return [order for order in orders if isinstance(order, kind)]


def traded(t, blue, red, lower="blue"):
    """Make these trades and give the lower Initiative to one ship, which is then to move."""
    t.do(Trade, "captain", blue).do(Trade, "captain", red)
    return t.roll(*[int(pool.owner != lower) for pool in t.prompt.pools])
