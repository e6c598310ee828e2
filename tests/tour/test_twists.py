"""Twists in a tour's battles, and the captains' own voices."""

import pytest
from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle.events import Spoke
from bridge.content import library
from bridge.content.tours import bundled_pack, new_tour
from bridge.core.errors import ContentError
from bridge.game.history import PROGRAM
from bridge.tour import chart
from bridge.tour.state import ReturningEnemy
from tests.helpers.games import story
from tests.helpers.tours import amend, end_battle, to_battle, tour, tour_state, travel_to

PACK = bundled_pack()


def battle_with(twist, game=None):
    return to_battle(travel_to(game or tour(), "fight", "brass", twist=twist))


def test_over_a_third_of_a_charts_battles_have_a_twist_but_never_the_first():
    charts = [chart.generate_chart(new_tour(), seed) for seed in range(50)]
    battles = [x for legs in charts for leg in legs for x in leg if x.kind not in ("dock", "event")]
    assert sum(bool(stop.twist) for stop in battles) > len(battles) / 3
    assert not any(stop.twist for legs in charts for stop in legs[0])


@pytest.mark.parametrize("key", PACK.twists)
def test_a_twist_is_briefed_and_is_in_the_battle(key):
    battle, twist = battle_with(key).state, PACK.twists[key].scenario
    assert twist.briefing in battle.briefing
    assert battle.tasks or battle.triggers or any(x.is_object for x in battle.ships.values())
    named = {action.ship for trigger in battle.triggers for action in trigger.do}
    assert named <= {"", *battle.ships}


def test_a_ship_may_have_the_name_of_a_twists_object():
    battle = battle_with("lifeboat", tour(name="Lifeboat")).state
    assert battle.ships[battle.tasks[0].near].is_object


@pytest.mark.parametrize(("done", "prize"), [(False, 2 + 1), (True, 2 + 1 + 3)])
def test_the_reward_is_for_the_optional_objective(done, prize):
    game = battle_with("prize-race")
    (task,) = game.state.tasks
    if done:
        game.state.tasks = (evolve(task, state="done", progress={"blue": task.successes}),)
    assert tour_state(end_battle(game)).prize == prize


def test_an_enemys_object_is_not_taken_for_a_captain_who_came_back():
    game = battle_with("fort", amend(tour(), grudges=(ReturningEnemy("tock", 1),)))
    assert tour_state(end_battle(game)).count("rematches") == 1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "briefing: is missing"),
        ('briefing = "Go."\nturn_limit = 3', "not for a twist"),
        ('briefing = "Go."\nreward = { text = "Well done." }', "needs an `optional` objective"),
        ('briefing = "Go."\ntriggers = [{ when = "hit", ship = "Rook", do = [] }]', "crew"),
    ],
)
def test_a_mistake_in_a_twist_is_named(keys, cause, tmp_path):
    (path := tmp_path / "mine.toml").write_text(f'[[twists]]\nid="a"\ntitle="A"\n{keys}', "utf-8")
    with pytest.raises(ContentError, match=cause):
        library.load_any(path)


def test_no_two_captains_share_a_line_and_none_falls_back_on_stock_replies():
    lines = [x for each in PACK.captains.values() for said in each.lines.values() for x in said]
    assert len(lines) == len(set(lines))
    for each in PACK.captains.values():
        needed = {"speech", "greeting", "unmoved", "rattled", "cut_in", "taunted"}
        assert {*each.lines} >= needed | ({"wavers", "surrenders"} if each.morale else set())


def test_a_captains_speech_is_one_line_of_their_own_and_the_next_is_another():
    battle = to_battle(travel_to(tour(), "fight", "brass")).state.copy()
    steps = play_out(battle, 1, lambda _: LEVELS["commander"])
    said = [
        (battle.turn, event.text)
        for _, events in steps
        for event in events
        if isinstance(event, Spoke) and event.text
    ]
    own = PACK.captains["brass"].lines["speech"]
    assert len(said) > 1
    assert said == [(turn, own[turn - 1]) for turn, _ in said]


def test_the_log_gives_a_captains_line():
    game = to_battle(travel_to(tour(), "fight", "brass"))
    while not any(isinstance(event, Spoke) and event.text for event in game.events()):
        game.record(game.programs_answer() or game.suggestion(), PROGRAM)
    assert {f'"{line}"' for line in PACK.captains["brass"].lines["speech"]} & {*story(game)}
