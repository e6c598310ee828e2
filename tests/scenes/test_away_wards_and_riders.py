"""Guarding an item or a place, and what else a foe may state. The pilot has +0 in most things."""

import pytest

from bridge.content.scene_kinds import stage_format
from bridge.core.errors import ContentError
from bridge.core.seeded import Stream
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.requests import Response
from bridge.scenes.away import ai
from bridge.scenes.away import records as f
from bridge.scenes.away.records import Act, GmMove, TakeOption
from bridge.scenes.stage import Adjust
from tests.helpers.away_missions import CULTIST, POST, detail, mission, script, stage_of
from tests.helpers.boards import presenter
from tests.helpers.games import story
from tests.helpers.hosts import submit

RELAY = {"name": "The relay", "hit_points": 8}
SHOOT, GUARD, RAID = Act("volley", 0), Act("defend", 0), GmMove("ward", 0, 0)
RIDER, BEAST = {"foe": "polar-elite", "rides": "war-beast"}, {"foe": "war-beast"}


def offer(stage, order):
    return next(each for each in presenter(stage).offers(stage) if each.order == order)


def raided(defend):
    """The pilot defends, and the engineer's miss gives the GM a move."""
    stage = stage_of(mission("helm", "engineering", wards=[RELAY]))
    script(stage, defend, 20, SHOOT, 1)
    return stage


def test_a_lost_ward_loses_the_mission_and_guarding_the_team_does_not_save_it():
    stage = raided(Act("defend"))
    assert offer(stage, RAID).odds == "25% to destroy it"
    assert f.WardHit("The relay", 0) in script(stage, RAID, 7)
    assert (stage.outcome, stage.finer_outcome()) == ("lost", "withdrew")


@pytest.mark.parametrize(("option", "ward", "pilot"), [("halve", 4, 7), ("step_in", 8, 1)])
def test_a_guard_answers_an_attack_on_the_ward(option, ward, pilot):
    stage = raided(GUARD)
    script(stage, RAID, 7)
    assert offer(stage, TakeOption("halve")).odds == "leaves 4 of 8 hit points"
    script(stage, TakeOption(option), TakeOption("wait"))
    assert (stage.ground.wards[0].health, stage.ground.team[0].health) == (ward, pilot)


def test_a_wards_guard_does_not_cover_the_others():
    stage = raided(GUARD)
    script(stage, GmMove("attack", 0), 3)
    assert stage.prompt().kind == "turn"


def test_the_ai_guards_a_ward_in_danger_once_and_saves_it():
    stage = stage_of(mission("captain", "helm", "science", wards=[RELAY], moves=["ward"]))
    stream = Stream(1, "")
    assert ai.choose(stage, stream) == GUARD
    script(stage, GUARD, 20)
    assert ai.choose(stage, stream) != GUARD
    script(stage, SHOOT, 1)
    assert ai.choose(stage, stream) == RAID
    script(stage, RAID, 8)
    assert ai.choose(stage, stream) in (TakeOption("halve"), TakeOption("step_in"))


def test_a_description_earns_an_attribute_and_a_skill():
    game = Game.new(mission("science", wards=[RELAY]), 1, desk=True)
    host, response = Host(game), Response(GUARD).then("[/] I rig a field.")
    for wanted in (
        "Intelligence: 10% success · 35% at a cost",
        "Science: 20% success · 35% at a cost",
    ):
        options = submit(host, response).question.options
        response = response.then(str(next(n for n, o in enumerate(options) if wanted in o)))
    submit(host, response).checked()
    script(game, 10)
    assert game.scene.ground.recent[-1].parts == (("Science", 2), ("Intelligence", 1))
    assert 'Dr. Sato: "[/] I rig a field."' in story(game)
    assert any(line.startswith("Dr. Sato guards The relay: [10]+3") for line in story(game))


def test_with_no_description_a_ward_takes_what_its_file_says():
    ward = RELAY | {"attribute": "intelligence", "skill": "medicine"}
    game = Game.new(mission("science", wards=[ward]), 1, desk=True)
    submit(Host(game), Response(GUARD).then("")).checked()
    script(game, 10)
    assert game.scene.ground.recent[-1].parts == (("Medicine", 1), ("Intelligence", 1))


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Act("defend", skill="science"), "needs a description"),
        (Act("defend", words="So.", attribute="luck"), "no such Attribute"),
        (Act("defend", words="So.", skill="luck"), "no such skill"),
        (Act("defend", words="\x1b"), "control character"),
        (Act("volley", 0, "So.", "wits"), "cannot be done"),
        (GUARD, "cannot be done"),
    ],
)
def test_a_bad_defend_is_refused(order, reason):
    assert reason in stage_of(mission()).why_not(order)


def test_a_rider_is_harder_to_strike_until_the_mount_falls():
    stage = stage_of(mission(foes=[RIDER, BEAST]))
    assert "-2 for mounted foe" in offer(stage, Act("melee", 0)).note
    assert "mounted" not in offer(stage, SHOOT).note
    assert "riding Floe mauler." in "".join(presenter(stage).view(stage, {}).situation)
    events = script(stage, Adjust("foe1/health", 1), Act("volley", 1), 20, 1)
    assert f.Unseated("Rime chief", "Floe mauler") in events
    script(stage, (1, 1))
    assert "mounted" not in offer(stage, Act("melee", 0)).note


def test_a_mount_runs_with_its_rider():
    stage = stage_of(mission(foes=[CULTIST | {"count": 2}, RIDER, BEAST]))
    events = script(stage, Adjust("foe0/health", 0), Act("volley", 1), 20, 6, (5, 5))
    assert f.MoraleRolled((5, 5), ("Rime chief", "Floe mauler")) in events


@pytest.mark.parametrize(
    ("foes", "added"),
    [
        ([POST], 0),
        ([POST | {"move": 20}], 1),
        ([POST | {"move": 20}, CULTIST | {"move": 40}], -1),
        ([RIDER | {"move": 40}, BEAST | {"move": 20}], 1),
    ],
)
def test_the_fastest_foe_bears_on_a_retreat(foes, added):
    (tried, *_) = script(stage_of(mission(foes=foes)), Act("retreat"), (6, 6))
    assert dict(tried.parts).get("foes' move", 0) == added


@pytest.mark.parametrize(("stated", "earned"), [(99, 2), (250, 4), (9000, 7)])
def test_a_beaten_foes_experience_is_earned(stated, earned):
    stage = stage_of(mission(foes=[POST | {"experience": stated, "alignment": "Chaotic"}]))
    assert (
        f"Post: Alignment: Chaotic. Experience: {stated}."
        in presenter(stage).view(stage, {}).situation
    )
    assert f.FightEnded("beaten", earned) in script(stage, Adjust("foe0/health", 0))


def test_the_keys_read_back():
    foes = [RIDER | {"alignment": "Lawful", "experience": 0}, BEAST | {"move": 0}]
    scene = detail("away", foes=foes, wards=[RELAY | {"skill": "Lock picking"}])
    assert detail("away", **stage_format("away").data(scene)) == scene


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"foes": [RIDER]}, r'foes\[1\].rides: "war-beast" is not known'),
        ({"foes": [RIDER | {"count": 2}, BEAST]}, "needs a Floe mauler for each rider"),
        ({"foes": [POST | {"rides": "post"}]}, "a mount cannot itself ride"),
        ({"foes": [POST | {"move": "fast"}]}, "move: must be a whole number"),
        ({"foes": [POST], "moves": ["ward"]}, "has no `wards`"),
        ({"foes": [POST], "wards": [RELAY] * 3}, "the limit is 2"),
    ],
)
def test_a_mistake_is_named(keys, message):
    with pytest.raises(ContentError, match=message):
        detail("away", **keys)
