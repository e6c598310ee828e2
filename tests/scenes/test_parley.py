"""The numbered rules of a parley, with scripted dice."""

from itertools import product

import pytest

from bridge.content import library, lifepath
from bridge.content.from_battle import as_toml
from bridge.core.errors import Refused
from bridge.game.flow import GoOn
from bridge.scenes.parley.orders import (
    Declare,
    Escalate,
    GiveIn,
    Hinder,
    MeetFate,
    Open,
    StepForward,
)
from bridge.scenes.parley.traits import profile_of
from bridge.scenes.stage import Adjust, EndScene
from bridge.scenes.story import Reflect
from tests.helpers.games import story
from tests.helpers.parleys import (
    CREW,
    THREAT,
    captain,
    complications,
    episode,
    opened,
    parley,
    scene,
    throw,
)

POOL = Open("duty", "bravado")


@pytest.fixture
def game(home):
    return episode(home)


@pytest.fixture
def twice(home):
    return episode(home, parley(then='"again"'), parley("again"))


def test_1_traits_come_from_the_sheet(game):
    ada = game.scene.speakers[0]
    assert {card.name: card.sides for card in ada.cards.values()} == {
        "Ambition": 6,
        "Compassion": 6,
        "Curiosity": 6,
        "Duty": 8,
        "Bravado": 10,
        "Ingenuity": 4,
        "Fellowship": 12,
        "Perception": 8,
        "Medicine": 12,
        "Science": 4,
        "Security": 6,
        "Operations": 8,
        "Stubborn": 8,
        "Well read": 8,
        "Warrant": 10,
        "In debt": 8,
    }
    assert (ada.plot_points, ada.cards["duty"].note) == (1, "I never run.")


def test_1_a_crew_file_overrides_what_is_derived_and_is_written_back():
    text = CREW + 'traits = { Bravado = "D4", ambition = 12 }\ndistinctions = ["Tall"]'
    crew = library.crew_from_text(text, "")
    profile = profile_of(crew.sheets["captain"], crew)
    assert (profile.dice["bravado"], profile.dice["ambition"]) == (4, 12)
    assert profile.distinctions == ("Tall",)
    assert library.crew_from_text(as_toml(crew), "") == crew


def test_1_a_threat_rolls_its_two_traits_and_cannot_be_stunned(home):
    game = episode(home, parley(them=THREAT + '\nassets = [{ name = "Gust", die = 4 }]'))
    game.answer(StepForward("captain"))
    (only,) = game.prompt.legal()
    assert throw(game, only, 5, 5) == [10, 6]
    throw(game, POOL, 2, 2)
    throw(game, Escalate("security", 8), 6, 8)
    throw(game, Escalate("asset1"), 4)
    assert (game.scene.outcome, game.scene.finer_outcome()) == ("won", "")


def test_1_a_named_station_speaks_while_its_officer_lives(home):
    named = 'speaker = "captain"'
    game = episode(home, parley(then='"b"', keys=named), parley("b", keys=named))
    assert list(game.prompt.legal()) == [StepForward("captain")]
    shot(game, 10).answer(MeetFate(dies=True))
    game.answer(GoOn())
    assert len(list(game.prompt.legal())) == 5
    assert game.prompt.why_not(StepForward("captain"))


def test_2_a_pool_is_a_value_and_an_attribute(game):
    game.answer(StepForward("captain"))
    assert len(list(game.prompt.legal())) == 16
    with pytest.raises(Refused):
        game.answer(Open("duty", "ambition"))


def test_2_a_hindering_distinction_adds_a_d4_and_earns_a_plot_point(game):
    game.answer(StepForward("captain"))
    throw(game, POOL, 8, 8)
    game.answer(Hinder("distinction1"))
    assert game.prompt.why_not(Hinder("distinction2"))
    assert throw(game, POOL, 2, 7, 4) == [8, 10, 4]
    assert (game.scene.crew.total, game.scene.crew.plot_points) == (11, 2)
    assert game.prompt.why_not(Escalate("distinction1")) == "that has been used"


@pytest.mark.parametrize(("attacker", "first"), [("crew", "opposition"), ("opposition", "blue")])
def test_3_the_defender_rolls_first(home, attacker, first):
    game = episode(home, parley(keys=f'attacker = "{attacker}"'))
    game.answer(StepForward("captain"))
    assert game.prompt.side == first


@pytest.mark.parametrize(
    ("ours", "total", "behind"),
    [((4, 5), 9, "opposition"), ((4, 4), 8, "blue"), ((1, 8), 8, "blue"), ((1, 1), 0, "blue")],
)
def test_3_ones_add_nothing_and_a_tie_does_not_raise(game, ours, total, behind):
    opened(game, (4, 4), ours)
    assert (game.scene.crew.total, game.prompt.side) == (total, behind)


@pytest.mark.parametrize(
    ("trait", "sizes", "points"),
    [
        ("medicine", [12], 1),
        ("operations", [8, 6], 1),
        ("asset1", [10], 1),
        ("complication1", [8], 1),
        ("distinction1", [8], 0),
    ],
)
def test_4_an_unused_trait_goes_on_top_once(game, trait, sizes, points):
    assert throw(opened(game), Escalate(trait), *[3] * len(sizes)) == sizes
    assert (game.scene.crew.total, game.scene.crew.plot_points) == (6 + 3 * len(sizes), points)
    throw(game, Escalate("science"), 12)
    assert game.prompt.why_not(Escalate(trait)) == "that has been used"


def test_4_a_distinction_needs_a_plot_point_and_an_attribute_cannot_escalate(game):
    throw(opened(game), Escalate("distinction1"), 3)
    throw(game, Escalate("science"), 5)
    assert game.prompt.why_not(Escalate("distinction2")) == "needs a Plot Point"
    assert game.prompt.why_not(Escalate("fellowship"))


def test_4_words_are_told_and_leave_the_choice_open(game):
    opened(game).answer(Declare("[/] Stand aside."))
    assert (story(game)[-1], game.prompt.side) == ('Ada: "[/] Stand aside."', "blue")
    assert "control character" in game.prompt.why_not(Declare("\x1b[2J"))


def test_4_an_officers_complication_is_used_against_them(twice):
    opened(twice).answer(GiveIn())
    twice.answer(GoOn())
    assert throw(opened(twice, ours=(5, 5)), Escalate("complication1"), 6) == [6]


def test_5_to_escalate_and_only_tie_is_to_be_taken_out(game):
    throw(opened(game), Escalate("medicine"), 2)
    assert (game.scene.outcome, complications(game)) == ("lost", [])
    assert story(game)[-3:-1] == ["Ada is taken out.", "Vex wins, and has their way: Bar the way."]


def armed(game, setting):
    opened(game, ours=(5, 5))
    throw(game, Escalate("security", setting), 6, 6)
    return game


def shot(game, setting):
    throw(armed(game, setting), Escalate("science"), 2)
    return game


def test_5_giving_in_is_safe_and_costs_a_d6_complication(game):
    armed(game, 10).answer(GiveIn())
    assert (game.scene.outcome, complications(game)) == ("lost", [("Gave ground", 6)])


def test_5_giving_in_may_lead_elsewhere(home):
    leads = '{ won = "end", lost = "end", gave_in = "terms" }'
    game = opened(episode(home, parley(then=leads), scene("terms", "story", '"end"')))
    game.answer(GiveIn())
    game.answer(GoOn())
    assert (game.progress.scene, game.progress.past) == ("terms", ("talk.gave_in", "talk.lost"))


def test_6_a_weapon_comes_with_security_and_again_only_higher(game):
    assert (
        opened(game).prompt.why_not(Escalate("weapon", 6))
        == "a weapon can be drawn only with Security"
    )
    assert game.prompt.why_not(Escalate("medicine", 6))
    assert throw(game, Escalate("security", 8), 2, 2) == [6, 8]
    throw(game, Escalate("science"), 3)
    assert [o.setting for o in game.prompt.legal() if getattr(o, "setting", 0)] == [10]
    assert throw(game, Escalate("weapon", 10), 10) == [10]


def test_6_out_of_reach_there_are_no_weapons(home):
    game = opened(episode(home, parley(keys="weapons = false")))
    assert game.prompt.why_not(Escalate("security", 6)) == "no weapon can reach them here"


@pytest.mark.parametrize(
    ("setting", "fate", "finer"),
    [(6, "taken out", ""), (8, "stunned", "force"), (10, "killed", "force")],
)
def test_6_a_win_applies_the_highest_setting(game, setting, fate, finer):
    throw(opened(game), Escalate("security", setting), 2, 2)
    throw(game, Escalate("science"), 3)
    throw(game, Escalate("medicine"), 12)
    throw(game, Escalate("security"), 2)
    assert f"Vex is {fate}." in story(game)
    assert game.scene.finer_outcome() == finer


def test_6_a_stunned_officer_is_dazed_for_one_scene_with_dice(home):
    scenes = parley(then='"pause"'), scene("pause", "dock", '"again"'), parley("again")
    game = shot(episode(home, *scenes), 8)
    game.answer(GoOn())
    game.answer(GoOn())
    assert complications(game) == [("Dazed", 6)]
    opened(game, ours=(5, 5)).answer(GiveIn())
    game.answer(GoOn())
    assert complications(game) == []


def test_6_being_stunned_again_dazes_anew(twice):
    for _ in range(2):
        shot(twice, 8).answer(GoOn())
        assert complications(twice) == [("Dazed", 6)]


def test_6_wounded_lasts_until_a_dock(home):
    scenes = parley(then='"a"'), scene("a", "story", '"b"'), scene("b", "dock", '"end"')
    game = shot(episode(home, *scenes), 10)
    assert list(game.prompt.legal()) == [MeetFate(dies=False), MeetFate(dies=True)]
    for answer in (MeetFate(dies=False), GoOn()):
        game.answer(answer)
    assert complications(game) == [("Wounded", 8)]
    game.answer(game.suggestion())
    game.answer(GoOn())
    assert complications(game) == []


def test_6_the_dead_stay_out_of_battle(home):
    game = episode(home, parley(then='"a"'), scene("a", "battle", '"end"', 'scenario = "duel"'))
    shot(game, 10).answer(MeetFate(dies=True))
    game.answer(GoOn())
    assert game.state.ships["resolute"].officers["captain"].health == 0


def test_7_a_challenged_value_is_rolled_twice_and_shrinks_until_restored(twice):
    assert opened(twice).prompt.why_not(Escalate("ambition"))
    assert throw(twice, Escalate("duty"), 8) == [8]
    throw(twice, Escalate("science"), 12)
    assert twice.prompt.why_not(Escalate("duty")) == "Duty is already challenged"
    for answer in (GiveIn(), GoOn()):
        twice.answer(answer)
    assert opened(twice).scene.crew.cards["duty"].sides == 6
    for answer in (GiveIn(), GoOn()):
        twice.answer(answer)
    assert captain(twice).challenged == ("Duty",)
    twice.answer(Reflect("I ran.", "I come back."))
    assert (captain(twice).challenged, twice.over) == ((), True)


@pytest.mark.parametrize(
    ("ours", "last", "sides"), [((1, 3), 2, 6), ((1, 1), 2, 8), ((1, 1), 1, 10)]
)
def test_8_ones_bring_one_complication_and_one_plot_point(game, ours, last, sides):
    throw(opened(game, ours=ours), Escalate("science"), last)
    assert (complications(game), captain(game).plot_points) == ([("Rattled", sides)], 2)


def test_8_the_complication_is_d12_at_most_and_is_taken_once(home):
    game = opened(episode(home, desk=True))
    for edit in (Adjust("crew.ones", 9), EndScene("won"), EndScene("lost")):
        game.answer(edit)
    assert (complications(game), captain(game).plot_points) == ([("Rattled", 12)], 2)


def test_9_every_lifepath_gives_a_full_sheet_that_a_file_can_hold():
    crew = library.load_crew("resolute")
    stages = lifepath.chart()
    assert [stage.name for stage in stages][:1] == ["Origin"]
    assert len(stages) == 4
    for paths in product(*(stage.paths for stage in stages)):
        sheet = lifepath.sheet_from_lifepath(crew.sheets["science"], paths)
        assert sum(sheet.dots.values()) == 21 + 7
        assert sheet.dots["science"] >= 3
    for paths in zip(*(stage.paths for stage in stages), strict=True):
        crew = library.crew_from_text(CREW, "")
        crew.sheets["helm"] = lifepath.sheet_from_lifepath(crew.sheets["helm"], paths)
        assert library.crew_from_text(as_toml(crew), "") == crew


def test_the_turn_passes_when_the_gm_changes_who_is_ahead(home):
    game = opened(episode(home, desk=True))
    game.answer(Adjust("crew.total", 9))
    game.answer(Adjust("opposition.science", 1))
    assert throw(game, Escalate("science"), 4) == [4]
