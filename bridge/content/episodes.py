"""Reading and writing episode files, and checking the paths between their scenes."""

from typing import Any

from attrs import asdict, evolve

from bridge.core.records import SceneDetail
from bridge.scenes.episode import ANY_OUTCOME, OPPOSITION, Episode, SceneChange, SceneSpec

from .crews import crew_data
from .intruders import read_side
from .lines_and_pictures import read_picture
from .scene_formats import EpisodeContext
from .scene_kinds import file_formats
from .ship_entries import NO_CLASS, Lookup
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
    context = EpisodeContext(name, side, lookup)
    scenes = [_scene(entry, key, ids, context) for entry, key in zip(entries, ids, strict=True)]
    afters = [f"{s.id}.{each}" for s in scenes for each in sum(_outcomes(s.kind, s.detail), ())]
    for at, (entry, scene) in enumerate(zip(entries, scenes, strict=True)):
        if scene.id and scene.id in ids[:at]:
            entry.complain("id", f'there is already a scene called "{scene.id}"')
        changes = entry.read_each("changes", MOST_CHANGES, _change, scene, afters, context)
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
    form = file_formats().get(kind)
    return (form.needed_outcomes(detail), form.finer_outcomes(detail)) if form else ((), ())


def _scene(table: Table, key: str, ids: list[str], episode: EpisodeContext) -> SceneSpec:
    """Read one scene of an episode, all but its `changes`."""
    formats = file_formats()
    kind = table.choice("kind", tuple(formats))
    title, text = table.text("title"), table.prose("text")
    detail, usual_text = SceneDetail(), ""
    if kind:
        detail, usual_text = formats[kind].read_scene(table, episode)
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
    picture = formats[kind].read_picture(table) if kind else read_picture(table)
    return SceneSpec(key, kind, title, detail, text or usual_text, leads, picture=picture)


def _change(
    table: Table, scene: SceneSpec, afters: list[str], episode: EpisodeContext
) -> SceneChange:
    """Read one change that an earlier outcome makes to a scene."""
    change = SceneChange(table.choice("after", afters), table.prose("text"))
    form = file_formats().get(scene.kind)
    return form.read_change(table, change, scene.detail, episode) if form else change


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
    detail = file_formats()[scene.kind].scene_data(scene.detail)
    changes = [without_empty(asdict(change)) for change in scene.changes]
    onward = {"next": scene.next.get(ANY_OUTCOME, scene.next), "changes": changes}
    return (
        without_empty(fields(scene, "id", "kind", "title", "picture", "text"))
        | detail
        | without_empty(onward)
    )
