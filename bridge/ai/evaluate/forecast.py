"""The rest of a turn by the exact odds, if every ship fires from where it is."""

from math import exp, log, prod, sqrt

from attrs import define

from bridge.ai.routine import postures
from bridge.battle.rules import endings, initiative, sides
from bridge.battle.state import Battle, Ship

from . import damage_tables, trigger_outlook
from .ship_forecast import ShipForecast, Survival
from .trigger_outlook import Outlook
from .valuation import BOX_VALUE, logistic

# A side's strength is the sum of its ships' roots of this degree, raised to it again.
_POOLING_DEGREE = 4.5
# What a ship that is on its way counts for, with each turn that it is away.
_ARRIVAL_DISCOUNT = 0.8
_MOST_TARGETS = 2
_OBJECTIVE_WEIGHT = 2.0
# A logistic's mean over a spread of this variance is about that of a lead so much smaller.
_VARIANCE_WEIGHT = 0.39
_LEAST_CHANCE = 1e-4
# The share of a warned blow that lands on a ship which is in its way before the helms have steered.
_UNDODGED = 0.4


@define(eq=False)
class Forecast:
    """What one ship is expected to lose and deal by the end of the turn, in log odds."""

    ship: Ship
    prediction: ShipForecast
    # Its value if nobody fires at it.
    unharmed: float
    # The objectives that name it: "escape", "survive" and "protect", or an enemy's.
    roles: set[str]
    loss: float = 0.0
    variance: float = 0.0
    kill: float = 0.0
    # The loss and the chance of a kill that its own volley brings.
    deals: float = 0.0
    finishes: float = 0.0
    # What triggers and warnings hold in store for it, and the chance that they put it out.
    outlook: Outlook | None = None
    doomed: float = 0.0

    @property
    def is_vital(self) -> bool:
        """Whether its side fails an objective if this ship is lost."""
        return not self.roles.isdisjoint(("escape", "survive", "protect"))


def _is_coming(ship: Ship) -> bool:
    """Return whether a ship is hidden and due to arrive."""
    return ship.status == "hidden" and ship.arrives is not None


def _roles(battle: Battle) -> dict[str, set[str]]:
    """Return, for each ship's id, the kinds of objective that single it out."""
    found: dict[str, set[str]] = {key: set() for key in battle.ships}
    for goal in battle.objectives:
        if goal.optional or goal.kind == "task":
            continue
        ships = endings.subjects(battle, goal)
        # Of a whole side that has to survive, any one ship will do.
        any_one = goal.kind == "survive" and not goal.ships and len(ships) > 1
        if goal.ships or not (any_one or goal.kind == "defeat"):
            for ship in ships:
                found[ship.id].add(goal.kind)
    return found


def _poolable(value: float) -> float:
    """Convert a ship's value to the scale on which ships' strengths can be added up."""
    return exp(value / _POOLING_DEGREE)


def _add_volleys(battle: Battle, ships: list[Forecast]) -> None:
    """Add to the forecasts each volley to come, fired at the enemy that it would hurt most."""
    order = initiative.turn_order(battle, "action")
    active = [each for each in ships if each.ship.active]
    crowd = {each: len(each.ship.tally.fired_on_by) for each in active}

    def volley(gunner: Forecast, target: Forecast) -> tuple[float, Survival, Forecast]:
        ship, victim = gunner.ship, target.ship
        first = target.prediction.acts and order.index(ship.id) < order.index(victim.id)
        survival = gunner.prediction.fire_at(
            target.prediction,
            postures.between(ship, victim),
            postures.between(victim, ship).arc_hit,
            gunner.prediction.shots(ship.maneuvers),
            first=first,
            crowd=crowd[target] - (ship.id in victim.tally.fired_on_by),
        )
        harm = _poolable(target.unharmed) - (1 - survival.kill) * _poolable(survival.mean)
        return (
            harm * (1 - target.kill) * (_OBJECTIVE_WEIGHT if target.roles else 1),
            survival,
            target,
        )

    gunners = [each for each in ships if each.prediction.acts and each.ship.id in order]
    for gunner in sorted(gunners, key=lambda each: order.index(each.ship.id)):
        ship = gunner.ship
        targets = [each for each in active if battle.opposed(ship.side, each.ship.side)]
        if len(targets) > _MOST_TARGETS:
            targets.sort(key=lambda each: -damage_tables.current_damage(battle, ship, each.ship))
        if not targets:
            continue
        _, survival, target = max(
            [volley(gunner, t) for t in targets[:_MOST_TARGETS]], key=lambda v: v[0]
        )
        # With a third ship about, one that is put out still has its last Action.
        fires = 1 - gunner.kill if len(ships) == 2 else 1.0
        gunner.deals, gunner.finishes = target.unharmed - survival.mean, fires * survival.kill
        target.loss += gunner.deals
        target.variance += survival.variance
        target.kill += (1 - target.kill) * gunner.finishes
        crowd[target] += ship.id not in target.ship.tally.fired_on_by


def _add_triggers(battle: Battle, ships: list[Forecast]) -> None:
    """Add to the forecasts what the triggers and warnings are expected to do."""
    outlooks = trigger_outlook.outlooks(battle)
    for each in ships:
        if (outlook := outlooks.get(each.ship.id)) is None:
            continue
        stays = 1.0 if battle.phase == "action" else _UNDODGED
        due = outlook.due + stays * outlook.due_here
        each.outlook = outlook
        each.unharmed += each.prediction.box * due + BOX_VALUE * outlook.later
        if outlook.harm and outlook.structure_lost >= each.ship.structure:
            unanswered = max(0.0, 1 - each.prediction.saves / outlook.harm)
            each.doomed = unanswered * (stays if outlook.due_here else 1.0)
            each.kill += (1 - each.kill) * each.doomed


def forecasts(battle: Battle) -> list[Forecast]:
    """Return the forecast for each ship that is in the fight or on its way, but no onlooker."""
    roles, ships = _roles(battle), []
    for ship in battle.ships.values():
        looks_on = ship.spec.is_object or (battle.neutrals and sides.is_at_peace(battle, ship.side))
        if not looks_on and (ship.active or ship.last_action or _is_coming(ship)):
            prediction = ShipForecast(battle, ship)
            whole = prediction.survival((), "fore", False).mean
            ships.append(Forecast(ship, prediction, whole, roles[ship.id], kill=ship.last_action))
    if battle.phase in ("movement", "action"):
        _add_volleys(battle, ships)
    _add_triggers(battle, ships)
    return ships


def _pooled_strength(battle: Battle, ships: list[Forecast], settled: float) -> tuple[float, float]:
    """Return some ships' joint value if they are not beaten this turn, and the chance they are.

    `settled`, from 0 to 1, is how much of the forecast fire to believe.
    """
    kills, pooled = [settled * each.kill for each in ships], _LEAST_CHANCE
    for each, kill in zip(ships, kills, strict=True):
        away = _ARRIVAL_DISCOUNT ** max(0, (each.ship.arrives or 0) - battle.turn)
        pooled += _poolable(each.unharmed - settled * each.loss) * (1 - kill) * away
    lives = max(_LEAST_CHANCE, 1 - prod(kills))
    wanted = [k for each, k in zip(ships, kills, strict=True) if each.roles and not each.is_vital]
    vital = prod([1 - kill for each, kill in zip(ships, kills, strict=True) if each.is_vital])
    return _POOLING_DEGREE * log(pooled / lives), 1 - lives * vital * (1 - prod(wanted or [0]))


def lead(battle: Battle, ours: list[Forecast], theirs: list[Forecast]) -> float:
    """Return the log odds of some ships against the rest, as if it were a fight to the end."""
    # How far the places that the ships hold now are those that they will fire from.
    to_move = (len(battle.queue) + 1) / max(1, len(battle.places))
    settled = 1.0 if battle.phase == "action" else max(0.0, 1 - to_move)
    (us, lost), (them, won) = (
        _pooled_strength(battle, ours, settled),
        _pooled_strength(battle, theirs, settled),
    )
    spread = settled * sum([each.variance for each in (*ours, *theirs)])
    goes_on = max(0.0, 1 - lost - won)
    share = logistic((us - them) / sqrt(1 + _VARIANCE_WEIGHT * spread))
    return log(
        (won + goes_on * share + _LEAST_CHANCE) / (lost + goes_on * (1 - share) + _LEAST_CHANCE)
    )
