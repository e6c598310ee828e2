"""The beats that displays play, each drawn once for all of them, and how far each display is."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import define, evolve

from bridge.host.snapshot import PublicDecision, Snapshot
from bridge.present.battle.view import BattleView
from bridge.present.beat import Beat
from bridge.present.presenter import BeatView, SceneView

from ..messages import Message
from . import pages
from .effects import effects, timing

# A display that is too slow to be sent anything for this many beats misses the oldest.
_KEPT_CUES = 96


@define(slots=False)
class _Cue:
    """One beat for displays to play. It is not drawn until one of them is sent it."""

    frame: pages.ReelFrame

    @cached_property
    def message(self) -> Message:
        """The beat's page, with its timing and its effects."""
        told = self.frame.told
        return {
            "number": told.beat.number,
            "html": pages.frame_page(self.frame),
            "effects": effects(told, self.frame.before),
            **timing(told),
        }


@define
class Bookmark:
    """How far one display has been sent: which take of the reel, and how many of its cues."""

    take: int = -1
    cues: int = 0


def _is_told_alike(one: Beat, other: Beat) -> bool:
    """Whether two beats differ at most in whether they are whole."""
    return one is other or evolve(one, is_whole=other.is_whole) == other


def _picture(beats: Sequence[BeatView], at: int, before: SceneView) -> SceneView:
    """A beat's picture, without the damage of later beats that came of the same order or roll."""
    beat, scene, _ = beats[at]
    if not (isinstance(scene, BattleView) and isinstance(before, BattleView)):
        return scene
    later = {h.ship for b in beats[at + 1 :] if b.scene is scene for h in b.beat.damage}
    later -= {hit.ship for hit in beat.damage}
    unhurt = {ship: before.ships[ship] for ship in later if ship in before.ships}
    return evolve(scene, ships=scene.ships | unhurt) if unhurt else scene


class Reel:
    """A game as displays are shown it: the page at rest, and the cues that lead up to it.

    An undo or another game begins a new take, and displays drop what they have yet to play.
    """

    def __init__(self) -> None:
        self._html = pages.display(None)
        self._cues: deque[_Cue] = deque(maxlen=_KEPT_CUES)
        self._take = self._cues_made = self._game = 0
        self._known: dict[int, Beat] = {}
        self._asked: PublicDecision | None = None

    def show(self, now: Snapshot | None, url: str = "", trouble: str = "") -> None:
        """Bring the reel up to an onlooker's snapshot."""
        self._html = pages.display(now, url, trouble)
        beats = now.beats if now else ()
        is_playing = now is not None and pages.is_in_play(now)
        game, self._game = self._game, now.game_number if now else 0
        if not is_playing or game != self._game or self._has_gone_back(beats):
            self._take += 1
            self._cues.clear()
            # What was not seen to happen is not played, but a game's first moments are.
            is_new = not is_playing or game != self._game
            is_fresh = is_new and all(b.beat.turn <= 1 and not b.beat.by_person for b in beats)
            self._known = {} if is_fresh else {each.beat.number: each.beat for each in beats}
        if now and is_playing:
            for frame in self._new_frames(now):
                self._cues.append(_Cue(frame))
                self._cues_made += 1
            self._known = {each.beat.number: each.beat for each in beats}
        self._asked = now.public_decision if now else None

    def _has_gone_back(self, beats: Sequence[BeatView]) -> bool:
        """Whether a beat that displays have had is no longer so. The last may have grown."""
        last = max(self._known, default=0)
        if last > (beats[-1].beat.number if beats else 0):
            return True
        shared = (
            (b.beat, self._known[b.beat.number]) for b in beats if b.beat.number in self._known
        )
        return any(new.number < last and not _is_told_alike(new, old) for new, old in shared)

    def _new_frames(self, now: Snapshot) -> Iterator[pages.ReelFrame]:
        """Yield the frame of each beat that is new or has grown."""
        beats, asked = now.beats, self._asked
        if asked and now.lobby and now.lobby.last_to_answer:
            # Any player can answer for the whole crew, and the others will want to know who did.
            asked = asked._replace(caller=now.lobby.last_to_answer)
        before = beats[0].scene if beats else now.scene
        for at, told in enumerate(beats):
            picture, known = _picture(beats, at, before), self._known.get(told.beat.number)
            if not ((known and _is_told_alike(known, told.beat)) or pages.is_placing(picture)):
                previous = pages.previous_beat(beats, told.beat)
                yield pages.ReelFrame(
                    now.title, told._replace(scene=picture), before, previous, asked
                )
                asked = None
            before = picture

    def message(self, bookmark: Bookmark) -> Message:
        """What to send a display that has had this much. The bookmark is moved to the end."""
        unsent = 0 if bookmark.take < 0 else min(self._cues_made - bookmark.cues, len(self._cues))
        is_cut = bookmark.take != self._take
        bookmark.take, bookmark.cues = self._take, self._cues_made
        cues = [*self._cues][len(self._cues) - unsent :]
        return {"html": self._html, "cut": is_cut, "beats": [cue.message for cue in cues]}
