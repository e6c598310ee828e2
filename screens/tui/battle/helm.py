"""The helm's panel: the course so far, and what would bear on whom at the end of it."""

from collections.abc import Sequence

from bridge.present.battle.course import CourseOffer, ShotView
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span, count, dice_count

from ..boards import cards, labels
from ..kit.keymap import key_name
from ..kit.rows import Row, clickable, clip, fit, joined, row, spinner, spread
from .console import Console

_BUTTONS = (
    ("battle.left", " left", "adjust(-1)"),
    ("battle.right", " right", "adjust(1)"),
    ("helm.turn", " turn", "turn"),
)


def _shot_row(battle: BattleView, shot: ShotView, ours: bool, cells: int) -> Row:
    weapon = shot.weapon
    if labels.is_fleet(battle):
        ends = (labels.letter(battle, battle.ships[key]) for key in (shot.ship, shot.target))
        weapon = f"{'›'.join(ends)} {weapon}"
    dice = Span(dice_count(shot.dice) if shot.dice > 0 else "chance", "dim")
    harm = Span(f"{shot.damage:4.1f}", "good" if ours else "bad")
    return spread(weapon, row(dice, " ", harm, Span(f" on {shot.shield:4}", "dim")), cells)


def _shots(
    battle: BattleView, shots: Sequence[ShotView], ours: bool, room: int, cells: int
) -> list[Row]:
    rows = [_shot_row(battle, shot, ours, cells - 7) for shot in shots[:room]]
    rows = rows or [row(Span("nothing bears", "warn" if ours else "good"))]
    heading = "Ours" if ours else "Theirs"
    return [row(fit(Span("" if y else heading, "dim"), 7), line) for y, line in enumerate(rows)]


def _means(course: CourseOffer, ship: ShipView) -> Row:
    shots = course.shots
    tone = "good" if shots == course.most_shots else "warn" if shots else "alarm"
    left = Span(f"{ship.maneuvers} left: {count(shots, 'shot') if shots else 'no shots'}", tone)
    return row(Span("Maneuvers ", "dim"), cards.maneuvers(ship, 10), "  ", left)


def _controls(battle: BattleView, steered: str, cells: int) -> Row:
    name = clip(labels.name(battle, battle.ships[steered]), cells - 34)
    buttons = [clickable(row(Span(key_name(id), "key"), what), do) for id, what, do in _BUTTONS]
    return joined([row(Span("Move ", "dim"), spinner(name, "row(-1)", "row(1)")), *buttons])


def helm_rows(console: Console, course: CourseOffer, cells: int, height: int) -> list[Row]:
    battle, room, wide = course.battle, height - 4, min(cells, 60)
    idle = (
        Span("the helm has one to suggest", "", "commit") if console.proposed else "hold position"
    )
    rows = [
        _means(course, battle.ships[console.ship.id]),
        _controls(battle, console.steered, cells),
        row(fit(Span("Course", "dim"), 7), Span(course.label, "strong") if course.label else idle),
        *_shots(battle, course.ours, True, (room + 1) // 2, wide),
        *_shots(battle, course.theirs, False, room // 2, wide),
    ]
    outlook = row(Span(course.note, "good" if course.moves_last else "warn"))
    return [*rows, *[row("")] * (height - len(rows) - 1), outlook]
