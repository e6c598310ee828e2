"""Officers on a tour: their wounds, their promotions, and who takes the place of the lost."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.effects import Effect, Mark
from bridge.battle.rules.advancement import MOST_DOTS, with_dots
from bridge.battle.specs import Sheet
from bridge.core.terms import STATION_SKILL, TRAIT_NAMES
from bridge.scenes.party import Member, Party

from .refits import OFFERED
from .voyage import Cruise

# The Health that a wound takes, and the lasting damage in one battle that causes one.
WOUND, DAMAGE_A_WOUND = 4, 4
_JUNIORS_SKILL = 2
# The rolls that lose a die while the station's officer is wounded.
_HAMPERED = {
    "captain": ("initiative", "resist"),
    "helm": ("initiative",),
    "tactical": ("attack",),
    "engineering": ("repair", "power"),
    "science": ("scan", "treat"),
    "comms": ("hail",),
}
_JUNIORS = "Ashby Birch Calloway Dunmore Eze Farrow Gale Huang Imrie Jolliffe Kapoor Lindqvist"


def is_wounded(party: Party, officer: str) -> bool:
    """Whether an officer is at half their Health or less."""
    return 2 * party.members[officer].health <= party.crew.sheets[officer].health


def wound_marks(party: Party) -> Iterator[Mark]:
    """Yield a mark for each wounded officer, which takes a die from their stations' rolls."""
    for key, sheet in party.crew.sheets.items():
        held = (at for at, officer in party.crew.posts.items() if officer == key)
        rolls = tuple(dict.fromkeys(roll for at in held for roll in _HAMPERED[at]))
        if rolls and is_wounded(party, key):
            yield Mark(
                f"Wounded {sheet.stations[0] if sheet.stations else key}",
                (Effect("dice", -1, rolls),),
            )


def wound(cruise: Cruise, officers: int, purpose: str) -> None:
    """Wound this many officers, picked at random. A wound that takes the last Health kills.

    `purpose` keeps different draws at one stop apart.
    """
    struck = cruise.voyage.stream(f"wounds/{purpose}").shuffled(cruise.party.members)
    for key in struck[:officers]:
        if (left := cruise.party.members[key].health - WOUND) <= 0:
            lose(cruise, key)
        else:
            cruise.party = cruise.party.with_member(key, health=left)
            cruise.news.append(f"{cruise.party.crew.sheets[key].name} is wounded.")


def _junior(cruise: Cruise, lost: Sheet) -> Sheet:
    """Return the sheet of the midshipman who takes over a dead officer's stations."""
    stock, names = cruise.tour.stock.crew.sheets, _JUNIORS.split()
    like = stock.get(lost.station, stock["science"])
    dots = like.dots | {STATION_SKILL[at]: _JUNIORS_SKILL for at in lost.stations}
    name = f"Mid. {names[(cruise.voyage.seed + cruise.voyage.count('fallen')) % len(names)]}"
    return Sheet(
        name, lost.station, dots, nature=like.nature, further_stations=lost.further_stations
    )


def lose(cruise: Cruise, key: str) -> None:
    """Report an officer's death and seat a midshipman at once, so that no player is left out."""
    party = cruise.party
    lost = party.crew.sheets[key]
    junior = _junior(cruise, lost)
    members = party.members | {key: Member(junior.health, cruise.tour.rules.courage)}
    cruise.party = evolve(party, crew=party.crew.with_sheet(junior), members=members)
    cruise.count("fallen")
    cruise.news.append(f"{lost.name} is dead. {junior.name} takes over as {lost.post}.")
    if cruise.voyage.story:
        cruise.log(f"Lost {lost.name}.")


def muster(cruise: Cruise, *, routed: bool = False) -> None:
    """Deal with a scene's casualties: replace the dead, and give 1 Health to those who are out.

    A `routed` away team leaves one of its fallen behind, who is replaced too.
    """
    members = cruise.party.members
    fallen = [key for key, each in members.items() if not each.health and not each.dead]
    left_behind = cruise.voyage.stream("left").shuffled(fallen)[:1] if routed else []
    for key, member in members.items():
        if member.dead or key in left_behind:
            lose(cruise, key)
        elif key in fallen:
            cruise.party = cruise.party.with_member(key, health=1)


def candidates(cruise: Cruise, purpose: str) -> list[str]:
    """Pick up to three officers whose station skill can still rise. They are in the crew's
    order.
    """
    sheets = cruise.party.crew.sheets
    able = [key for key, sheet in sheets.items() if sheet.dots[sheet.skill] < MOST_DOTS]
    drawn = cruise.voyage.stream(purpose).shuffled(able)[:OFFERED]
    return [key for key in able if key in drawn]


def next_rating(sheet: Sheet) -> str:
    """Return an officer's station skill as it would be after a promotion, such as "Tactics 4"."""
    return f"{TRAIT_NAMES[sheet.skill]} {sheet.dots[sheet.skill] + 1}"


def promote(cruise: Cruise, key: str) -> None:
    """Raise an officer's station skill by a dot, and announce it."""
    sheet = cruise.party.crew.sheets[key]
    cruise.news.append(f"{sheet.name} now has {next_rating(sheet)}.")
    cruise.party = cruise.party.with_sheet(
        with_dots(sheet, sheet.skill, sheet.dots[sheet.skill] + 1)
    )
