"""The secret trade, the Initiative roll and its ties (4.2)."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from bridge.battle.events import InitiativePlace, OrderSet, Traded, TradeSealed
from bridge.battle.orders import Trade
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import odds
from bridge.core.dice import Part, Rolled
from bridge.core.records import Event
from bridge.core.terms import Phase

from . import boosts, crew, marks, rolls
from .rule import Figure, Rule

MANEUVERS = 2
# The odds of a trade assume that the enemy trades this many dice.
USUAL_TRADE = 3


def give_maneuvers(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Give a ship its Maneuvers for the turn, as effects change them."""
    found = marks.find(battle, ship, "maneuvers")
    ship.maneuvers = max(0, MANEUVERS + sum([effect.amount for _, effect in found]))
    marks.use_up(battle, ship, [mark for mark, _ in found], log)


def base_parts(battle: Battle, ship: Ship) -> tuple[Part, ...]:
    """Return a ship's Initiative dice before any trade, Speech dice or Courage."""
    parts: tuple[Part, ...] = ()
    for station, skill in (("helm", "helm_control"), ("captain", "leadership")):
        if not ship.officers[officer := crew.holder(ship, station)].gone_to:
            parts += (crew.trait(ship, officer, skill),)
    if ship.spec.initiative:
        parts += (("ship", ship.spec.initiative),)
    return parts + marks.dice(battle, ship, "initiative")


def tradable(battle: Battle, ship: Ship) -> int:
    """Return the most dice that a ship can trade for Maneuvers."""
    return max(0, rolls.size(base_parts(battle, ship)))


def parts(battle: Battle, ship: Ship, order: Trade) -> tuple[Part, ...]:
    """Return a ship's Initiative dice after this trade."""
    return base_parts(battle, ship) + ((("traded", -order.dice),) if order.dice else ())


def why_not_trade(battle: Battle, ship: Ship, order: Trade) -> str | None:
    if order.officer != crew.holder(ship, "captain"):
        return "the captain decides the trade"
    most = tradable(battle, ship)
    return None if 0 <= order.dice <= most else f"the trade must be 0 to {most} dice"


def seal(battle: Battle, ship: Ship, order: Trade, log: list[Event]) -> None:
    """Record a secret trade. Nothing is spent yet, since the other side could see that."""
    ship.trade = order
    battle.up = "" if battle.up == ship.id else battle.up
    battle.queue = tuple([key for key in battle.queue if key != ship.id])
    log.append(TradeSealed(ship.id, ship.side, order.dice))


def reveal(battle: Battle, log: list[Event]) -> bool:
    """Reveal all trades and ask for the Initiative roll. Returns False if there were none."""
    pools = []
    for ship in battle.ships.values():
        order, ship.trade = ship.trade, None
        if order is None or not ship.active:
            continue
        ship.maneuvers += order.dice
        log.append(Traded(ship.id, order.dice, ship.maneuvers))
        dice = pool_of(battle, order)
        boosts.spend(battle, ship, order, log)
        pools.append(rolls.pool(battle, ship, order.officer, "initiative", dice))
    if pools:
        battle.pending += (PendingRoll("initiative", tuple(pools)),)
    return bool(pools)


def rolled(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Rank the ships by their Initiative rolls."""
    places = [InitiativePlace(r.pool.owner, r.successes, max(0, r.pool.size)) for r in results]
    rank(battle, places, log)


def rolled_off(battle: Battle, task: PendingRoll, results: list[Rolled], log: list[Event]) -> None:
    """Rank the ships again, with the dice that the tied ones have rolled off."""
    faces = {result.pool.owner: result.faces for result in results}
    places = [evolve(p, rolloffs=p.rolloffs + faces.get(p.ship, ())) for p in battle.places]
    rank(battle, places, log)


def rank(battle: Battle, places: list[InitiativePlace], log: list[Event]) -> None:
    """Set the turn order from these places, or ask for a roll-off among any that tie."""
    places = [place for place in places if battle.ships[place.ship].active]
    battle.places = tuple(sorted(places, key=lambda place: place.rank))
    ranks = Counter([place.rank for place in places])
    tied = [battle.ships[place.ship] for place in places if ranks[place.rank] > 1]
    if tied:
        pools = [rolls.pool(battle, ship, "", "rolloff", (("d10", 1),), 10) for ship in tied]
        battle.pending += (PendingRoll("rolloff", tuple(pools)),)
    else:
        log.append(OrderSet(battle.places))


def highest_acts_first(battle: Battle) -> bool:
    """Whether the Actions go from the highest Initiative down, which is a house rule."""
    return battle.rules.action_order == "high_first"


def turn_order(battle: Battle, phase: Phase) -> tuple[str, ...]:
    """Return the ids of the ships in the order in which they take this phase."""
    order = tuple([place.ship for place in battle.places])
    return order[::-1] if phase == "action" and highest_acts_first(battle) else order


def beats(battle: Battle, ship: Ship, other: Ship) -> bool:
    """Whether a ship has the higher Initiative. One with none this turn loses to all others."""
    order = turn_order(battle, "movement")
    if ship.id not in order:
        return False
    return other.id not in order or order.index(other.id) < order.index(ship.id)


def predicted_enemy(ship: Ship) -> str:
    """Return the id of the enemy whose trade a Predict shows this ship, or ""."""
    return next((mark.other for mark in ship.marks if "foresees" in mark.by_kind), "")


def foreseen_trade(battle: Battle, ship: Ship) -> Trade | None:
    """Return the sealed trade that a Predict shows this ship, or None.

    No ship that predicts is itself predicted.
    """
    enemy = battle.ships.get(predicted_enemy(ship)) if ship.marks else None
    return enemy.trade if enemy and enemy.active and not predicted_enemy(enemy) else None


def sealing_order(battle: Battle) -> tuple[str, ...]:
    """Return the ids of the ships in the order in which they trade. Those that predict are last."""
    ships = battle.fighting()
    return tuple(
        [ship.id for ship in sorted(ships, key=lambda s: bool(s.marks and predicted_enemy(s)))]
    )


def pool_of(battle: Battle, trade: Trade) -> tuple[Part, ...]:
    """Return the whole Initiative pool of a trade, with its Speech dice and Courage."""
    ship = battle.ships[trade.ship]
    return parts(battle, ship, trade) + boosts.parts(ship, trade)


def likely_pool(battle: Battle, enemy: Ship) -> int:
    """Estimate an enemy's Initiative dice, if it makes the usual trade and spends Courage."""
    has_courage = enemy.officers[crew.holder(enemy, "captain")].courage > 0
    return max(0, tradable(battle, enemy) - USUAL_TRADE) + (
        boosts.INSIGHT_DICE if has_courage else 0
    )


def rival_pool(battle: Battle, ship: Ship) -> int:
    """Return the Initiative dice to beat: a predicted enemy's, or else the best estimate."""
    if known := foreseen_trade(battle, ship):
        return max(0, rolls.size(pool_of(battle, known)))
    return max([likely_pool(battle, enemy) for enemy in battle.enemies(ship)], default=0)


def moves_last(pool: int, rival: int) -> Figure:
    """Return the figure for the chance that this pool wins the Initiative against a rival's."""
    return Figure("moves last", odds.higher_initiative(pool, rival), "chance")


def _odds(battle: Battle, ship: Ship, order: Trade, pool: int) -> Iterator[Figure]:
    """Yield the Maneuvers that a trade gives, and the chance of moving last."""
    yield Figure("Maneuvers", ship.maneuvers + order.dice, "count")
    yield moves_last(pool, rival_pool(battle, ship))


def _trades(battle: Battle, ship: Ship, officer: str) -> Iterator[Trade]:
    """Yield every trade that the captain could make."""
    if officer == crew.holder(ship, "captain"):
        yield from (Trade(ship.id, officer, dice) for dice in range(tradable(battle, ship) + 1))


RULES = {Trade: Rule(("initiative",), _trades, why_not_trade, seal, "initiative", parts, _odds)}
ROLLS = {"initiative": rolled, "rolloff": rolled_off}
