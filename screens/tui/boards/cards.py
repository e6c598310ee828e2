"""Each ship's boxes and Conditions: a card each in a duel, and a roster for a fleet."""

from bridge.core.terms import ARCS
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span, count, speech_dice_count
from bridge.present.narration.names import upper_first

from ..kit.gauges import boxes, health_tone, pips
from ..kit.keymap import key_name
from ..kit.rows import (
    DOT,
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
from . import labels

CARD_HEIGHT = 5
CREW_ROWS = 6
_NAME, _ROOM_FOR_CLASS = 20, 50
_ROOM_FOR_PIPS = 42
_UNKNOWN = row(Span("No readings", "dim"))


def maneuver_pips(ship: ShipView, cells: int = 7) -> Row:
    """A ship's Maneuvers as pips, left and spent, or as a number if `cells` is too few."""
    had = ship.maneuvers + ship.maneuvers_spent
    return pips(ship.maneuvers, had, "◆◇", "accent", cells)


def _shields_row(ship: ShipView, cells: int) -> Row:
    """A card's row with both shields and the Maneuvers, in the fullest form that fits."""

    def track(arc: str, drawn: bool) -> Row:
        left, most = ship.boxes[arc], ship.most[arc]
        tone = "dim" if ship.shields_down else "accent"
        gauge = boxes(left, most, most, tone) if drawn else Span(f"{left}/{most}", tone)
        return row(Span(f"{arc.title()} ", "dim"), gauge if most else "-")

    means = Span("Maneuvers ", "dim")
    drawn, counted = ([track(arc, drawn) for arc in ARCS] for drawn in (True, False))
    return first_that_fits(
        cells,
        joined([*drawn, row(means, maneuver_pips(ship))]),
        joined([*drawn, row(means, pips(ship.maneuvers, 0, "◆◇", "accent"))]),
        joined([*drawn, row(means, maneuver_pips(ship, 0))]),
        joined([*counted, row(means, maneuver_pips(ship, 0))], " "),
    )


def _structure_row(ship: ShipView, cells: int) -> Row:
    """A card's row with the Structure's boxes."""
    left, most = ship.structure, ship.most["structure"]
    tone = health_tone(left, most)
    gauge = row(Span("Structure ", "dim"), boxes(left, most, cells - 16, tone))
    return spread(gauge, Span(f"{left}/{most}", f"{tone} strong"), cells)


def _rough_shields(ship: ShipView) -> Row:
    """A word for each shield of a ship whose figures are hidden."""

    def state(arc: str) -> Span:
        return Span(ship.rough_state(arc), health_tone(ship.boxes[arc], ship.most[arc]))

    return joined(row(Span(f"{arc.title()} shield ", "dim"), state(arc)) for arc in ARCS)


def _rough_structure(ship: ShipView) -> Span:
    """A word for the Structure of a ship whose figures are hidden."""
    return Span(ship.rough_state("structure"), health_tone(ship.structure, ship.most["structure"]))


def _object_row(ship: ShipView) -> Row:
    """An object's band, and any shields that it is seen to have."""
    arcs = [arc for arc in ARCS if arc in ship.tracks and ship.exact]
    shields = (Span(f"{arc.title()} {ship.boxes[arc]}/{ship.most[arc]}", "accent") for arc in arcs)
    return joined([Span(f"In band {ship.band}", "dim"), *shields])


def status_notes(ship: ShipView) -> list[Span]:
    """A ship's Conditions and other notes in their colours, or its fate if it is out."""
    if not ship.active:
        fate = ship.status.upper()
        return [Span(f"{fate}, one Action left" if ship.last_action else fate, "alarm")]
    return [
        *([Span("Shields down", "bad")] if ship.shields_down and not ship.cloaked else []),
        *(Span(upper_first(fault.brief), "bad") for fault in ship.conditions),
        *(Span(text, "warn") for text in ship.notes),
        *([Span(count(len(ship.triggers), "trigger"), "accent")] if ship.triggers else []),
    ]


def speech_dice_label(ship: ShipView, *, brief: bool = False) -> Row:
    """The Speech dice that a ship holds, and unless `brief` those that it gets next turn."""
    held, coming = ship.speech_dice, ship.speech_next
    text = speech_dice_count(held) if held else ""
    if coming and not brief:
        text = f"{text}, {coming} next turn" if held else f"{speech_dice_count(coming)} next turn"
    return row(Span(text, "courage")) if text and ship.active else []


def courage_pips(ship: ShipView, station: str) -> Row:
    """An officer's Courage as pips, left and spent."""
    return pips(ship.known.officers[station].courage, ship.known.most_courage, "●○", "courage", 5)


def officer_row(ship: ShipView, station: str, cells: int) -> Row:
    """A tall card's row for one officer: station, name, state, Health and Courage."""
    officer, most = ship.known.officers[station], ship.known.crew.sheets[station].health
    state = joined(
        [
            Span(officer.state, "bad"),
            Span(f"Health {officer.health}/{most}" if 0 < officer.health < most else "", "warn"),
        ],
        " ",
    )
    who = row(fit(Span(station.title(), "dim"), 12), ship.names[station])
    if ship.minor:
        return spread(who, state, cells)
    figure = Span(str(officer.courage), "courage")
    amounts = [courage_pips(ship, station)] if cells >= _ROOM_FOR_PIPS else []
    amounts.append(row(figure))
    forms = [joined([state, row(Span("Courage ", "dim"), each)], " ") for each in amounts]
    room = max(cells - width(who) - 1, width(forms[-1]))
    return spread(who, first_that_fits(room, *forms), cells)


def card(battle: BattleView, ship: ShipView, cells: int, height: int) -> list[Row]:
    """One ship's box, with its shields, Structure and notes, and its crew if it is tall enough."""
    inner = cells - 4
    usual = "An object, with no crew" if ship.is_object else "All systems working"
    notes = status_notes(ship) or [Span(usual, "dim")]
    lines = wrap(joined(notes, DOT), inner)
    # What does not fit runs on into the frame, and the rest is a key away.
    more = row(lines[1], "…" if lines[2:] else "") if lines[1:] else []
    rows = [_shields_row(ship, inner), _structure_row(ship, inner), lines[0]]
    if ship.exact is None:
        hull = row(Span("Structure ", "dim"), _rough_structure(ship))
        rows[:2] = [_rough_shields(ship), hull] if ship.detail_level == "rough" else [_UNKNOWN, []]
        rows[2] = rows[2] if status_notes(ship) else []
    elif height >= CARD_HEIGHT + CREW_ROWS:
        rows += [officer_row(ship, station, inner) for station in ship.names]
    if ship.is_object:
        rows[0] = _object_row(ship)
    up = ship.id == battle.up and not battle.over
    name = row("▸ " if up else "", labels.name(battle, ship))
    rolled = Span(f"Initiative {battle.places[ship.id]}" if ship.id in battle.places else "", "dim")
    kinds = [ship.class_name.rpartition("-class ")[2]]
    kinds = [ship.class_name, *kinds] if inner >= _ROOM_FOR_CLASS else kinds
    title = first_that_fits(inner - width(rolled) - 2, *(row(name, DOT, k) for k in kinds), name)
    dice = speech_dice_label(ship)
    if width(more) + width(dice) > inner - 2 and dice:
        dice = speech_dice_label(ship, brief=True)
    tone = labels.tone(battle, ship) if up else "frame"
    framed = box(rows, cells, height, title, right=rolled, foot=more, foot_right=dice, tone=tone)
    return [clickable(line, f"inspect({ship.id!r})") for line in framed]


def in_turn_order(battle: BattleView, ships: list[ShipView]) -> list[ShipView]:
    """These ships from the lowest Initiative up, with any that have not rolled last."""
    places = list(battle.places)
    return sorted(
        ships, key=lambda s: places.index(s.id) if s.id in places else len(places) + s.is_object
    )


def roster_row(battle: BattleView, ship: ShipView, cells: int) -> Row:
    """One ship's row in a fleet's roster, with as much as its width allows."""
    tone, up = labels.tone(battle, ship), ship.id == battle.up
    start = row("▸" if up else " ", Span(f"{battle.letter(ship)} ", tone))
    name = row(start, labels.name(battle, ship))
    place = f"{ship.band}▶" if ship.facing == "right" else f"◀{ship.band}"
    place = f"{ship.band}◇" if ship.is_object else place
    where = Span(f"{ship.band}?" if ship.unseen else place, tone)
    if not ship.active:
        fate = ship.status
        if ship.last_action:
            fate = f"{fate}, one Action left" if cells >= 60 else "last Action"
        return spread(name, Span(fate, "dim"), cells)
    left, most = ship.structure, ship.most["structure"]
    health = health_tone(left, most)
    faults = len(ship.conditions)
    if ship.exact is None and cells >= 60:
        notes = joined([[] if ship.is_object else _rough_shields(ship), *status_notes(ship)], DOT)
        seen = (
            [fit(_rough_structure(ship), 10), notes] if ship.detail_level == "rough" else [_UNKNOWN]
        )
        return fit(joined([fit(name, _NAME), where, *seen], " "), cells)
    if ship.exact is None:
        rough = row(_rough_structure(ship), Span(f" !{faults}" if faults else "   ", "alarm"))
        state = rough if ship.detail_level == "rough" else Span("?   ", "dim")
        return spread(name, row(where, " ", state), cells)
    figures = [
        Span(f"{ship.boxes['fore']}|{ship.boxes['aft']}", "accent"),
        Span(f"{left:2}/{most:<2}" if cells >= 34 else f"{left:2}", health),
        Span(f"!{faults}" if faults else "  ", "alarm"),
    ]
    if cells >= 34:
        figures.insert(2, Span(f"◆{ship.maneuvers}", "accent"))
    if ship.is_object:
        # It has no Maneuvers, and seldom a shield, but its Structure keeps to the ships' column.
        blank = [2] * (cells >= 34) + [0] * (ship.tracks == ("structure",))
        figures = [Span(" " * width(x)) if at in blank else x for at, x in enumerate(figures)]
    if cells < 60:
        if ship.neutral and not ship.is_object:
            figures = [Span("neutral", "warn"), figures[1], figures[-1]]
        return spread(name, joined([where, *figures], " "), cells)
    notes = joined([*status_notes(ship), speech_dice_label(ship)], DOT)
    gauge = fit(boxes(left, most, 10, health), 10)
    return fit(joined([fit(name, _NAME), where, gauge, *figures[:3], notes], " "), cells)


def roster_height(ships: int, cells: int, spare: int) -> int:
    """The height of a fleet's roster, which is more if the screen has rows to spare."""
    least = 3 if ships <= 6 or cells >= 140 else 4
    return 2 + max(least, min(spare + 3, ships if ships <= 6 else -(-ships // 2)))


def roster(battle: BattleView, ships: list[ShipView], cells: int, height: int) -> list[Row]:
    """The box that lists a fleet's ships in turn order, in columns."""
    ships, room = in_turn_order(battle, ships), height - 2
    across = max(1, -(-len(ships) // room))
    down, wide = -(-len(ships) // across), (cells - 2) // across - 2
    columns: list[list[Row]] = []
    for first in range(0, len(ships), max(1, down)):
        entries = ships[first : first + down]
        rows = [clickable(roster_row(battle, s, wide), f"inspect({s.id!r})") for s in entries]
        columns.append(block(rows, wide + 2 if len(columns) + 1 < across else wide, room))
    key = f"band, fore|aft shields, Structure{', ◆Maneuvers' if wide >= 34 else ''}, !Conditions"
    tied, more = battle.ties, key_name("page.inspect")
    why = Span(
        f"{len(tied)} ties for Initiative: press {more} to see who won them"
        if len(tied) > 1
        else "".join(tied),
        "dim",
    )
    title = "Turn order" if battle.places else "Ships"
    return box(beside(*columns), cells, height, title, right=Span(key, "dim"), foot=why)
