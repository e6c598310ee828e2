"""What days in dock mend on a party's ship, between games (20.2)."""

from math import ceil

from attrs import evolve

from .party import OfficerState, Party

STRUCTURE_A_DAY = 2
HEALTH_A_DAY = 1
# For each lasting Condition, and each lasting mark that can be repaired, one after another.
DAYS_FOR_A_FAULT = 3


def _days_to_heal(member: OfficerState, full: int) -> int:
    """Return the days until an officer has all their Health, and no wound such as Wounded."""
    is_wounded = any(each.wound for each in member.complications)
    return max(ceil((full - member.health) / HEALTH_A_DAY), is_wounded)


def days_to_mend(party: Party) -> int:
    """Return the days after which a dock has nothing more to do."""
    ship, sheets = party.ship_class, party.crew.sheets
    faults = len(party.conditions) + sum(mark.repair is not None for mark in party.marks)
    return max(
        ceil((ship.structure - party.structure) / STRUCTURE_A_DAY),
        int(party.salvos != tuple(weapon.salvos for weapon in ship.weapons)),
        faults * DAYS_FOR_A_FAULT,
        *(_days_to_heal(party.members[key], sheets[key].health) for key in party.living),
    )


def after_days(party: Party, days: int) -> Party:
    """Return the party after one or more days in dock."""
    whole, mended = party.docked(), days // DAYS_FOR_A_FAULT
    faulty = [mark for mark in party.marks if mark not in whole.marks]
    gone = faulty[: max(0, mended - len(party.conditions))]
    members = dict(whole.members)
    for key in party.living:
        was = party.members[key]
        if days < _days_to_heal(was, party.crew.sheets[key].health):
            members[key] = evolve(was, health=was.health + days * HEALTH_A_DAY)
    return evolve(
        whole,
        structure=min(whole.structure, party.structure + days * STRUCTURE_A_DAY),
        conditions=party.conditions[mended:],
        marks=tuple(mark for mark in party.marks if mark not in gone),
        members=members,
    )
