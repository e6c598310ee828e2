"""A ship as the viewscreen draws it: its hull, shields and scorches, its boxes, and a few words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from random import Random
from typing import NamedTuple

from bridge.present.battle.view import ShipView

from .. import art

# A hull narrower than this, in the units of its drawing, is drawn smaller than its slot allows.
_FULL_WIDTH = 30
# The room around a hull for its shields, and the width of a whole shield's line.
_MARGIN, _WHOLE_SHIELD = 5, 1.3
# The share of a hull's cells that are scorched when it has no Structure left.
_MOST_SCORCHED = 0.45
# A box's width and height with the gap after it, and the gap between two tracks.
_BOX_WIDTH, _BOX_HEIGHT, _TRACK_GAP = 10, 17, 7
# Boxes wrap at this many to a row, until they have this many rows.
_BOXES_A_ROW, _MOST_ROWS = 36, 3
# With more notes and Conditions than this, a note is cut to its name.
_MOST_NOTES_IN_FULL = 3


class Shield(NamedTuple):
    """A shield's arc as an SVG path, and the width of its line, which is 0 if it is down."""

    arc: str
    path: str
    strength: float


class Figure(NamedTuple):
    """A hull that faces right, with its shields and scorches, in an SVG's `view_box`."""

    view_box: str
    hull: art.Drawing
    scorches: str
    shields: tuple[Shield, ...]


class Boxes(NamedTuple):
    """A ship's boxes in a drawing of this size, as an SVG path for each class of box."""

    width: int
    height: int
    rows: int
    paths: tuple[tuple[str, str], ...]


class Token(NamedTuple):
    """All that is drawn of one ship. Equal tokens share their HTML."""

    name: str
    figure: Figure
    boxes: Boxes | None
    # Its Structure in figures or in a word, what is wrong with it, and what else is true of it.
    structure: str
    troubles: str
    notes: str
    description: str


def _scorches(hull: art.Drawing, lost: float) -> str:
    """An SVG path of the cells that are scorched once this share of the Structure is lost."""
    runs = ([*map(int, run)] for run in re.findall(r"M(\d+) (\d+)h(\d+)", hull.solid))
    cells = [f"M{at} {y}h2v2h-2z" for x, y, size in runs for at in range(x + 1, x + size - 2, 2)]
    # Always in the same order, so that a scorch stays where it is as more are added.
    Random(len(cells)).shuffle(cells)
    return "".join(cells[: ceil(len(cells) * lost * _MOST_SCORCHED)])


@lru_cache(maxsize=256)
def _figure(hull: art.Drawing, lost: float, aft: float, fore: float) -> Figure:
    """A hull with this share of its Structure `lost`, and these shares of its shields left."""
    width, height = max(hull.width, _FULL_WIDTH) + 2 * _MARGIN, max(hull.height, 16) + 6
    reach = hull.height / 2 + 1.5

    def shield(arc: str, x: float, bulge: int, left: float) -> Shield:
        path = f"M{x} -1.5q{bulge} {reach} 0 {2 * reach}"
        return Shield(arc, path, round(_WHOLE_SHIELD * (0.25 + 0.75 * left), 2) if left else 0)

    return Figure(
        f"{(hull.width - width) / 2} {(hull.height - height) / 2} {width} {height}",
        hull,
        _scorches(hull, lost),
        (shield("aft", -0.5, -7, aft), shield("fore", hull.width + 0.5, 7, fore)),
    )


@lru_cache(maxsize=512)
def _boxes(tracks: tuple[tuple[str, int, int, int], ...]) -> Boxes:
    """Draw some tracks. Each is its look, and its boxes: now, just before, and in all."""
    rows = min(_MOST_ROWS, ceil(sum(most for *_, most in tracks) / _BOXES_A_ROW))
    paths: dict[str, str] = {}
    x = 0
    for look, left, had, most in tracks:
        for box in range(most):
            state = look if box < left else "lost" if box < had else "empty"
            corner = f"M{x + box // rows * _BOX_WIDTH + 1} {box % rows * _BOX_HEIGHT + 1}"
            paths[state] = f"{paths.get(state, '')}{corner}h8v15h-8z"
        x += ceil(most / rows) * _BOX_WIDTH + _TRACK_GAP
    return Boxes(x - _TRACK_GAP, rows * _BOX_HEIGHT, rows, tuple(paths.items()))


def _tracks(ship: ShipView, before: ShipView) -> Iterator[tuple[str, int, int, int]]:
    """Yield a ship's tracks from left to right, so that each shield's boxes lie under it."""
    share = ship.structure / ship.most["structure"]
    looks = {"structure": "good" if share > 0.5 else "warn" if share > 0.25 else "bad"}
    for track in ("aft", "structure", "fore")[:: -1 if ship.facing == "left" else 1]:
        if track in ship.tracks and ship.most[track]:
            look = looks.get(track, "lowered" if ship.shields_down else "shield")
            had = before.boxes[track] if before.most == ship.most else 0
            yield look, ship.boxes[track], had, ship.most[track]


def _reading(ship: ShipView, track: str) -> str:
    """A track in figures, or in a word if the ship is seen only roughly."""
    is_exact = ship.detail_level == "exact"
    return f"{ship.boxes[track]}/{ship.most[track]}" if is_exact else ship.rough_state(track)


def _conditions_text(briefs: Sequence[str]) -> str:
    """Conditions in few words, such as "engines, sensors out · hull breached"."""
    out = [each.removesuffix(" out") for each in briefs if each.endswith(" out")]
    others = [each for each in briefs if not each.endswith(" out")]
    return " · ".join([f"{', '.join(out)} out", *others] if out else others)


def _notes(ship: ShipView, *, is_crowded: bool) -> Iterator[str]:
    """Yield what else is true of a ship. The map itself shows which terrain it is in."""
    if ship.detail_level == "nothing":
        yield "no readings"
    if ship.shields_down and not (ship.is_object or is_crowded):
        yield "shields down"
    notes = [
        note
        for note in ship.notes
        if note.startswith("CLOAKED") or not (is_crowded or note.startswith("in "))
    ]
    is_brief = len(notes) + len(ship.conditions) > _MOST_NOTES_IN_FULL
    yield from (note.partition(":")[0] if is_brief else note for note in notes)


def token(ship: ShipView, before: ShipView, hull: art.Drawing, *, is_crowded: bool) -> Token:
    """A ship's token, with the boxes marked that it has lost since `before`."""
    is_read = ship.detail_level != "nothing"
    left = {t: ship.boxes[t] / most if most and is_read else 0 for t, most in ship.most.items()}
    is_shielded = ship.active and not ship.shields_down
    figure = _figure(
        hull,
        1 - left["structure"] if is_read else 0,
        *(left[arc] if is_shielded else 0 for arc in ("aft", "fore")),
    )
    has_boxes = is_read and (ship.active or before.active)
    conditions = _conditions_text([each.brief for each in ship.conditions])
    facts = [
        ship.allegiance,
        f"band {ship.band}",
        "" if ship.is_object else f"facing {ship.facing}",
    ]
    facts += [f"{track} {_reading(ship, track)}" for track in ship.tracks if is_read]
    return Token(
        name=ship.name,
        figure=figure,
        boxes=_boxes(tuple(_tracks(ship, before))) if has_boxes else None,
        structure=_reading(ship, "structure") if has_boxes else "",
        troubles=conditions if ship.active else ship.status,
        notes=" · ".join(_notes(ship, is_crowded=is_crowded)) if ship.active else "",
        description=", ".join(filter(None, facts)),
    )
