"""Officers on a tour: their wounds, their promotions, and who takes the place of the lost."""

from collections.abc import Iterator

from attrs import evolve

from bridge.battle.effects import Effect, Mark
from bridge.battle.rules.advancement import MOST_DOTS, with_dots
from bridge.battle.specs import Sheet
from bridge.core.terms import STATION_SKILL, TRAIT_NAMES
from bridge.scenes.party import OfficerState, Party

from . import knacks
from .builds import OFFERED
from .state import TourUpdate

# The Health that a wound takes, and the lasting damage in one battle that causes one.
HEALTH_PER_WOUND, DAMAGE_PER_WOUND = 4, 4
_REPLACEMENT_SKILL = 2
# The rolls that lose a die while the station's officer is wounded.
_ROLLS_HINDERED_BY_WOUND = {
    "captain": ("initiative", "resist"),
    "helm": ("initiative", "helm"),
    "tactical": ("attack",),
    "engineering": ("repair", "power"),
    "science": ("scan", "treat"),
    "comms": ("hail",),
}
_USES_OF_A_DOT = {
    "captain": "Initiative, the captain's Speeches and answers, and a larger one in a parley",
    "helm": "Initiative, Evades, Line ups and the helm's answers",
    "tactical": "every shot, and the gunner's answers",
    "engineering": "repairs, power and the engineer's answers",
    "science": "Scans, Jams, Predicts and science's answers",
    "comms": "Hails, Speeches and answers from comms, and a larger one in a parley",
}
_REPLACEMENT_NAMES = (
    "Ashby Birch Calloway Dunmore Eze Farrow Gale Huang Imrie Jolliffe Kapoor Lindqvist"
)


def is_wounded(party: Party, officer: str) -> bool:
    """Whether an officer is at half their Health or less."""
    return 2 * party.members[officer].health <= party.crew.sheets[officer].health


def wound_marks(party: Party) -> Iterator[Mark]:
    """Yield a mark for each wounded officer, which takes a die from their stations' rolls."""
    for key, sheet in party.crew.sheets.items():
        held = (at for at, officer in party.crew.posts.items() if officer == key)
        rolls = tuple(dict.fromkeys(roll for at in held for roll in _ROLLS_HINDERED_BY_WOUND[at]))
        if rolls and is_wounded(party, key):
            yield Mark(
                f"Wounded {sheet.stations[0] if sheet.stations else key}",
                (Effect("dice", -1, rolls),),
            )


def wound_officers(update: TourUpdate, officers: int, purpose: str) -> None:
    """Wound this many officers, picked at random. A wound that takes the last Health kills.

    `purpose` keeps different draws at one stop apart.
    """
    struck = update.state.stream(f"wounds/{purpose}").shuffled(update.party.members)
    for key in struck[:officers]:
        if (left := update.party.members[key].health - HEALTH_PER_WOUND) <= 0:
            replace_dead_officer(update, key)
        else:
            update.party = update.party.with_member(key, health=left)
            update.news.append(f"{update.party.crew.sheets[key].name} is wounded.")


def _replacement_sheet(update: TourUpdate, lost: Sheet) -> Sheet:
    """Return the sheet of the midshipman who takes over a dead officer's stations."""
    stock, names = update.tour.stock.crew.sheets, _REPLACEMENT_NAMES.split()
    like = stock.get(lost.station, stock["science"])
    dots = like.dots | {STATION_SKILL[at]: _REPLACEMENT_SKILL for at in lost.stations}
    name = f"Mid. {names[(update.state.seed + update.state.count('fallen')) % len(names)]}"
    return Sheet(
        name, lost.station, dots, nature=like.nature, further_stations=lost.further_stations
    )


def replace_dead_officer(update: TourUpdate, key: str) -> None:
    """Report an officer's death and seat a midshipman at once, so that no player is left out."""
    party = update.party
    lost = party.crew.sheets[key]
    junior = _replacement_sheet(update, lost)
    members = party.members | {key: OfficerState(junior.health, update.tour.rules.courage)}
    update.party = evolve(party, crew=party.crew.with_sheet(junior), members=members)
    update.count("fallen")
    update.news.append(f"{lost.name} is dead. {junior.name} takes over as {lost.post}.")
    update.add_to_story(f"Lost {lost.name}.")
    knacks.lose_those_of(update, key)


def resolve_casualties(update: TourUpdate, *, routed: bool = False) -> None:
    """Deal with a scene's casualties: replace the dead, and give 1 Health to those who are out.

    A `routed` away team leaves one of its fallen behind, who is replaced too.
    """
    members = update.party.members
    fallen = [key for key, each in members.items() if not each.health and not each.dead]
    left_behind = update.state.stream("left").shuffled(fallen)[:1] if routed else []
    for key, member in members.items():
        if member.dead or key in left_behind:
            replace_dead_officer(update, key)
        elif key in fallen:
            update.party = update.party.with_member(key, health=1)


def promotion_candidates(update: TourUpdate, purpose: str) -> list[str]:
    """Pick up to three officers whose station skill can still rise. They are in the crew's
    order.
    """
    sheets = update.party.crew.sheets
    able = [key for key, sheet in sheets.items() if sheet.dots[sheet.skill] < MOST_DOTS]
    drawn = update.state.stream(purpose).shuffled(able)[:OFFERED]
    return [key for key in able if key in drawn]


def next_rating_text(sheet: Sheet) -> str:
    """Return an officer's station skill as it would be after a promotion, such as "Tactics 4"."""
    return f"{TRAIT_NAMES[sheet.skill]} {sheet.dots[sheet.skill] + 1}"


def dot_text(sheet: Sheet) -> str:
    """Say what one more dot in an officer's station skill is good for."""
    return f"One more die for {_USES_OF_A_DOT.get(sheet.station, 'rolls with that Skill')}."


def promote(update: TourUpdate, key: str) -> None:
    """Raise an officer's station skill by a dot, and announce it."""
    sheet = update.party.crew.sheets[key]
    update.news.append(f"{sheet.name} now has {next_rating_text(sheet)}.")
    update.party = update.party.with_sheet(
        with_dots(sheet, sheet.skill, sheet.dots[sheet.skill] + 1)
    )
