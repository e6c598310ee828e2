"""Refits on offer, their families, and knacks."""

from collections import Counter

import pytest
from attrs import evolve

from bridge.battle.events import Spoke
from bridge.content import library
from bridge.content.tour_packs import combine_packs
from bridge.content.tours import bundled_pack, new_tour
from bridge.core.errors import ContentError
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.game.tour_flow import tour_update_of
from bridge.host.host import Host
from bridge.tour import builds, knacks, officers, refits
from bridge.tour.specs import TourPack
from bridge.tour.state import TourTask
from tests.helpers.tours import (
    amend,
    choose,
    current_task,
    items,
    party,
    to_battle,
    tour,
    tour_state,
    travel_to,
)

PACK = bundled_pack()


def offered(game):
    return [key.partition("/")[2] for key, item in items(game).items() if item.refit]


def with_refits(*keys, seed=1):
    """Return a tour whose ship has these refits, with another to be chosen."""
    game = tour(seed)
    update = tour_update_of(game.progress)
    for key in keys:
        builds.install_refit(update, key)
    ship = {"ship_class": update.party.ship_class, "salvos": update.party.salvos}
    return amend(game, ship, refits=update.state.refits, agenda=(TourTask("refit"),))


def trigger_names(ship):
    return [each.name for each in ship.ship_class.triggers]


def test_there_are_enough_refits_that_react_and_each_family_can_be_built():
    assert sum(bool(each.triggers) for each in PACK.refits.values()) >= 20
    for hull in PACK.hulls.values():
        ship = refits.starting_class(hull)
        fit = Counter(x.family for x in PACK.refits.values() if refits.can_fit(ship, x))
        assert min(fit[key] for key in PACK.families) >= 2


@pytest.mark.parametrize("seed", range(5))
def test_the_first_refit_is_one_of_three_families_and_comes_before_the_first_stop(seed):
    game = Game.new(new_tour(hull="cruiser"), seed)
    keys = offered(game)
    assert len({PACK.refits[key].family for key in keys} - {""}) == 3
    choose(game, f"refit/{keys[0]}")
    assert (current_task(game), tour_state(game).leg) == ("chart", 0)
    assert (tour_state(game).refits, tour_state(game).refused) == ((keys[0],), tuple(keys[1:]))


@pytest.mark.parametrize("seed", range(5))
def test_a_refused_refit_does_not_come_straight_back(seed):
    game = amend(tour(seed), agenda=(TourTask("refit"),) * 3)
    seen = offered(game) + offered(choose(game, "sell")) + offered(choose(game, "sell"))
    assert len(set(seen)) == 9


def test_a_refused_refit_is_offered_if_there_is_no_other():
    pack = evolve(PACK, refits={"grapnels": PACK.refits["grapnels"]})
    game = amend(tour(pack=pack), agenda=(TourTask("refit"),) * 2)
    assert offered(choose(game, "sell")) == ["grapnels"]


@pytest.mark.parametrize("seed", range(5))
def test_the_first_offer_is_of_the_family_that_the_ship_has_most_of(seed):
    game = with_refits("marines", "grapnels", "shear-field", seed=seed)
    assert PACK.refits[offered(game)[0]].family == "pushing"


def test_the_third_of_a_family_brings_its_bonus_once():
    game = with_refits("grapnels", "shear-field")
    assert "Keelhauling" not in trigger_names(party(game))
    host = Host(game)
    offer = host.snapshot(host.keyboard).decision.offers[0]
    assert offer.odds == "Pushing family, 3 of 3"
    assert "It also brings the bonus Keelhauling: when" in offer.note
    choose(game, f"refit/{offered(game)[0]}")
    assert game.scene.menu.plot.refits[-1] == "Keelhauling"
    four = with_refits("grapnels", "shear-field", "counterweight", "raking-sights")
    assert trigger_names(party(four)).count("Keelhauling") == 1


def test_a_refit_that_waits_for_a_missile_needs_one():
    monitor, cruiser = (refits.starting_class(PACK.hulls[key]) for key in ("monitor", "cruiser"))
    assert not refits.can_fit(monitor, PACK.refits["cluster-heads"])
    assert refits.can_fit(cruiser, PACK.refits["cluster-heads"])


def test_a_refit_of_an_unknown_family_is_refused_with_a_suggestion():
    more = TourPack(refits={"odd": evolve(PACK.refits["grapnels"], family="pushng")})
    with pytest.raises(ContentError, match=r'"odd" has a family .*pushing'):
        combine_packs(PACK, more)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[knacks]]\nid = "a"\nname = "A"\nstation = "helm"', r"triggers: is missing"),
        ('[[families]]\nid = "a"\nname = "A"', "bonus"),
        ('[[families]]\nid = "a"\nname = "A"\nbonus = { name = "B", systems = [] }', "not for"),
    ],
)
def test_a_mistake_in_a_knack_or_a_family_is_named(text, cause, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(ContentError, match=cause):
        library.load_any(path)


def test_a_promotion_can_be_a_knack_in_place_of_a_dot():
    game = amend(tour(), agenda=(TourTask("promotion"),) * 2)
    crew = party(game).crew
    key, item = next((key, item) for key, item in items(game).items() if item.knack)
    choose(game, key)
    assert (party(game).crew, trigger_names(party(game))) == (crew, [item.knack.name])
    assert key not in items(game)


def test_a_knack_is_lost_with_its_officer():
    update = tour_update_of(tour().progress)
    knacks.learn(update, "grudge")
    knacks.learn(update, "steady")
    officers.replace_dead_officer(update, "tactical")
    assert (update.state.knacks, trigger_names(update.party)) == (("steady",), ["Steady, all"])


def test_dice_that_a_refit_adds_to_a_speech_are_for_next_turn_too():
    game = amend(with_refits("speaking-tubes"), agenda=(TourTask("chart"),))
    to_battle(travel_to(game, "fight", "oduya"))
    while not any(isinstance(x, Spoke) and x.ship == party(game).id for x in game.events()):
        game.record(game.programs_answer() or game.suggestion(), PROGRAM)
    spoke = next(x for x in game.events() if isinstance(x, Spoke) and x.ship == party(game).id)
    ship = game.state.ships[party(game).id]
    assert ship.speech_dice == ()
    assert len(ship.speech_next) > spoke.points
