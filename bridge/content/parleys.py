"""Reading and writing a parley's keys in an episode's file."""

from typing import Any

from bridge.core import limits
from bridge.core.terms import STATIONS
from bridge.scenes.episode import OPPOSITION
from bridge.scenes.parley.scene import Opponent, ParleyScene
from bridge.scenes.parley.traits import ParleyProfile

from .crews import STATION_ALIASES
from .lines_and_pictures import IN_A_PARLEY, lines_data, read_lines
from .parley_traits import profile_data, read_profile, read_traits, traits_data
from .table import REQUIRED, Table

_CREW = "crew"
_PERSONAL = (
    "traits",
    "statements",
    "specialties",
    "distinctions",
    "talents",
    "plot_points",
    "ruthless",
)


def read_opponent(table: Table, name: str = REQUIRED) -> Opponent:
    """Read a parley's opposition, a person or a threat. `name` is used if it gives none."""
    name, intent = table.text("name", name), table.text("intent")
    complications, lines = read_traits(table, "complications"), read_lines(table, IN_A_PARLEY)
    if not table.has("threat"):
        points, ruthless = table.number("plot_points", 0, limits.BOXES, 1), table.flag("ruthless")
        profile = read_profile(table)
        return Opponent(name, intent, profile, (), complications, points, ruthless, lines)
    threat = read_traits(table, "threat")
    if len(threat) != 2:
        table.complain("threat", f"needs exactly two traits, not {len(threat)}")
    for key in _PERSONAL:
        table.forbid(key, "is for a person, not a threat")
    profile = ParleyProfile(assets=read_traits(table, "assets"))
    return Opponent(name, intent, profile, threat, complications, lines=lines)


def read_parley(table: Table) -> ParleyScene:
    """Read a parley's keys from its scene."""
    opposition = table.table(OPPOSITION, required=True)
    scene = ParleyScene(
        table.text("intent"),
        read_opponent(opposition),
        table.choice("attacker", (_CREW, OPPOSITION), _CREW) == _CREW,
        table.choice("speaker", STATIONS, "", STATION_ALIASES),
        table.flag("weapons", True),
        table.flag("negotiation"),
    )
    opposition.finish()
    return scene


def opponent_data(them: Opponent) -> dict[str, Any]:
    """Return a parley's opposition as a file's data."""
    data = {"name": them.name, "intent": them.intent} | profile_data(them.profile)
    if them.threat:
        data["threat"] = traits_data(them.threat)
    else:
        data |= {"plot_points": them.plot_points, "ruthless": them.ruthless}
    if them.complications:
        data["complications"] = traits_data(them.complications)
    return data | lines_data(them.lines)


def parley_data(scene: ParleyScene) -> dict[str, Any]:
    """Return a parley as a file's data."""
    return {
        "intent": scene.intent,
        "attacker": _CREW if scene.crew_attacks else OPPOSITION,
        **({"speaker": scene.speaker} if scene.speaker else {}),
        "weapons": scene.weapons,
        **({"negotiation": True} if scene.negotiation else {}),
        OPPOSITION: opponent_data(scene.opponent),
    }
