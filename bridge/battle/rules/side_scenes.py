"""A scene that interrupts a battle, and what follows from its outcome (18.10).

The battle only waits. `game/flow.py` plays the scene, or else `ai/levels/side_scenes.py` does.
"""

from collections.abc import Iterable

from bridge.battle.state import Battle, PendingActions, PendingScene
from bridge.battle.triggers import SceneOver, SideScene
from bridge.core import limits

from .action_kind import Doing


def interrupt(doing: Doing) -> None:
    """Have a ship's crew play a scene, behind whatever else is waiting."""
    battle = doing.battle
    if sum(isinstance(each, PendingScene) for each in battle.pending) < limits.WAITING:
        battle.pending += (PendingScene(doing.ship.id, doing.action, doing.firing),)


def waiting_scene(battle: Battle) -> PendingScene | None:
    """Return the scene that the battle is waiting for now, or None."""
    first = battle.pending[0] if battle.pending and not battle.outcome else None
    return first if isinstance(first, PendingScene) else None


def setup_of(waiting: PendingScene) -> SideScene:
    """Return the setup of a scene that is waited for."""
    assert isinstance(waiting.action.edit, SideScene)
    return waiting.action.edit


def endings(battle: Battle) -> list[SceneOver]:
    """List the answers that the scene which is waited for can give."""
    waiting = waiting_scene(battle)
    return [SceneOver(each.label) for each in waiting.action.options] if waiting else []


def ending_for(battle: Battle, outcomes: Iterable[str]) -> SceneOver:
    """Return the answer for a finished scene's outcomes, the most specific of which is first."""
    return next(each for each in map(SceneOver, outcomes) if each in endings(battle))


def end(battle: Battle, answer: SceneOver) -> None:
    """Put what follows from an allowed outcome in the place of the scene."""
    waiting = waiting_scene(battle)
    assert waiting is not None
    do = next(each.do for each in waiting.action.options if each.label == answer.outcome)
    battle.pending = (PendingActions(do, waiting.firing), *battle.pending[1:])
