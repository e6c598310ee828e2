"""The same forecasts on a terminal, in plain mode and on a phone, and the wait for them."""

import re
import threading
from functools import partial

import pytest

from bridge.ai.search.course_search import commanders_course
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.present.battle.course import Course, course_of
from bridge.present.battle.officers_course import officers_course
from bridge.screens.plain.battle import BattleMenu
from tests.helpers.driver import key_event, running
from tests.helpers.games import game_of, go, step
from tests.helpers.hosts import submit
from tests.helpers.rooms import devices, serving, until


def at_the_helm():
    return go(game_of(), "blue", "movement")


def takes_by_band():
    """What blue takes in each band that its two Maneuvers reach from band 3."""
    host, hold = Host(at_the_helm()), Course("blue")
    return [host.forecast(TABLE, hold.moved("blue", n)).exchange.takes for n in range(-2, 3)]


async def test_a_terminal_keeps_a_forecasts_room_and_shows_no_old_figure_meanwhile(monkeypatch):
    async with running(at_the_helm()) as d:
        await d.press("b")
        assert f"Bad {' '.join(str(each.bad) for each in takes_by_band())} - - -" in " ".join(
            d.text.split()
        )
        may_answer, forecast = threading.Event(), Host.forecast
        monkeypatch.setattr(Host, "forecast", lambda *args: may_answer.wait(10) and forecast(*args))
        d.app.post_message(key_event("t"))
        await until(lambda: "deal …" in d.text)
        waiting = d.text
        may_answer.set()
        await d.finish_jobs()
        assert not re.search(r"(Deal|Take|Bad) +\d", waiting)
        assert "…" not in d.text
        for label in ("Likely reply", "This turn", "take", "bad turn", "Take", "Then", "Bad:"):
            assert d.text.index(label) == waiting.index(label)


async def test_the_charts_now_row_stays_while_a_course_is_plotted():
    def now_row(screen):
        return re.search("Now.*", screen.text)[0]

    async with running(at_the_helm()) as d:
        await d.press("b")
        before = now_row(d)
        await d.press("right")
        assert ("moves to band 4" in d.text, now_row(d)) == (True, before)


async def test_a_terminals_trade_says_who_shoots_first_and_a_hint_leaves_that_in_sight():
    async with running(game_of()) as d:
        await d.press("h")
        await d.finish_jobs()
        assert "Win chance" in d.text
        assert re.findall(r"Move, shoot (\w+) +deal \d", d.text) == ["last", "first"]


def test_the_suggested_course_keeps_out_of_a_harm_that_the_commander_would_take():
    game = Game.new(load_scenario("yellow-jack"), 3)
    while getattr(game.prompt, "kind", "") != "movement":
        step(game)
    host, spores = Host(game, live=False), game.state.terrain[0]
    rash = host.offer(TABLE, course_of("resolute", commanders_course(game.prompt)), {})
    assert rash.brief_remarks[-1].text == "Ends in Spores."
    assert host.offer(TABLE, officers_course(game.prompt), {}).terrain == []
    # Plain mode suggests one step at a time.
    while (now := host.snapshot(TABLE).decision) and now.kind == "movement":
        submit(host, now.suggested.order).checked()
    assert host.game.state.ships["resolute"].band > spores.last


def test_plain_mode_reads_out_the_chart():
    host = Host(at_the_helm())
    now = host.snapshot(TABLE)
    menu = BattleMenu(now.scene, now.decision, partial(host.offer, TABLE))
    told = "\n".join(menu.instruments("helm", partial(host.forecast, TABLE)))
    assert re.findall(r"From band (\d) .* take (.*)\.", told) == [
        (str(band), takes.text) for band, takes in enumerate(takes_by_band(), 1)
    ]


async def test_a_phones_chart_fills_in_by_itself():
    with serving(at_the_helm()) as server:
        async with devices(server) as connect:
            phone = await connect.phone("Ana", "blue/helm")
            server.room.begin()
            await until(lambda: "Movement" in phone.html)
            await phone.ask(do="tab", value="ships")
            await until(lambda: 'class="chart"' in phone.html and ">…<" not in phone.html)
            shown = re.findall(r'we take</span><span class="bad">([\d.]+)', phone.html)
    assert [*map(float, shown)] == pytest.approx([x.mean for x in takes_by_band()], abs=0.05)
