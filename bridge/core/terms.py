"""The rulebook's words, as they are spelled in files and saves."""

BANDS = 8
# The sides that menus offer, each named for its colour.
USUAL_SIDES = ("blue", "red", "green", "gold")
FACINGS = ("left", "right")
ARCS = ("fore", "aft")
TRACKS = ("fore", "aft", "structure")

STATION_SKILL = {
    "captain": "leadership",
    "helm": "helm_control",
    "tactical": "tactics",
    "engineering": "engineering",
    "science": "science",
    "comms": "persuasion",
}
STATIONS = tuple(STATION_SKILL)
ATTRIBUTES = (
    "intelligence",
    "wits",
    "resolve",
    "strength",
    "dexterity",
    "stamina",
    "presence",
    "manipulation",
    "composure",
)
SKILLS = (*STATION_SKILL.values(), "athletics", "combat", "medicine")
TRAIT_NAMES = {trait: trait.replace("_", " ").title() for trait in ATTRIBUTES + SKILLS}

# Each weapon is a system too: "weapon1", "weapon2" and so on.
SYSTEMS = ("engines", "shields", "sensors", "comms", "warp", "hull")

# The rolls that Courage can join. An Aspect may also hinder a Quick Speech.
HELPED_ROLLS = ("initiative", "attack", "repair", "scan", "hail", "fight", "treat", "other")
HINDERED_ROLLS = (*HELPED_ROLLS, "speech")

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
STANCES = ("aggressive", "balanced", "cautious")

AI_LEVELS = ("random", "cadet", "commander", "admiral")
# A scenario's difficulty: how often the players' side wins with `commander` on every bridge.
DIFFICULTIES = {
    "easy": (0.75, 1.0),
    "fair": (0.45, 0.75),
    "hard": (0.2, 0.45),
    "desperate": (0.03, 0.2),
    "hopeless": (0.0, 0.0),
}
CONTROLLERS = ("human", *AI_LEVELS)


def weapon_system(index: int) -> str:
    return f"weapon{index + 1}"


def weapon_index(system: str) -> int | None:
    return int(system[6:]) - 1 if system.startswith("weapon") else None
