"""The inside of the helm's panel: the course, the enemy's likely reply, and the forecast."""

from collections.abc import Sequence

from bridge.present.battle.course import CourseOffer
from bridge.present.battle.forecasts import Forecast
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
from .forecast_rows import exchange_row, through_row
from .order_panel import OrderPanel

_BUTTONS = (
    ("battle.left", " left", "adjust(-1)"),
    ("battle.right", " right", "adjust(1)"),
    ("helm.turn", " turn", "turn"),
)
# From this height there is a row for the damage that passes the shields.
_TALL = 11


def _shot_row(battle: BattleView, shot: ShotView, is_ours: bool, cells: int) -> Row:
    """One shot, with its dice before any are added. In a fleet it names the other ship."""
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
    pool = figure_text("dice", str(shot.dice) if shot.dice > 0 else "chance")
    dice, endings = Span(pool, "good" if is_ours else "bad"), [f" at {each}" for each in struck]
    forms = [row(f"{owner} {shot.weapon}: ", dice, Span(ending, "dim")) for ending in endings]
    if labels.is_fleet(battle) and not is_ours:
        forms.append(row(f"{battle.ships[shot.ship].name}: ", dice, Span(endings[0], "dim")))
    return first_that_fits(cells, *forms, spread(f"{owner} {shot.weapon}", dice, cells))


def _shot_rows(
    battle: BattleView, shots: Sequence[ShotView], is_ours: bool, room: int, cells: int
) -> list[Row]:
    """One side's heaviest shots, or a line to say that it has none."""
    none = (
        "None of our weapons can fire from there." if is_ours else "No enemy can fire at us there."
    )
    rows = [_shot_row(battle, shot, is_ours, cells) for shot in shots[:room]]
    return rows or [row(Span(none, "warn" if is_ours else "good"))][:room]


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


def _reply_and_shots(
    course: CourseOffer, forecast: Forecast | None, cells: int, room: int
) -> list[Row]:
    """The likely reply of any enemy that has yet to move, and the shots that would then bear."""
    reply = forecast.reply if forecast else None
    if reply:
        rows = _headed_rows(
            "Likely reply", Span(reply.moves or "they hold position", "warn"), cells
        )
    elif course.has_reply:
        return _headed_rows("Likely reply", Span("working it out…", "dim"), cells)
    else:
        rows = [row(Span(course.note, "good" if course.moves_last else "warn"))]
    room, shots = max(0, room - len(rows)), reply or course
    # A ship that is leaving cares least for its own shots.
    for_ours = room // 2 if course.jump else (room + 1) // 2
    rows += _shot_rows(course.battle, shots.ours, True, for_ours, cells)
    return rows + _shot_rows(course.battle, shots.theirs, False, room - for_ours, cells)


def helm_rows(panel: OrderPanel, forecast: Forecast | None, cells: int, height: int) -> list[Row]:
    """The helm's rows, with the forecast at their foot. Where they are short, the shots go."""
    course = panel.course
    assert course is not None
    battle, plotted = course.battle, Span(course.label or "hold position", "strong")
    exchange = forecast.exchange if forecast else None
    foot = [exchange_row(exchange, cells, "This turn:    ", "This turn: ")]
    foot += [through_row(exchange, "Past shields: ")] if height >= _TALL else []
    foot = foot if panel.decision.has_forecasts else []
    rows = [
        _maneuvers_row(course, battle.ships[panel.ship.id], cells),
        _steering_row(battle, panel.steered, cells),
        *_headed_rows("Course", plotted, cells),
        *paragraphs(course.jump, cells),
    ]
    room = height - len(foot)
    if panel.ship.enemies:
        rows += [clip(each, cells) for each in course.brief_remarks]
        rows += _reply_and_shots(course, forecast, cells, room - len(rows))
    else:
        rows += paragraphs(course.brief_remarks, cells, 2)
    return [*rows[:room], *[row("")] * (room - len(rows)), *foot]
