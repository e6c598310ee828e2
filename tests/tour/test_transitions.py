"""What comes of each of a tour's scenes, against figures worked out by hand."""

import pytest
from attrs import evolve

from bridge.ai.levels import tour_choices
from bridge.battle.events import Repaired
from bridge.battle.orders import Spool
from bridge.content.tours import bundled_pack, new_tour
from bridge.core.errors import GameError, Refused
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.tour_flow import tour_update_of
from bridge.host.host import Host
from bridge.scenes.parley.ai import speaker_win_chance
from bridge.scenes.stage import Stage
from bridge.scenes.story import Choose
from bridge.storage import service_record
from bridge.tour import builds, refits
from bridge.tour.specs import Gains
from bridge.tour.state import ReturningEnemy
from tests.helpers.games import go, story
from tests.helpers.parties import petrel
from tests.helpers.tours import (
    amend,
    before_the_flagship,
    choose,
    current_task,
    end_battle,
    finished,
    items,
    party,
    past_the_first_refit,
    to_battle,
    to_the_chart,
    tour,
    tour_state,
    travel_to,
)

PACK = bundled_pack()


def enemies(game):
    return [ship for ship in game.state.ships.values() if ship.side == "red"]


def end_scene(game, outcome, finer=""):
    assert isinstance(game.scene, Stage)
    game.scene.end(outcome, [])
    game.scene.set_finer_outcome(finer)
    game.answer(GoOn())


def test_the_ship_is_chosen_with_the_chart_in_view():
    game = tour(hull="")
    assert (len(items(game)), game.scene.menu.plot.ship, len(game.scene.menu.plot.legs)) == (
        6,
        None,
        9,
    )
    choose(game, "hull/raider")
    assert (party(game).ship_class.name, party(game).structure) == ("Shrike-class raider", 12 + 16)
    assert [*items(choose(game, "sell"))] == ["lane/0", "lane/1", "lane/2"]


def test_only_a_stop_that_is_linked_can_be_chosen():
    game = to_the_chart(end_battle(choose(tour(), "lane/0")))
    assert [*items(game)] == ["lane/0", "lane/1"]
    with pytest.raises(Refused):
        game.answer(Choose("lane/2"))


def test_damage_lasts_and_repairs_in_battle_are_patches():
    game = to_battle(travel_to(tour(), "fight", "brass"))
    assert game.state.rules.full_bridge
    game.steps[-1].events += (Repaired(party(game).id, "engineering", "structure", 2),)
    to_the_chart(end_battle(game, damage=1))
    assert party(game).structure == 24 - 1 - 2
    assert "Repairs made in the battle do not last. (-2 Structure)" in story(game)
    assert to_battle(travel_to(game, "fight", "tock")).state.ships[party(game).id].structure == 21


def test_a_win_brings_a_beaten_ship_one_refit_of_three_and_a_promotion():
    game = end_battle(travel_to(tour(), "fight", "brass"))
    assert (current_task(game), tour_state(game).prize) == ("prisoner", 2 + 1)
    choose(game, "take")
    assert (current_task(game), tour_state(game).prize) == ("refit", 5)
    offered = [key for key, item in items(game).items() if item.refit]
    choose(game, offered[1])
    assert (len(offered), tour_state(game).refits) == (3, (offered[1].partition("/")[2],))
    officer = next(iter(items(game))).partition("/")[2]
    sheet = party(choose(game, f"officer/{officer}")).crew.sheets[officer]
    assert (sheet.dots[sheet.skill], current_task(game)) == (4, "chart")


def test_a_peril_brings_two_refits_and_a_destroyed_ship_no_prize():
    game = end_battle(travel_to(tour(), "peril", "brass"), foes="destroyed")
    assert [task.kind for task in tour_state(game).agenda] == ["refit", "refit", "promotion"]


def test_a_refit_changes_the_ship_and_its_new_missiles_come_full():
    was = evolve(party(tour()), structure=10, salvos=(0, 1, 0, 0))
    now = refits.with_refit(
        refits.with_refit(was, PACK.refits["short-fuses"]), PACK.refits["ship-killer"]
    )
    assert [(w.near, w.far, w.salvos) for w in now.ship_class.weapons[1::2]] == [
        (2, 6, 6),
        (2, 6, 4),
    ]
    assert now.salvos == (0, 3, 0, 2, 1)
    armoured = refits.with_refit(was, PACK.refits["slab-armour"])
    assert (armoured.structure, armoured.ship_class.structure, armoured.ship_class.initiative) == (
        16,
        30,
        -2,
    )
    assert refits.with_refit(was, PACK.refits["racing-trim"]).structure == 10


def test_a_refit_is_offered_only_where_it_would_do_something():
    monitor, prowler = (refits.starting_class(PACK.hulls[key]) for key in ("monitor", "prowler"))
    assert not refits.can_fit(monitor, PACK.refits["heavy-warheads"])
    assert not refits.can_fit(prowler, PACK.refits["cloak"])
    for key in ("cloak", "thrusters", "short-jump"):
        assert refits.can_fit(monitor, PACK.refits[key])
        monitor = refits.refitted_class(monitor, PACK.refits[key])
    assert not refits.can_fit(monitor, PACK.refits["tractor-beam"])


def test_each_new_stop_restores_a_little():
    game = tour()
    tired = party(game).with_member("helm", courage=0).members
    amend(
        game, {"structure": 9, "salvos": (0, 0, 0, 2), "members": tired}, refits=("damage-parties",)
    )
    now = party(travel_to(game, "dock"))
    assert (now.structure, now.salvos, now.members["helm"].courage) == (10, (0, 1, 0, 2), 1)
    assert now.members["captain"].courage == 5


def test_damage_wounds_officers_and_a_wound_costs_a_die():
    game = to_the_chart(end_battle(travel_to(tour(), "fight", "brass"), damage=9))
    assert sorted(member.health for member in party(game).members.values()) == [3, 3, 7, 7, 7, 7]
    marks = to_battle(travel_to(game, "fight", "tock")).state.ships[party(game).id].marks
    assert [effect.amount for mark in marks for effect in mark.effects] == [-1, -1]


def test_a_second_wound_kills_and_a_midshipman_takes_the_seat():
    game = tour()
    amend(game, {"members": {k: evolve(m, health=3) for k, m in party(game).members.items()}})
    was = party(game).crew.sheets
    end_battle(travel_to(game, "fight", "brass"), damage=4)
    (key,) = [key for key, sheet in party(game).crew.sheets.items() if sheet != was[key]]
    junior = party(game).crew.sheets[key]
    assert (junior.name[:4], junior.dots[junior.skill], party(game).members[key].health) == (
        "Mid.",
        2,
        7,
    )
    assert f"Lost {was[key].name}." in tour_state(game).story[0]


def test_the_drive_is_warm_so_one_turn_takes_the_ship_away():
    game = to_battle(travel_to(tour(), "fight", "fenwick"))
    own = party(game).id
    go(game, own, "movement")
    (spooled,) = game.answer(Spool(own, "helm"))
    assert spooled.ready
    assert not enemies(game)[0].warm_drive


def test_an_enemy_who_was_not_beaten_comes_back():
    game = end_battle(travel_to(tour(), "fight", "brass"), (), "active", "active")
    assert (current_task(game), tour_state(game).prize, tour_state(game).grudges) == (
        "chart",
        2,
        (ReturningEnemy("brass", 3),),
    )
    assert len(enemies(to_battle(travel_to(game, "fight", "tock")))) == 1
    to_battle(travel_to(to_the_chart(end_battle(game)), "fight", "kade"))
    assert [(ship.name, ship.arrives) for ship in enemies(game)] == [
        ("Knock Twice", 2),
        ("Plain Warrant", None),
    ]
    assert "Tomas Brass is close behind" in game.state.briefing
    assert (tour_state(end_battle(game)).grudges, tour_state(game).count("rematches")) == ((), 1)


def test_withdrawing_mends_the_ship_and_earns_a_promotion_but_no_refit_or_money():
    game = travel_to(amend(tour(), {"structure": 20}), "fight", "brass")
    state = tour_state(end_battle(game, ("red",), "withdrawn", "active", damage=8))
    assert [task.kind for task in state.agenda] == ["promotion"]
    assert (party(game).structure, state.prize, state.grudges) == (24, 2, ())


def test_an_enemy_who_got_away_is_due_to_return():
    game = end_battle(travel_to(tour(), "fight", "crake"), foes="withdrawn")
    assert (current_task(game), tour_state(game).grudges) == (
        "refit",
        (ReturningEnemy("crake", 3),),
    )


def test_a_spared_captain_returns_as_friend_or_enemy_by_temper():
    game = tour()
    for captain in ("hale", "brass", "ysolt"):
        to_the_chart(choose(end_battle(travel_to(game, "fight", captain)), "spare"))
    assert (tour_state(game).friend, tour_state(game).flagship) == ("hale", -2)
    assert tour_state(game).grudges == (ReturningEnemy("brass", 4),)
    to_battle(choose(before_the_flagship(game), "lane/0"))
    coming = {ship.name: ship.side for ship in game.state.ships.values() if ship.arrives}
    assert coming == {"Knock Twice": "red", "First Attempt": "blue"}
    assert {game.seating.of(key).control for key in game.state.ships} == {"human", "commander"}


def test_talking_avoids_a_fight_or_begins_it_badly():
    game = choose(travel_to(tour(), "fight", "ysolt"), "talk")
    end_scene(game, "won")
    assert (current_task(game), tour_state(game).met) == ("promotion", ())
    choose(travel_to(to_the_chart(game), "fight", "hale"), "talk")
    end_scene(game, "lost")
    assert [mark.name for mark in game.state.ships[party(game).id].marks] == ["Shields lowered"]


def test_talking_costs_courage_and_is_best_left_to_those_who_can_persuade_or_lead():
    game = travel_to(tour(), "fight", "ysolt")
    shown = items(game)["talk"].chance
    talk = choose(game, "talk").scene
    assert {each.courage for each in party(game).members.values()} == {4}
    chances = {each.station: speaker_win_chance(talk, each) for each in talk.speakers}
    assert shown == max(chances.values())
    assert min(chances["comms"], chances["captain"]) > chances["engineering"] + 0.1
    held = {
        x.station: {card.name: card.sides for card in x.held("department")} for x in talk.speakers
    }
    assert held["captain"] == {"Persuasion": 6, "Leadership": 8}
    assert held["engineering"] == {"Persuasion": 4, "Leadership": 4}


def test_talking_to_a_flagship_surprises_it():
    game = choose(travel_to(before_the_flagship(tour()), "flagship", "thane"), "talk")
    end_scene(game, "won")
    assert "Surprise" in [mark.name for mark in enemies(game)[0].marks]


def test_a_toll_is_paid_only_by_those_who_have_it():
    assert (
        items(travel_to(tour(), "fight", "grist"))["pay"].why_not == "costs 3, and you have only 2"
    )
    game = choose(travel_to(tour(), "fight", "crake"), "pay")
    assert (current_task(game), tour_state(game).prize) == ("chart", 0)


def test_a_dock_cannot_sell_everything_and_a_purchase_can_be_undone():
    game = travel_to(amend(tour(), {"structure": 16}, prize=5), "dock")
    refit = next(key for key in items(game) if key.startswith("refit"))
    assert items(game)["leave"].why_not == "nobody needs it"
    choose(choose(game, "mend"), "mend")
    assert (party(game).structure, items(game)["mend"].label) == (22, "Repair 2 Structure")
    assert items(game)[refit].why_not == "costs 4, and you have only 3"
    game.undo()
    choose(game, refit)
    assert (tour_state(game).prize, len(tour_state(game).refits)) == (0, 1)
    assert [key for key, item in items(game).items() if not item.why_not] == ["sail"]


@pytest.mark.parametrize("bought", [0, 1])
def test_the_refits_left_behind_at_a_dock_count_as_refused(bought):
    game = travel_to(amend(tour(), prize=5), "dock")
    before = tour_state(game).refused
    for_sale = [key for key in items(game) if key.startswith("refit")]
    for key in for_sale[:bought]:
        choose(game, key)
    left = tuple(key.partition("/")[2] for key in for_sale[bought:])
    assert tour_state(choose(game, "sail")).refused == (*before, *left)


def test_shore_leave_heals_and_does_not_mend():
    game = tour()
    hurt = party(game).with_member("helm", health=1, courage=0, nature_met=True).members
    choose(travel_to(amend(game, {"members": hurt, "structure": 5}), "dock"), "leave")
    helm = party(game).members["helm"]
    assert (helm.health, helm.courage, helm.nature_met, party(game).structure) == (7, 5, False, 5)


@pytest.mark.parametrize("key", PACK.events)
def test_every_way_through_every_event_leads_on(key):
    for at, approach in enumerate(PACK.events[key].approaches):
        for won in (True, False) if approach.lost else (True,):
            game = choose(
                travel_to(amend(tour(), {"structure": 10}, prize=9), "event", key), f"approach/{at}"
            )
            if approach.kind:
                end_scene(
                    game, [("lost", "won"), ("failure", "success")][approach.kind == "check"][won]
                )
            upshot = approach.won if won else approach.lost
            gains = upshot.gains
            assert gains != Gains()
            assert any(line.startswith(upshot.text) for line in story(game))
            assert (party(game).structure, tour_state(game).prize) == (
                10 + gains.structure,
                9 - approach.cost + gains.prize,
            )
            wanted = {"refit": gains.refit, "promotion": gains.promotion, "battle": gains.fight}
            assert current_task(game) == next(
                (kind for kind, due in wanted.items() if due), "chart"
            )


def test_an_event_never_takes_the_last_of_the_ship():
    game = choose(travel_to(amend(tour(), {"structure": 2}), "event", "flare"), "approach/1")
    assert party(game).structure == 1


def test_a_routed_away_team_leaves_one_behind():
    game = choose(travel_to(tour(), "event", "rime"), "approach/0")
    for officer in game.scene.ground.team:
        officer.health = 0
    end_scene(game, "lost")
    assert sorted(member.health for member in party(game).members.values()) == [1, 1, 7, 7, 7, 7]
    assert tour_state(game).count("fallen") == 1


@pytest.mark.parametrize(
    ("winners", "own", "result", "medals"),
    [
        (("blue",), "active", "won", ["Eight Bells", "All Hands", "Wet Keel"]),
        (("red",), "withdrawn", "draw", []),
        (("red",), "surrendered", "lost", []),
        ((), "destroyed", "lost", []),
    ],
)
def test_the_flagship_ends_the_tour(winners, own, result, medals):
    game = end_battle(choose(before_the_flagship(tour()), "lane/0"), winners, own)
    end = game.scene.menu.end
    assert (game.over, end.result, [*end.medals]) == (True, result, medals)
    assert end.share.startswith("Eight Bells seed 1, normal, cruiser: x")


def test_a_lost_ship_ends_it_anywhere():
    game = end_battle(travel_to(tour(), "fight", "brass"), ("red",), "disabled", "active")
    assert (game.over, game.scene.title) == (True, "Resolute was lost at Hereabouts")


def test_a_tour_is_recorded_once_and_not_if_the_ai_played_it(home):
    game = finished()
    Host(game), Host(game)
    (past,) = service_record.past_tours().values()
    assert (past.result, past.medals[0], service_record.battle_results()) == (
        "won",
        "Eight Bells",
        {},
    )
    other = finished(2)
    other.reseat(party(other).id, evolve(other.seating.of(party(other).id), control="admiral"))
    Host(other)
    with (home / "record.jsonl").open("a") as stream:
        stream.write('{"tour": 5, "medals": [1]}\n{"tour": "x", "medals": null}\n')
    assert len(service_record.past_tours()) == 1


def test_a_party_starts_a_tour_with_its_own_ship_and_damage(tmp_path):
    own = evolve(petrel(tmp_path), structure=6)
    game = to_battle(
        travel_to(past_the_first_refit(Game.new(new_tour(), 1, party=own)), "fight", "brass")
    )
    ship = game.state.ships[party(game).id]
    assert (ship.name, ship.structure, ship.crew) == ("Petrel", 6, own.crew)


def test_the_enemy_can_be_given_to_another_level_but_there_is_no_desk():
    game = to_battle(
        travel_to(
            past_the_first_refit(Game.new(new_tour(hull="ram"), 1, {"red": "cadet"})),
            "fight",
            "brass",
        )
    )
    assert game.seating.of(enemies(game)[0].id).control == "cadet"
    with pytest.raises(GameError, match="no GM"):
        Game.new(new_tour(), desk=True)


def test_a_harder_tour_has_stronger_enemies_on_the_same_chart():
    games = [
        to_battle(choose(before_the_flagship(tour(difficulty=level)), "lane/0"))
        for level in ("easy", "normal", "hard")
    ]
    easy, normal, hard = (enemies(game)[0].structure for game in games)
    assert easy < normal < hard
    assert tour_state(games[0]).chart == tour_state(games[2]).chart


@pytest.mark.parametrize(("difficulty", "structure"), [("easy", 14), ("normal", 10)])
def test_only_an_easy_tour_mends_the_ship_between_stops(difficulty, structure):
    game = travel_to(amend(tour(difficulty=difficulty), {"structure": 10}), "dock")
    assert party(game).structure == structure


def test_the_ai_mends_a_wreck_first_and_pays_its_way_past_a_fight():
    game = travel_to(amend(tour(), {"structure": 3}, prize=4), "dock")
    assert game.suggestion() == Choose("mend")
    game = travel_to(amend(tour(), {"structure": 3}), "fight", "crake")
    assert game.suggestion() == Choose("pay")
    assert travel_to(tour(), "fight", "crake").suggestion() == Choose("fight")


@pytest.mark.parametrize(
    "key", ["tractor-beam", "false-orders", "fire-pots", "shanty-crew", "marines"]
)
def test_the_ai_sees_a_gain_in_a_refit_that_must_be_used_or_that_reacts(key):
    update = tour_update_of(tour().progress)
    fitted = builds.trial_with(update, key)
    assert tour_choices.chance_against_flagship(fitted) > tour_choices.chance_against_flagship(
        update
    )


def test_the_ai_weighs_a_refit_by_the_win_chance_against_the_flagship():
    update, plain = (
        tour_update_of(tour().progress),
        evolve(PACK.refits["slab-armour"], initiative=0),
    )
    parties = (refits.with_refit(update.party, evolve(plain, structure=n)) for n in (-10, 0, 10))
    chances = [tour_choices.chance_against_flagship(evolve(update, party=x)) for x in parties]
    assert chances == sorted(set(chances))
