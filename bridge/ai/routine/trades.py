"""Choosing the trade: what Maneuvers will buy, against what the Initiative is worth."""

from operator import itemgetter

from attrs import evolve

from bridge.battle.events import Place
from bridge.battle.orders import Trade
from bridge.battle.rules import boosts, courage, initiative, movement
from bridge.battle.rules.engine import pool_size
from bridge.battle.rules.initiative import USUAL_TRADE
from bridge.battle.state import Battle, Ship
from bridge.core import odds

from . import firepower, helm, postures
from .firepower import VOLLEY
from .objectives import Aims
from .style import Style

# What acting last is worth in itself: its Conditions stay on through the next Movement.
_LAST_WORD = 3.0
# What a Speech die is worth if it is kept for the guns.
_SPEECH_DIE = 0.4
# Keeps Courage back when the dice it adds would change next to nothing.
_COURAGE = 0.1
_MOST_STEPS = 6


def best_trade(battle: Battle, ship: Ship, offers: list[Trade], style: Style, aims: Aims) -> Trade:
    """The best number of dice to trade, with the best of the boosts that `offers` carry."""
    most, habit = initiative.tradable(battle, ship), style.always_trade
    enemies = len(battle.enemies(ship))
    if not enemies or (enemies > 1 and aims.fleeing):
        # A runner among many wants distance and a Maneuver for the warp drive.
        wanted = USUAL_TRADE + aims.fleeing if habit is None else habit
        return evolve(offers[0], dice=min(most, wanted))
    choices = range(most + 1) if habit is None else [min(most, habit)]
    outlook = Outlook(battle, ship, aims)
    pools = [(pool_size(battle, offer), _price(offer), offer) for offer in offers]
    best, chosen, traded = -1e9, offers[0], 0
    for dice in choices:
        lower, higher = outlook.worths(dice)
        for pool, price, offer in pools:
            wins = odds.higher_initiative(pool - dice, outlook.rival_pool)
            worth = lower + wins * (higher - lower) - price
            if worth > best + 1e-9:
                best, chosen, traded = worth, offer, dice
    return evolve(chosen, dice=traded)


def _price(offer: Trade) -> float:
    return _SPEECH_DIE * offer.boost.speech + _COURAGE * offer.boost.costs_courage


def _steps(battle: Battle, ship: Ship, running: bool) -> list[int]:
    """For each trade, the Maneuvers that the helm could spend and still leave a full volley."""
    limit = movement.limit(battle, ship)
    most = min(_MOST_STEPS, limit[1].amount if limit else _MOST_STEPS) * helm.can_steer(ship)
    spare = ship.maneuvers - min(VOLLEY, battle.rules.action_limit) * bool(ship.spec.weapons)
    if running:
        # The warp drive takes a Maneuver, which the guns can do without.
        most, spare = most - 1, min(spare + 1, ship.maneuvers) - 1
    return [
        max(0, min(most, spare + dice)) for dice in range(initiative.tradable(battle, ship) + 1)
    ]


def if_lower(battle: Battle, lower: Ship, higher: Ship) -> Battle:
    """The battle as it would be after that Initiative roll, which may limit forced moves."""
    if battle.rules.forced_moves == "any":
        return battle
    return evolve(battle, places=(Place(lower.id, 0, 0), Place(higher.id, 1, 0)))


class Outlook:
    """This turn's exchange of fire with its chief enemy, if both helms do their best."""

    def __init__(self, battle: Battle, ship: Ship, aims: Aims) -> None:
        enemy = min(
            battle.enemies(ship), key=lambda e: (-aims.priority(e), abs(e.band - ship.band))
        )
        self._steps = _steps(battle, ship, aims.fleeing)
        their_steps = _steps(battle, enemy, enemy.id in aims.runners)[: USUAL_TRADE + 1]
        expected = their_steps[-1]
        leaders = boosts.contributors(enemy, Trade(enemy.id, "", 0))
        brave = not all(courage.why_no_courage(enemy, officer) for officer in leaders)
        self.rival_pool = (
            initiative.tradable(battle, enemy)
            - their_steps.index(expected)
            + boosts.INSIGHT_DICE * brave
        )
        if (known := initiative.foreseen(battle, ship)) and known.ship == enemy.id:
            every = _steps(battle, enemy, enemy.id in aims.runners)
            expected = every[min(known.dice, len(every) - 1)]
            self.rival_pool = initiative.rival_pool(battle, ship)
        fire, threat = firepower.table(battle, ship, enemy), firepower.table(battle, enemy, ship)
        flip, caution = postures.reversed_postures(), aims.caution_on(battle.turn)
        low_first = battle.rules.action_order == "low_first"
        volleys = [(fire[p][VOLLEY], threat[flip[p]][VOLLEY], p) for p in fire]
        if clear := helm.getaway(battle, ship, enemy, aims):
            volleys = [((a[0] + clear * helm.clearance(p), a[1]), b, p) for a, b, p in volleys]
        self._their_picks = sorted(
            [(firepower.exchange(a, b, low_first, caution), flip[p]) for a, b, p in volleys],
            key=itemgetter(0),
        )
        self._our_picks = sorted(
            [(firepower.exchange(a, b, not low_first, caution), p) for a, b, p in volleys],
            key=itemgetter(0),
            reverse=True,
        )
        self._last_word = _LAST_WORD if low_first else -_LAST_WORD
        self._here = postures.between(ship, enemy)
        beaten, winning = if_lower(battle, ship, enemy), if_lower(battle, enemy, ship)
        self._reach_if_lower = helm.reach(beaten, ship, enemy)
        self._reach_if_higher = helm.reach(winning, ship, enemy)
        self._their_sources = postures.sources(expected, *helm.reach(beaten, enemy, ship))
        openings = postures.within(expected, *helm.reach(winning, enemy, ship))
        self._their_starts = openings[flip[self._here]]
        self._by_steps = {steps: self._search(steps) for steps in set(self._steps)}

    def worths(self, dice: int) -> tuple[float, float]:
        """What the turn is worth after this trade, with the lower Initiative and the higher."""
        return self._by_steps[self._steps[dice]]

    def _search(self, steps: int) -> tuple[float, float]:
        """Return the turn's value with so many Maneuvers to steer with, moving first and last."""
        starts = postures.within(steps, *self._reach_if_lower)[self._here]
        lower = postures.minimax(self._their_picks, self._their_sources, starts)
        sources = postures.sources(steps, *self._reach_if_higher)
        higher = postures.minimax(self._our_picks, sources, self._their_starts)
        return lower, higher + self._last_word
