"""A station's panel: its orders with their odds, and the dice that can join them."""

from bridge.battle import orders as o
from bridge.battle.rules import crew, repair
from bridge.battle.rules.engine import pool_parts
from bridge.battle.state import Blow
from bridge.core.terms import TRACKS, TRAIT_NAMES
from bridge.game.game import Game
from bridge.present.narration.line import Span, speech_dice_count, sum_of
from bridge.present.narration.names import condition_effect, system_of, upper_first
from bridge.present.narration.orders import courage_text

from ..boards import cards, labels
from ..kit.keymap import key_name
from ..kit.rows import (
    Row,
    Text,
    box,
    clickable,
    clip,
    first_that_fits,
    fit,
    joined,
    more_marks,
    picked,
    row,
    spinner,
    spread,
    width,
    window,
    wrap,
)
from ..menus.console import Console
from ..menus.figures import Figures, figures
from ..menus.options import Option
from ..menus.table_talk import player
from .helm import helm_rows
from .trade import trade_rows

_SHOT_COLUMNS = ("dice", "damage", "through", "Condition", "Rocked", "kill")
_ROOM_FOR_ALL_COLUMNS = 66
_DOT = Span(" · ", "dim")


def _key(id: str) -> Span:
    return Span(f"{key_name(id)} ", "key")


def _budget(console: Console, cells: int) -> Row:
    battle, ship = console.battle, console.ship
    if console.decision.kind == "defense":
        blow = battle.pending[0]
        assert isinstance(blow, Blow)
        foe, health = ship.intruders[blow.intruder].name, ship.officers[blow.officer].health
        return row(Span(f"Hit for {blow.damage} at Health {health}, by {foe}", "alarm"))
    if console.decision.kind != "action":
        return row(Span("Maneuvers ", "dim"), cards.maneuvers(ship))
    shots = max(0, min(ship.maneuvers, battle.rules.action_limit - ship.tally.ship_actions))
    left = crew.CREW_ACTIONS - len(ship.tally.acted)
    speech = "made" if ship.tally.speeches else "ready"
    if ship.minor or "comms" in ship.conditions:
        speech = "none"
    counts = {"Ship actions": shots, "Crew actions": left, "Speech": speech}
    return joined(
        row(Span(f"{name} ", "dim"), Span(str(n), "strong")) for name, n in counts.items()
    )


def _columns(cells: int) -> tuple[str, ...]:
    return _SHOT_COLUMNS if cells >= _ROOM_FOR_ALL_COLUMNS else _SHOT_COLUMNS[:4]


def _in_columns(values: Figures, cells: int, tone: str = "") -> Row:
    return joined((Span(values[name].rjust(len(name)), tone) for name in _columns(cells)), " ")


def _in_words(values: Figures) -> Span:
    def said(name: str, value: str) -> str:
        if name == "dice":
            return {"chance": "chance die", "1": "1 die"}.get(value, f"{value} dice")
        return value if name == "works" else f"{value} {name}"

    return Span(" · ".join(said(*item) for item in values.items()))


def _option_row(console: Console, option: Option, cells: int) -> Row:
    label, order = option.label, console.tuned(option)
    if isinstance(order, o.Recharge):
        label = f"Recharge {order.arc} shield"
    if option.why_not:
        name = clip(Span(label, "dim"), max(cells // 3, cells - 2 - width(option.why_not)))
        return spread(name, clip(Span(option.why_not, "dim"), cells - 2 - width(name)), cells)
    odds = figures(console.battle, order)
    shown = _in_columns(odds, cells) if isinstance(order, o.Fire) else _in_words(odds)
    return spread(label, shown, cells)


def _choice_row(console: Console, cells: int) -> Row:
    """What there is to choose about the selected order."""
    order, battle = console.order, console.battle
    if why_not := console.option.why_not:
        return row(Span(f"{upper_first(why_not)}.", "warn"))
    less, more = "adjust(-1)", "adjust(1)"
    if isinstance(order, o.Fire):
        target = battle.ships[order.target]
        system = Span(system_of(target, order.aim), "strong")
        aim = row(Span("Aim at ", "dim"), spinner(clip(system, 18), less, more))
        effect = "already out" if order.aim in target.conditions else condition_effect(order.aim)
        if cells >= _ROOM_FOR_ALL_COLUMNS:
            return row(aim, Span(f"  Condition: {effect}", "dim"))
        odds = figures(battle, order)
        rest = [row(Span(f"{name} ", "dim"), odds[name]) for name in _SHOT_COLUMNS[4:]]
        room = cells - width(aim) - 1
        return spread(aim, first_that_fits(room, joined(rest), joined(rest, " "), rest[1]), cells)
    if isinstance(order, o.Repair) and order.what in TRACKS:
        cap = "lifted, for 1 Maneuver" if order.lift_cap else f"{repair.CAP} boxes"
        return row(Span("Cap ", "dim"), spinner(Span(cap, "strong"), less, more))
    if isinstance(order, o.Recharge):
        dice = speech_dice_count(order.boxes)
        return row(Span("A box each for ", "dim"), spinner(Span(dice, "strong"), less, more))
    if isinstance(order, o.StandUp) and console.decision.kind == "action":
        return row(Span("Or stay prone, and cover from another station.", "dim"))
    return row(Span(_PURPOSES.get(type(order), ""), "dim"))


_PURPOSES: dict[type, str] = {
    o.Scan: "Up to 2 more dice on your next shot at it.",
    o.Hail: "Each net success takes a die or a Morale.",
    o.Speak: "Each point earns a die for next turn.",
    o.Repair: "Successes add up until the Condition clears.",
    o.Escape: "Successes add up until the Condition clears.",
    o.Improvise: "Name it, choose the pool, and roll.",
    o.StandUp: "A prone officer misses an Action and a Movement.",
    o.LuckyBreak: "Learn the scenario's next clue.",
    o.Fight: "Each success takes 1 of the intruder's Health.",
    o.Treat: "Each success, up to 2, brings back 1 Health.",
    o.Claim: "If the table agrees, it brings back Courage.",
    o.Defend: "A Spirited Defense's successes cut the damage.",
}


def boost_row(console: Console, speaker: str, cells: int) -> Row:
    order, ship = console.order, console.ship
    if not isinstance(order, o.RollOrder) or console.option.why_not or ship.minor:
        return []
    return first_that_fits(cells, _boosts(console, order, speaker), _boosts(console, order, None))


def _boosts(console: Console, order: o.RollOrder, speaker: str | None) -> Row:
    """Without a speaker the row is terse, to leave room for the Courage that is being spent."""
    ship, boost, terse = console.ship, order.boost, speaker is None
    rolled = not isinstance(order, o.Speak)
    pieces: list[Text] = []
    if rolled and ship.speech_dice:
        given = f"{boost.speech} of {len(ship.speech_dice)}"
        given = given.replace(" of ", "/") if terse else f" {given} "
        whose = row(clip(Span(speaker, "dim"), 12), Span("'s ", "dim")) if speaker else []
        less = Span(f"[{key_name('battle.fewer_dice')}]", "key", "hand_out(-1)")
        more = Span(f"[{key_name('battle.more_dice')}]", "key", "hand_out(1)")
        pieces.append(row(whose, Span("Speech ", "dim"), less, Span(given, "strong"), more))
    if console.hindrances():
        hindered = Span("Hindered" if terse else "Hindered -2", "bad")
        state = Span("Hinder", "dim") if boost.hindrance is None else hindered
        pieces.append(clickable(row(_key("battle.hinder"), state), "hinder"))
    if rolled:
        spent = Span(courage_text(ship, order), "courage strong")
        text = row(_key("battle.courage"), spent if spent.text else Span("Courage", "dim"))
        pieces.append(clickable(text, "courage"))
    return joined(pieces)


def _list_rows(console: Console, boosts: Row, cells: int, height: int) -> list[Row]:
    options, top = console.options, [_budget(console, cells)]
    below = [_choice_row(console, cells), boosts]
    shots = any(isinstance(option.order, o.Fire) and not option.why_not for option in options)
    if console.target and (shots or len(console.enemies) > 1):
        whom: Text = labels.name(console.battle, console.target)
        heads = _in_columns({n: n for n in _SHOT_COLUMNS}, cells - 2, "dim") if shots else []
        if len(console.enemies) > 1:
            whom = spinner(clip(whom, cells - width(heads) - 9), "target(-1)", "target(1)")
        top.append(spread(row(Span("  at ", "dim"), whom), heads, cells))
    room = height - len(top) - len(below)
    shown = window(len(options), console.row, room)
    listed = [
        picked(
            _option_row(console, options[at], cells - 2), cells, at == console.row, f"pick({at})"
        )
        for at in shown
    ]
    more = more_marks(shown, len(options), "row(-1)", "row(1)")
    brief = [span._replace(text=span.text.replace(" more", "")) for span in more]
    top[0] = spread(top[0], first_that_fits(cells - width(top[0]) - 1, more, brief), cells)
    return [*top, *listed, *[row("")] * (room - len(listed)), *below]


def _pool(console: Console) -> Span:
    order = console.order
    rolled = isinstance(order, o.RollOrder) and not isinstance(order, o.Improvise)
    if not rolled or console.option.why_not or console.mode == "helm":
        return Span("")
    assert isinstance(order, o.RollOrder)
    return Span(sum_of(pool_parts(console.battle, order)), "dim")


def _short(pool: Span, cells: int) -> Row:
    """Traits give up their endings before any modifier is cut off."""
    words = pool.text.replace("Helm Control", "Helm").split()
    short = " ".join(word[:3] if word in TRAIT_NAMES.values() else word for word in words)
    tight = short.replace(" + ", " +").replace(" - ", " -")
    return first_that_fits(cells, pool, pool._replace(text=short), pool._replace(text=tight))


def station_panel(game: Game, console: Console, cells: int, height: int) -> list[Row]:
    battle, ship, station = console.battle, console.ship, console.station
    inner, room = cells - 4, height - 2
    # The speaker hands out the dice: a player by name, an officer by station.
    spoke = (*ship.speech_dice, "")[0]
    boosts = boost_row(console, game.seating.of(ship.id).players.get(spoke, spoke.title()), inner)
    if console.mode == "helm":
        rows = helm_rows(console, inner, room)
    elif console.mode == "trade":
        rows = trade_rows(console, boosts, inner, room)
    else:
        rows = _list_rows(console, boosts, inner, room)
    who, officer = player(game, ship, station), crew.name(ship, station)
    title = joined([Span(who, "title"), "" if who == officer else officer], _DOT)
    if labels.is_fleet(battle):
        title = joined([title, labels.name(battle, ship)], _DOT)
    brave = row(Span("Courage ", "dim"), cards.courage_pips(battle, ship, station))
    if console.decision.kind == "intruders":
        title, brave = row(Span(f"Intruders aboard {ship.name}", "title")), []
    pool, tone = _short(_pool(console), inner), labels.tone(battle, ship)
    return box(rows, cells, height, title, right=[] if ship.minor else brave, foot=pool, tone=tone)


def curtain(game: Game, console: Console, cells: int, height: int) -> list[Row]:
    ship = console.ship
    who = Span(player(game, ship, console.station), "title")
    texts = [
        row("Pass the keyboard to ", who, " of ", labels.name(console.battle, ship), "."),
        row("The trade is secret: other crews, look away."),
        row(""),
        row(_key("game.commit"), "when ready"),
    ]
    lines = [fit(line, cells - 4, "centre") for text in texts for line in wrap(text, cells - 4)]
    rows = [row("")] * ((height - 2 - len(lines)) // 2) + lines
    return [clickable(line, "commit") for line in box(rows, cells, height, "Hand over")]
