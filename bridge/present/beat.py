"""A beat: one thing that happened, as data. Every screen tells a game in the same beats."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from attrs import frozen

from bridge.core.dice import Rolled

from .narration.line import Line

# "checks" are a crew's Rocked checks, "story" is what a trigger does, and "opening" begins a scene.
# An "event" is anything else: a crew action, a burning breach, or a step of another kind of scene.
BeatKind = Literal[
    "opening",
    "turn",
    "initiative",
    "course",
    "shot",
    "checks",
    "speech",
    "story",
    "event",
    "ending",
]

# How much a beat matters. A shot adds its damage, so that the harder of two hits weighs more.
TRIVIAL, ROUTINE, NOTABLE, SERIOUS, DECISIVE = 0, 100, 200, 300, 400


class BeatRoll(NamedTuple):
    """One roll of a beat, with the name of the officer or the ship that made it."""

    who: str
    rolled: Rolled


class Shot(NamedTuple):
    """A shot's weapon, by its position on the ship. `band` is where a blind shot went, or 0."""

    weapon: int
    band: int = 0


class Damage(NamedTuple):
    """A hit on a ship's `arc`. `is_through` is False too if the viewer may not know."""

    ship: str
    arc: str
    points: int
    is_through: bool


@frozen(kw_only=True)
class Beat:
    """One thing that happened, as one viewer may know it: who did what to whom, and the dice.

    A whole course is one beat, and so are a shot with its scatter, and a crew's Rocked checks.
    """

    # Its place among the viewer's beats, from 1. After an undo the numbers are used again.
    number: int
    kind: BeatKind
    turn: int
    # It has all of its events. One that waits for dice, or a course half steered, will grow.
    is_whole: bool = True
    # It is what came of a person's order.
    by_person: bool = False
    # The ids of the ship that did it and of the one that it was done to, and the officer's station.
    ship: str = ""
    officer: str = ""
    target: str = ""
    # What happened, without a full stop, and its result in a word or two, such as "5 damage".
    headline: str
    figure: str = ""
    # What else came of it. Lines of the level "detail" can be left out.
    details: tuple[Line, ...] = ()
    # All of it in a sentence or a few, for a recap.
    summary: str = ""
    # A Speech, in quotation marks.
    words: str = ""
    rolls: tuple[BeatRoll, ...] = ()
    shot: Shot | None = None
    damage: tuple[Damage, ...] = ()
    weight: int = ROUTINE
    # How long a screen that has the time should keep it up.
    seconds: float = 0


def deciding_beat(beats: Sequence[Beat]) -> Beat | None:
    """The beat that a screen comes to rest on, once it has told these.

    Between turns it is the weightiest of the turn that has ended. Within a turn it is the
    weightiest since a person's last order. Of two that weigh the same, it is the later.
    """
    if not beats:
        return None
    turn = beats[-1].turn
    has_begun = any(beat.turn == turn and beat.kind == "initiative" for beat in beats)
    is_between_turns = turn > 1 and not has_begun
    recent: list[Beat] = []
    for beat in reversed(beats):
        if beat.turn < turn - is_between_turns:
            break
        recent.append(beat)
        if beat.kind == "opening" or (beat.by_person and not is_between_turns):
            break
    return max(recent, key=lambda beat: beat.weight)
