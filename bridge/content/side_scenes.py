"""The kinds of scene that can interrupt a battle, and how an action's `scene` table holds one."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.battle.triggers import SideScene
from bridge.core.records import SceneDetail
from bridge.scenes import check
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.parley.scene import FINER

from .away import away_data, read_away
from .checks import check_data, read_check
from .parleys import parley_data, read_parley
from .table import Table, fields, without_empty


class SceneKeys(NamedTuple):
    """The reader and the writer of a kind of scene's own keys, and its outcomes."""

    read: Callable[[Table], SceneDetail]
    data: Callable[[Any], dict[str, Any]]
    outcomes: tuple[str, ...]
    finer: tuple[str, ...]


SIDE_SCENES = {
    "parley": SceneKeys(read_parley, parley_data, ("won", "lost"), tuple(FINER)),
    "check": SceneKeys(
        read_check, check_data, (check.SUCCESS, check.FAILURE), (check.EXCEPTIONAL,)
    ),
    "away": SceneKeys(read_away, away_data, ("won", "lost"), (WITHDREW,)),
}


def read_side_scene(table: Table) -> SideScene | None:
    """Read a scene as an episode would have it. Returns None if its kind cannot be told."""
    kind, title = table.choice("kind", tuple(SIDE_SCENES)), table.text("title")
    if not kind:
        table.accept_other_keys()
        return None
    return SideScene(kind, title, SIDE_SCENES[kind].read(table), table.prose("text"))


def side_scene_data(scene: SideScene) -> dict[str, Any]:
    """Return a scene as a file's data."""
    own = SIDE_SCENES[scene.kind].data(scene.detail)
    return without_empty(fields(scene, "kind", "title", "text")) | own
