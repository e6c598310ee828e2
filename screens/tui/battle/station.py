"""The row of stations, and each one's panel: the trades, the course, or orders with their odds."""

from collections.abc import Mapping, Sequence

from bridge.core.terms import STATIONS, TRAIT_NAMES
from bridge.present.battle.course import CourseOffer
from bridge.present.battle.outlook import Bargain, Outlook, Reply
from bridge.present.battle.shots import ShotView
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span, count, dice_count, sum_of
from bridge.present.narration.names import upper_first
from bridge.present.offers import BattleOffer

from ..boards import cards, labels
from ..kit.keymap import key_name
from ..kit.rows import (
    DOT,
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
    toned,
    width,
    window,
    wrap,
)
from .console import Console

_SHORT = dict(zip(STATIONS, ("Capt", "Helm", "Tact", "Engr", "Sci", "Comm"), strict=True))
_BUTTONS = (
    ("battle.left", " left", "adjust(-1)"),
    ("battle.right", " right", "adjust(1)"),
    ("helm.turn", " turn", "turn"),
)
_MARKS = {"ready": Span("●", "accent"), "idle": Span("○", "dim"), "done": Span("✓", "good")}
_HEADING, _COLUMN = 11, 5
_SHOT_COLUMNS = ("dice", "damage", "through", "Condition", "Rocked", "kill")
_FEW_COLUMNS = ("dice", "damage", "Condition")
_ROOM_FOR_ALL_COLUMNS = 66
_CHOICES = {"aim": "Aim at ", "cap": "Cap ", "boxes": "A box each for ", "way": ""}
_BRIEF = {"Ship actions": "Shots"}


def station_tabs(console: Console, cells: int) -> Row:
    current = console.station

    def tab(station: str, long: bool, name_cells: int) -> Row:
        officer, post = console.ship.known.officers[station], console.decision.posts[station]
        down = officer.state
        left = post.delegated
        mark = Span("○", "dim") if left and post.state == "ready" else _MARKS[post.state]
        if down:
            mark = Span({"out": "✗", "away": "»"}.get(down, "↓"), "bad")
        sheet = console.ship.known.crew.sheets[station]
        posts = sheet.stations or (sheet.post,)
        label = "+".join(at.title() if long else _SHORT.get(at, at[:4].title()) for at in posts)
        who = "auto" if left else post.who if post.named else ""
        pieces: list[Text] = [
            row(mark, Span(label.upper() if station == current else label, "dim" if left else "")),
            clip(Span(who, "dim" if left else "strong"), name_cells),
            Span(down if long or not who else "", "bad"),
        ]
        text = row(" ", joined(pieces, " "), " ")
        return clickable(
            toned(text, "picked") if station == current else text, f"station({station!r})"
        )

    forms = [(True, 16), *((False, name_cells) for name_cells in range(16, -1, -1))]
    drawn = (row(*(tab(station, *form) for station in console.decision.posts)) for form in forms)
    return fit(next((line for line in drawn if width(line) <= cells), []), cells)


def _shot_row(battle: BattleView, shot: ShotView, ours: bool, cells: int) -> Row:
    weapon = shot.weapon
    if labels.is_fleet(battle):
        ends = (battle.letter(battle.ships[key]) for key in (shot.ship, shot.target))
        weapon = f"{'›'.join(ends)} {weapon}"
    dice = Span(dice_count(shot.dice) if shot.dice > 0 else "chance", "dim")
    harm = Span(f"{shot.damage:4.1f}", "good" if ours else "bad")
    return spread(weapon, row(dice, " ", harm, Span(f" on {shot.shield:4}", "dim")), cells)


def _shots(
    battle: BattleView, shots: Sequence[ShotView], ours: bool, room: int, cells: int
) -> list[Row]:
    rows = [_shot_row(battle, shot, ours, cells - 7) for shot in shots[:room]]
    rows = rows or [row(Span("nothing bears", "warn" if ours else "good"))]
    heading = "Ours" if ours else "Theirs"
    return [row(fit(Span("" if y else heading, "dim"), 7), line) for y, line in enumerate(rows)]


def _means(course: CourseOffer, ship: ShipView) -> Row:
    shots = course.shots
    tone = "good" if shots == course.most_shots else "warn" if shots else "alarm"
    left = Span(f"{ship.maneuvers} left: {count(shots, 'shot') if shots else 'no shots'}", tone)
    return row(Span("Maneuvers ", "dim"), cards.maneuvers(ship, 10), "  ", left)


def _steering(battle: BattleView, steered: str, cells: int) -> Row:
    buttons = [clickable(row(Span(key_name(id), "key"), what), do) for id, what, do in _BUTTONS]
    keys = joined(buttons, "  " if cells > 48 else " ")
    name = clip(labels.name(battle, battle.ships[steered]), cells - 10 - width(keys))
    return spread(
        row(Span("Move ", "dim"), spinner(name, "row(-1)", "row(1)")), keys, min(cells, 56)
    )


def _helm_rows(
    console: Console, course: CourseOffer, reply: Outlook | None, cells: int, height: int
) -> list[Row]:
    """If the enemy is still to move, the shots are those that its best reply would leave."""
    battle, wide = course.battle, min(cells, 60)
    plotted = Span(course.label, "strong") if course.label else Span("hold position")
    rows = [
        _means(course, battle.ships[console.ship.id]),
        _steering(battle, console.steered, cells),
        row(fit(Span("Course", "dim"), 7), plotted),
    ]
    note = Span(course.note, "good" if course.moves_last else "warn")
    ours, theirs = course.ours, course.theirs
    if isinstance(reply, Reply):
        moves = wrap(Span(reply.moves or "they hold position", "warn"), cells - 7)
        moves[1:] = [clip(joined(moves[1:], " "), cells - 7)] if moves[1:] else []
        rows += [row(fit(Span("" if y else "Reply", "dim"), 7), x) for y, x in enumerate(moves)]
        note = Span("Shots are as their best reply leaves them.", "dim")
        ours, theirs = reply.ours, reply.theirs
    room = height - len(rows) - 1
    rows += _shots(battle, ours, True, (room + 1) // 2, wide)
    rows += _shots(battle, theirs, False, room // 2, wide)
    return [*rows, *[row("")] * (height - len(rows) - 1), row(note)]


def _bargain(bargain: Outlook | None, cells: int) -> list[Row]:
    if not isinstance(bargain, Bargain):
        return []
    return [
        spread(
            Span(side.terms),
            row(
                *(Span("deal ", "dim"), Span(f"{side.deals:.1f}", "good")),
                *(Span(" take ", "dim"), Span(f"{side.takes:.1f}", "bad")),
            ),
            min(cells, 48),
        )
        for side in bargain.sides
    ]


def _trade_rows(
    console: Console, boosts: Row, bargain: Outlook | None, cells: int, height: int
) -> list[Row]:
    offers = console.offers
    names = {"Maneuvers": "Maneuvers", "dice": "Dice left", "moves last": "Move last"}
    table = [fit(Span("Trade dice", "strong"), _HEADING)]
    table += [fit(Span(name, "dim"), _HEADING) for name in names.values()]
    column = _COLUMN + 2 if cells >= _HEADING + len(offers) * (_COLUMN + 2) else _COLUMN
    for at in window(len(offers), console.row, (cells - _HEADING) // column):
        odds = console.tuned(offers[at]).figures
        selected = at == console.row
        values = [f"▸{at}" if selected else str(at), *(odds[name] for name in names)]
        for line, value in zip(table, values, strict=True):
            cell = row(fit(value.replace("chance", "0"), column - 1, "right"), " ")
            line += clickable(toned(cell, "picked") if selected else cell, f"pick({at})")
    rival = spinner(Span(console.offer.choices[-1].picked, "strong"), "row(1)", "row(-1)")
    guess = row(Span("  if the enemy rolls ", "dim"), rival, Span(" dice", "dim"))
    known = console.decision.foreseen
    rows = [*table, row(Span(known, "good")) if known else guess]
    sides = _bargain(bargain, cells)
    gap = [row("")] if height > len(rows) + len(sides) + 2 else []
    rows += [*gap, *sides]
    return [*rows, *[row("")] * (height - len(rows) - 1), boosts]


def _key(id: str) -> Span:
    return Span(f"{key_name(id)} ", "key")


def _columns(cells: int) -> tuple[str, ...]:
    return _SHOT_COLUMNS if cells >= _ROOM_FOR_ALL_COLUMNS else _FEW_COLUMNS


def _in_columns(values: Mapping[str, str], cells: int, tone: str = "") -> Row:
    return joined((Span(values[name].rjust(len(name)), tone) for name in _columns(cells)), " ")


def _budget(console: Console, cells: int) -> Row:
    decision = console.decision
    if decision.question:
        return row(Span(decision.question, "alarm"))
    if not decision.budget:
        return row(Span("Maneuvers ", "dim"), cards.maneuvers(console.ship))
    short = {} if cells > 52 else _BRIEF
    left = ((short.get(name, name), n) for name, n in decision.budget.items())
    return joined(row(Span(f"{name} ", "dim"), Span(n, "strong")) for name, n in left)


def _offer_row(offer: BattleOffer, cells: int) -> Row:
    if offer.why_not:
        name = clip(Span(offer.label, "dim"), max(cells // 3, cells - 2 - width(offer.why_not)))
        return spread(name, clip(Span(offer.why_not, "dim"), cells - 2 - width(name)), cells)
    if offer.weapon is not None:
        return spread(offer.label, _in_columns(offer.figures, cells), cells)
    # Of three figures the first, the pool, gives way before the order's name does.
    brief = " · ".join(offer.odds.split(" · ")[-2:])
    crowded = width(offer.label) + width(offer.odds) >= cells
    return spread(offer.label, brief if crowded else offer.odds, cells)


def _choice_row(console: Console, cells: int) -> Row:
    """What there is to choose about the selected order, or what a prone officer can do."""
    if (offer := console.offer).why_not:
        offer = next((o for o in console.allowed("stand_up") if o in console.offers), offer)
    if offer.why_not:
        return row(Span(f"{upper_first(offer.why_not)}.", "warn"))
    choice = next((each for each in offer.choices if each.name in _CHOICES), None)
    if choice is None:
        return row(Span(offer.note, "dim"))
    value = clip(Span(choice.option.label, "strong"), 18 if choice.name == "aim" else cells)
    shown = row(Span(_CHOICES[choice.name], "dim"), spinner(value, "adjust(-1)", "adjust(1)"))
    if choice.name != "aim":
        return row(shown, Span(f" {choice.option.note}", "dim"))
    if cells >= _ROOM_FOR_ALL_COLUMNS or offer.weapon is None:
        return row(shown, Span(f"  Condition: {choice.option.note}", "dim"))
    others = (name for name in _SHOT_COLUMNS if name not in _FEW_COLUMNS)
    rest = [row(Span(f"{name} ", "dim"), offer.figures[name]) for name in others]
    room = cells - width(shown) - 1
    return spread(shown, first_that_fits(room, *(joined(rest[n:], " ") for n in range(3))), cells)


def _courage(console: Console, *, terse: bool) -> Row:
    """What is being spent, or else what one press would spend and gain."""
    offer, key = console.offer, _key("battle.courage")
    if (at := console.brave_row) is not None:
        return row(key, Span(console.offers[at].label, "courage"))
    choice, bolder = offer.choice("courage"), console.emboldened()
    if choice and choice.picked:
        return row(key, Span(choice.option.label, "courage strong"))
    if bolder is None or not (name := offer.headline):
        return row(key, Span("Courage", "dim")) if bolder else []
    gain = f"{offer.figures[name]} → {bolder.figures[name]}"
    what = "" if terse or name == "works" else f" {name}"
    return row(key, Span("Courage ", "dim"), Span(gain, "courage"), Span(what, "dim"))


def _boosts(console: Console, speaker: str, cuts: int) -> Row:
    """Each cut makes room: the speaker, a figure's name, another's Stand up, and a label."""
    offer, held, brief = console.offer, console.ship.speech_dice, cuts > 0
    speech, hinder = map(offer.choice, ("speech", "hinder"))
    pieces: list[Text] = []
    if speech and held and offer.kind != "speak":
        given = f"{speech.picked}/{held}" if brief else f" {speech.picked} of {held} "
        whose = row(clip(Span(speaker, "dim"), 12), Span("'s ", "dim")) if not brief else []
        less = Span(f"[{key_name('battle.fewer_dice')}]", "key", "hand_out(-1)")
        more = Span(f"[{key_name('battle.more_dice')}]", "key", "hand_out(1)")
        what = Span("" if cuts > 3 else "Speech ", "dim")
        pieces.append(row(whose, what, less, Span(given, "strong"), more))
    pieces.append(clickable(_courage(console, terse=cuts > 1), "courage"))
    fallen = [each.station for each in console.allowed("stand_up")]
    wanted = console.station in fallen if cuts > 2 else fallen
    if console.brave_row is None and not offer.spends_courage and wanted:
        pieces.append(clickable(row(_key("battle.other"), Span("Stand up", "courage")), "other"))
    if hinder and len(hinder.options) > 1:
        hindered = Span("Hindered" if brief else "Hindered -2", "bad")
        state = hindered if hinder.picked else Span("Hinder", "dim")
        at = 0 if hinder.picked else len(pieces)
        pieces.insert(at, clickable(row(_key("battle.hinder"), state), "hinder"))
    return [] if console.ship.minor else joined(pieces)


def _list_rows(console: Console, boosts: Row, cells: int, height: int) -> list[Row]:
    offers, top = console.offers, [_budget(console, cells)]
    below = [_choice_row(console, cells), boosts]
    shots = any(offer.weapon is not None and not offer.why_not for offer in offers)
    if console.target and (shots or len(console.enemies) > 1):
        whom: Text = labels.name(console.battle, console.battle.ships[console.target])
        heads = _in_columns({n: n for n in _SHOT_COLUMNS}, cells - 2, "dim") if shots else []
        if len(console.enemies) > 1:
            whom = spinner(clip(whom, cells - width(heads) - 9), "target(-1)", "target(1)")
        top.append(spread(row(Span("  at ", "dim"), whom), heads, cells))
    room = height - len(top) - len(below)
    shown = window(len(offers), console.row, room)
    listed = [
        picked(
            _offer_row(console.tuned(offers[at]), cells - 2),
            cells,
            at == console.row,
            f"pick({at})",
        )
        for at in shown
    ]
    more = more_marks(shown, len(offers), "row(-1)", "row(1)")
    brief = [span._replace(text=span.text.replace(" more", "")) for span in more]
    tight = [span._replace(text=span.text.replace(" ", "")) for span in brief]
    top[0] = spread(top[0], first_that_fits(cells - width(top[0]) - 1, more, brief, tight), cells)
    return [*top, *listed, *[row("")] * (room - len(listed)), *below]


def _short(pool: Span, cells: int) -> Row:
    """Traits give up their endings before any modifier is cut off."""
    words = pool.text.replace("Helm Control", "Helm").split()
    short = " ".join(word[:3] if word in TRAIT_NAMES.values() else word for word in words)
    tight = short.replace(" + ", " +").replace(" - ", " -")
    return first_that_fits(cells, pool, pool._replace(text=short), pool._replace(text=tight))


def station_panel(console: Console, outlook: Outlook | None, cells: int, height: int) -> list[Row]:
    battle, ship, station = console.battle, console.ship, console.station
    inner, room, decision = cells - 4, height - 2, console.decision
    # The speaker hands out the dice: a player by name, an officer by station.
    spoke = decision.posts.get(decision.speaker)
    speaker = spoke.who if spoke and spoke.named else decision.speaker.title()
    boosts = first_that_fits(inner, *(_boosts(console, speaker, cuts) for cuts in range(5)))
    if console.course and console.mode == "helm":
        rows = _helm_rows(console, console.course, outlook, inner, room)
        dice, price = "", console.course.cost
    else:
        if console.mode == "trade":
            rows = _trade_rows(console, boosts, outlook, inner, room)
        else:
            rows = _list_rows(console, boosts, inner, room)
        dice, price = sum_of(console.offer.pool), console.offer.cost
    who, officer = decision.posts[station].who, ship.names[station]
    title = joined([Span(who, "title"), "" if who == officer else officer], DOT)
    if labels.is_fleet(battle):
        title = joined([title, labels.name(battle, ship)], DOT)
    brave = row(Span("Courage ", "dim"), cards.courage_pips(ship, station))
    if console.decision.kind == "intruders":
        title, brave = row(Span(f"Intruders aboard {ship.name}", "title")), []
    pool, tone = _short(Span(dice, "dim"), inner), labels.tone(battle, ship)
    cost = Span(f"costs {price}" if price else "", "accent")
    cost = cost if width(pool) + width(cost) <= inner - 3 else Span("")
    corner = [] if ship.minor else brave
    return box(rows, cells, height, title, right=corner, foot=pool, foot_right=cost, tone=tone)


def curtain(console: Console, cells: int, height: int) -> list[Row]:
    ship = console.ship
    who = Span(console.decision.posts[console.station].who, "title")
    secret = "ship is cloaked" if console.decision.seen else "trade is secret"
    texts = [
        row("Pass the keyboard to ", who, " of ", labels.name(console.battle, ship), "."),
        row(f"The {secret}: other crews, look away."),
        row(""),
        row(_key("game.commit"), "when ready"),
    ]
    lines = [fit(line, cells - 4, "centre") for text in texts for line in wrap(text, cells - 4)]
    rows = [row("")] * ((height - 2 - len(lines)) // 2) + lines
    return [clickable(line, "commit") for line in box(rows, cells, height, "Hand over")]
