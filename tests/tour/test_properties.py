"""What holds for every chart, every generated battle and every tour."""

import json
from itertools import pairwise

import pytest
from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.analysis.export import FORMATS
from bridge.battle.rules import engine
from bridge.content import library
from bridge.content.from_battle import as_toml
from bridge.content.tours import bundled_pack, new_tour
from bridge.core.seeded import Stream
from bridge.core.terms import TOUR_DIFFICULTIES
from bridge.game.game import Game
from bridge.game.history import PERSON, PROGRAM
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.host.together import wire
from bridge.storage import service_record
from bridge.storage.saves import reading, writing
from bridge.tour import builds, chart, encounters, refits, transitions
from bridge.tour.menu import TourMenu
from bridge.tour.specs import BATTLE_STARTS
from bridge.tour.state import ReturningEnemy
from tests.helpers import tours
from tests.helpers.games import play, story

PACK = bundled_pack()


def test_there_is_as_much_as_the_manual_says():
    flagships = sum(each.flagship for each in PACK.captains.values())
    counts = len(PACK.hulls), len(PACK.events), len(PACK.refits), len(PACK.captains), flagships
    assert counts == (6, 33, 55, 22, 4)
    assert (len(PACK.families), len(PACK.knacks), len(PACK.twists)) == (6, 12, 12)


def test_every_chart_can_be_finished_from_every_stop_and_has_forks():
    tour, shapes = new_tour(), set()
    for seed in range(300):
        legs = chart.generate_chart(tour, seed)
        assert [len(leg) for leg in legs] == [3] * 8 + [1]
        assert PACK.captains[legs[-1][0].subject].flagship
        for leg, following in pairwise(legs):
            assert {lane for stop in leg for lane in stop.onward} == set(range(len(following)))
            assert all(len(stop.onward) >= min(2, len(following)) for stop in leg)
        named = [
            (stop.kind == "event", stop.subject) for leg in legs for stop in leg if stop.subject
        ]
        assert len(set(named)) == len(named)
        assert len({stop.place for leg in legs for stop in leg}) == 25
        shapes.add(tuple(stop.kind for leg in legs for stop in leg))
    assert len(shapes) > 290


def _somewhere(seed):
    """Any battle, for a ship with any refits, damage, enemies and friend."""
    stream = Stream(seed, "test")
    tour = new_tour(difficulty=stream.choice(TOUR_DIFFICULTIES), hull=stream.choice([*PACK.hulls]))
    # A namesake must not confuse the objectives.
    tour = evolve(tour, ship_name=stream.choice([each.ship for each in PACK.captains.values()]))
    update = transitions.start_tour(tour, seed)
    legs = enumerate(update.state.chart)
    stops = [
        (n, lane)
        for n, leg in legs
        for lane, x in enumerate(leg)
        if x.kind not in ("dock", "event")
    ]
    leg, lane = stops[-1] if seed % 5 == 0 else stream.choice(stops)
    update.change(route=(0,) * leg + (lane,), story=("",), flagship=-stream.die(30))
    for key in stream.shuffled(PACK.refits)[:leg]:
        if refits.can_fit(update.party.ship_class, PACK.refits[key]):
            builds.install_refit(update, key)
    party = update.party.with_member(stream.choice([*update.party.members]), health=1)
    update.party = evolve(party, structure=stream.die(party.structure))
    old, friend = stream.shuffled(k for k, each in PACK.captains.items() if not each.flagship)[:2]
    update.change(
        grudges=(ReturningEnemy(old, stream.die(12)),), friend=stream.choice(("", friend))
    )
    return encounters.scenario_for(update, update.state.stop.subject, stream.choice(BATTLE_STARTS))


@pytest.mark.sampled(15)
@pytest.mark.parametrize("seed", range(60))
def test_every_generated_battle_is_a_valid_scenario_and_ends(seed, tmp_path):
    scenario = _somewhere(seed)
    if seed < 20:
        (path := tmp_path / "battle.toml").write_text(as_toml(scenario), "utf-8")
        assert [ship.name for ship in library.load_any(path).ships] == [
            x.name for x in scenario.ships
        ]
    battle, _ = engine.start(scenario)
    assert battle.outcome is None
    for _ in play_out(battle, seed, lambda _: LEVELS["random" if seed % 4 == 1 else "commander"]):
        pass
    assert battle.turn <= scenario.turn_limit


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sampled(2)
def test_any_choices_bring_a_tour_to_an_end_that_can_be_shown_and_exported(seed, tmp_path):
    game, stream = Game.new(new_tour(difficulty="easy"), seed), Stream(seed, "test")
    host = Host(game)
    while not game.over:
        if isinstance(game.scene, TourMenu):
            now = host.snapshot(host.keyboard)
            allowed = [each.order for each in now.decision.offers if not each.why_not]
            assert allowed == list(game.waiting.legal())
            assert 0 < tours.party(game).structure <= tours.party(game).ship_class.structure
            assert tours.tour_state(game).prize >= 0
            host.submit(host.keyboard, now.revision, stream.choice(allowed)).checked()
        else:
            game.record(game.programs_answer() or game.suggestion(), PROGRAM)
            host.follow(game)
    assert len(tours.tour_state(game).story) == tours.tour_state(game).leg
    assert tours.tour_state(game).story[0].partition(".")[0] in FORMATS["md"](game)
    (path := tmp_path / "party.toml").write_text(FORMATS["party"](game), "utf-8")
    left, sailed = library.load_party(path).ship_class, tours.party(game).ship_class
    assert (left.weapons, left.special) == (sailed.weapons, sailed.special)


def _moment(game):
    return game.scene, game.progress, game.seating


def _scene_kinds(game):
    return {step.progress.scene for step in game.played}


@pytest.mark.thorough
def test_a_tour_that_is_stopped_after_any_step_resumes_as_it_was(tmp_path):
    tour, path = new_tour(difficulty="easy"), tmp_path / "tour.bells"
    wanted = {"chart", "battle", "refit", "promotion", "event", "talk", "dock", "home"}
    played = (play(Game.new(tour, seed)) for seed in range(30))
    unbroken = next(each for each in played if _scene_kinds(each) >= wanted)
    game = Game.new(tour, unbroken.seed)
    writing.save_as(game, path)
    kinds, known = set(), {}
    while not game.over:
        scene = game.progress.number
        game.record(game.programs_answer() or game.suggestion(), PERSON)
        # Inside a battle it is as any other battle, which the tests of saves cover.
        if game.scene.KIND != "battle" or game.progress.number != scene:
            assert _moment(reading.read(path, known)) == _moment(game)
            kinds.add(game.progress.scene)
        if game.progress.number != scene and game.progress.number % 4 == 0:
            game.close()
            game = reading.resume(path)
    game.close()
    assert story(game) == story(unbroken)
    assert kinds >= wanted


def test_a_seed_with_the_same_answers_gives_the_same_tour_whatever_the_record_holds():
    first = play(Game.new(new_tour(), 9), 150)
    for seed in (1, 2):
        service_record.record_game(tours.finished(seed))
    assert len(service_record.past_tours()) == 2
    again = Game.new(new_tour(), 9)
    for step in first.steps[1:]:
        assert again.record(step.answer, PROGRAM) == step.events
    assert _moment(again) == _moment(first)
    assert tours.tour_state(tours.tour(10)).chart != tours.tour_state(first).chart


def test_a_guests_terminal_is_sent_the_tours_scenes_whole_and_nothing_that_is_ahead():
    for game in (tours.tour(hull=""), tours.travel_to(tours.tour(), "dock"), tours.finished()):
        now = Host(game, live=False).snapshot(TABLE)
        assert wire.from_json(json.loads(json.dumps(wire.to_json(now))), type(now)) == now
    sent = json.dumps(wire.to_json(Host(tours.tour(987654321), live=False).snapshot(TABLE)))
    assert [each.title for each in PACK.events.values() if each.text in sent] == []
    assert "987654321" not in sent
