"""A stunt: a made-up crew action with a roll from a sheet, and the GM's consequences (8.9)."""

from attrs import evolve

from bridge.battle.edits import NamedRoll, Stunt
from bridge.battle.orders import NO_BOOST, Improvise
from bridge.battle.state import Battle, PendingActions, Ship
from bridge.battle.triggers import Firing
from bridge.core.dice import Part
from bridge.core.records import Event

from . import armed, boosts, courage, crew, improvise, marks, named_rolls, trigger_edits

# Effects and Aspects know a stunt as this kind of roll, as they do any Something else.
_KIND = "other"


def _as_order(roll: NamedRoll, stunt: Stunt) -> Improvise:
    """Return the order whose costs a stunt has. The GM is there to allow any Aspect."""
    boost = evolve(roll.boost, any_roll=True)
    return Improvise(roll.ship, roll.pool.officer, stunt.name, 0, boost=boost)


def ships_dice(battle: Battle, ship: Ship) -> tuple[Part, ...]:
    """Return the dice that effects and the GM's modifier add to a stunt."""
    return marks.dice(battle, ship, _KIND) + boosts.dice_of(NO_BOOST, ship.modifier)


def why_not_now(battle: Battle, ship: Ship) -> str | None:
    """Return why nobody aboard a ship can try a stunt now, or None."""
    is_acting = (battle.phase, battle.up) == ("action", ship.id) and not ship.tally.crew_done
    if battle.outcome or not is_acting:
        return "a stunt is tried in its ship's Action"
    return "something else is waiting to be settled first" if battle.pending else None


def why_not(battle: Battle, ship: Ship, roll: NamedRoll, stunt: Stunt) -> str | None:
    """Return why a stunt is refused, or None."""
    if (officer := ship.officers.get(roll.pool.officer)) is None:
        return "there is no such officer"
    order, sheet = _as_order(roll, stunt), ship.crew.sheets[officer.station]
    outcomes = (trigger_edits.why_not_actions(each) for each in (stunt.do, stunt.fail) if each)
    return (
        why_not_now(battle, ship)
        or improvise.why_not(battle, ship, order)
        or boosts.why_not(battle, ship, order, _KIND)
        or named_rolls.why_not_for_sheet(sheet, officer.courage, roll)
        or next(filter(None, outcomes), None)
    )


def firing_of(battle: Battle, roll: NamedRoll) -> Firing:
    """Return a stunt's two ships: its own, and its opposition's or else the nearest enemy."""
    ship = battle.ships[roll.ship]
    opposing = battle.ships.get(roll.against.pool.owner) if roll.against else None
    other = opposing if opposing and opposing is not ship else armed.nearest_enemy(battle, ship)
    return Firing(own=ship.id, other=other.id if other else "")


def carry_out(battle: Battle, ship: Ship, roll: NamedRoll, stunt: Stunt, log: list[Event]) -> None:
    """Spend a stunt's crew action and extra dice, tell its roll, and set off what follows."""
    order = _as_order(roll, stunt)
    event = named_rolls.roll_event(ship.crew.sheets[order.officer], roll)
    # Spending Courage on an order has an event of its own, which names the Aspect.
    event = evolve(event, aspect="", stunt=stunt.name, needs=stunt.needs)
    used = marks.in_pool(battle, ship, "dice", roll.pool.parts)
    boosts.spend(battle, ship, order, log)
    crew.begin_crew_action(battle, ship, order, log)
    log.append(event)
    marks.use_up(battle, ship, used, log)
    if event.rolled.exceptional:
        courage.reward_deed(battle, ship, order.officer, "exceptional", log)
    if actions := stunt.do if event.has_worked else stunt.fail:
        firing = evolve(firing_of(battle, roll), name=stunt.name)
        battle.pending = (PendingActions(actions, firing), *battle.pending)
