"""Every legal order is offered in every front end, in seeded games of all the bundled content."""

from contextlib import suppress
from functools import partial

import pytest

from bridge.battle import orders as o
from bridge.content import library
from bridge.core.errors import Refused
from bridge.core.seeded import Stream
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER
from bridge.present.battle.course import orders_of
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.offers import Offer
from bridge.screens.plain import battle as plain_battle
from bridge.screens.plain import scenes as plain_scenes
from bridge.screens.plain.scenes import StageMenu
from bridge.screens.tui.battle.page import BattlePage
from bridge.screens.tui.game_pages import page_for

NAMES = [*library.files("scenario"), *library.files("episode")]
# In each game, of each kind of decision with each set of kinds of order.
SAMPLES = 1


def in_the_snapshot(host, now):
    for offer in (offer for offer in now.decision.offers if not offer.why_not):
        yield offer.order
        for choice in offer.choices[:1]:
            for option in choice.options:
                yield host.offer(GAME_MASTER, offer.order, {choice.name: option.value}).order


def in_plain_mode(host, now, monkeypatch):
    """Each number, with each word that can follow it, and each answer to "Who speaks?"."""
    if not isinstance(now.decision, ShipDecisionView):
        menu = StageMenu(now.scene, now.decision, ())
        for number, entry in enumerate(menu.entries, 1):
            for way in range(1, len(entry) + 1):
                monkeypatch.setattr(plain_scenes, "ask_further", lambda _, way=way: str(way))
                yield menu.order(str(number))
        return
    menu = plain_battle.BattleMenu(now.scene, now.decision, partial(host.offer, GAME_MASTER))
    aims = {aim for ship in now.scene.present for aim in ship.known.spec.systems}
    for number, entry in enumerate(menu.entries, 1):
        for who in range(1, len(entry) + 1):
            monkeypatch.setattr(plain_battle, "ask_further", lambda _, who=who: str(who))
            for words in (
                "",
                "lift",
                *aims,
                *(f"band {band}" for band in range(1, 9)),
                *(f"+{boxes}" for boxes in range(1, 11)),
            ):
                with suppress(Refused):
                    yield menu.order(f"{number} {words}")


def at_the_helm(host, controls):
    for _ in (controls.order_panel.ship, *controls.order_panel.ship.pushable):
        keys = [partial(controls.action_adjust, way) for way in (-1, 1)]
        for key in (*keys, controls.action_turn, controls.action_spool, controls.action_clear):
            controls.action_clear()
            with suppress(Refused):
                key()
                yield from orders_of(host.game.prompt, controls.order_panel.selection.plotted)
        controls.action_row(1)


def on_the_screen(host, now, monkeypatch):
    """What the keys' own actions can select, and what is in the windows that they open."""
    page, windows = page_for(host), []
    page._rest()
    if not isinstance(page, BattlePage):
        for group in dict.fromkeys(offer.group for offer in page.offers):
            page.group = group
            yield from (x.order for x in page.entries if isinstance(x, Offer) and not x.why_not)
        return
    controls = page.controls
    app = type("App", (), {"push_screen": staticmethod(windows.append)})
    monkeypatch.setattr(BattlePage, "app", app)
    for key in (controls.action_recharge, controls.action_other):
        with suppress(Refused):
            key()
    yield from (item.then.args[0].order for window in windows for item in window.items)
    for station in STATIONS:
        controls.action_station(station)
        if controls.order_panel.mode == "helm":
            yield from at_the_helm(host, controls)
            continue
        for target in controls.order_panel.enemies or [""]:
            controls.action_ship(target)
            for row in range(len(controls.order_panel.offers)):
                controls.order_panel = controls.order_panel.select(row)
                choices = map(controls.order_panel.offer.choice, ("aim", "cap", "way", "band"))
                own = next(filter(None, choices), None)
                for _ in own.options if own else [None]:
                    yield controls.order_panel.offer.order
                    with suppress(Refused):
                        controls.action_adjust(1) if own else None


def untuned(order):
    """The screen may have put the suggested dice on it."""
    return o.Trade(order.ship, order.officer, order.dice) if isinstance(order, o.Trade) else order


@pytest.mark.sampled(15)
@pytest.mark.parametrize("name", NAMES)
def test_every_legal_order_is_offered_in_every_front_end(name, monkeypatch):
    # At a paused desk every seat's decision is put to a person, the intruders' too.
    host, stream = Host(Game.new(library.load_playable(name), 3, desk=True)), Stream(3, name)
    host.position.paused, seen = True, []
    while not host.game.over and host.game.head < 150:
        now = host.snapshot(GAME_MASTER)
        if now.decision is None:
            host.advance()
            continue
        legal = list(host.game.prompt.legal())
        kind = now.decision.kind, frozenset(map(type, legal))
        if kind[0] not in ("muster", "interlude") and seen.count(kind) < SAMPLES:
            seen.append(kind)
            assert set(legal) <= set(in_the_snapshot(host, now))
            assert set(legal) <= set(in_plain_mode(host, now, monkeypatch))
            assert set(legal) <= set(map(untuned, on_the_screen(host, now, monkeypatch)))
        kinds = [k for k in dict.fromkeys(map(type, legal)) if k is not o.Surrender]
        chosen = stream.choice(kinds)
        order = stream.choice([order for order in legal if type(order) is chosen])
        host.submit(GAME_MASTER, host.revision, order).checked()
    assert seen
