"""What a phone selects, lists and tells, without a browser."""

import asyncio
import random
import re
from contextlib import suppress

import pytest

from bridge.battle import orders as o
from bridge.content.library import load_any, load_playable, load_scenario
from bridge.core.errors import GameError
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.present import manual
from bridge.screens.together.html.console import pages, terms
from bridge.screens.together.html.console.session import PhoneSession, button_id
from tests.helpers import tours
from tests.helpers.games import duel, game_of, go, roll
from tests.helpers.pages import Rendered
from tests.helpers.rooms import awaited, buttons, game_in, give, run_on, seated, usual
from tests.helpers.table import BEAM, blue

GUARD_DUTY = """
title = "Guard Duty"
ship = { name = "Resolute", class = "cruiser", crew = "resolute" }

[[scenes]]
id = "floe"
kind = "away"
title = "On the Ice"
team = ["captain"]
foes = [{ foe = "polar-raider" }]
wards = [{ name = "The beacon", hit_points = 12 }]
next = "home"

[[scenes]]
id = "home"
kind = "ending"
title = "Home"
"""


class Phone(PhoneSession):
    def tap(self, do, value="", **more):
        asyncio.run(self.handle_tap({"do": do, "value": value, **more}))

    def confirm(self, *replies):
        self.tap("confirm", self.confirm_mark, reply=[*replies])

    def select(self, label):
        offer = next(each for each in self.selection.offers if label in each.label)
        self.tap("select", button_id(offer))

    @property
    def html(self):
        self.catch_up()
        return pages.seated_page(self)

    @property
    def text(self):
        return " ".join(Rendered(self.html).text.split())

    @property
    def taps(self):
        return {each["do"] for each in buttons(self.html)}


def phones(game, **stations):
    room, *_ = seated(game, **stations)
    return room, *(Phone(room, guest.number) for guest in room.guests)


@pytest.mark.parametrize("name", ["boarders", "landing-party", "yellow-jack", "salt-and-iron"])
@pytest.mark.sampled(2)
def test_nothing_that_is_selected_for_a_player_spends_courage_or_chooses_for_the_crew(name):
    room, phone = phones(Game.new(load_playable(name), 2), Ana=" ".join(STATIONS))
    selected = 0
    for _ in range(60):
        if game_in(room).over:
            break
        phone.tap("next")
        offer, decision = phone.offer, phone.now.decision
        if decision.kind == "choice" or (phone.now.scene.kind, decision.kind) == ("story",) * 2:
            assert offer is None
        elif offer:
            selected += 1
            assert not re.search("Courage|Plot Point|Complication", offer.cost), offer
            assert not offer.why_not
            assert offer.kind != "surrender"
        give(room, phone.guest.player, usual(room.snapshot(phone.guest.player))).checked()
    assert selected > 5


@pytest.mark.parametrize(
    "name", ["boarders", "siege", "glass-choir", "the-long-watch", "long-fuse"]
)
@pytest.mark.sampled(3)
def test_any_button_of_any_page_leads_to_another_and_the_game_goes_on(name):
    chance, game = random.Random(name), Game.new(load_playable(name), 2)
    room, *everyone = phones(game, Ana="captain helm tactical", Bo="engineering science comms")
    for phone in everyone * 150:
        taps = [each for each in buttons(phone.html) if each["do"] not in ("hint", "seats")]
        onward = [each for each in taps if each["do"] in ("confirm", "agree", "next")]
        onward = onward or [each for each in taps if "select" in each.values()]
        onward = onward or [each for each in taps if "orders" in each.values()]
        with suppress(GameError):
            phone.tap(**chance.choice(onward if chance.random() < 0.65 else taps))
        run_on(room)
    assert game.over or game.head > 40


def test_a_listed_order_that_a_friend_rules_out_keeps_its_place_with_the_reason():
    _, ana, bo = phones(go(game_of(), "blue", "action"), Ana="helm", Bo="captain")
    before = re.findall(r'id="(order-\w+)"', ana.html)
    bo.select("Speech")
    for replies in ((), ("2",)):
        bo.confirm(*replies)
    assert re.findall(r'id="(order-\w+)"', ana.html) == before
    assert "Make a Speech This turn's Speech has been made." in ana.text


def test_a_tours_menu_is_listed_whole_with_nothing_selected():
    _, phone = phones(tours.tour(), Ana="captain")
    assert (phone.offer, phone.listed) == (None, [*phone.now.decision.offers])
    assert "confirm" not in phone.taps


def test_a_dock_lists_only_what_can_be_bought_and_again_after_a_friends_purchase():
    game = tours.travel_to(tours.to_the_chart(tours.tour()), "dock")
    _, ana, bo = phones(game, Ana="captain", Bo="helm")
    before = [each.label for each in ana.listed]
    assert "Repair 3 Structure" not in before
    bo.select(before[0])
    bo.confirm()
    ana.tap("next")
    assert ana.listed == [each for each in ana.now.decision.offers if not each.why_not]
    assert before[0] not in ana.text


def test_the_trade_is_one_control_that_stops_at_its_ends():
    _, phone = phones(game_of(), Ana="captain")
    most = sum(offer.kind == "trade" for offer in phone.selection.offers) - 1
    for way, dice in (("more", most), ("fewer", 0)):
        for _ in range(most + 1):
            phone.tap("trade", way)
        assert phone.offer.order.dice == dice
    assert 'class="order"' not in phone.html


def test_done_is_for_one_station_while_another_has_work():
    room, ana, _ = phones(go(game_of(), "blue", "action"), Ana="tactical science", Bo="comms")
    ana.tap("station", "science")
    ana.select("Done")
    assert "Done at science" in ana.text
    ana.confirm()
    assert (ana.selection.station, awaited(room)) == ("tactical", ["Ana", "Bo"])
    assert "Tactical 2 shots Science done" in ana.text
    ana.select("Done")
    ana.confirm()
    ana.confirm("yes")
    assert awaited(room) == ["Bo"]


def test_the_button_under_a_result_is_done_once_nothing_else_is_left():
    room, ana, _ = phones(go(game_of(), "blue", "action"), Ana="helm", Bo="tactical")
    ana.select("Speech")
    for replies in ((), ("2",)):
        ana.confirm(*replies)
    assert re.search(r"\+2 Speech dice.*Orders ?Done", ana.text)
    ana.confirm()
    assert awaited(room) == ["Bo"]


def test_the_helms_offer_of_courage_is_selected_by_the_button_that_names_it():
    _, helm, _ = phones(game_of(), Ana="helm", Bo="captain")
    assert "Offer your Courage?" in helm.text
    helm.tap("next")
    assert helm.offer.kind == "offer_courage"


def test_undo_is_shown_only_to_a_player_for_whom_it_works():
    _, ana, bo = phones(go(game_of(), "blue", "action"), Ana="captain", Bo="tactical")
    assert not ana.now.can_undo
    ana.select("Speech")
    ana.confirm()
    ana.confirm("2")
    bo.tap("menu", "more")
    assert ["undo" in each.taps for each in (ana, bo)] == [True, False]
    ana.tap("undo")
    assert ("+2 Speech dice" in ana.text, "undo" in ana.taps) == (False, False)
    bo.tap("menu", "")
    bo.confirm()
    assert "undo" not in bo.taps


def test_a_refused_order_is_under_more_with_its_reason():
    _, phone = phones(go(game_of(), "blue", "action"), Ana="tactical")
    refused = next(offer for offer in phone.selection.offers if offer.why_not)
    assert refused.label not in phone.text
    phone.tap("menu", "more")
    assert f"{refused.label}. {refused.why_not}".lower() in phone.text.lower()


def test_every_players_hint_gives_its_reason():
    _, *everyone = phones(go(game_of(), "blue", "action"), Ana="tactical", Bo="science", Cy="comms")
    for phone in everyone:
        phone.tap("hint")
        assert re.search(r": \w+ \w+", phone.news), phone.news


@pytest.mark.parametrize(("successes", "told"), [(1, "You keep your feet"), (0, "You fall")])
def test_a_players_own_rocked_check_follows_the_shot_that_caused_it(successes, told):
    game = go(game_of(blue(fore=0)), "red", "action")
    game.answer(o.Fire("red", "tactical", "blue", BEAM, "hull"))
    roll(game, 4)
    roll(game, *[successes] * len(STATIONS))
    _, phone, _ = phones(go(game, "blue", "initiative"), Ana="science", Bo="captain")
    assert re.search(f"Structure lost.*{told} Rocked check: {successes} success", phone.text)


def test_the_helm_cannot_plot_what_its_maneuvers_do_not_pay_for():
    _, phone = phones(go(game_of(), "blue", "movement"), Ana="helm")
    before = phone.offer.order
    for value in ("band=9", "band=x", "ship=nobody", f"band={8 if phone.ship.band < 5 else 1}"):
        with pytest.raises(GameError):
            phone.tap("steer", value)
    assert phone.offer.order == before


def test_the_next_game_begins_with_its_briefing_and_nothing_of_the_last():
    room, phone = phones(go(duel(), "resolute", "action"), Ana="tactical")
    phone.confirm()
    phone.tap("tab", "log")
    room.switch_to(Host(Game.new(scenario := load_scenario("yellow-jack"), 1)))
    shown = (f"Next: {scenario.title}", scenario.briefing[:30], "Fires the weapons")
    assert [words for words in shown if words not in phone.text] == []
    room.begin()
    run_on(room)
    assert 'id="result"' not in phone.html
    assert "Harrow" not in phone.text


def test_me_has_the_whole_sheet_in_a_battle_and_out_of_one():
    for game in (duel(), Game.new(load_playable("landing-party"), 1)):
        _, phone = phones(game, Ana="tactical")
        phone.tap("tab", "me")
        crew = game.party.crew if game.party else game.state.ships["resolute"].crew
        sheet = crew.sheets["tactical"]
        shown = (sheet.name, sheet.nature, sheet.aspects[0].text, "Tactics", "Composure")
        assert [words for words in shown if words not in phone.text] == []
        assert f'aria-label="Health {sheet.health} of {sheet.health}"' in phone.html


def test_an_away_missions_board_has_its_ward_armour_and_ammunition(tmp_path):
    (path := tmp_path / "guard.toml").write_text(GUARD_DUTY, "utf-8")
    _, phone = phones(Game.new(load_any(path), 1), Ana="captain")
    assert re.search(r"Armour \d+ · Shots \d+ of \d+.*The beacon.*a ward", phone.text)


def test_a_dotted_term_has_the_glossarys_meaning_and_other_text_stays_text():
    shown = Rendered(terms.dotted("<b>Rocked</b> in band 3, and Rocked [4]"))
    assert shown.text == "<b>Rocked</b> in band 3, and Rocked 4"
    meanings = [dict(attrs)["data-meaning"] for tag, attrs in shown.tags if tag == "button"]
    assert meanings == [manual.glossary()[name] for name in ("Rocked", "Band")]
