"""Rendering the display's pages: the one at rest, and the frame that tells one beat."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from bridge.host.snapshot import PublicDecision, Snapshot
from bridge.present.battle.view import BattleView
from bridge.present.beat import Beat
from bridge.present.presenter import BeatView, SceneView

from ..templates import templates
from .cards import card_rows
from .chart import chart_and_rest
from .dice import dice_rows
from .layout import map_layout
from .tokens import Token, token


class ReelFrame(NamedTuple):
    """One beat of a game with this `title`, with the picture and the beat that came before it.

    `asked` is the decision that it may be the answer to.
    """

    title: str
    told: BeatView
    before: SceneView
    previous: Beat | None
    asked: PublicDecision | None


def is_placing(scene: SceneView) -> bool:
    """Whether the GM is still placing ships, which the players are not shown."""
    return isinstance(scene, BattleView) and not scene.turn


def is_in_play(now: Snapshot) -> bool:
    """Whether there is a scene to show, and not the lobby, the recap or the GM's preparations."""
    has_begun = now.lobby is None or now.lobby.begun
    return has_begun and not (is_placing(now.scene) or now.shows_previously)


def previous_beat(beats: Sequence[BeatView], beat: Beat) -> Beat | None:
    """The last beat before this one that is worth a word."""
    earlier = (each.beat for each in reversed(beats) if each.beat.number < beat.number)
    return next((each for each in earlier if each.weight and each.kind != "opening"), None)


@lru_cache(maxsize=512)
def _token_html(drawn: Token) -> Markup:
    """A ship's figure and its label. It is cached, since most beats change one ship or none."""
    module = vars(templates().get_template("display/ship.html").module)
    return Markup(module["ship"](drawn))


_HELPERS = {
    **{each.__name__: each for each in (card_rows, dice_rows, map_layout, token, is_placing)},
    "chart_and_rest": chart_and_rest,
    "token_html": _token_html,
}


def frame_page(frame: ReelFrame) -> str:
    """The part of the page that tells a beat. It has nothing of what comes after that."""
    beat, asked = frame.told.beat, frame.asked
    labels = (option.label for option in asked.options) if asked and beat.by_person else ()
    named = (each for each in labels if beat.headline.endswith(each.removesuffix(".")))
    chosen = max(named, key=len, default="")
    return (
        templates()
        .get_template("display/view.html")
        .render(
            _HELPERS,
            title=frame.title,
            scene=frame.told.scene,
            before=frame.before,
            beat=beat,
            previous=frame.previous,
            asked=asked if chosen else None,
            chosen=chosen,
            now=None,
        )
    )


def display(now: Snapshot | None, url: str = "", trouble: str = "") -> str:
    """The page of a TV or another screen that only watches, once it has told every beat."""
    shown: dict[str, object] = {"now": now, "url": url, "trouble": trouble}
    if now:
        beat = now.deciding_beat
        shown |= {
            "title": now.title,
            "scene": now.scene,
            "before": now.scene,
            "beat": beat,
            "previous": beat and previous_beat(now.beats, beat),
            "asked": now.public_decision,
            "chosen": "",
        }
    return templates().get_template("display/display.html").render(_HELPERS | shown)
