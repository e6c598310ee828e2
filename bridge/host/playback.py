"""What has just happened, with its pictures: the latest beats, and the frames that play them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bridge.battle.edits import NamedRoll, Rewrite
from bridge.battle.state import Battle
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.present.beat import Beat
from bridge.present.beat_words import BEFORE_THE_DICE
from bridge.present.log import Log
from bridge.present.presenter import BeatView, Frame, LoggedEvent, SceneView, presenter_for

from .views import scene_view

# A snapshot has this many beats, which is about a turn of a fleet action.
LATEST_BEATS = 48


def _changes_scene(previous: Step, step: Step) -> bool:
    """Whether a step has left one scene for another."""
    return previous.progress != step.progress and not isinstance(step.answer, NamedRoll | Rewrite)


class BeatPictures:
    """One viewer's pictures of the latest beats. Each is made once, and kept while it holds."""

    def __init__(self) -> None:
        self._scenes: dict[Step, SceneView] = {}
        self._seating: object = None

    def latest(self, game: Game, log: Log, now: SceneView) -> tuple[BeatView, ...]:
        """The log's latest beats with their pictures. `now` is that of the game's last step."""
        known = self._scenes if self._seating == game.seating else {}
        self._scenes, self._seating = {game.steps[game.head]: now}, game.seating
        views, opened_at = [], None
        for beat in reversed(log.beats[-LATEST_BEATS:]):
            at = log.last_step_of(beat)
            # The step that began the next scene has no picture of this one.
            step = game.steps[at - 1 if at == opened_at else at]
            if step not in self._scenes:
                self._scenes[step] = known.get(step) or scene_view(game, step, log.viewer)
            views.append(BeatView(beat, self._scenes[step], _weapon_kind(beat, step)))
            opened_at = at if beat.kind == "opening" else opened_at
        return tuple(reversed(views))


def _weapon_kind(beat: Beat, step: Step) -> str:
    """The kind of a shot's weapon, which is plain to see. It is "" for any other beat."""
    ship = step.scene.ships.get(beat.ship) if beat.shot and isinstance(step.scene, Battle) else None
    weapons = ship.spec.weapons if ship else ()
    return weapons[beat.shot.weapon].kind if beat.shot and weapons[beat.shot.weapon :] else ""


def _frames_of_beat(
    frames: Iterator[Frame], events: Sequence[LoggedEvent], beat: Beat | None, *, begins: bool
) -> Iterator[Frame]:
    """Yield the frames of some events of one beat. Its result is told once its dice have fallen."""
    early = [lines for event, lines in events if isinstance(event, BEFORE_THE_DICE)]
    has_result = False
    for frame in frames:
        is_flying = frame.animation is not None and bool(frame.animation.source)
        has_result |= not (frame.roll or is_flying or frame.lines in early)
        is_told = has_result and not frame.roll and not is_flying
        yield frame._replace(clears_viewscreen=begins, beat=beat if is_told else None)
        begins = False


def _frames_of_step(
    game: Game, log: Log, at: int, before: SceneView, after: SceneView
) -> Iterator[Frame]:
    """Yield the playback of one step, in which each beat has the viewscreen to itself."""
    previous, step = game.steps[at - 1], game.steps[at]
    numbered = zip(log.beat_numbers_by_step[at], log.events_by_step[at], strict=True)
    earlier = (log.beat_numbers_by_step[each] for each in reversed(range(at)))
    last_number = next((n for numbers in earlier for n in reversed(numbers) if n), 0)
    for number, run in groupby(numbered, key=lambda each: each[0]):
        events = [logged for _, logged in run]
        frames = presenter_for(after.kind).frames(before, after, previous, step, events)
        beat = log.beats[number - 1] if number else None
        begins = bool(number) and number != last_number
        yield from _frames_of_beat(frames, events, beat, begins=begins)


def frames_since(game: Game, log: Log, head: int, now: SceneView) -> Iterator[Frame]:
    """The playback of the steps after step `head`. A scene's opening is told, and not animated."""
    before = scene_view(game, game.steps[head], log.viewer) if head < game.head else now
    for at in range(head + 1, game.head + 1):
        step = game.steps[at]
        after = now if at == game.head else scene_view(game, step, log.viewer)
        if _changes_scene(game.steps[at - 1], step):
            yield from (Frame(after, 0, lines) for _, lines in log.events_by_step[at])
        else:
            yield from _frames_of_step(game, log, at, before, after)
        before = after
