"""A ship class or a crew, drawn as a page of a reference book."""

from bridge.battle.specs import Crew, Sheet, ShipClass, Weapon
from bridge.content import ship_analysis
from bridge.core.terms import ARCS, BANDS, TRAIT_NAMES
from bridge.present.battle.sentences import weapon_text
from bridge.present.narration.descriptions import held_triggers_text, on_hit_text, system_text
from bridge.present.narration.line import Span, listed
from bridge.present.narration.names import arc_name

from ..kit.gauges import boxes, pips
from ..kit.rows import Row, Text, beside, block, fit, paragraphs, row, width, wrap

_FIGURES_WIDTH = 26
_ROOMY = 84
_BARS, _BAR_ROWS = " ▁▂▃▄▅▆▇█", 3


def _prose(text: str, cells: int, lead: Text = "") -> list[Row]:
    """A text as one wrapped paragraph after a lead-in, or no rows if it is empty."""
    return wrap(row(lead, " ".join(text.split())), cells) if text else []


def _figures(ship: ShipClass, cells: int) -> list[Row]:
    """A ship class's threat, Initiative, shields and Structure, as rows."""

    def track(label: str, most: int, tone: str) -> Row:
        drawn = boxes(most, most, cells - 15, tone)
        return row(fit(Span(label, "dim"), 11), fit(str(most), 3, "right"), " ", drawn)

    threat = Span(f"{ship.threat:>3}", "strong") if ship.threat else Span("not measured", "dim")
    return [
        row(Span("Threat     ", "dim"), threat),
        row(Span("Initiative ", "dim"), f"{ship.initiative:>+3}", " immobile" * ship.immobile),
        track("Fore shield", ship.fore, "accent"),
        track("Aft shield", ship.aft, "accent"),
        track("Structure", ship.structure, "good"),
    ]


def picture_and_figures(ship: ShipClass, cells: int) -> list[Row]:
    """A ship class's silhouette beside its figures, or above them if there is no room."""
    art = [row(Span(line, "side0")) for line in ship.silhouette]
    wide = max(map(width, art), default=-2) + 2
    if cells - wide < _FIGURES_WIDTH:
        return [*art, *_figures(ship, cells)]
    figures = _figures(ship, cells - wide)
    return beside(block(art, wide, len(figures)), figures)


def _bars(damage: list[float], most: float, label: int, column: int) -> list[Row]:
    """A bar chart of the average damage at each range."""
    steps = len(_BARS) - 1
    heights = [round(mean / most * steps * _BAR_ROWS) for mean in damage]
    rows = []
    for level in reversed(range(_BAR_ROWS)):
        marks = (_BARS[max(0, min(steps, height - level * steps))] for height in heights)
        rows.append(row(" " * label, Span("".join(f"{m * 3:>{column}}" for m in marks), "side0")))
    return rows


def damage_table(
    ship: ShipClass, cells: int, *, bars: bool = False, brief: bool = False
) -> list[Row]:
    """A table of average damage by range: each arc's best shot, and then each of its weapons."""
    column = 6 if cells >= _ROOMY else 4
    label = min(cells - BANDS * column, 54)

    def figure(mean: float, tone: str) -> Span:
        text = "·" if mean < 0.05 else f"{mean:.1f}" if mean < 9.95 else f"{mean:.0f}"
        return Span(text.rjust(column), tone)

    def weapon_row(weapon: Weapon) -> Row:
        about = (
            f": {weapon_text(weapon).removeprefix(f'{arc_name(weapon)} ')}"
            if cells >= _ROOMY
            else ""
        )
        name = row(f" {weapon.name}", f" ({weapon.salvos})" if weapon.salvos else "")
        figures = [
            figure(mean, "good" if weapon.near <= far <= weapon.far else "dim")
            for far, mean in enumerate(ship_analysis.damage_by_range(weapon))
        ]
        return row(fit(row(name, Span(about, "dim")), label), figures)

    ranges = "".join(str(far).rjust(column) for far in range(BANDS))
    rows = [row(fit(Span("Damage at range", "accent"), label), Span(ranges, "accent"))]
    best = {arc: ship_analysis.arc_damage(ship, arc) for arc in ARCS}
    for arc, damage in best.items():
        weapons = [weapon for weapon in ship.weapons if weapon.bears((arc,))]
        if bars and weapons:
            rows += _bars(damage, max(map(max, best.values())), label, column)
        heading = Span(f"{arc.title()}, {'best shot' if weapons else 'unarmed'}", "strong")
        rows.append(row(fit(heading, label), [figure(mean, "strong") for mean in damage]))
        rows += [] if brief else map(weapon_row, weapons)
    return rows


def warning_rows(ship: ShipClass, cells: int, most: int = 99) -> list[Row]:
    """The warnings on a ship class's design, with their remedies if `most` rows can hold them."""
    found = ship_analysis.design_warnings(ship)
    heads = [
        Span(c.finding, "dim") if c.level == "note" else Span(f"! {c.finding}", "warn")
        for c in found
    ]
    whole = [row(head, Span(f" {c.remedy}", "dim")) for head, c in zip(heads, found, strict=True)]
    rows = paragraphs(whole, cells, 2)
    return rows if len(rows) <= most else paragraphs(heads, cells, 2)[:most]


def _systems(ship: ShipClass, cells: int) -> list[Row]:
    """A paragraph on each of a ship class's own systems, weapons' effects and triggers."""
    rule = " (with the house rule for systems)" if ship.optional else ""
    texts = [(f"{each.name}{rule}", system_text(each)) for each in ship.special]
    texts += [(weapon.name, on_hit_text(weapon)) for weapon in ship.weapons]
    texts += [(each.name or "Trigger", held_triggers_text([each])) for each in ship.triggers]
    named = (row(Span(f"{name}: ", "accent"), f"{text}.") for name, text in texts if text)
    return paragraphs(named, cells)


def ship_rows(ship: ShipClass, cells: int, height: int, *, own: bool) -> list[Row]:
    """The whole description of a ship class, with bar charts if they fit in `height`."""
    key = f"Average damage of one shot, by a gunner with {ship_analysis.gunner_dice()} dice."
    if cells >= _ROOMY + 10:
        key += " Shields take it first."

    def parts(bars: bool) -> list[list[Row]]:
        return [
            picture_and_figures(ship, cells),
            _prose(ship.description, cells)
            + _prose(ship.advice, cells, Span("How to fight it: ", "accent")),
            _systems(ship, cells),
            [*damage_table(ship, cells, bars=bars), *wrap(Span(key, "dim"), cells)],
            warning_rows(ship, cells) if own else [],
        ]

    for bars in (True, False):
        rows = [line for part in parts(bars) if part for line in (*part, row(""))][:-1]
        if len(rows) <= height:
            return rows
    return [line for part in parts(False) for line in part]


def roll_name(roll: str) -> str:
    """The name of a kind of roll that an Aspect can help or hinder."""
    names = {"power": "Send power", "system": "Use a system", "other": "Something else"}
    names["helm"] = "Evade, Line up"
    return names.get(roll, roll.title())


def dots(number: int) -> Row:
    """A trait's rating, as filled dots out of five."""
    return pips(number, 5, "●○", "accent")


def skill_and_nature(sheet: Sheet) -> Row:
    """An officer's station skill with its dots, and their Nature."""
    skill = sheet.skill
    return row(dots(sheet.dots[skill]), Span(f" {TRAIT_NAMES[skill]} · {sheet.nature}", "dim"))


def crew_rows(crew: Crew, cells: int, height: int) -> list[Row]:
    """The whole description of a crew, with each officer's traits if they fit in `height`."""

    def plate(full: bool) -> list[Row]:
        rows = _prose(crew.description, cells)
        rows += [*_prose(", ".join(crew.values), cells, Span("Values: ", "accent")), row("")]
        for sheet in crew.sheets.values():
            name = fit(Span(sheet.name, "strong"), min(24, cells - 32))
            post = fit(Span(sheet.post.capitalize(), "accent"), 12) if cells >= _ROOMY else []
            rows.append(row(post, name, " ", skill_and_nature(sheet)))
            for aspect in sheet.aspects:
                uses = [f" helps {listed([*map(roll_name, aspect.helps)])}"] if aspect.helps else []
                uses += (
                    [f" hinders {listed([*map(roll_name, aspect.hinders)])}"]
                    if aspect.hinders
                    else []
                )
                rows += wrap(row(f'  "{aspect.text}"', Span(";".join(uses), "dim")), cells, 3)
            if full:
                traits = (f"{TRAIT_NAMES[key]} {n}" for key, n in sheet.dots.items() if n)
                rows += [*wrap(Span(f"  {', '.join(traits)}", "dim"), cells, 2), row("")]
        return rows

    return plate(len(plate(True)) <= height + 1)
