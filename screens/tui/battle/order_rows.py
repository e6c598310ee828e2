"""The inside of a station's panel as a list: its orders with their odds, and their main choice."""

from collections.abc import Mapping

from bridge.present.battle.odds_text import figure_text, odds_text
from bridge.present.narration.line import Span, count
from bridge.present.narration.names import upper_first
from bridge.present.offers import BattleOffer

from ..boards import labels
from ..kit.rows import (
    Row,
    Text,
    clip,
    entry_rows,
    first_that_fits,
    joined,
    list_row,
    more_marks,
    row,
    selected_rows,
    spinner,
    spread,
    visible_range,
    width,
    wrap,
)
from .extra_dice import extra_dice_rows
from .order_panel import OrderPanel

_ALL_COLUMNS = ("dice", "damage", "through", "Condition", "Rocked", "kill")
_FEW_COLUMNS = ("dice", "damage", "Condition")
_ROOM_FOR_ALL_COLUMNS = 66
# The choices that the left and right arrows change, with the words before each one's option.
_ARROW_CHOICES = {
    "aim": "Aim at ",
    "cap": "Repair limit ",
    "boxes": "Spend ",
    "way": "",
    "band": "Fire into ",
}


def _in_columns(values: Mapping[str, str], cells: int, tone: str = "") -> Row:
    """A shot's figures, each as wide as its column's heading."""
    columns = _ALL_COLUMNS if cells >= _ROOM_FOR_ALL_COLUMNS else _FEW_COLUMNS
    return joined((Span(values[name].rjust(len(name)), tone) for name in columns), " ")


def _top_row(panel: OrderPanel, shown: range, total: int, cells: int) -> Row:
    """What the ship has left to spend, and how many orders are out of sight above and below."""
    decision = panel.decision
    forms = [Span(f"The ship has {count(panel.ship.maneuvers, 'Maneuver')}.", "dim")]
    if decision.question:
        forms = [Span(decision.question, "alarm")]
    elif decision.budget:
        forms = [Span(text, "dim") for text in decision.budget.texts]
    more = more_marks(shown, total, "row(-1)", "row(1)")
    if more[1:] and width(forms[-1]) + width(more) >= cells:
        # One "more" serves for both marks.
        more = row(
            more[0]._replace(text=f"↑{shown.start} "),
            more[-1]._replace(text=more[-1].text.replace(" ", "", 1)),
        )
    return spread(first_that_fits(cells - width(more) - bool(more), *forms), more, cells)


def _reason_fits(offer: BattleOffer, cells: int) -> bool:
    """Whether a refused order's row has room for the reason."""
    return width(offer.label) + 2 + width(offer.why_not or "") <= cells


def _label_and_odds(offer: BattleOffer, cells: int) -> tuple[Text, Text]:
    """An order's label, and what goes at its right: its odds, or that it is refused."""
    if offer.why_not:
        reason = offer.why_not if _reason_fits(offer, cells) else "not now"
        return Span(offer.label, "dim"), Span(reason, "dim")
    if offer.weapon is not None:
        dice, *others = _in_columns(offer.figures, cells)
        return offer.label, row(dice.text.lstrip(), others)
    # The pool gives way first, then the longer phrases, and only then the order's name.
    results = {
        name: value for name, value in offer.figures.items() if name != "dice"
    } or offer.figures
    half_brief = " · ".join(
        figure_text(n, value, brief=n != "works") for n, value in results.items()
    )
    forms = offer.odds, odds_text(results), half_brief, odds_text(results, brief=True)
    room = cells - width(offer.label) - 1
    if offer.kind == "work":
        # A task has a long name, and its chance of being finished is often next to none.
        made = {"successes": results["successes"]}
        forms = offer.odds, odds_text(results), odds_text(made), odds_text(made, brief=True)
    return offer.label, next((x for x in forms if width(x) <= room), forms[-1])


def _other_shot_odds(offer: BattleOffer, cells: int) -> Row:
    """The chances that a narrow panel has no column for, as far as they fit and are above 0."""
    names = [name for name in ("kill", "through", "Rocked") if offer.figures[name] != "0%"]
    names = names or ["through"]
    forms = (
        ", ".join(figure_text(name, offer.figures[name], brief=brief) for name in names[:shown])
        for shown in range(len(names), 0, -1)
        for brief in (False, True)
    )
    return first_that_fits(cells, *forms)


def _choice_row(panel: OrderPanel, cells: int) -> Row:
    """What the arrows change about the selected order; or else what it does, or why it cannot."""
    if (offer := panel.offer).why_not and _reason_fits(offer, cells - 2):
        offer = next((o for o in panel.allowed("stand_up") if o in panel.offers), offer)
    if offer.why_not:
        return row(Span(f"{upper_first(offer.why_not)}.", "warn"))
    choice = next((each for each in offer.choices if each.name in _ARROW_CHOICES), None)
    if choice is None:
        return row(Span(offer.note, "dim"))
    value = clip(Span(choice.option.label, "strong"), 18 if choice.name == "aim" else cells)
    shown = row(Span(_ARROW_CHOICES[choice.name], "dim"), spinner(value, "adjust(-1)", "adjust(1)"))
    if choice.name != "aim":
        return row(shown, Span(f" {choice.option.note}", "dim"))
    if cells >= _ROOM_FOR_ALL_COLUMNS or offer.weapon is None:
        return row(shown, Span(f"  Its Condition: {choice.option.note}", "dim"))
    return spread(shown, _other_shot_odds(offer, cells - width(shown) - 1), cells)


def _caution_rows(offer: BattleOffer, cells: int, most: int) -> list[Row]:
    """What the selected order would set off, on `most` rows at most."""
    rows = wrap(Span(offer.caution, "warn"), cells) if offer.caution else []
    return [*rows[: most - 1], clip(joined(rows[most - 1 :], " "), cells)] if rows[most:] else rows


def _target_rows(panel: OrderPanel, cells: int) -> list[Row]:
    """A row that names the target and heads the shots' columns, if either is needed."""
    has_shots = any(offer.weapon is not None and not offer.why_not for offer in panel.offers)
    is_aimed = panel.enemies[1:] and any(offer.target for offer in panel.offers)
    if not panel.target or not (has_shots or is_aimed or panel.ship.enemies[1:]):
        return []
    headings = _in_columns({n: n for n in _ALL_COLUMNS}, cells - 2, "dim") if has_shots else []
    whom: Text = labels.name(panel.battle, panel.battle.ships[panel.target])
    if len(panel.enemies) > 1:
        whom = spinner(clip(whom, cells - width(headings) - 12), "target(-1)", "target(1)")
    return [spread(row(Span("Target ", "dim"), whom), headings, cells)]


def order_rows(panel: OrderPanel, cells: int, height: int) -> list[Row]:
    """As many of the station's orders as fit around the cursor, with the rows above and below."""
    offers, target = panel.offers, _target_rows(panel, cells)
    folded = panel.folded
    rows = [at for at in range(len(offers)) if at not in folded[1:]]
    about = wrap(_choice_row(panel, cells), cells)
    about += _caution_rows(panel.offer, cells, max(1, height - len(about) - len(target) - 4))
    selected = entry_rows(*_label_and_odds(panel.offer, cells - 2), cells - 2)
    # The number of orders on show. The selected one takes as many rows as its words need.
    room = height - len(target) - len(about) - len(selected) - 1
    # A second row of controls may hide an order that is refused, but no order that can be given.
    needed = 1 + max(n for n, at in enumerate(rows) if at == panel.row or not offers[at].why_not)
    extra = extra_dice_rows(panel, cells, 2 if needed < room else 1)
    room -= len(extra) - 1
    if room < 1:
        about, room = about[: max(1, len(about) + room - 1)], 1
    shown = visible_range(len(rows), rows.index(panel.row), room)
    listed: list[Row] = []
    for at in (rows[n] for n in shown):
        if at == panel.row:
            listed += selected_rows(selected, cells, f"pick({at})")
        elif at in folded:
            fold = Span(f"+ {count(len(folded), 'hopeless order')}", "dim")
            listed.append(list_row(row(fold), cells, False, f"pick({at})"))
        else:
            line = spread(*_label_and_odds(offers[at], cells - 2), cells - 2)
            listed.append(list_row(line, cells, False, f"pick({at})"))
    blank = [row("")] * (room - len(shown))
    return [_top_row(panel, shown, len(rows), cells), *target, *listed, *blank, *about, *extra]
