"""The helm's panel: the course so far, and what would bear on whom at the end of it."""

from bridge.battle import orders as o
from bridge.battle.rules import geometry
from bridge.battle.rules.engine import pool_size
from bridge.battle.state import Battle
from bridge.present.narration.line import Span, count, dice_count, listed

from ..boards import cards, labels
from ..kit.keymap import key_name
from ..kit.rows import Row, clickable, clip, fit, joined, row, spinner, spread
from ..menus.console import Console
from ..menus.course import Course, shots_that_bear
from ..menus.figures import shot_odds

_BUTTONS = (
    ("battle.left", " left", "adjust(-1)"),
    ("battle.right", " right", "adjust(1)"),
    ("helm.turn", " turn", "turn"),
)


def _shot_row(battle: Battle, shot: o.Fire, ours: bool, cells: int) -> Row:
    ship, target = battle.ships[shot.ship], battle.ships[shot.target]
    pool, damage = pool_size(battle, shot), shot_odds(battle, shot).damage
    weapon = ship.spec.weapons[shot.weapon].name
    if labels.is_fleet(battle):
        weapon = f"{labels.letter(battle, ship)}›{labels.letter(battle, target)} {weapon}"
    dice = dice_count(pool) if pool > 0 else "chance"
    harm = Span(f"{damage:4.1f}", "good" if ours else "bad")
    arc = Span(f" on {geometry.arc_hit(ship, target):4}", "dim")
    return spread(weapon, row(Span(dice, "dim"), " ", harm, arc), cells)


def _shots(battle: Battle, shots: list[o.Fire], ours: bool, room: int, cells: int) -> list[Row]:
    rows = [_shot_row(battle, shot, ours, cells - 7) for shot in shots[:room]]
    rows = rows or [row(Span("nothing bears", "warn" if ours else "good"))]
    heading = "Ours" if ours else "Theirs"
    return [row(fit(Span("" if y else heading, "dim"), 7), line) for y, line in enumerate(rows)]


def _means(course: Course) -> Row:
    ship = course.preview.ships[course.ship.id]
    limit = course.preview.rules.action_limit
    shots = min(ship.maneuvers, limit)
    tone = "good" if shots == limit else "warn" if shots else "alarm"
    left = Span(f"{ship.maneuvers} left: {count(shots, 'shot') if shots else 'no shots'}", tone)
    return row(Span("Maneuvers ", "dim"), cards.maneuvers(ship, 10), "  ", left)


def _controls(course: Course, cells: int) -> Row:
    name = clip(labels.name(course.preview, course.preview.ships[course.selected]), cells - 34)
    buttons = [clickable(row(Span(key_name(id), "key"), what), do) for id, what, do in _BUTTONS]
    return joined([row(Span("Move ", "dim"), spinner(name, "row(-1)", "row(1)")), *buttons])


def _course(course: Course) -> Row:
    legs = []
    for key, leg in course.legs.items():
        ship = course.preview.ships[key]
        made = (f"to {ship.band}", leg.bands), ("about", leg.turn)
        if changes := [words for words, change in made if change]:
            legs.append(f"{ship.name} {' and '.join(changes)}")
    text = "; ".join([*legs, "spool the warp drive"] if course.spool else legs)
    idle = Span("the helm has one to suggest", "", "commit") if course.proposed else "hold position"
    return row(fit(Span("Course", "dim"), 7), Span(text, "strong") if text else idle)


def _outlook(console: Console) -> Row:
    battle = console.battle
    later = [battle.ships[key] for key in battle.queue if battle.ships[key] in console.enemies]
    if not later:
        return row(Span("No enemy moves after you.", "good"))
    if len(later) > 1:
        return row(Span(f"Still to move: {listed([enemy.name for enemy in later])}.", "warn"))
    means = count(later[0].maneuvers, "Maneuver")
    return row(Span(f"{later[0].name} moves after you, with {means}.", "warn"))


def helm_rows(console: Console, cells: int, height: int) -> list[Row]:
    course = console.course
    assert course is not None
    battle = course.preview
    ship = battle.ships[course.ship.id]
    enemies = battle.enemies(ship)
    ours = shots_that_bear(battle, ship, enemies)
    theirs = [shot for enemy in enemies for shot in shots_that_bear(battle, enemy, [ship])]
    theirs.sort(key=lambda shot: -shot_odds(battle, shot).damage)
    room, wide = height - 4, min(cells, 60)
    rows = [_means(course), _controls(course, cells), _course(course)]
    rows += _shots(battle, ours, True, (room + 1) // 2, wide)
    rows += _shots(battle, theirs, False, room // 2, wide)
    return [*rows, *[row("")] * (height - len(rows) - 1), _outlook(console)]
