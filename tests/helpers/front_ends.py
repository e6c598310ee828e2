"""All that every front end makes of a shared game, and players who give any order at all."""

import json
from contextlib import suppress
from functools import partial

from attrs import evolve

from bridge.analysis.export.formats import FORMATS
from bridge.analysis.sheets import sheets_of_game
from bridge.core.errors import GameError, Refused
from bridge.host.players import ONLOOKER
from bridge.host.requests import Response
from bridge.host.together import wire
from bridge.present.battle.course import Course
from bridge.present.battle.forecast_book import ForecastBook
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.selection import Selection, key_of
from bridge.present.battle.view import BattleView
from bridge.present.questions import ConfirmQuestion
from bridge.screens.plain.battle import BattleMenu
from bridge.screens.together.html.console import pages
from bridge.screens.together.html.console.session import TABS, PhoneSession
from bridge.screens.together.html.display import pages as display_pages
from bridge.screens.tui.battle.aside import instrument_rows
from bridge.screens.tui.battle.choice import choice_box
from bridge.screens.tui.battle.order_panel import OrderPanel
from bridge.screens.tui.battle.station import station_panel
from bridge.screens.tui.boards.battle_details import details_window
from bridge.screens.tui.boards.battle_layout import onlookers_rows
from bridge.screens.tui.kit.rows import fit, width
from tests.helpers.rooms import game_in, run_on

# What a page has for itself at 80x24 and at two larger sizes, above the key bar.
SIZES = ((80, 23), (100, 29), (140, 44))
MENUS = ("more", "target", "dice", "aim", "way")


def _drawn(rows, cells, height):
    assert [width(line) for line in rows] == [cells] * height
    return "\n".join("".join(span.text for span in line) for line in rows)


def _any_selection(selection, rng):
    selection = selection.go_to(rng.choice(selection.stations))
    selection = selection.choose_target(rng.choice(["", *selection.enemies]))
    if selection.is_at_helm:
        course = Course(selection.ship.id)
        for _ in range(rng.randint(0, 2)):
            moved = rng.choice([selection.ship.id] * 3 + [*selection.ship.pushable])
            course = course.moved(moved, rng.choice([-1, 1]))
        with suppress(Refused):
            return selection.plot(course)
        return selection.select_default()
    allowed = [each for each in selection.offers if not each.why_not and each.kind != "surrender"]
    return selection.select(key_of(rng.choice(allowed))) if allowed else selection


def _orders_on_a_terminal(selection, get_forecast):
    panel = OrderPanel.of(selection)
    if panel.decision.kind == "choice":
        rows = choice_box(panel, (), 80, range(11, 17))
        return [_drawn(rows, 80, len(rows))]
    book, selected = ForecastBook(panel.decision), selection.order_to_forecast
    # Only the first, so that some figures are drawn while others are still awaited.
    for subject in book.wanted(selected, filter(None, [panel.instrument]))[:1]:
        book.add(subject, get_forecast(subject))
    instrument = instrument_rows(panel, book, 32, 10)
    return [
        _drawn(station_panel(panel, book.get(selected), 48, 10), 48, 10),
        _drawn(instrument, 32, len(instrument)),
    ]


def _screens_of(now):
    battle, status = now.scene, partial(fit, "")
    if not isinstance(battle, BattleView):
        return
    details_window(battle, "")
    for cells, height in SIZES if battle.turn else ():
        rows = onlookers_rows(
            battle, now.log, now.deciding_beat, status, "", cells, height, now.story_beats
        )
        yield _drawn(rows, cells, height)


def _pages_of(phone, selection, rng):
    """A phone's report, its orders with this selection, and a tab or a list of any other kind."""
    phone._salt, phone.report.is_open = "", True
    # A session takes the latest few beats as read, and all of them are wanted here.
    phone.report._since = 0
    yield pages.seated_page(phone)
    phone.report.close()
    if selection:
        phone._take_selection(selection, relist=True)
        yield pages.seated_page(phone)
    phone.menu, phone.tab = rng.choice(MENUS), rng.choice(TABS)
    yield pages.seated_page(phone)


def shown_to(room, player, rng, since=None):
    """The texts that this player's devices get, and an order that they might give, or None."""
    now = room.snapshot(player, since)
    # A room numbers its revisions from the clock.
    sent = json.dumps(wire.to_json(evolve(now, revision=0)))
    assert wire.from_json(json.loads(sent), type(now)).scene == now.scene
    texts, order = [sent, *_screens_of(now)], None
    get_offer, get_forecast = partial(room.offer, player), partial(room.forecast, player)
    if isinstance(now.decision, ShipDecisionView):
        selection = _any_selection(Selection.start(now.scene, now.decision, get_offer), rng)
        menu = BattleMenu(now.scene, now.decision, get_offer)
        texts += [*menu.lines(explain=True), *_orders_on_a_terminal(selection, get_forecast)]
        texts += menu.instruments("", lambda _: None) if now.decision.instruments else []
        order = selection.offer and selection.offer.order
        order = order if order and rng.random() < 0.7 else now.decision.suggested.order
    elif now.decision:
        selection, order = None, rng.choice(now.decision.offers).order
    for guest in (each for each in room.guests if each.player == player):
        phone = PhoneSession(room, guest.number)
        texts += _pages_of(phone, selection if now.decision else None, rng)
    if player == ONLOOKER:
        texts.append(display_pages.display(now))
    return texts, order


def written_out(game, *, players):
    """The captain's log in each format, the map as a scenario, and the sheets."""
    texts = [FORMATS[name](game, players=players) for name in ("md", "html", "json")]
    # The players' scenario is refused while the GM hides a ship's figures.
    with suppress(GameError):
        texts.append(FORMATS["scenario"](game, players=players))
    return [*texts, sheets_of_game(game, for_gm=not players)]


def _give(room, player, order):
    response = Response(order)
    receipt = room.submit(player, room.revision, response)
    while receipt.question and not receipt.again:
        response = response.then("yes" if isinstance(receipt.question, ConfirmQuestion) else "")
        receipt = room.submit(player, room.revision, response)
    return receipt


def play_at_random(room, rng, most=400):
    """Play a room's game to its end. At each step, yield all that its guests and display get."""
    since = None
    for _ in range(most):
        sent, orders = [], []
        for player in (*(guest.player for guest in room.guests), ONLOOKER, room.keyboard):
            texts, order = shown_to(room, player, rng, since)
            sent += [] if player == room.keyboard else texts
            orders += [(player, order)] if order and room.lobby(player).yours else []
        yield sent
        if game_in(room).over:
            return
        assert orders, f"the game waits for nobody: {game_in(room).waiting.kind}"
        since = room.revision
        _give(room, *rng.choice(orders))
        run_on(room)
    raise AssertionError("the game did not end")
