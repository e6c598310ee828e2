"""An officer as their own player is shown them: the sheet, and how they stand."""

from typing import NamedTuple

from bridge.battle.rules.advancement import dots_in, skills_of
from bridge.battle.specs import Sheet
from bridge.core.terms import ATTRIBUTES
from bridge.present.battle.view import ShipView
from bridge.present.narration.line import count
from bridge.present.sheets import trait_name
from bridge.scenes.party import Party

# What each station does, for somebody who is choosing one.
DUTIES = {
    "captain": "Sets the pace of each turn, hails the enemy and rallies the crew.",
    "helm": "Flies the ship, and so chooses the range and which shield faces the enemy.",
    "tactical": "Fires the weapons, and picks what to knock out. A good first station.",
    "engineering": "Repairs the shields, the hull and whatever is knocked out.",
    "science": "Scans the enemy, so that the next shot hits harder.",
    "comms": "Hails the enemy, to rattle their gunners or talk them into surrender.",
}


def duties_of(posts: dict[str, str], officer: str) -> str:
    """What an officer does, given the key of each station's officer. They may hold several."""
    own = (DUTIES[station] for station, holder in posts.items() if holder == officer)
    return " ".join(own) or "Has no station, but can fight, treat the wounded and make a Speech."


class OfficerCard(NamedTuple):
    """An officer's sheet, with their Health and Courage. `notes` are all else that is on them."""

    sheet: Sheet
    values: tuple[str, ...]
    health: int
    courage: int
    notes: tuple[str, ...]

    @property
    def attributes(self) -> dict[str, int]:
        """The dots of each Attribute, by its name."""
        return {trait_name(key): self.sheet.dots[key] for key in ATTRIBUTES}

    @property
    def skills(self) -> dict[str, int]:
        """The dots of each Skill that the officer has, by its name and any specialties."""
        sheet, found = self.sheet, {}
        for key in skills_of(sheet):
            specialties = ", ".join(sheet.specialties.get(key, ()))
            if (dots := dots_in(sheet, key)) or specialties:
                found[trait_name(key) + (f" ({specialties})" if specialties else "")] = dots
        return found


def card_in_battle(ship: ShipView, officer: str) -> OfficerCard:
    """The card of an officer of a ship that the viewer sees exactly."""
    crew, now = ship.known.crew, ship.known.officers[officer]
    notes = (now.state,) if now.state else ()
    return OfficerCard(
        crew.sheets[officer], crew.values_of(officer), now.health, now.courage, notes
    )


def card_in_party(party: Party, officer: str) -> OfficerCard:
    """The card of one of a party's officers, as they were when the scene began."""
    crew, member = party.crew, party.members[officer]
    notes = (
        "dead" if member.dead else count(member.plot_points, "Plot Point"),
        *(f"the Complication {each.name} d{each.sides}" for each in member.complications),
        *(f"the Value {value} is challenged" for value in member.challenged),
    )
    return OfficerCard(
        crew.sheets[officer], crew.values_of(officer), member.health, member.courage, notes
    )
