"""Each station's instrument. Where rows are short, the most telling ones come first."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple
from zlib import crc32

from bridge.core.terms import BANDS
from bridge.present.battle.instruments import (
    Channel,
    Gun,
    HelmChart,
    Instrument,
    Plot,
    Schematic,
    Scope,
    SystemView,
    Track,
)
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span, dice_count

from ..kit.gauges import health_tone, pips
from ..kit.rows import (
    Row,
    Text,
    box,
    clickable,
    fit,
    joined,
    paragraphs,
    row,
    spread,
    toned,
    width,
    wrap,
)
from . import labels
from .terrain import in_band

_SHORT_NAMES = {"shields": "shields", "warp": "warp"}
_HAIR = (" ▄███▄ ", "▗▄▀▀▀▄▖", " ▟▓▓▓▙ ", "▄▄███▄▄", " ▗▄█▄▖ ")
# Eyes and mouth, by the occasion of the captain's last words.
_LOOKS = {"rattled": "O o", "cut_in": "● o", "taunted": "> <", "wavers": "· ·", "surrenders": "_ _"}
_MOUTHS = {"rattled": "o", "cut_in": "o", "taunted": "▄", "wavers": "~", "surrenders": "~"}
_STATIC = ("   ▄   ", " ▄ █ ▄ ", "▀█▀█▀█▀", "   ▀   ")
_ROOM_FOR_A_HULL, _LEAST_BARS = 9, 3


class Subject(NamedTuple):
    """What an instrument is asked to show: whose it is, and the order that is selected."""

    battle: BattleView
    ship: ShipView
    # The system or the track that the order works on, and a shot's mean damage.
    about: str = ""
    damage: float = 0
    then: BattleView | None = None


class _Dial(NamedTuple):
    title: Text
    rows: Sequence[Text]
    corner: Text = ""


def _gauge(track: Track, cells: int, tone: str, loss: float = 0) -> Row:
    """The boxes that a shot would take, on average, are shaded."""
    scale = min(1.0, cells / max(1, track.most))
    whole, left = round(track.most * scale), round(track.left * scale)
    lost = min(left, round(loss * scale))
    marks = ("■" * (left - lost), tone), ("▒" * lost, "alarm"), ("□" * (whole - left), "dim")
    return [Span(*mark) for mark in marks]


def _track(name: str, track: Track, cells: int, tone: str = "", loss: float = 0) -> Row:
    label, figure = Span(f"{name} ", "dim"), f"{track.left}/{track.most}"
    room = cells - width(label) - len(figure) - 1
    gauge = _gauge(track, room, tone or health_tone(*track), loss)
    return spread(row(label, gauge), Span(figure, "strong"), cells)


def _system(system: SystemView, cells: int, about: str) -> Row:
    mark, tone = ("✗", "bad") if system.out else ("!", "warn") if system.bears else ("·", "")
    name = Span(_SHORT_NAMES.get(system.key, system.name), tone)
    picked = system.key == about
    sign = Span("»", "accent") if picked else Span(mark, tone or "dim")
    text = spread(
        row(sign, name),
        Span(system.progress or ("✗" if picked and system.out else ""), "warn"),
        cells,
    )
    return toned(text, "picked") if picked else text


def _in_two(one: Sequence[Row], other: Sequence[Row], cells: int) -> list[Row]:
    return [row(fit(a, cells), b) for a, b in zip_longest(one, other, fillvalue=row(""))]


def _foremost(systems: Sequence[SystemView], about: str, most: int) -> list[SystemView]:
    """If they cannot all be shown: the one that is picked, those that are out, those that bear."""
    kept = sorted(systems, key=lambda s: (s.key != about, not s.out, not s.bears))[: max(0, most)]
    return [system for system in systems if system in kept]


def _target(target: Schematic, on: Subject, cells: int, room: int) -> _Dial:
    rows = [row(Span("No readings of its boxes", "dim"))]
    if target.tracks:
        shield, hull = target.tracks[target.facing], target.tracks["structure"]
        rows = [
            _track(f"{target.facing.title()} shield", shield, cells, "accent", on.damage),
            _track("Structure", hull, cells, loss=max(0, on.damage - shield.left)),
        ]
    systems, half = _foremost(target.systems, on.about, 2 * (room - len(rows))), cells // 2
    drawn = [
        clickable(_system(system, half, on.about), f"aim({system.key!r})") for system in systems
    ]
    down = -(-len(drawn) // 2)
    rows += _in_two(drawn[:down], drawn[down:], half)
    key = row(
        Span("▒", "alarm"),
        Span(" an average hit  ", "dim"),
        Span("!", "warn"),
        Span(" bears", "dim"),
    )
    return _Dial(target.name, [*rows, key], f"range {target.range}")


def _schematic(own: Schematic, on: Subject, cells: int, room: int) -> _Dial:
    """The ship from above, bow to the right, with each system at its own end."""

    def picked(track: str, text: Row) -> Row:
        return toned(text, "picked") if track == on.about else text

    aft, fore = (_gauge(own.tracks[arc], cells // 2 - 6, "accent") for arc in ("aft", "fore"))
    stern, bow = row(Span("Aft ", "dim"), aft), row(fore, Span(" Fore", "dim"))
    breach = next(system for system in own.systems if system.key == "hull")
    name = f"Breach {breach.progress}".strip() if breach.out else "Structure"
    hull = _track(name, own.tracks["structure"], cells, "bad" if breach.out else "")
    rows = [spread(picked("aft", stern), picked("fore", bow), cells)]
    rows.append(toned(hull, "picked") if on.about in ("structure", "hull") else hull)
    framed = room >= _ROOM_FOR_A_HULL
    down, half = room - 2 - 2 * framed, (cells - 2) // 2
    inside = [system for system in own.systems if system is not breach]
    ends = ([each for each in inside if each.arc == arc] for arc in ("aft", "fore"))
    back, front = ([_system(s, half, on.about) for s in _foremost(e, on.about, down)] for e in ends)
    ships = _in_two(back, front, half)
    tone, keel = labels.tone(on.battle, on.ship), (len(ships) - 1) / 2
    for y, deck in enumerate(ships):
        prow = "▶" if abs(y - keel) < 1 else "▙" if y < keel else "▛"
        ships[y] = row(
            Span("≡" if abs(y - keel) < 1.5 else "▐", tone), fit(deck, cells - 2), Span(prow, tone)
        )
    top, bottom = (
        [row(Span(a + b * (cells - 3) + c, tone))] if framed else [] for a, b, c in ("▗▄▖", "▝▀▘")
    )
    return _Dial(own.name, [*rows, *top, *ships, *bottom], "schematic")


def _reach(gun: Gun, here: int, step: int) -> Row:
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


def _scope(scope: Scope, cells: int, room: int) -> _Dial:
    """Each of their weapons' ideal range, against the range that it is now."""
    step = 2 if cells >= 36 else 1
    names = cells - step * BANDS - 7
    ticks = [Span(str(n).ljust(step), "title" if n == scope.range else "dim") for n in range(BANDS)]
    rows = [
        row(
            fit(Span("Ideal range", "dim"), names + 1), ticks, fit(Span("at us", "dim"), 6, "right")
        )
    ]
    guns = sorted(scope.guns, key=lambda gun: -(gun.damage or -1))
    for gun in guns[: max(1, room - 1 - len(scope.readings[:2]))]:
        harm = (
            Span(gun.idle[:5], "dim") if gun.damage is None else Span(f"{gun.damage:.1f}", "alarm")
        )
        name = Span(gun.name, "dim" if gun.damage is None else "")
        rows.append(
            row(fit(name, names), " ", _reach(gun, scope.range, step), fit(harm, 6, "right"))
        )
    notes = paragraphs((Span(text, "warn") for text in scope.readings), cells)
    return _Dial(scope.name, [*rows, *notes], "scope")


def _face(channel: Channel) -> Sequence[str]:
    if channel.words.startswith("("):
        return _STATIC
    hair = _HAIR[crc32(channel.captain.encode()) % len(_HAIR)]
    eyes, mouth = _LOOKS.get(channel.mood, "● ●"), _MOUTHS.get(channel.mood, "─")
    return hair, f"▐ {eyes} ▌", f" ▚ {mouth} ▞ ", "▟█▀▀▀█▙"


def _channel(channel: Channel, cells: int, room: int) -> _Dial:
    morale = pips(channel.morale, 0, "●○", "warn") if channel.morale is not None else []
    facts: list[Text] = [
        Span(channel.captain, "strong"),
        row(Span("Resists with ", "dim"), dice_count(channel.nerve)),
        row(Span("Morale ", "dim"), morale) if morale else Span(channel.demand, "dim"),
        Span(f"Speech +{channel.speech_dice} coming" if channel.speech_dice else "", "courage"),
    ]
    words = wrap(Span(channel.words, "speech"), cells)
    terms = [row(Span(channel.demand, "dim"))] if morale else []
    if room < len(facts) + len(words):
        return _Dial(channel.name, [*words[: max(1, room - 1)], facts[2], facts[1]], "channel")
    face = (Span(line, "side1") for line in _face(channel))
    rows = [row(line, " ", fact) for line, fact in zip(face, facts, strict=True)]
    return _Dial(channel.name, [*rows, *words, *terms], "channel")


def _ships_in(battle: BattleView, band: int, step: int) -> Row:
    here = [ship for ship in battle.ships.values() if ship.active and ship.band == band]
    bows = [Span("▶" if s.facing == "right" else "◀", labels.tone(battle, s)) for s in here]
    return fit(bows[:step] or Span("·", "frame"), step, "right")


def _bars(chart: HelmChart, level: int, tall: int) -> list[Row]:
    """One row of a pair of bars for each band."""
    most = max(max(each.ours, each.theirs, 1) for each in chart.bands)

    def bar(damage: float, tone: str) -> Span:
        halves = round(2 * (tall * damage / most - level + 1))
        return Span(" ▄█"[max(0, min(2, halves))], tone)

    return [row(bar(each.ours, "good"), bar(each.theirs, "bad")) for each in chart.bands]


def _chart(chart: HelmChart, on: Subject, cells: int, room: int) -> _Dial:
    """The heaviest shot each way from every band."""
    step = min(4, (cells - 4) // BANDS)

    def line(name: str, pieces: Sequence[Text]) -> Row:
        columns = [fit(piece, step, "right") for piece in pieces]
        clicks = (clickable(each, f"band({band})") for band, each in enumerate(columns, 1))
        lit = (toned(x, "picked") if n == on.ship.band else x for n, x in enumerate(clicks, 1))
        return row(fit(Span(name, "dim"), cells - step * BANDS), *lit)

    def mean(damage: float, tone: str) -> Span:
        text = f"{damage:.1f}" if step > 3 and damage < 9.95 else f"{damage:.0f}"
        return Span(text, tone) if damage >= 0.5 else Span("-", "dim")

    bands = range(1, BANDS + 1)
    signs = [[Span(piece.sign, "warn") for piece in in_band(on.battle.terrain, n)] for n in bands]
    rows = [
        line("Band", [Span(str(band), "dim") for band in bands]),
        line("Deal", [mean(each.ours, "good") for each in chart.bands]),
        line("Take", [mean(each.theirs, "bad") for each in chart.bands]),
        line("Now", [_ships_in(on.battle, band, step) for band in bands]),
        *([line("Then", [_ships_in(on.then, band, step) for band in bands])] if on.then else []),
        *([line("", [each[:step] for each in signs])] if any(signs) else []),
    ]
    note = wrap(Span("The best shot each way, were you there, facing as now.", "dim"), cells)
    tall = room - len(rows) - len(note)
    if tall >= _LEAST_BARS:
        rows[1:1] = [line("", _bars(chart, level, tall)) for level in range(tall, 0, -1)]
    return _Dial("Chart", [*rows, *(note if len(rows) + len(note) <= room else [])])


def _plot(plot: Plot, on: Subject, cells: int, room: int) -> _Dial:
    battle = on.battle
    rows = [spread(Span("Order", "dim"), Span("Maneuvers at us", "dim"), cells)]
    for each in plot.order:
        mark = Span("✓", "good") if each.done else Span("▸" if each.ship == battle.up else " ")
        threat = Span("" if each.threat is None else f"{each.threat:.1f}", "bad")
        maneuvers = "?" if each.maneuvers is None else each.maneuvers
        figures = row(Span(f"◆{maneuvers}", "accent"), fit(threat, 6, "right"))
        rows.append(spread(row(mark, labels.name(battle, battle.ships[each.ship])), figures, cells))
    orders: list[Text] = [labels.goal(battle, goal, on.ship.side) for goal in battle.goals]
    orders += [
        Span(f"{due.name}: turn {due.turn}, band {due.band}", "dim") for due in battle.expected
    ]
    known = on.ship.known
    brave = [Span(at[:3].title(), "dim") for at in known.officers]
    points = [
        Span(f"●{one.courage}", "bad" if one.state else "courage")
        for one in known.officers.values()
    ]
    crew = [joined((fit(each, 3) for each in line), " ") for line in (brave, points)]
    rows += paragraphs(orders, cells, 1)
    return _Dial("Plot", rows if on.ship.minor or len(rows + crew) > room else rows + crew)


def instrument_box(instrument: Instrument, on: Subject, cells: int, height: int) -> list[Row]:
    size = cells - 4, height - 2
    match instrument:
        case Plot():
            dial = _plot(instrument, on, *size)
        case HelmChart():
            dial = _chart(instrument, on, *size)
        case Schematic():
            dial = (_target if instrument.facing else _schematic)(instrument, on, *size)
        case Scope():
            dial = _scope(instrument, *size)
        case Channel():
            dial = _channel(instrument, *size)
    return box(
        dial.rows, cells, height, toned(dial.title, "strong"), right=toned(dial.corner, "dim")
    )
