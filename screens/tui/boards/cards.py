"""Each ship's boxes and Conditions: a card each in a duel, and a roster for a fleet."""

from collections.abc import Mapping

from bridge.battle.rules import courage, crew
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS
from bridge.present.narration.battle import tie_break
from bridge.present.narration.line import Span
from bridge.present.narration.names import upper_first

from ..kit.gauges import boxes, health_tone, pips
from ..kit.rows import (
    Row,
    beside,
    block,
    box,
    clickable,
    first_that_fits,
    fit,
    joined,
    row,
    spread,
    width,
    wrap,
)
from ..menus import situation
from . import labels

CARD_HEIGHT = 5
CREW_ROWS = 6
_ROOM_FOR_CLASS = 50
_DOT = Span(" · ", "dim")
_UNKNOWN = row(Span("No readings", "dim"))


def maneuvers(ship: Ship, cells: int = 7) -> Row:
    had = ship.maneuvers + ship.tally.movement + ship.tally.ship_actions
    return pips(ship.maneuvers, had, "◆◇", "accent", cells)


def _shields(ship: Ship, cells: int) -> Row:
    def track(arc: str, drawn: bool) -> Row:
        left, most = ship.boxes[arc], ship.spec.boxes[arc]
        gauge = boxes(left, most, most, "accent") if drawn else Span(f"{left}/{most}", "accent")
        return row(Span(f"{arc.title()} ", "dim"), gauge if most else "-")

    means = Span("Maneuvers ", "dim")
    drawn, counted = ([track(arc, drawn) for arc in ARCS] for drawn in (True, False))
    return first_that_fits(
        cells,
        joined([*drawn, row(means, maneuvers(ship))]),
        joined([*drawn, row(means, pips(ship.maneuvers, 0, "◆◇", "accent"))]),
        joined([*drawn, row(means, maneuvers(ship, 0))]),
        joined([*counted, row(means, maneuvers(ship, 0))], " "),
    )


def _structure(ship: Ship, cells: int) -> Row:
    left, most = ship.structure, ship.spec.structure
    tone = health_tone(left, most)
    gauge = row(Span("Structure ", "dim"), boxes(left, most, cells - 16, tone))
    return spread(gauge, Span(f"{left}/{most}", f"{tone} strong"), cells)


def _rough_shields(ship: Ship) -> Row:
    def state(arc: str) -> Span:
        left, most = ship.boxes[arc], ship.spec.boxes[arc]
        word = "down" if not left else "up" if left == most else "worn"
        return Span(word, health_tone(left, most))

    return joined(row(Span(f"{arc.title()} shield ", "dim"), state(arc)) for arc in ARCS)


def _rough_state(ship: Ship) -> Span:
    left, most = ship.structure, ship.spec.structure
    word = "intact" if left == most else "damaged" if 2 * left > most else "crippled"
    return Span(word if left else "wrecked", health_tone(left, most))


def _rough_hull(ship: Ship) -> Row:
    return row(Span("Structure ", "dim"), _rough_state(ship))


def troubles(battle: Battle, ship: Ship) -> list[Span]:
    if not ship.active:
        return [Span(ship.status.upper() + ", one Action left" * ship.last_action, "alarm")]
    return [
        *(Span(upper_first(text), "bad") for text in situation.condition_texts(battle, ship)),
        *(Span(text, "warn") for text in situation.passing_texts(battle, ship)),
    ]


def speech_dice(ship: Ship) -> Row:
    now, later = len(ship.speech_dice), len(ship.speech_next)
    text = ", ".join([f"{now}"] * bool(now) + [f"{later} next turn"] * bool(later))
    return row(Span(f"Speech dice {text}", "courage")) if text and ship.active else []


def courage_pips(battle: Battle, ship: Ship, station: str) -> Row:
    return pips(ship.officers[station].courage, courage.most(battle, ship), "●○", "courage", 5)


def officer_row(battle: Battle, ship: Ship, station: str, cells: int) -> Row:
    officer, most = ship.officers[station], ship.crew.sheets[station].health
    state = [
        Span("out" if not officer.health else "prone" * officer.prone, "bad"),
        Span(f"{officer.health}/{most}" * (0 < officer.health < most), "warn"),
        courage_pips(battle, ship, station) if not ship.minor else "",
    ]
    seat = fit(Span(station.title(), "dim"), 12)
    return spread(row(seat, crew.name(ship, station)), joined(state, " "), cells)


def _initiative(battle: Battle, ship: Ship) -> Span:
    rolled = next((p.successes for p in battle.places if p.ship == ship.id), None)
    return Span("" if rolled is None else f"Initiative {rolled}", "dim")


def card(battle: Battle, ship: Ship, veil: str | None, cells: int, height: int) -> list[Row]:
    inner = cells - 4
    notes = troubles(battle, ship) or [Span("All systems working", "dim")]
    lines = wrap(joined(notes, _DOT), inner)
    # What does not fit runs on into the frame, and the rest is a key away.
    more = row(lines[1], "…" * (len(lines) > 2)) if lines[1:] else []
    rows = [_shields(ship, inner), _structure(ship, inner), lines[0]]
    if veil:
        rows[:2] = [_rough_shields(ship), _rough_hull(ship)] if veil == "rough" else [_UNKNOWN, []]
        rows[2] = rows[2] if troubles(battle, ship) else []
    elif height >= CARD_HEIGHT + CREW_ROWS:
        rows += [officer_row(battle, ship, station, inner) for station in ship.officers]
    up = ship.id == battle.up and battle.outcome is None
    name, rolled = row("▸ " * up, labels.name(battle, ship)), _initiative(battle, ship)
    kinds = [ship.spec.name] * (inner >= _ROOM_FOR_CLASS) + ship.spec.name.split()[-1:]
    title = first_that_fits(inner - width(rolled) - 2, *(row(name, _DOT, k) for k in kinds), name)
    dice = speech_dice(ship)
    if width(more) + width(dice) > inner - 2 and dice:
        dice = row(Span(f"Speech {len(ship.speech_dice)}", "courage"))
    tone = labels.tone(battle, ship) if up else "frame"
    framed = box(rows, cells, height, title, right=rolled, foot=more, foot_right=dice, tone=tone)
    return [clickable(line, f"inspect({ship.id!r})") for line in framed]


def in_turn_order(battle: Battle, ships: list[Ship]) -> list[Ship]:
    places = [place.ship for place in battle.places]
    return sorted(ships, key=lambda s: places.index(s.id) if s.id in places else len(places))


def roster_row(battle: Battle, ship: Ship, veil: str | None, cells: int) -> Row:
    tone, up = labels.tone(battle, ship), ship.id == battle.up
    start = row("▸" if up else " ", Span(f"{labels.letter(battle, ship)} ", tone))
    name = row(start, labels.name(battle, ship))
    if not ship.active:
        fate: str = ship.status
        if ship.last_action:
            fate = f"{fate}, one Action left" if cells >= 60 else "last Action"
        return spread(name, Span(fate, "dim"), cells)
    left, most = ship.structure, ship.spec.structure
    health = health_tone(left, most)
    faults = len(ship.conditions)
    if veil and cells >= 60:
        notes = joined([_rough_shields(ship), *troubles(battle, ship)], _DOT)
        seen = [fit(_rough_state(ship), 10), notes] if veil == "rough" else [_UNKNOWN]
        return fit(joined([fit(name, 18), *seen], " "), cells)
    if veil:
        rough = row(_rough_state(ship), Span(f" !{faults}" if faults else "   ", "alarm"))
        return spread(name, rough if veil == "rough" else Span("?   ", "dim"), cells)
    figures = [
        Span(f"{ship.boxes['fore']}|{ship.boxes['aft']}", "accent"),
        Span(f"{left:2}/{most:<2}" if cells >= 34 else f"{left:2}", health),
        Span(f"!{faults}" if faults else "  ", "alarm"),
    ]
    if cells >= 34:
        figures.insert(2, Span(f"◆{ship.maneuvers}", "accent"))
    if cells < 60:
        return spread(name, joined(figures, " "), cells)
    notes = joined([*troubles(battle, ship), speech_dice(ship)], _DOT)
    gauge = fit(boxes(left, most, 10, health), 10)
    return fit(joined([fit(name, 18), gauge, *figures[:3], notes], " "), cells)


def ties(battle: Battle) -> list[str]:
    found = []
    for lower, higher in zip(battle.places, battle.places[1:], strict=False):
        if why := tie_break(lower, higher):
            names = (battle.ships[place.ship].name for place in (higher, lower))
            found.append(f"{' beats '.join(names)} on {why}")
    return found


def roster_height(ships: int, cells: int, spare: int) -> int:
    """The rows of a roster, which takes more of them if there are some to spare."""
    least = 3 if ships <= 6 or cells >= 140 else 4
    return 2 + max(least, min(spare + 3, ships if ships <= 6 else -(-ships // 2)))


def roster(
    battle: Battle, ships: list[Ship], veils: Mapping[str, str], cells: int, height: int
) -> list[Row]:
    ships, room = in_turn_order(battle, ships), height - 2
    across = max(1, -(-len(ships) // room))
    down, wide = -(-len(ships) // across), (cells - 2) // across - 2
    columns: list[list[Row]] = []
    for first in range(0, len(ships), max(1, down)):
        entries = ships[first : first + down]
        rows = [
            clickable(roster_row(battle, s, veils.get(s.id), wide), f"inspect({s.id!r})")
            for s in entries
        ]
        columns.append(block(rows, wide + 2 * (len(columns) + 1 < across), room))
    key = "fore|aft Structure" + " ◆Maneuvers" * (wide >= 34) + " !Conditions"
    tied = ties(battle)
    why = Span(f"{len(tied)} ties: i says why" if len(tied) > 1 else "".join(tied), "dim")
    title = "Turn order" if battle.places else "Ships"
    return box(beside(*columns), cells, height, title, right=Span(key, "dim"), foot=why)
