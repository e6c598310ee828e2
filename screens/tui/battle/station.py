"""The frame of a station's panel, and the curtain that hides it from other crews."""

from bridge.core.dice import Part
from bridge.core.terms import TRAIT_NAMES
from bridge.present.battle.forecasts import Forecast
from bridge.present.narration.line import Span, pool_parts_text

from ..boards import cards, labels
from ..kit.keymap import key_name
from ..kit.rows import DOT, Row, box, clickable, first_that_fits, fit, joined, row, width, wrap
from .helm_rows import helm_rows
from .order_panel import OrderPanel
from .order_rows import order_rows
from .trade_rows import trade_rows


def _pool_row(pool: tuple[Part, ...], cells: int) -> Row:
    """A pool item by item. If that is too long, its first items are added up into one."""
    traits = sum(label in TRAIT_NAMES.values() for label, _ in pool[:2])
    forms = [pool_parts_text(pool)]
    for merged in range(max(1, traits), len(pool) + 1):
        label = "Officer" if merged == traits else "Base"
        forms.append(
            pool_parts_text(((label, sum(dice for _, dice in pool[:merged])), *pool[merged:]))
        )
    headings = ("Dice: ", "") if pool else ("",)
    return first_that_fits(cells, *(Span(x + form, "dim") for form in forms for x in headings))


def station_panel(
    panel: OrderPanel, forecast: Forecast | None, cells: int, height: int
) -> list[Row]:
    """The open station's box: its officer above, its rows inside, and the dice and cost below."""
    battle, ship, station = panel.battle, panel.ship, panel.station
    inner, room = cells - 4, height - 2
    if panel.mode == "list":
        rows = order_rows(panel, inner, room)
    else:
        draw = helm_rows if panel.mode == "helm" else trade_rows
        rows = draw(panel, forecast, inner, room)
    who, officer = panel.decision.posts[station].who, ship.names[station]
    title = joined([Span(who, "title"), "" if who == officer else officer], DOT)
    if labels.is_fleet(battle):
        title = joined([title, labels.name(battle, ship)], DOT)
    courage = [] if ship.minor else row(Span("Courage ", "dim"), cards.courage_pips(ship, station))
    if panel.decision.kind == "intruders":
        title, courage = row(Span(f"Intruders aboard {ship.name}", "title")), []
    pool = [] if panel.mode == "helm" else _pool_row(panel.offer.pool, inner)
    price = panel.selection.offer.cost if panel.selection.offer else ""
    cost = Span(f"costs {price}" if price else "", "accent")
    cost = cost if width(pool) + width(cost) <= inner - 3 else Span("")
    tone = labels.tone(battle, ship)
    return box(rows, cells, height, title, right=courage, foot=pool, foot_right=cost, tone=tone)


def curtain(panel: OrderPanel, cells: int, height: int) -> list[Row]:
    """The box that asks for the keyboard to be passed on, in place of a secret panel."""
    who = Span(panel.decision.posts[panel.station].who, "title")
    secret = "ship is cloaked" if panel.decision.private_view else "trade is secret"
    texts = [
        row("Pass the keyboard to ", who, " of ", labels.name(panel.battle, panel.ship), "."),
        row(f"The {secret}: other crews, look away."),
        row(""),
        row("Press ", Span(key_name("game.commit"), "key"), " when you are ready."),
    ]
    lines = [fit(line, cells - 4, "centre") for text in texts for line in wrap(text, cells - 4)]
    rows = [row("")] * ((height - 2 - len(lines)) // 2) + lines
    return [clickable(line, "commit") for line in box(rows, cells, height, "Next crew")]
