"""The rulebook's terms and their types, as they are spelled in files and saves."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, TypeVar, get_args

Term = TypeVar("Term", bound=str)

# In "muster" a GM places ships, before a turn begins.
Phase = Literal["muster", "initiative", "movement", "action"]
# A ship that has appeared is in the fight, or has left it in one of these ways.
Fate = Literal["active", "disabled", "destroyed", "surrendered", "captured", "withdrawn"]
Status = Literal[Fate, "hidden", "removed"]
# How a battle or an episode ends for one side.
Result = Literal["won", "lost", "draw"]
RESULTS: tuple[Result, ...] = get_args(Result)
# How much of a ship the players' display shows.
DetailLevel = Literal["exact", "rough", "nothing"]

BANDS = 8
MOST_SPEECH_POINTS = 5
# The sides that menus offer, each named for its colour.
USUAL_SIDES = ("blue", "red", "green", "gold")
# The side of an object that is nobody's, and the winner of a battle that is lost to no enemy.
NO_SIDE = "no side"
Relation = Literal["allied", "hostile", "neutral"]
Facing = Literal["left", "right"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
Arc = Literal["fore", "aft"]
ARCS: tuple[Arc, ...] = get_args(Arc)
TRACKS = (*ARCS, "structure")

STATION_SKILL = {
    "captain": "leadership",
    "helm": "helm_control",
    "tactical": "tactics",
    "engineering": "engineering",
    "science": "science",
    "comms": "persuasion",
}
STATIONS = tuple(STATION_SKILL)
Attribute = Literal[
    "intelligence",
    "wits",
    "resolve",
    "strength",
    "dexterity",
    "stamina",
    "presence",
    "manipulation",
    "composure",
]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SKILLS = (*STATION_SKILL.values(), "athletics", "combat", "medicine")
TRAIT_NAMES = {trait: trait.replace("_", " ").title() for trait in ATTRIBUTES + SKILLS}

# Each weapon is a system too: "weapon1", "weapon2" and so on. A class's own are "system1"…
SYSTEMS = ("engines", "shields", "sensors", "comms", "warp", "hull")
_SYSTEM_NAMES = {"shields": "shield generator", "warp": "warp drive"}

# The rolls that Courage can join. An Aspect may also hinder a Quick Speech.
HelpedRoll = Literal[
    "initiative",
    "attack",
    "repair",
    "scan",
    "hail",
    "fight",
    "treat",
    "power",
    "system",
    "other",
    "task",
    "helm",
]
HELPED_ROLLS: tuple[HelpedRoll, ...] = get_args(HelpedRoll)
RollKind = Literal[
    HelpedRoll, "speech", "resist", "rolloff", "rocked", "scatter", "intruder", "defense"
]
HINDERED_ROLLS: tuple[RollKind, ...] = (*HELPED_ROLLS, "speech")

# The bundled Values and Natures, each with the battle event that fulfils it.
VALUE_DEEDS = {
    "curiosity": "scan",
    "compassion": "cover",
    "duty": "clear",
    "ambition": "surrender",
}
NATURE_DEEDS = {
    "explorer": "scan",
    "guardian": "cover",
    "tinkerer": "clear",
    "conqueror": "surrender",
    "diplomat": "hail",
    "healer": "treat",
    "perfectionist": "exceptional",
    "survivor": "stand",
}

# How much an AI minds being hit.
Stance = Literal["aggressive", "balanced", "cautious"]
STANCES: tuple[Stance, ...] = get_args(Stance)

AiLevel = Literal["random", "cadet", "commander", "admiral"]
AI_LEVELS: tuple[AiLevel, ...] = get_args(AiLevel)
# Who commands a ship. Only the desk has a "gm", so menus offer CONTROLLERS.
Control = Literal["human", "gm", AiLevel]
CONTROLLERS: tuple[Control, ...] = ("human", *AI_LEVELS)
# A scenario's difficulty: how often the players' side wins with `commander` on every bridge.
DIFFICULTIES = {
    "easy": (0.75, 1.0),
    "fair": (0.45, 0.75),
    "hard": (0.2, 0.45),
    "desperate": (0.03, 0.2),
    "hopeless": (0.0, 0.0),
}
# Those that an encounter can be made for, the easiest first.
ENCOUNTER_LEVELS = tuple(name for name, (_, most) in DIFFICULTIES.items() if most)
TourDifficulty = Literal["easy", "normal", "hard"]
TOUR_DIFFICULTIES: tuple[TourDifficulty, ...] = get_args(TourDifficulty)


def in_bridge_order(posts: Iterable[str]) -> tuple[str, ...]:
    """Sort officers' keys: stations in the bridge's order, and then other roles."""
    own = set(posts)
    return (*(at for at in STATIONS if at in own), *sorted(own.difference(STATIONS)))


def as_term(text: str, terms: Iterable[Term]) -> Term:
    """Return text that is known to be one of these terms, with their Literal type."""
    return {str(term): term for term in terms}[text]


@cache
def weapon_system(index: int) -> str:
    """Return the system id of the weapon at this index: "weapon1" for 0."""
    return f"weapon{index + 1}"


def weapon_index(system: str) -> int | None:
    """Return the index of the weapon that a system id names, or None if it is not a weapon."""
    return int(system[6:]) - 1 if system.startswith("weapon") else None


def system_name(system: str, weapons: Sequence[str], own: Sequence[str]) -> str:
    """Return the name that is shown for a system, given its key.

    `weapons` and `own` are the names of the ship's weapons and of its class's own systems.
    """
    if system.startswith("system"):
        return own[int(system.removeprefix("system")) - 1]
    index = weapon_index(system)
    return _SYSTEM_NAMES.get(system, system) if index is None else weapons[index]
