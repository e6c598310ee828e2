"""Reading and writing episode files, and checking the paths between their scenes."""

from typing import Any

from attrs import asdict, evolve

from bridge.core import limits
from bridge.core.records import SceneDetail
from bridge.core.terms import BANDS
from bridge.scenes import battles
from bridge.scenes.episode import (
    ANY_OUTCOME,
    OPPOSITION,
    BattleScene,
    Episode,
    SceneChange,
    SceneSpec,
)

from .crews import crew_data
from .lines_and_pictures import read_picture
from .scenarios import NO_CLASS, Lookup, read_side, scenario_data
from .scene_kinds import FORMATS
from .ships import ship_data
from .table import Table, fields, normalize_key, without_empty

MOST_SCENES = 60
MOST_CHANGES = 24


def read_episode(table: Table, lookup: Lookup) -> Episode:
    """Read an episode, and check that each scene can be reached and leads to an ending."""
    title, briefing = table.text("title"), table.prose("briefing")
    own = table.table("ship", required=True)
    name = own.text("name")
    found, class_ref = lookup.ship_class(own)
    crew, crew_ref = lookup.crew(own)
    side = read_side(own) if own.has("side") else "blue"
    if side == OPPOSITION:
        own.complain("side", f'cannot be "{OPPOSITION}"')
    own.finish()
    entries = table.tables("scenes", MOST_SCENES)
    if not entries:
        table.complain("scenes", "an episode needs at least one scene")
    ids = [normalize_key(entry.text("id")) for entry in entries]
    scenes = [
        _scene(entry, key, ids, name, side, lookup) for entry, key in zip(entries, ids, strict=True)
    ]
    afters = [f"{s.id}.{each}" for s in scenes for each in sum(_outcomes(s.kind, s.detail), ())]
    for at, (entry, scene) in enumerate(zip(entries, scenes, strict=True)):
        if scene.id and scene.id in ids[:at]:
            entry.complain("id", f'there is already a scene called "{scene.id}"')
        changes = entry.read_each("changes", MOST_CHANGES, _change, scene, afters, name)
        scenes[at] = evolve(scene, changes=changes)
        entry.finish()
    if not table.problems:
        _check_paths(entries, scenes)
    return Episode(
        title,
        briefing,
        name,
        found or NO_CLASS,
        crew,
        tuple(scenes),
        side,
        class_ref=class_ref,
        crew_ref=crew_ref,
    )


def _outcomes(kind: str, detail: SceneDetail) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return a scene's outcomes: those that must lead somewhere, and finer ones that may."""
    if kind == "battle":
        return battles.OUTCOMES, tuple(battles.PLAIN_OUTCOMES)
    return (FORMATS[kind].outcomes(detail), FORMATS[kind].finer) if kind else ((), ())


def _scene(
    table: Table, key: str, ids: list[str], name: str, side: str, lookup: Lookup
) -> SceneSpec:
    """Read one scene of an episode, all but its `changes`."""
    kind = table.choice("kind", ("battle", *FORMATS))
    title, text = table.text("title"), table.prose("text")
    detail = SceneDetail()
    if kind == "battle":
        detail = _battle(table, name, side, lookup)
        text = text or (detail.scenario.briefing if isinstance(detail, BattleScene) else "")
    elif kind:
        detail = FORMATS[kind].read(table)
    else:
        table.accept_other_keys()
    needed, finer = _outcomes(kind, detail)
    leads: dict[str, str] = {}
    if not needed and kind:
        table.forbid("next", "an ending leads nowhere")
    elif isinstance(table.raw("next", ""), dict):
        by_outcome = table.table("next")
        named = [*needed, *filter(by_outcome.has, finer)]
        leads = {outcome: by_outcome.choice(outcome, ids) for outcome in named}
        by_outcome.finish()
    elif kind:
        leads = {ANY_OUTCOME: table.choice("next", ids)}
    if kind == "battle":
        table.forbid("picture", "a battle has its map for a picture")
    picture = "" if kind == "battle" else read_picture(table)
    return SceneSpec(key, kind, title, detail, text, leads, picture=picture)


def _battle(table: Table, name: str, side: str, lookup: Lookup) -> SceneDetail:
    """Read a battle scene. Its stand-in is named as the episode's ship, to keep the same id."""
    scenario = lookup.scenario(table)
    if scenario is None or table.problems:
        return SceneDetail()
    own = next((ship for ship in scenario.ships if ship.control == "human"), None)
    if own is None or own.side != side or own.hidden or own.arrives:
        need = f'a ship in sight on side "{side}" with control = "human"'
        table.complain("scenario", f"needs {need}, whose place the episode's ship takes")
        return SceneDetail()
    others = [ship for ship in scenario.ships if ship is not own]
    if any(normalize_key(ship.name) == normalize_key(name) for ship in others):
        table.complain("scenario", f'has another ship called "{name}"')
    goals = [
        evolve(goal, ships=tuple(name if each == own.name else each for each in goal.ships))
        for goal in scenario.objectives
    ]
    ships = (evolve(own, name=name), *others)
    return BattleScene(evolve(scenario, ships=ships, objectives=tuple(goals)))


def _change(table: Table, scene: SceneSpec, afters: list[str], own: str) -> SceneChange:
    """Read one change that an earlier outcome makes to a scene."""
    change = SceneChange(table.choice("after", afters), table.prose("text"))
    if isinstance(scene.detail, BattleScene) and table.has("ship"):
        change = evolve(
            change,
            ship=table.choice("ship", [ship.name for ship in scene.detail.scenario.ships]),
            absent=table.flag("absent"),
            revealed=table.flag("revealed"),
            morale=table.number_or_none("morale", 1, limits.BOXES),
            structure=table.number_or_none("structure", 1, limits.BOXES),
            band=table.number_or_none("band", 1, BANDS),
        )
        if change.absent and change.ship == own:
            table.complain("absent", "the episode's own ship cannot be left out")
    elif scene.kind == "battle" and not isinstance(scene.detail, BattleScene):
        table.accept_other_keys()
    return change


def _reached(start: set[str], links: dict[str, set[str]]) -> set[str]:
    """Return the scenes that can be reached from these along the links, and these too."""
    found, fresh = set(start), set(start)
    while fresh := {other for key in fresh for other in links[key]} - found:
        found |= fresh
    return found


def _check_paths(entries: list[Table], scenes: list[SceneSpec]) -> None:
    """Complain of each scene that is unreachable, or is in a loop with no way out."""
    onward = {scene.id: set(scene.next.values()) for scene in scenes}
    backward = {key: {other for other in onward if key in onward[other]} for key in onward}
    reachable = _reached({scenes[0].id}, onward)
    can_end = _reached({key for key, leads in onward.items() if not leads}, backward)
    for entry, scene in zip(entries, scenes, strict=True):
        if scene.id not in reachable:
            entry.complain(
                "id", f'"{scene.id}" is unreachable: no path from the first scene leads to it'
            )
        elif scene.id not in can_end and scene.id in _reached(onward[scene.id], onward):
            entry.complain("next", f'"{scene.id}" is in a loop with no way out to an ending')


def episode_data(episode: Episode) -> dict[str, Any]:
    """Return an episode as a file's data."""
    own = {
        "name": episode.ship_name,
        "class": episode.class_ref or ship_data(episode.ship_class),
        "crew": episode.crew_ref or crew_data(episode.crew),
        "side": episode.side,
    }
    scenes = [_scene_data(scene) for scene in episode.scenes]
    return without_empty(fields(episode, "title", "briefing") | {"ship": own, "scenes": scenes})


def _scene_data(scene: SceneSpec) -> dict[str, Any]:
    """Return one scene as a file's data."""
    if isinstance(scene.detail, BattleScene):
        detail = {"scenario": scenario_data(scene.detail.scenario)}
    else:
        detail = FORMATS[scene.kind].data(scene.detail)
    changes = [without_empty(asdict(change)) for change in scene.changes]
    onward = {"next": scene.next.get(ANY_OUTCOME, scene.next), "changes": changes}
    return (
        without_empty(fields(scene, "id", "kind", "title", "picture", "text"))
        | detail
        | without_empty(onward)
    )
