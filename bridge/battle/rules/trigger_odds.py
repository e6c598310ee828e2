"""What triggers add to the odds, found by playing each result out on a copy of the battle (18.6).

It knows what the battle that it is given holds, so a side's view keeps a scenario's secrets.
"""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.battle.trigger_events import Affected
from bridge.battle.triggers import Firing, Trigger
from bridge.core import odds
from bridge.core.dice import Pool, Rolled
from bridge.core.records import Event

from . import armed, damage, engine, marks, terrain, turn, weapons
from .moments import LEVELS
from .reactions import Reactions
from .registry import ORDERS
from .weapons import ShotOdds

# The moments that depend on how much an order does, and not only on whether it works.
AFTERMATH = (*LEVELS, "rocked", "condition", "out")
_OF_A_SHOT = ("fires", "fired_on", "hits", "hit", *AFTERMATH)
# A beam's highest results are played as one, once together they are less likely than this.
_RAREST = 1e-6
_NO_ODDS = ShotOdds(0.0, 0.0, 0.0, 0.0, 0.0)


class SetOff(NamedTuple):
    """An AFTERMATH trigger's firing in a trial, with the battle as it stood just then."""

    trigger: Trigger
    firing: Firing
    battle: Battle


class _Trial(Reactions):
    """A copy of a battle that is played on. It keeps what the triggers do apart from the rest."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle, [])
        # The GM is taken to allow every firing.
        self.battle.pending, self.battle.desk = (), False
        self.set_off: list[SetOff] = []
        self.by_triggers: list[Event] = []

    @classmethod
    def of(cls, battle: Battle) -> "_Trial":
        """Start a trial. A view may not know that a trigger has fired, so that is settled first."""
        settled = cls(battle.copy())
        settled.catch_up()
        return cls(settled.battle)

    def branch(self) -> "_Trial":
        """Return a trial that goes on from this one, and leaves it as it is."""
        other = _Trial(self.battle.copy())
        other.set_off, other.by_triggers = [*self.set_off], [*self.by_triggers]
        return other

    def react(self, *, turn_ends: bool = False) -> None:
        """Fire the triggers that wait for what has been logged."""
        start = len(self.log)
        self.end_turn() if turn_ends else self.catch_up()
        self.by_triggers += self.log[start:]

    def _carry_out(self, trigger: Trigger, firing: Firing, due: int | None) -> None:
        if trigger.when in AFTERMATH:
            self.set_off.append(SetOff(trigger, firing, self.battle.copy()))
        super()._carry_out(trigger, firing, due)


class _Result(NamedTuple):
    """One way for an order to go: its chance, its own events, and the trial after its triggers."""

    chance: float
    own: Sequence[Event]
    trial: _Trial


def awaits(battle: Battle, whens: Container[str], ships: Sequence[str]) -> bool:
    """Whether a trigger that could fire now waits for one of these moments of these ships."""
    return armed.are_any(battle) and any(
        armed.can_fire(battle, each, battle.turn)
        and any(armed.is_about(battle, each, battle.ships[key]) for key in ships)
        for each in armed.every_trigger(battle, whens)
    )


def _shot_chances(battle: Battle, shot: o.Fire, pool: int) -> tuple[float, ...]:
    """Return the chance of each number of successes that makes a difference to a shot."""
    is_beam = battle.ships[shot.ship].spec.weapons[shot.weapon].kind == "beam"
    return odds.likely_results(pool, _RAREST) if is_beam else odds.distribution(pool, 1)


def _with_scatter(result: _Result) -> Iterator[_Result]:
    """Yield a result once for each face of its scatter die, if a trigger waits for a Condition."""
    battle = result.trial.battle
    rolls = (each for each in battle.pending if isinstance(each, PendingRoll))
    die = next((each for each in rolls if each.kind == "scatter"), None)
    if die is None or not awaits(battle, ["condition"], [die.pools[0].owner]):
        yield result
        return
    for face in range(1, len(die.options) + 1):
        trial = result.trial.branch()
        damage.scattered(trial.battle, die, [Rolled(die.pools[0], (face,), 0)], trial.log)
        trial.react()
        yield _Result(result.chance / len(die.options), result.own, trial)


def _given(battle: Battle, order: o.RollOrder) -> _Trial:
    """Return a trial in which an order has been given, and its dice are still to be rolled."""
    trial = _Trial.of(battle)
    ORDERS[type(order)].carry_out(trial.battle, trial.battle.ships[order.ship], order, trial.log)
    trial.react()
    return trial


def _roll_of(given: _Trial, order: o.RollOrder) -> Pool | None:
    """Return a stand-in for an order's roll, or None if triggers have stopped the order."""
    kind = ORDERS[type(order)].roll
    assert kind
    dice = Pool(kind, order.ship, order.officer, ())
    goes_on = turn.still_applies(given.battle, PendingRoll(kind, (dice,), order))
    return dice if goes_on and given.battle.outcome is None else None


def _results(given: _Trial, order: o.RollOrder, chances: Sequence[float]) -> Iterator[_Result]:
    """Yield each way for an order's roll to go, with the triggers that it sets off."""
    if (dice := _roll_of(given, order)) is None:
        yield _Result(1.0, (), given)
        return
    for successes, chance in enumerate(chances):
        trial = given.branch()
        trial.log.append(Rolled(dice, (), successes))
        if isinstance(order, o.Fire):
            weapons.land_shot(trial.battle, order, successes, trial.log)
        elif result := ORDERS[type(order)].result:
            result(trial.battle, trial.battle.ships[order.ship], order, successes, trial.log)
        own = [*trial.log]
        trial.react()
        yield from _with_scatter(_Result(chance, own, trial))


def aftermath(battle: Battle, order: o.Order) -> list[tuple[float, list[SetOff]]]:
    """List each result of a shot, a Hail or a system's use: its chance and its AFTERMATH firings.

    The list is empty if the order can set off no such trigger.
    """
    if not isinstance(order, o.Fire | o.Hail | o.Use):
        return []
    # Only a demand changes Morale, so any other Hail can do harm only through a trigger.
    is_harmless = isinstance(order, o.Hail) and order.aim != "surrender"
    if is_harmless and not any(armed.every_trigger(battle, ("hails", "hailed"))):
        return []
    if not awaits(battle, AFTERMATH, [order.ship, order.target or order.ship]):
        return []
    pool = engine.pool_size(battle, order)
    if isinstance(order, o.Fire):
        chances = _shot_chances(battle, order, pool)
    else:
        chances = engine.chances(battle, order, pool)
    results = _results(_given(battle, order), order, chances)
    return [(chance, trial.set_off) for chance, _, trial in results]


def _harm_to(ship: str, events: Sequence[Event]) -> int:
    """Return the damage and the boxes that events cost a ship, less the boxes that they give it."""
    total = 0
    for event in events:
        if isinstance(event, e.Hit) and event.ship == ship:
            total += event.damage
        elif isinstance(event, Affected) and event.ship == ship:
            total -= event.action.amount * (event.action.kind in ("structure", "shields"))
    return total


def _feats(target: str, events: Sequence[Event]) -> set[str]:
    """Return the names of the chances in `ShotOdds` that these events fulfil."""
    found = set()
    for event in (each for each in events if getattr(each, "ship", "") == target):
        match event:
            case e.Hit() if event.through:
                found.add("through")
            case Affected() if event.action.kind == "structure" and event.action.amount < 0:
                found.add("through")
            case e.ConditionBegan():
                found.add("condition")
            case e.Rocked():
                found.add("rocked")
            case e.ShipOut() if event.status != "withdrawn":
                found.add("kill")
    return found


def shot_odds(battle: Battle, shot: o.Fire, pool: int) -> tuple[ShotOdds, float]:
    """Return a shot's odds with all that it sets off, and the mean harm to the ship that fires."""
    if not awaits(battle, _OF_A_SHOT, [shot.ship, shot.target]):
        return weapons.odds_of(battle, shot, pool), 0.0
    given = _given(battle, shot)
    alone = weapons.odds_of(given.battle, shot, pool) if _roll_of(given, shot) else _NO_ODDS
    figures, backlash = alone._asdict(), 0.0
    feats = partial(_feats, shot.target)
    for chance, own, trial in _results(given, shot, _shot_chances(battle, shot, pool)):
        figures["damage"] += chance * _harm_to(shot.target, trial.by_triggers)
        backlash += chance * _harm_to(shot.ship, trial.by_triggers)
        for name in () if "kill" in feats(own) else feats(trial.by_triggers) - feats(own):
            figures[name] += chance
    figures["damage"] = max(0.0, figures["damage"])
    return ShotOdds(**figures), max(0.0, backlash)


def harm_at(battle: Battle, ship: Ship, band: int) -> int:
    """Return the harm that a ship would take by triggers and warnings, apart from any shot.

    It goes straight to the band, and stays there until it jumps or the next turn has begun.
    """
    if not (ship.active and armed.are_any(battle)) or battle.phase == "muster":
        return 0
    trial = _Trial.of(battle)
    now, log, step = trial.battle, trial.log, 1 if band > ship.band else -1
    mover = now.ships[ship.id]
    for entered in range(ship.band + step, band + step, step):
        if mover.active and mover.band == entered - step:
            terrain.enter(now, mover, entered, ship.id, "", log)
            trial.react()
    if not now.ending:
        now.phase, now.ending = "action", 1
        terrain.end_turn(now, [each for each in now.ships.values() if each.active], log)
        trial.react(turn_ends=True)
        if turn.jump(now, log):
            trial.react()
        marks.age(now, log)
        terrain.drift(now, log)
    turn.begin_turn(now, log)
    trial.react()
    return max(0, _harm_to(ship.id, trial.by_triggers))
