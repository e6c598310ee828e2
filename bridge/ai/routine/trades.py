"""Choosing the trade: what Maneuvers will buy, against what the Initiative is worth."""

from operator import itemgetter

from attrs import evolve

from bridge.battle.events import InitiativePlace
from bridge.battle.orders import Trade
from bridge.battle.rules import boosts, courage, helm_orders, initiative, movement
from bridge.battle.rules.engine import pool_size
from bridge.battle.rules.initiative import USUAL_TRADE
from bridge.battle.state import Battle, Ship
from bridge.core import odds

from . import errands, firepower, helm, postures
from .firepower import VOLLEY_SHOTS
from .objectives import Intent
from .places import ALL_BANDS, Places, best_within, places_for, worst_within
from .style import COMMANDER, Style

# What acting last is worth in itself: its Conditions stay on through the next Movement.
_ACTING_LAST_VALUE = 3.0
# What a Speech die is worth if it is kept for the guns.
_SPEECH_DIE_COST = 0.4
# Keeps Courage back when the dice it adds would change next to nothing.
_COURAGE_COST = 0.1
_MOST_STEPS = 6


def best_trade(
    battle: Battle, ship: Ship, offers: list[Trade], style: Style, intent: Intent
) -> Trade:
    """Return the trade of the best number of dice, with the best boost that `offers` carry."""
    most, habit = initiative.tradable(battle, ship), style.always_trade
    enemies = len(battle.enemies(ship))
    if not enemies or (enemies > 1 and intent.fleeing):
        # A runner among many wants distance and a Maneuver for the warp drive.
        wanted = USUAL_TRADE + intent.fleeing if habit is None else habit
        if intent.twists and not enemies and habit is None:
            wanted = 0 if intent.at_peace else max(wanted, errands.lone_trade(battle, ship, intent))
            # There is nobody to beat, so no Courage is spent.
            offers = offers[-1:]
        return evolve(offers[0], dice=min(most, wanted))
    choices = range(most + 1) if habit is None else [min(most, habit)]
    trade_values = TradeValues(battle, ship, intent, style)
    pools = [(pool_size(battle, offer), _boost_cost(offer), offer) for offer in offers]
    best, chosen, traded = -1e9, offers[0], 0
    for dice in choices:
        lower, higher = trade_values.after_trade(dice)
        for pool, price, offer in pools:
            wins = odds.higher_initiative(pool - dice, trade_values.rival_pool)
            value = lower + wins * (higher - lower) - price
            if value > best + 1e-9:
                best, chosen, traded = value, offer, dice
    return evolve(chosen, dice=traded)


def _boost_cost(offer: Trade) -> float:
    """Return the cost in boxes of the Speech dice and Courage that a trade spends."""
    return _SPEECH_DIE_COST * offer.boost.speech + _COURAGE_COST * offer.boost.costs_courage


def _steering_budgets(battle: Battle, ship: Ship, running: bool) -> list[int]:
    """Return, for each size of trade, the Maneuvers that the helm can spend and keep a volley."""
    limit = movement.limit(battle, ship)
    most = min(_MOST_STEPS, limit[1].amount if limit else _MOST_STEPS) * helm.can_steer(ship)
    spare = ship.maneuvers - firepower.volley_shots(battle, ship) * bool(ship.spec.weapons)
    spare -= firepower.extra_shots(battle, ship)
    if running:
        # The warp drive comes first, and the guns can do without one of their Maneuvers.
        cost = movement.spool_cost(battle, ship)
        most, spare = most - cost, min(spare + 1, ship.maneuvers) - cost
    return [
        max(0, min(most, spare + dice)) for dice in range(initiative.tradable(battle, ship) + 1)
    ]


def with_initiative_order(battle: Battle, lower: Ship, higher: Ship) -> Battle:
    """Return the battle with two ships in this Initiative order, if that limits forced moves."""
    if battle.rules.forced_moves == "any":
        return battle
    return evolve(
        battle, places=(InitiativePlace(lower.id, 0, 0), InitiativePlace(higher.id, 1, 0))
    )


class TradeValues:
    """The value of this turn's fire with the chief enemy after each trade, if both steer well."""

    def __init__(
        self, battle: Battle, ship: Ship, intent: Intent, style: Style = COMMANDER
    ) -> None:
        enemy = min(
            battle.enemies(ship), key=lambda e: (-intent.priority(e), abs(e.band - ship.band))
        )
        self._steps = _steering_budgets(battle, ship, intent.fleeing)
        their_steps = _steering_budgets(battle, enemy, enemy.id in intent.runners)[
            : USUAL_TRADE + 1
        ]
        expected = their_steps[-1]
        leaders = boosts.contributors(enemy, Trade(enemy.id, "", 0))
        has_courage = not all(courage.why_no_courage(enemy, officer) for officer in leaders)
        self.rival_pool = (
            initiative.tradable(battle, enemy)
            - their_steps.index(expected)
            + boosts.INSIGHT_DICE * has_courage
        )
        if (known := initiative.foreseen_trade(battle, ship)) and known.ship == enemy.id:
            every = _steering_budgets(battle, enemy, enemy.id in intent.runners)
            expected = every[min(known.dice, len(every) - 1)]
            self.rival_pool = initiative.rival_pool(battle, ship)
        fire, threat = (
            firepower.volley_table(battle, ship, enemy),
            firepower.volley_table(battle, enemy, ship),
        )
        flip, caution = postures.reversed_postures(), intent.caution_on(battle.turn)
        low_first = battle.rules.action_order == "low_first"
        volleys = [(fire[p][VOLLEY_SHOTS], threat[flip[p]][VOLLEY_SHOTS], p) for p in fire]
        if clear := helm.clearance_value(battle, ship, enemy, intent):
            volleys = [((a[0] + clear * helm.clearance(p), a[1]), b, p) for a, b, p in volleys]
        self._their_picks = sorted(
            [(firepower.net_value(a, b, low_first, caution), flip[p]) for a, b, p in volleys],
            key=itemgetter(0),
        )
        self._our_picks = sorted(
            [(firepower.net_value(a, b, not low_first, caution), p) for a, b, p in volleys],
            key=itemgetter(0),
            reverse=True,
        )
        self._acting_last = _ACTING_LAST_VALUE if low_first else -_ACTING_LAST_VALUE
        self._here = postures.between(ship, enemy)
        beaten, winning = (
            with_initiative_order(battle, ship, enemy),
            with_initiative_order(battle, enemy, ship),
        )
        self._costs_if_lower = helm.move_costs(beaten, ship, enemy)
        self._costs_if_higher = helm.move_costs(winning, ship, enemy)
        self._their_sources = postures.sources(expected, *helm.move_costs(beaten, enemy, ship))
        openings = postures.reachable(expected, *helm.move_costs(winning, enemy, ship))
        self._their_starts = openings[flip[self._here]]
        self._by_steps = {steps: self._search(steps) for steps in set(self._steps)}
        if places := places_for(battle, ship, intent):
            self._add_places(_PlaceValues(places, ship, enemy, expected))
        # What each Maneuver is worth that pays for a shot beyond the usual volley.
        self._extra_shots = firepower.extra_shots(battle, ship)
        self._extra_shot_value = max([fire[p][1][0] for p in fire]) if self._extra_shots else 0.0
        self._spare = ship.maneuvers - VOLLEY_SHOTS
        self._kept_value = helm.kept_maneuver_value(battle, ship, style)

    def _add_places(self, places: "_PlaceValues") -> None:
        """Let each number of Maneuvers be shared in the best way between the guns and the bands."""
        most = max(self._steps)
        guns = [self._by_steps.get(steps) or self._search(steps) for steps in range(most + 1)]
        bands = [places.after(steps) for steps in range(most + 1)]
        for steps in self._by_steps:
            lower, higher = (
                max([guns[steps - n][place] + bands[n][place] for n in range(steps + 1)])
                for place in (0, 1)
            )
            self._by_steps[steps] = lower, higher

    def after_trade(self, dice: int) -> tuple[float, float]:
        """Return the turn's value after this trade, with the lower and higher Initiative.

        Some of the Maneuvers may be kept for an Evade or a Line up.
        """
        if not self._kept_value:
            return self._with_maneuvers(dice)
        shares = [
            [value + self._kept_value * kept for value in self._with_maneuvers(dice - kept)]
            for kept in range(min(dice, helm_orders.MOST_MANEUVERS) + 1)
        ]
        return max(lower for lower, _ in shares), max(higher for _, higher in shares)

    def _with_maneuvers(self, dice: int) -> tuple[float, float]:
        """Return `after_trade` for a trade whose Maneuvers all go to Movement and the guns."""
        values = self._by_steps[self._steps[dice]]
        if not self._extra_shots:
            return values
        more = self._extra_shot_value * max(0, min(self._extra_shots, self._spare + dice))
        return values[0] + more, values[1] + more

    def _search(self, steps: int) -> tuple[float, float]:
        """Return the turn's value with so many Maneuvers to steer with, moving first and last."""
        starts = postures.reachable(steps, *self._costs_if_lower)[self._here]
        lower = postures.minimax(self._their_picks, self._their_sources, starts)
        sources = postures.sources(steps, *self._costs_if_higher)
        higher = postures.minimax(self._our_picks, sources, self._their_starts)
        return lower, higher + self._acting_last


class _PlaceValues:
    """What tasks and warnings make of the Maneuvers that a ship spends on them, against an enemy.

    The enemy is as likely to spend its own on its own band as on pushing the ship.
    """

    def __init__(self, places: Places, ship: Ship, enemy: Ship, their_steps: int) -> None:
        self._ours, self._theirs = places.ending(ship), places.ending(enemy)
        self._band, self._their_band, self._their_steps = ship.band, enemy.band, their_steps

    def after(self, steps: int) -> tuple[float, float]:
        """Return the value of so many Maneuvers if the ship moves first, and if it moves last."""
        ours, theirs, reply = self._ours, self._theirs, self._their_steps
        reached = [band for band in ALL_BANDS if abs(band - self._band) <= steps]
        first = max([ours[band] + worst_within(ours, band, reply) for band in reached])
        first += worst_within(theirs, self._their_band, reply)
        pushed = [band for band in ALL_BANDS if abs(band - self._band) <= reply]
        moved = [band for band in ALL_BANDS if abs(band - self._their_band) <= reply]
        last = min([self._moving_last(band, self._their_band, steps) for band in pushed])
        last += min([self._moving_last(self._band, band, steps) for band in moved])
        return first / 2, last / 2

    def _moving_last(self, band: int, their_band: int, steps: int) -> float:
        """Return the best that the last helm can make of two bands, by moving either ship."""
        return max(
            [
                best_within(self._ours, band, own)
                + best_within(self._theirs, their_band, steps - own)
                for own in range(steps + 1)
            ]
        )
