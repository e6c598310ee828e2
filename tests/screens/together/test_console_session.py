"""What a phone selects, lists and tells, without a browser."""

import asyncio
import random
import re
from contextlib import suppress

import pytest

from bridge.ai.search.course_search import commanders_course
from bridge.battle import orders as o
from bridge.content.library import load_any, load_playable, load_scenario
from bridge.core.errors import GameError
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.present import manual
from bridge.present.battle import officers_course
from bridge.present.battle.course import course_of
from bridge.present.typed_dice import parse_entry
from bridge.screens.together.html.console import pages, terms
from bridge.screens.together.html.console.session import PhoneSession
from bridge.screens.together.html.console.state import button_id
from tests.helpers import tours
from tests.helpers.games import duel, game_of, go, roll
from tests.helpers.pages import Rendered
from tests.helpers.rooms import awaited, buttons, game_in, give, run_on, seated, usual
from tests.helpers.routines import SHIP, at_close_range, in_the_second_action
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
    assert re.search("If they do not, you keep it.*Not now", helm.text)
    helm.tap("report")
    assert "Offer your Courage?" in helm.text


def test_the_helm_starts_from_its_officers_whole_course_and_clear_holds_position():
    game = go(duel(), "resolute", "movement")
    game.state.ships["resolute"].facing, game.state.ships["resolute"].maneuvers = "left", 6
    steered = commanders_course(game.prompt)
    _, phone = phones(game, Ana="helm")
    phone.tap("next")
    assert len(steered) > 1
    assert phone.offer.order == course_of("resolute", steered)
    assert "Your officer suggests this" in phone.text
    phone.tap("steer", "hold")
    assert ("Hold position" in phone.text, "suggests" in phone.text) == (True, False)


def test_an_officer_who_would_flee_does_not_spool_the_drive_for_a_player(monkeypatch):
    steps = o.Spool("blue", "helm"), o.Turn("blue", "helm", "blue")
    monkeypatch.setattr(officers_course, "commanders_course", lambda _: steps)
    _, phone = phones(go(game_of(), "blue", "movement"), Ana="helm")
    phone.tap("next")
    assert phone.offer.order == course_of("blue", steps[1:])


def test_the_helm_is_told_what_the_terrain_does_where_the_course_ends():
    game = Game.new(load_scenario("the-drain"), 1)
    go(game, own := next(iter(game.state.ships)), "movement")
    well = game.state.terrain[0]
    game.state.ships[own].band = well.first
    _, phone = phones(game, Ana="helm")
    phone.tap("next")
    phone.tap("steer", "hold")
    assert f"Ends in {phone.now.scene.terrain[0].text}" in phone.text
    phone.tap("steer", f"band={well.first - 1}")
    assert f"Ends in {phone.now.scene.terrain[0].text}" not in phone.text


def test_a_parleys_speaker_is_not_selected_and_each_has_their_player():
    _, di, _ = phones(Game.new(load_playable("salt-and-iron"), 3), Di="captain", Fo="comms")
    di.tap("next")
    assert di.offer is None
    listing = "first to confirm chooses for everybody.*by you.*Quill.*by Fo.*Vale.*plays itself"
    assert re.search(listing, di.text)
    di.select("Quill")
    di.confirm()
    assert ('id="result"' in di.html, 'class="dice' in di.html) == (True, False)


@pytest.mark.parametrize("others", [{}, {"Cy": "tactical"}])
def test_a_player_whose_speech_comes_second_is_told_so(others):
    game = go(game_of(), "blue", "action")
    room, ana, bo, *_ = phones(game, Ana="helm", Bo="comms", **others)
    bo.select("Rattle")
    assert "their dice" in bo.text
    bo.confirm()
    rattled = bo.report.result.told.beat.headline
    bo.tap("next")
    for phone in (ana, bo):
        phone.catch_up()
        phone.tap("speech", button_id(next(x for x in phone.selection.offers if x.kind == "speak")))
    ana.confirm("We have held worse than this")
    assert (ana.asked, "+1 Speech die" in ana.text) == (None, True)
    run_on(room)
    assert "Your Speech was not made: another came first" in bo.text
    assert rattled in bo.text
    assert "was not made" not in ana.text


def test_a_speech_that_would_earn_nothing_is_queried():
    _, phone = phones(go(game_of(), "blue", "action"), Ana="helm")
    phone.select("Speech")
    for replies in ((), ("Go",)):
        phone.confirm(*replies)
    assert "That makes 0 points" in phone.text


def test_too_few_faces_with_a_ten_are_refused_with_the_rule_for_tens():
    game = Game.new(load_scenario("duel"), 1)
    go(game, "resolute", "action").answer(o.Scan("resolute", "science", "harrow"))
    (pool,) = game.prompt.pools
    said = [parse_entry(faces, pool).words for faces in ("10 8", "9 8")]
    assert said == [
        f"add {pool.dice - 1} more faces: each ten earns another die",
        f"add {pool.dice - 2} more faces",
    ]


def test_a_refused_tap_keeps_a_hints_reason():
    _, phone = phones(go(game_of(), "blue", "action"), Ana="tactical")
    before = phone.confirm_mark
    phone.tap("hint")
    reason = phone.news
    with pytest.raises(GameError, match="has changed"):
        phone.tap("confirm", before)
    assert reason
    assert reason in phone.text


def test_a_prone_officer_has_no_third_done_and_the_cost_of_standing_once():
    game = go(game_of(), "blue", "action")
    officer = game.state.ships["blue"].officers["science"]
    officer.misses_action = True
    _, phone, _ = phones(game, Ana="science", Bo="tactical")
    assert phone.text.count("Done") == 2
    assert ("Stand up 1 Courage" in phone.text, "costs" in phone.text) == (True, False)


def test_a_list_that_is_not_all_shots_is_not_headed_fire_at():
    game = go(game_of(), "blue", "action")
    assert "Fire at red" in phones(game, Ana="tactical")[1].text
    game = go(game_of(), "blue", "action")
    game.state.ships["blue"].conditions["weapon1"] = 0
    _, phone, _ = phones(game, Ana="tactical", Bo="captain helm engineering science comms")
    assert {"fire", "escape"} <= {each.kind for each in phone.listed}
    assert "Fire at red" not in phone.text


def test_the_captain_is_briefed_before_the_first_trade():
    _, phone = phones(Game.new(scenario := load_scenario("all-souls"), 1), Ana="captain")
    assert re.search(f"{scenario.briefing[:30]}.*Begin turn 1", phone.text)


def test_an_episodes_result_is_told_once(tmp_path):
    (path := tmp_path / "guard.toml").write_text(GUARD_DUTY + 'result = "lost"', "utf-8")
    room, phone = phones(Game.new(load_any(path), 1), Ana="captain")
    while not game_in(room).over:
        give(room, phone.guest.player, usual(room.snapshot(phone.guest.player))).checked()
    assert phone.text.count("The crew has lost") == 1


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


def test_a_phone_lists_a_repeat_and_shows_its_orders_before_it_gives_them():
    room, phone = phones(in_the_second_action(), Ana=" ".join(STATIONS))
    phone.tap("next")
    assert "Repeat last turn" in phone.text
    assert phone.offer.kind != "repeat"
    phone.select("Repeat last turn")
    phone.confirm()
    assert "Scan Harrow (6 dice" in phone.text
    assert not game_in(room).state.ships[SHIP].tally.acted
    phone.confirm("yes")
    run_on(room)
    assert len(game_in(room).state.ships[SHIP].tally.acted) == 3
    assert "Harrow" in phone.text


def test_a_phone_has_a_hopeless_order_only_under_more():
    others = "captain helm engineering science comms"
    _, phone, _ = phones(at_close_range(), Ana="tactical", Bo=others)
    phone.tap("next")
    assert [each.label for each in phone.listed if each.kind == "fire"] == ["Beam bank"]
    phone.tap("menu", "more")
    assert "Torpedo tubes" in phone.text
