"""A roll that the GM or a scene calls for by the traits on a sheet (1.4 to 1.6)."""

from attrs import frozen

from bridge.battle.edit_events import Opposed, RolledByName
from bridge.battle.edits import NamedRoll, Opposition
from bridge.battle.specs import Sheet
from bridge.battle.state import Battle, Ship
from bridge.core import dice, limits
from bridge.core.dice import AGAIN, Part, Pool, Throw

from . import boosts, courage, crew

SPECIALTY_DICE = 1


@frozen
class SheetRoll:
    """A roll that is called for by its traits, such as Wits + Science, whoever makes it."""

    traits: tuple[str, ...]
    modifier: int = 0
    specialty: str = ""
    again: int = AGAIN
    rote: bool = False

    def parts(self, sheet: Sheet) -> tuple[Part, ...]:
        """Return the dice that an officer with this sheet has for the roll."""
        own = (name for trait in self.traits for name in sheet.specialties.get(trait, ()))
        fitting = [
            name
            for name in own
            if limits.fold_for_search(name) == limits.fold_for_search(self.specialty)
        ]
        return (
            *(crew.part(sheet, trait) for trait in self.traits),
            *((name, SPECIALTY_DICE) for name in fitting[:1]),
            *([("modifier" if self.traits else "dice", self.modifier)] if self.modifier else ()),
        )

    def pool(self, ship: str, officer: str, parts: tuple[Part, ...], key: str = "") -> Pool:
        """Return the pool with these parts, and with the roll's again and rote."""
        return Pool("named", ship, officer, parts, key, again=self.again, rote=self.rote)


def why_not_for_sheet(sheet: Sheet, points: int, roll: NamedRoll) -> str | None:
    """Return why an officer with this much Courage cannot make the roll in any scene, or None."""
    boost = roll.boost
    if boost.insight and boost.aspect is not None:
        return "a roll takes at most 1 Courage"
    if boost.aspect is not None and not 0 <= boost.aspect < len(sheet.aspects):
        return "the officer has no such Aspect"
    if max(roll.pool.size, roll.against.pool.size if roll.against else 0) > limits.POOL:
        return f"a pool is at most {limits.POOL} dice"
    return "no Courage left" if boost.costs_courage and points <= 0 else None


def why_not(battle: Battle, ship: Ship, roll: NamedRoll) -> str | None:
    """Return why a roll from a sheet is refused in a battle, or None."""
    state, boost = ship.officers.get(roll.pool.officer), roll.boost
    if state is None:
        return "there is no such officer"
    if not 0 <= boost.speech <= len(ship.speech_dice):
        return f"the ship has {len(ship.speech_dice)} Speech dice"
    if ship.trade and battle.phase == "initiative" and (boost.speech or boost.costs_courage):
        return "the ship has made its trade; wait for the Initiative roll"
    if battle.is_under_way and boost.aspect in state.aspects_used:
        return "that Aspect has been used in this battle"
    limited = battle.is_under_way and boost.costs_courage
    reason = courage.why_no_courage(ship, state.station) if limited else None
    return reason or why_not_for_sheet(ship.crew.sheets[state.station], state.courage, roll)


def opposed(against: Opposition | None) -> Opposed | None:
    """Score the other side of a roll, if it is contested."""
    if against is None:
        return None
    return Opposed(against.name, dice.score(against.pool, against.throw or Throw()))


def roll_event(sheet: Sheet, roll: NamedRoll) -> RolledByName:
    """Score a roll from a sheet, and return the event that tells of it."""
    aspect = "" if roll.boost.aspect is None else sheet.aspects[roll.boost.aspect].text
    rolled = dice.score(roll.pool, roll.throw)
    return RolledByName(sheet.name, rolled, aspect, roll.secret, opposed(roll.against))


def carry_out(battle: Battle, ship: Ship, roll: NamedRoll) -> RolledByName:
    """Spend the Speech dice and Courage of a roll from a sheet, and return its event."""
    state, boost = ship.officers[roll.pool.officer], roll.boost
    event = roll_event(ship.crew.sheets[state.station], roll)
    boosts.take_speech_dice(ship, boost.speech)
    if not battle.is_under_way:
        state.courage -= boost.costs_courage
    elif boost.costs_courage:
        courage.spend(ship, state.station, "insight", [])
        if boost.aspect is not None:
            boosts.use_aspect(battle, state, boost.aspect)
    return event
