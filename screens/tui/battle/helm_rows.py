"""The inside of the helm's panel: the course, the enemy's likely reply, and the shots left."""

from collections.abc import Sequence

from bridge.present.battle.course import CourseOffer
from bridge.present.battle.forecasts import CourseForecast, Forecast
from bridge.present.battle.odds_text import figure_text
from bridge.present.battle.shots import ShotView
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span, count

from ..boards import cards, labels
from ..kit.keymap import key_name
from ..kit.rows import (
    Row,
    clickable,
    clip,
    first_that_fits,
    joined,
    paragraphs,
    row,
    spinner,
    spread,
    width,
    wrap,
)
from .order_panel import OrderPanel

_BUTTONS = (
    ("battle.left", " left", "adjust(-1)"),
    ("battle.right", " right", "adjust(1)"),
    ("helm.turn", " turn", "turn"),
)


def _shot_row(battle: BattleView, shot: ShotView, is_ours: bool, cells: int) -> Row:
    """One shot and its average damage. In a fleet it names the other ship."""
    owner = "Our" if is_ours else "Their"
    if labels.is_fleet(battle):
        owner = owner if is_ours else f"{battle.ships[shot.ship].name}'s"
        whom = battle.ships[shot.target].name if is_ours else "us"
        struck = [
            f"{whom}'s {shot.shield} shield" if is_ours else f"our {shot.shield} shield",
            whom,
        ]
    else:
        whose = "their" if is_ours else "our"
        struck = [
            f"{whose} {shot.shield} shield",
            f"{whose} {shot.shield}",
            "them" if is_ours else "us",
        ]
    damage = Span(f"{shot.damage:.1f} damage", "good" if is_ours else "bad")
    dice = figure_text("dice", str(shot.dice) if shot.dice > 0 else "chance")
    endings = [f" to {struck[0]}, on {dice}", *(f" to {each}" for each in struck)]
    forms = [row(f"{owner} {shot.weapon}: ", damage, Span(ending, "dim")) for ending in endings]
    if labels.is_fleet(battle) and not is_ours:
        forms.append(row(f"{battle.ships[shot.ship].name}: ", damage, Span(endings[1], "dim")))
    return first_that_fits(cells, *forms, spread(f"{owner} {shot.weapon}", damage, cells))


def _shot_rows(
    battle: BattleView, shots: Sequence[ShotView], is_ours: bool, room: int, cells: int
) -> list[Row]:
    """One side's heaviest shots, or a line to say that it has none."""
    none = (
        "None of our weapons can fire from there." if is_ours else "No enemy can fire at us there."
    )
    rows = [_shot_row(battle, shot, is_ours, cells) for shot in shots[:room]]
    return rows or [row(Span(none, "warn" if is_ours else "good"))]


def _maneuvers_row(course: CourseOffer, ship: ShipView, cells: int) -> Row:
    """The Maneuvers that the course would leave, and the shots that they would pay for."""
    shots = course.shots
    tone = "good" if shots == course.most_shots else "warn" if shots else "alarm"
    enough = f"enough for {count(shots, 'shot')}" if shots else "so no shots"
    left = Span(f"{count(ship.maneuvers, 'Maneuver')} left, {enough}", tone)
    pips = cards.maneuver_pips(ship, 10)
    has_pips = not pips[0].text.isdigit()
    return first_that_fits(cells, row(pips, " ", left) if has_pips else left, left)


def _steering_row(battle: BattleView, steered: str, cells: int) -> Row:
    """The ship that the arrows move, and the keys that move and turn it."""
    buttons = [clickable(row(Span(key_name(id), "key"), what), do) for id, what, do in _BUTTONS]
    keys = joined(buttons, "  " if cells > 48 else " ")
    name = clip(labels.name(battle, battle.ships[steered]), cells - 10 - width(keys))
    return spread(
        row(Span("Move ", "dim"), spinner(name, "row(-1)", "row(1)")), keys, min(cells, 56)
    )


def _headed_rows(heading: str, text: Span, cells: int) -> list[Row]:
    """A text after its heading, on two rows at most."""
    first, *rest = wrap(row(Span(f"{heading}: ", "dim"), text), cells, 2)
    return [first, clip(joined(rest, " "), cells)] if rest else [first]


def helm_rows(
    panel: OrderPanel, forecast: Forecast | None, is_forecasting: bool, cells: int, height: int
) -> list[Row]:
    """The helm's rows. If an enemy has yet to move, the shots are those after its likely reply."""
    course = panel.course
    assert course is not None
    battle, plotted = course.battle, Span(course.label or "hold position", "strong")
    rows = [
        _maneuvers_row(course, battle.ships[panel.ship.id], cells),
        _steering_row(battle, panel.steered, cells),
        *_headed_rows("Course", plotted, cells),
        *paragraphs(course.jump, cells),
    ]
    note = Span(course.note, "good" if course.moves_last else "warn")
    ours, theirs = course.ours, course.theirs
    if isinstance(forecast, CourseForecast):
        rows += _headed_rows(
            "Likely reply", Span(forecast.moves or "they hold position", "warn"), cells
        )
        note = Span("These shots assume that likely reply.", "dim")
        ours, theirs = forecast.ours, forecast.theirs
    elif is_forecasting:
        rows += _headed_rows("Likely reply", Span("working it out…", "dim"), cells)
    if not panel.ship.enemies and (course.remarks or battle.open_tasks or battle.warnings):
        return rows + paragraphs(course.remarks, cells, 2)
    # Where rows are short, a remark takes the place of the note on who moves next.
    remarks = [clip(each, cells) for each in course.remarks]
    spare = max(0, height - len(rows) - 3)
    rows += remarks[:spare]
    foot = remarks[spare] if remarks[spare:] else row(note)
    room = max(2, height - len(rows) - 1)
    # A ship that is leaving cares least for its own shots, so those give way to the jump.
    if not course.jump or len(rows) + 3 <= height:
        rows += _shot_rows(battle, ours, True, (room + 1) // 2, cells)
    if not (remarks[spare:] and course.jump) or len(rows) + 2 <= height:
        rows += _shot_rows(battle, theirs, False, room // 2, cells)
    return [*rows, *[row("")] * (height - len(rows) - 1), foot]
