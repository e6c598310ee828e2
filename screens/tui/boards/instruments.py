"""Drawing each station's instrument. Where rows are short, the most useful ones are kept."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple
from zlib import crc32

from bridge.core.terms import BANDS
from bridge.present.battle.instruments import (
    BandEstimate,
    EnemyCaptain,
    EnemyWeapon,
    EnemyWeapons,
    HelmChart,
    Instrument,
    Schematic,
    SystemView,
    Track,
    TurnOrder,
)
from bridge.present.battle.turn_damage import Damage
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span, dice_count, speech_dice_count

from ..kit.gauges import health_tone, pips
from ..kit.rows import (
    Row,
    Text,
    box,
    clickable,
    first_that_fits,
    fit,
    paragraphs,
    row,
    spread,
    width,
    with_tone,
    wrap,
)
from . import labels
from .terrain import in_band

_SHORT_NAMES = {"shields": "generator"}
_HAIR = (" ▄███▄ ", "▗▄▀▀▀▄▖", " ▟▓▓▓▙ ", "▄▄███▄▄", " ▗▄█▄▖ ")
# Eyes and mouth, by the occasion of the captain's last words.
_EYES = {"rattled": "O o", "cut_in": "● o", "taunted": "> <", "wavers": "· ·", "surrenders": "_ _"}
_MOUTHS = {"rattled": "o", "cut_in": "o", "taunted": "▄", "wavers": "~", "surrenders": "~"}
_NO_FACE = ("   ▄   ", " ▄ █ ▄ ", "▀█▀█▀█▀", "   ▀   ")
_ROOM_FOR_A_HULL, _LEAST_BARS = 9, 3
_BAD_TURN = "Bad: 1 turn in 10 is worse."


class InstrumentContext(NamedTuple):
    """What an instrument is drawn for: the battle, our ship, and the selected order's effect."""

    battle: BattleView
    ship: ShipView
    # The system or the track that the order works on, and a shot's mean damage.
    system_worked_on: str = ""
    damage: float = 0
    # While a course is plotted, `battle` is as that would leave it. These are the battle before
    # the course, and after any likely reply once that is known.
    before: BattleView | None = None
    then: BattleView | None = None


class _Drawing(NamedTuple):
    """An instrument's title, rows and labels, before it is put in a box."""

    title: Text
    rows: Sequence[Text]
    corner: Text = ""
    foot: Text = ""


def _gauge(track: Track, cells: int, tone: str, loss: float = 0) -> Row:
    """A track's boxes. Those that a shot would take on average, its `loss`, are shaded."""
    scale = min(1.0, cells / max(1, track.most))
    whole, left = round(track.most * scale), round(track.left * scale)
    lost = min(left, round(loss * scale))
    marks = ("■" * (left - lost), tone), ("▒" * lost, "alarm"), ("□" * (whole - left), "dim")
    return [Span(*mark) for mark in marks]


def _track_row(name: str, track: Track, cells: int, tone: str = "", loss: float = 0) -> Row:
    """A row with a track's name, its boxes and its figures."""
    label, figure = Span(f"{name} ", "dim"), f"{track.left}/{track.most}"
    room = cells - width(label) - len(figure) - 1
    gauge = _gauge(track, room, tone or health_tone(*track), loss)
    return spread(row(label, gauge), Span(figure, "strong"), cells)


def _system_label(system: SystemView, cells: int, about: str) -> Row:
    """A system's name, marked if it is knocked out, can fire at us, or is the selected order's."""
    mark, tone = ("✗", "bad") if system.out else ("!", "warn") if system.bears else (" ", "")
    name = Span(_SHORT_NAMES.get(system.key, system.name), tone)
    picked = system.key == about
    sign = Span("»", "accent") if picked else Span(mark, tone or "dim")
    text = spread(
        row(sign, name),
        Span(system.progress or ("✗" if picked and system.out else ""), "warn"),
        cells,
    )
    return with_tone(text, "picked") if picked else text


def _mark_key(systems: Sequence[SystemView], about: str, meaning: str) -> Row:
    """What the mark on the selected order's system means, if one of these has it."""
    if all(system.key != about for system in systems):
        return []
    return row(Span("»", "accent"), Span(f" {meaning}", "dim"))


def _two_columns(one: Sequence[Row], other: Sequence[Row], cells: int) -> list[Row]:
    """Two lists of rows side by side, the first `cells` wide."""
    return [row(fit(a, cells), b) for a, b in zip_longest(one, other, fillvalue=row(""))]


def _systems_that_fit(systems: Sequence[SystemView], about: str, most: int) -> list[SystemView]:
    """The systems to show if not all fit: the selected one, those out, then those that bear."""
    kept = sorted(systems, key=lambda s: (s.key != about, not s.out, not s.bears))[: max(0, most)]
    return [system for system in systems if system in kept]


def _draw_target(target: Schematic, context: InstrumentContext, cells: int, room: int) -> _Drawing:
    """Draw tactical's instrument: the target's facing shield, Structure and systems."""
    rows = [row(Span("Its boxes are not known.", "dim"))]
    if target.tracks:
        shield, hull = target.tracks[target.facing], target.tracks["structure"]
        rows = [
            _track_row(f"{target.facing.title()} shield", shield, cells, "accent", context.damage),
            _track_row("Structure", hull, cells, loss=max(0, context.damage - shield.left)),
        ]
        # An object, whose hull is its only system, seldom has a shield.
        rows = rows if shield.most or target.systems[1:] else rows[1:]
    systems = _systems_that_fit(target.systems, context.system_worked_on, 2 * (room - len(rows)))
    half, down = cells // 2, -(-len(systems) // 2)

    def column(some: Sequence[SystemView], wide: int) -> list[Row]:
        labels = ((_system_label(each, wide, context.system_worked_on), each.key) for each in some)
        return [clickable(label, f"aim({key!r})") for label, key in labels]

    # The weapons come first and have the longer names, so the gap is taken from the right column.
    right = [row(" ", label) for label in column(systems[down:], half - 1)]
    rows += _two_columns(column(systems[:down], half), right, half)
    hit, threat = Span("▒", "alarm"), row(Span("!", "warn"), Span(" can hit us", "dim"))
    keys = (row(hit, Span(f" {words}  ", "dim"), threat) for words in ("average hit", "our hit"))
    key = first_that_fits(cells, *keys)
    aim = _mark_key(systems, context.system_worked_on, "our aim")
    return _Drawing(target.name, [*rows, key], f"range {target.range}", aim)


def _draw_own_ship(own: Schematic, context: InstrumentContext, cells: int, room: int) -> _Drawing:
    """Draw engineering's instrument: our ship from above, with each system at its own end."""

    def picked(track: str, text: Row) -> Row:
        return with_tone(text, "picked") if track == context.system_worked_on else text

    aft, fore = (_gauge(own.tracks[arc], cells // 2 - 6, "accent") for arc in ("aft", "fore"))
    aft_row, fore_row = row(Span("Aft ", "dim"), aft), row(fore, Span(" Fore", "dim"))
    breach = next(system for system in own.systems if system.key == "hull")
    name = f"Breached {breach.progress}".strip() if breach.out else "Structure"
    hull = _track_row(name, own.tracks["structure"], cells, "bad" if breach.out else "")
    rows = [spread(picked("aft", aft_row), picked("fore", fore_row), cells)]
    rows.append(
        with_tone(hull, "picked") if context.system_worked_on in ("structure", "hull") else hull
    )
    framed = room >= _ROOM_FOR_A_HULL
    down, about = room - 2 - 2 * framed, context.system_worked_on
    inside = [system for system in own.systems if system is not breach]
    back, front = (
        _systems_that_fit([each for each in inside if each.arc == arc], about, down)
        for arc in ("aft", "fore")
    )
    # The bow has more systems and longer names, so it gets any room that the stern does not need.
    needed = max((width(each.name) + len(each.progress) + 2 for each in back), default=0)
    half = min((cells - 2) // 2, max(needed, (cells - 2) // 2 - 2))
    ships = _two_columns(
        [_system_label(each, half, about) for each in back],
        [_system_label(each, cells - 2 - half, about) for each in front],
        half,
    )
    tone, middle = labels.tone(context.battle, context.ship), (len(ships) - 1) / 2
    for y, line in enumerate(ships):
        bow = "▶" if abs(y - middle) < 1 else "▙" if y < middle else "▛"
        ships[y] = row(
            Span("≡" if abs(y - middle) < 1.5 else "▐", tone), fit(line, cells - 2), Span(bow, tone)
        )
    top, bottom = (
        [row(Span(a + b * (cells - 3) + c, tone))] if framed else [] for a, b, c in ("▗▄▖", "▝▀▘")
    )
    key = _mark_key(inside, context.system_worked_on, "selected")
    return _Drawing(own.name, [*rows, *top, *ships, *bottom], "our systems", key)


def _ideal_range_bar(gun: EnemyWeapon, here: int, step: int) -> Row:
    """A weapon's ideal range as a bar along the ranges 0 to 7, with the present range marked."""
    tone = "dim" if gun.damage is None else "bad"

    def cell(far: int) -> Span:
        inside = gun.near <= far <= gun.far
        if far == here:
            return Span(
                ("●" if inside else "┊").ljust(step, "━" if inside else " "),
                tone if inside else "accent",
            )
        return Span(("━" if inside else " ") * step, tone)

    return [cell(far) for far in range(BANDS)]


def _draw_enemy_weapons(scope: EnemyWeapons, cells: int, room: int) -> _Drawing:
    """Draw science's instrument: each enemy weapon's ideal range, and its damage from here."""
    step = 2 if cells >= 36 else 1
    names = cells - step * BANDS - 8
    ticks = [Span(str(n).ljust(step), "title" if n == scope.range else "dim") for n in range(BANDS)]
    guns = sorted(scope.weapons, key=lambda gun: -(gun.damage or -1))
    rows = [fit(Span("Average", "dim"), cells, "right")] if room > len(guns) + 2 else []
    last_heading = fit(Span("damage", "dim"), 7, "right")
    rows.append(row(fit(Span("Ideal range", "dim"), names + 1), ticks, last_heading))
    for gun in guns[: max(1, room - len(rows) - len(scope.notes[:1]))]:
        damage = Span("none", "dim") if gun.damage is None else Span(f"{gun.damage:.1f}", "alarm")
        name = Span(gun.name, "dim" if gun.damage is None else "")
        rows.append(
            row(
                fit(name, names),
                " ",
                _ideal_range_bar(gun, scope.range, step),
                fit(damage, 7, "right"),
            )
        )
    notes = [Span(f"{text}.", "warn") for text in scope.notes]
    notes += [Span(f"{gun.name} {gun.why_no_shot}.", "dim") for gun in guns if gun.damage is None]
    for lines in (wrap(note, cells, 1) for note in notes):
        rows += lines if len(rows) + len(lines) <= room else []
    return _Drawing(f"{scope.name}'s weapons", rows, f"range {scope.range}")


def _face(channel: EnemyCaptain) -> Sequence[str]:
    """The picture of an enemy's captain, whose look follows their last words."""
    if channel.words.startswith("("):
        return _NO_FACE
    hair = _HAIR[crc32(channel.captain.encode()) % len(_HAIR)]
    eyes, mouth = _EYES.get(channel.mood, "● ●"), _MOUTHS.get(channel.mood, "─")
    return hair, f"▐ {eyes} ▌", f" ▚ {mouth} ▞ ", "▟█▀▀▀█▙"


def _draw_enemy_captain(channel: EnemyCaptain, cells: int, room: int) -> _Drawing:
    """Draw comms' instrument: the enemy's captain, their words and their Morale."""
    morale = pips(channel.morale, 0, "●○", "warn") if channel.morale is not None else []
    facts: list[Text] = [
        Span(channel.captain, "strong"),
        row(Span("Resists with ", "dim"), dice_count(channel.resistance)),
        row(Span("Morale ", "dim"), morale) if morale else Span(channel.demand, "dim"),
        Span(
            f"{speech_dice_count(channel.speech_dice)} coming" if channel.speech_dice else "",
            "courage",
        ),
    ]
    words = wrap(Span(channel.words, "speech"), cells)
    terms = [row(Span(channel.demand, "dim"))] if morale else []
    if room < len(facts) + len(words):
        return _Drawing(
            channel.name, [*words[: max(1, room - 1)], facts[2], facts[1]], "their captain"
        )
    face = (Span(line, "side1") for line in _face(channel))
    rows = [row(line, " ", fact) for line, fact in zip(face, facts, strict=True)]
    return _Drawing(channel.name, [*rows, *words, *terms], "their captain")


def _ships_in(battle: BattleView, band: int, step: int) -> Row:
    """An arrow for each ship in a band, for the helm's chart."""
    here = [ship for ship in battle.ships.values() if ship.active and ship.band == band]
    signs = ("◇" if s.is_object else "▶" if s.facing == "right" else "◀" for s in here)
    bows = [Span(sign, labels.tone(battle, s)) for sign, s in zip(signs, here, strict=True)]
    return fit(bows[:step] or Span("·", "frame"), step, "right")


def _bar_chart_row(chart: HelmChart, level: int, tall: int) -> list[Row]:
    """One row of the helm's bar chart, counted from the bottom: a pair of bars for each band."""
    # The scale is not known until every figure has come.
    estimates = {} if chart.awaited else chart.estimates
    most = max([1, *(max(deals, takes.mean) for deals, takes in estimates.values())])

    def bar(damage: float, tone: str) -> Span:
        halves = round(2 * (tall * damage / most - level + 1))
        return Span(" ▄█"[max(0, min(2, halves))], tone)

    bands = map(estimates.get, range(1, BANDS + 1))
    return [row(bar(x.deals, "good"), bar(x.takes.mean, "bad")) if x else row("") for x in bands]


def _draw_helm_chart(
    chart: HelmChart, context: InstrumentContext, cells: int, room: int
) -> _Drawing:
    """Draw the helm's instrument: the turn's damage each way, from every band."""
    step = min(4, (cells - 4) // BANDS)

    def line(name: str, pieces: Sequence[Text]) -> Row:
        columns = [fit(piece, step, "right") for piece in pieces]
        clicks = (clickable(each, f"band({band})") for band, each in enumerate(columns, 1))
        lit = (
            with_tone(x, "picked") if n == context.ship.band else x for n, x in enumerate(clicks, 1)
        )
        return row(fit(Span(name, "dim"), cells - step * BANDS), *lit)

    def mean(damage: float) -> str:
        return f"{damage:.1f}" if step > 3 and damage < 9.95 else f"{damage:.0f}"

    def figures(name: str, figure: Callable[[BandEstimate], str], tone: str) -> Row:
        known = {band: Span(figure(each), tone) for band, each in chart.estimates.items()}
        return line(
            name, [known.get(n, Span("…" if n in chart.awaited else "-", "dim")) for n in bands]
        )

    bands, then = range(1, BANDS + 1), context.then
    signs = [
        [Span(piece.sign, "warn") for piece in in_band(context.battle.terrain, n)] for n in bands
    ]
    rows = [
        line("Band", [Span(str(band), "dim") for band in bands]),
        figures("Deal", lambda each: mean(each.deals), "good"),
        figures("Take", lambda each: mean(each.takes.mean), "bad"),
        figures("Bad", lambda each: str(each.takes.bad), "bad"),
        line("Now", [_ships_in(context.before or context.battle, band, step) for band in bands]),
    ]
    if context.before:
        rows.append(line("Then", [_ships_in(then, band, step) if then else "" for band in bands]))
    rows += [line("", [each[:step] for each in signs])] if any(signs) else []
    notes = [wrap(Span(text, "dim"), cells) for text in (chart.caption, _BAD_TURN)]
    # Where there is room for only one, the word that needs explaining comes first.
    fitting = (each for each in (notes[0] + notes[1], notes[1]) if len(rows + each) <= room)
    note = next(fitting, []) if chart.estimates or chart.awaited else notes[0]
    tall = room - len(rows) - len(note)
    if tall >= _LEAST_BARS and chart.can_steer:
        rows[1:1] = [line("", _bar_chart_row(chart, level, tall)) for level in range(tall, 0, -1)]
    return _Drawing(
        "Damage from each band", [*rows, *(note if len(rows) + len(note) <= room else [])]
    )


def _threat(damage: Damage | None) -> Row:
    """An enemy's damage in this turn and in a bad one, or a mark that it is being worked out."""
    if damage is None:
        return row(Span("…", "dim"))
    return row(
        Span(f"{damage.mean:.1f}", "bad"), Span(", bad ", "dim"), Span(str(damage.bad), "bad")
    )


def _draw_turn_order(
    plot: TurnOrder, context: InstrumentContext, cells: int, room: int
) -> _Drawing:
    """Draw the captain's instrument: the turn order, the objectives and the crew's Courage."""
    battle = context.battle
    has_threats = any(each.is_a_threat for each in plot.order)
    heading = "Maneuvers  Damage to you" if has_threats else "Maneuvers"
    rows = [fit(Span(heading, "dim"), cells, "right")]
    for each in plot.order:
        mark = Span("✓", "good") if each.done else Span("▸" if each.ship == battle.up else " ")
        threat = _threat(plot.threats.get(each.ship)) if each.is_a_threat else row("")
        maneuvers = "?" if each.maneuvers is None else each.maneuvers
        figures = row(
            Span(f"◆{maneuvers}", "accent"), fit(threat, 14, "right") if has_threats else ""
        )
        rows.append(spread(row(mark, labels.name(battle, battle.ships[each.ship])), figures, cells))
    orders: list[Text] = [labels.goal(battle, goal, context.ship.side) for goal in battle.goals]
    orders += [
        Span(f"{due.name} arrives in band {due.band} on turn {due.turn}.", "dim")
        for due in battle.expected
    ]
    crew, last = [row(Span("Courage left:", "dim"))], [*context.ship.known.officers][-1]
    for station, officer in context.ship.known.officers.items():
        entry = row(Span(f" {station} ", "dim"), Span(str(officer.courage), "courage"))
        if width(crew[-1]) + width(entry) >= cells:
            crew.append([])
        crew[-1] += entry if station == last else row(entry, Span(",", "dim"))
    rows += paragraphs(orders, cells, 1)
    return _Drawing(
        "Turn order", rows if context.ship.minor or len(rows + crew) > room else rows + crew
    )


def instrument_box(
    instrument: Instrument, context: InstrumentContext, cells: int, height: int
) -> list[Row]:
    """Draw any station's instrument in a box of this size."""
    size = cells - 4, height - 2
    match instrument:
        case TurnOrder():
            drawing = _draw_turn_order(instrument, context, *size)
        case HelmChart():
            drawing = _draw_helm_chart(instrument, context, *size)
        case Schematic():
            drawing = (_draw_target if instrument.facing else _draw_own_ship)(
                instrument, context, *size
            )
        case EnemyWeapons():
            drawing = _draw_enemy_weapons(instrument, *size)
        case EnemyCaptain():
            drawing = _draw_enemy_captain(instrument, *size)
    return box(
        drawing.rows,
        cells,
        height,
        with_tone(drawing.title, "strong"),
        right=with_tone(drawing.corner, "dim"),
        foot=drawing.foot,
    )
