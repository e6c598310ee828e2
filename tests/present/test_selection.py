"""The half-made order that the terminal and the phone share."""

from functools import partial

import pytest

from bridge.battle import orders as o
from bridge.content import library
from bridge.core.errors import Refused
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.present.battle.course import Course
from bridge.present.battle.selection import Selection, Targeting, key_of
from bridge.present.offers import Advice
from tests.helpers.games import game_of, go, roll
from tests.helpers.hosts import settle, submit
from tests.helpers.table import BEAM, blue, red, ship


def looking_at(game):
    """The scene, the decision and the way to ask for offers, as a front end has them."""
    host = Host(game)
    now = host.snapshot(TABLE)
    return now.scene, now.decision, partial(host.offer, TABLE)


def started(game, *more):
    return Selection.start(*looking_at(game), *more)


def acting(*ships):
    return go(game_of(*ships), "blue", "action")


def against_two():
    return acting(blue(), red(6), ship("far", "red", 7))


def selecting(selection, station, label):
    there = selection.go_to(station)
    return there.select(key_of(next(each for each in there.offers if label in each.label)))


def shot(game, *more):
    return selecting(started(game, *more), "tactical", "Beam")


def scanned(game):
    """A friend's order that changes a shot's odds."""
    game.answer(o.Scan("blue", "science", "red"))
    roll(game, 2)
    return game


def test_it_starts_with_nothing_selected_at_the_station_of_the_likeliest_order():
    selection = started(acting())
    likely = selection.select_suggested()
    assert (selection.offer, selection.station, selection.target) == (None, likely.station, "red")
    assert not likely.offer.spends_courage


def test_it_starts_at_the_station_that_is_asked_for_if_that_has_offers():
    assert started(acting(), Targeting(), "comms").station == "comms"
    assert started(acting(), Targeting(), "galley").station == started(acting()).station


def test_a_change_makes_a_new_selection_and_leaves_the_old_one():
    plain = shot(acting())
    brave = plain.pick("courage", "insight")
    assert (plain.offer.spends_courage, brave.offer.order.boost) == (False, o.Boost(insight=True))
    assert brave.offer.odds != plain.offer.odds


def test_extra_dice_go_with_the_stations_other_orders_and_not_to_another_station():
    brave = shot(acting()).pick("courage", "insight")
    tube = next(each for each in brave.offers if "Tube" in each.label)
    assert brave.select(key_of(tube)).offer.spends_courage
    assert not selecting(brave, "science", "Scan").offer.spends_courage


@pytest.mark.parametrize(("name", "value"), [("aim", "galley"), ("cap", "lifted"), ("speech", "3")])
def test_a_pick_that_the_order_does_not_have_is_refused(name, value):
    with pytest.raises(Refused):
        shot(acting()).pick(name, value)


def test_the_same_order_stays_selected_at_another_target_and_each_has_its_own_aim():
    near = shot(against_two()).choose_target("red").pick("aim", "engines")
    far = near.choose_target("far")
    assert (far.offer.order.weapon, far.offer.target, far.offer.order.aim) == (BEAM, "far", "hull")
    assert far.choose_target("red").offer.order == near.offer.order
    assert far.choose_target("blue") is far


def test_the_target_and_the_aim_go_on_to_the_next_decision():
    kept = shot(against_two()).choose_target("far").pick("aim", "warp").targeting_once_given
    order = shot(against_two(), kept).offer.order
    assert (order.target, order.aim) == ("far", "warp")


def test_an_aim_at_a_system_that_has_been_knocked_out_is_dropped():
    game = acting(blue(), red(conditions={"engines": 0}))
    assert shot(game, Targeting("red", {"red": "engines"})).offer.order.aim == "hull"


def test_clearing_drops_the_order_and_its_dice_and_keeps_the_aim():
    cleared = shot(acting()).pick("aim", "warp").pick("courage", "insight").clear()
    again = cleared.select(key_of(cleared.offers[0])).offer
    assert (cleared.offer, again.order.aim, again.spends_courage) == (None, "warp", False)


def test_the_host_is_asked_once_for_each_offer_and_never_by_a_property():
    (scene, decision, get_offer), asked = looking_at(acting()), []
    counted = Selection.start(scene, decision, lambda *x: asked.append(x) or get_offer(*x))
    brave = selecting(counted, "tactical", "Beam").pick("courage", "insight")
    brave = brave.pick("courage", "").pick("courage", "insight")
    for name in dir(Selection):
        getattr(brave, name, None)
    assert len(asked) == 1


def at_the_helm():
    return started(go(game_of(), "blue", "movement"))


def test_the_helm_has_a_course_in_place_of_moves_and_turns():
    helm = at_the_helm()
    assert helm.is_at_helm
    assert not {"move", "turn", "spool", "end_phase"} & {each.kind for each in helm.offers}
    assert helm.select_default().offer.order == Course("blue")


def test_a_course_stays_while_another_station_is_open():
    plotted = at_the_helm().plot(Course("blue").moved("blue", 1))
    away = plotted.go_to("science")
    assert (away.offer, away.go_to("helm").offer) == (None, plotted.offer)
    with pytest.raises(Refused, match="not at the helm"):
        away.plot(Course("blue"))


def test_a_course_that_costs_too_much_is_refused():
    with pytest.raises(Refused, match="Maneuvers"):
        at_the_helm().plot(Course("blue").moved("blue", 3))


def test_a_hint_is_followed_with_its_station_target_and_dice():
    game = against_two()
    order = o.Fire("blue", "tactical", "far", BEAM, "engines", boost=o.Boost(insight=True))
    listed = o.Fire("blue", "tactical", "far", BEAM, "hull")
    hint = Advice(order, listed, {"aim": "engines", "courage": "insight"})
    assert started(game).go_to("comms").follow(hint).offer.order == order


def test_a_hinted_course_is_plotted_and_a_prone_helm_ends_the_phase_instead():
    course = Course("blue").turned("red")
    assert at_the_helm().go_to("comms").follow(Advice(course, course)).offer.order == course
    game = go(game_of(), "blue", "movement")
    game.state.ships["blue"].officers["helm"].misses_movement = True
    assert started(game).follow(Advice(Course("blue"), Course("blue"))).offer.kind == "end_phase"


def test_a_friends_order_that_changes_the_odds_must_be_acknowledged():
    game = acting()
    mine = shot(game).pick("aim", "engines")
    carried = mine.carry_over(*looking_at(scanned(game)))
    assert (carried.offer.order, carried.has_changed) == (mine.offer.order, True)
    assert carried.change_notice == f"Beam has changed: it was {mine.offer.terms}"
    assert not carried.acknowledge().has_changed
    assert not carried.pick("aim", "hull").has_changed


def test_a_change_is_measured_from_what_the_player_last_saw():
    mine = shot(acting())
    changed = mine.carry_over(*looking_at(scanned(acting())))
    assert changed.carry_over(*looking_at(scanned(acting()))).last_seen == mine.offer
    assert not changed.carry_over(*looking_at(acting())).has_changed


def test_a_friends_order_that_changes_nothing_brings_no_notice():
    game = acting()
    mine = selecting(started(game), "comms", "Rattle")
    carried = mine.carry_over(*looking_at(scanned(game)))
    assert (carried.offer, carried.change_notice) == (mine.offer, "")


def test_an_order_that_a_friend_has_made_impossible_says_why():
    game = acting()
    mine = selecting(started(game), "comms", "Speech")
    game.answer(o.Speak("blue", "captain", points=1))
    carried = mine.carry_over(*looking_at(game))
    assert carried.change_notice == f"Make a Speech is not possible now: {carried.offer.why_not}"


def test_a_default_that_replaces_a_lost_course_cannot_be_given_unseen():
    game = go(game_of(), "blue", "movement")
    mine = started(game).plot(Course("blue").moved("blue", 2))
    game.answer(o.Turn("blue", "helm", "red"))
    carried = mine.carry_over(*looking_at(game))
    assert (carried.offer, "Maneuvers" in carried.change_notice) == (None, True)
    assert carried.select_default().has_changed


@pytest.mark.parametrize("name", ["duel", "boarders", "shroud", "line-of-battle", "shore-leave"])
@pytest.mark.sampled(2)
def test_every_offer_has_a_key_of_its_own_and_every_suggestion_can_be_followed(name):
    host, decisions = Host(Game.new(library.load_playable(name), 2)), 0
    while settle(host) or ((now := host.snapshot(TABLE)).decision and decisions < 30):
        selection = Selection.start(now.scene, now.decision, partial(host.offer, TABLE))
        assert len({*map(key_of, now.decision.offers)}) == len(now.decision.offers)
        hint, decisions = now.decision.suggested, decisions + 1
        if not selection.is_at_helm:
            assert selection.follow(hint).offer.order == hint.order
        submit(host, hint.order).checked()
    assert decisions > 3
