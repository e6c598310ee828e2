"""Who is asked and what is told when triggers, objects, neutrals and tasks are in a fight."""

from functools import partial

import pytest

from bridge.battle import orders as o
from bridge.battle.edits import AllowFiring
from bridge.host.host import Host
from bridge.host.players import ONLOOKER, TABLE
from bridge.host.requests import Response
from bridge.present.battle.course import Course
from bridge.present.battle.selection import Selection
from bridge.storage import service_record
from tests.helpers import twisted_games as games
from tests.helpers.games import go
from tests.helpers.hosts import finish, settle, submit
from tests.helpers.rooms import awaited, game_in, give, seated

AMBUSH = """
[[triggers]]
when = "enters"
ship = "blue"
bands = 4
do = [{ ask = "A mine!", options = [{ label = "Brace" }, { label = "Pray" }] }]
"""
TWO_QUESTIONS = """
[[triggers]]
when = "turn"
turn = 1
ship = "blue"
do = [
  { ask = "A?", options = [{ label = "Yes" }, { label = "Try", roll = { station = "comms" } }] },
  { ask = "B?", options = [{ label = "No" }, { label = "Die", roll = { station = "comms" } }] },
]
"""
BUOY = 'objects = [{{ name = "Buoy", band = 5, structure = 2, {} }}]'
TOO_LATE = """
objects = [{ name = "Buoy", band = 3, structure = 2 }]
tasks = [{ name = "Mend it", side = "blue", near = "Buoy", successes = 20, turn = 1 }]
objectives = [
  { side = "blue", kind = "task", task = "Mend it" },
  { side = "blue", kind = "protect", ships = ["Buoy"], optional = true },
  { side = "blue", kind = "escape", optional = true },
]
"""


def labels(room, player):
    return [each.label for each in room.snapshot(player).decision.offers]


def selection_of(host):
    now = host.snapshot(TABLE)
    return Selection.start(now.scene, now.decision, partial(host.offer, TABLE))


def test_an_option_is_the_captains_or_that_of_the_officer_who_rolls():
    room, ana, bo, cy = seated(games.terms(), "blue", Ana="captain", Bo="comms", Cy="helm")
    assert awaited(room) == ["Ana", "Bo"]
    assert (labels(room, ana), labels(room, bo)) == (["Accept", "Refuse"], ["Bluff"])
    waiting = room.snapshot(cy)
    assert waiting.decision is None
    assert [label for label, _ in waiting.scene.choice.options] == ["Accept", "Refuse", "Bluff"]
    assert give(room, ana, o.DecideByRoll("blue", "comms", 2)).refusal
    assert not give(room, bo, o.DecideByRoll("blue", "comms", 2)).refusal


def test_the_captain_may_take_the_option_of_an_officer_who_has_no_player():
    room, ana = seated(games.terms(), "blue", Ana="captain")
    assert labels(room, ana) == ["Accept", "Refuse", "Bluff"]
    assert not give(room, ana, o.DecideByRoll("blue", "comms", 2)).refusal


def test_a_late_answer_to_one_choice_is_not_taken_for_the_next():
    room, ana, bo = seated(games.game_with(TWO_QUESTIONS), "blue", Ana="captain", Bo="comms")
    seen = room.revision
    give(room, ana, o.Decide("blue", "captain", 0)).checked()
    assert give(room, bo, o.DecideByRoll("blue", "comms", 1), seen).refusal
    assert labels(room, bo) == ["Die"]


@pytest.mark.parametrize("shared", [False, True])
def test_a_secret_trigger_cuts_a_course_short_and_the_helm_then_goes_on(shared):
    game = go(games.game_with(AMBUSH), "blue", "movement")
    link, player = seated(game, "blue", Ana="captain helm") if shared else (Host(game), TABLE)
    course = Course("blue").moved("blue", 2)
    assert link.offer(player, course, {}).remarks == ()
    link.submit(player, link.revision, Response(course)).checked()
    assert (game.state.ships["blue"].band, game.waiting.kind) == (4, "choice")
    link.submit(player, link.revision, o.Decide("blue", "captain", 0)).checked()
    assert link.snapshot(player).decision.can_steer


def test_only_the_gm_learns_which_trigger_asks():
    room, ana = seated(games.asking_the_gm(), "blue", Ana="captain")
    assert labels(room, room.keyboard) == ["Let it fire", "Hold it back"]
    for player in (ana, ONLOOKER):
        now = room.snapshot(player)
        assert (now.decision, now.status) == (None, "Turn 1, waiting for the GM")
        assert "mine" not in repr(now)
    assert give(room, ana, AllowFiring(True)).refusal
    give(room, room.keyboard, Response(AllowFiring(True))).checked()
    assert sum(map(game_in(room).state.ships["blue"].missing, ("fore", "aft"))) == 2


def test_the_guns_start_on_an_enemy_even_after_a_look_at_something_nearer():
    selection = selection_of(Host(games.rescue("action")))
    assert (selection.target, selection.enemies) == ("red", ["red", "halcyon", "trader"])
    assert selection.go_to("comms").choose_target("trader").go_to("tactical").target == "red"


def test_a_shot_at_a_neutral_says_so_and_must_be_confirmed():
    host, shot = Host(games.rescue("action")), o.Fire("blue", "tactical", "trader", 2, "hull")
    caution = "Your mission needs Trader. This makes an enemy of a neutral (green)."
    assert host.offer(TABLE, shot, {}).caution == caution
    assert "green side is neutral" in submit(host, Response(shot)).question.prompt


@pytest.mark.parametrize(
    ("text", "target", "caution"),
    [
        (games.RESCUE, "halcyon", "Your mission needs Halcyon."),
        (games.RESCUE, "red", ""),
        (BUOY.format('side = "blue"'), "buoy", "Buoy is on your side."),
        (BUOY.format('side = "red"'), "buoy", ""),
    ],
)
def test_a_shot_at_what_one_needs_or_owns_says_so(text, target, caution):
    host = Host(go(games.game_with(text), "blue", "action"))
    offer = host.offer(TABLE, o.Fire("blue", "tactical", target, 0, "hull"), {})
    assert (offer.why_not, offer.caution) == (None, caution)


def test_a_visible_ships_trigger_is_listed_with_it_and_noted_on_a_shot():
    host = Host(games.spiny_enemy())
    shot = host.offer(TABLE, o.Fire("blue", "tactical", "red", 0, "hull"), {})
    assert shot.caution == "On a hit (Spines): blue takes 1 damage."
    assert not host.offer(TABLE, o.Scan("blue", "science", "red"), {}).caution
    (listed,) = host.snapshot(TABLE).scene.ships["red"].triggers
    assert listed == "Spines: when red is hit, the attacker takes 1 damage"


def test_what_is_said_as_a_battle_opens_is_in_the_recap_and_on_the_display():
    host = Host(games.game_with(games.RESCUE))
    said = 'Halcyon\'s purser: "Is anybody out there?"'
    assert host.snapshot(TABLE).recap.facts[0].text == said
    assert host.snapshot(ONLOOKER).story_beats[0].summary == said


def test_a_spoken_line_stays_up_in_the_playback_of_ones_own_order():
    host = Host(go(games.game_with(games.TERMS), "blue", "action"))
    before = host.revision
    submit(host, o.Fire("blue", "tactical", "red", 0, "hull")).checked()
    settle(host)
    frames = host.snapshot(TABLE, before).frames
    (spoken,) = [f for f in frames if any("go home" in line.text for line in f.lines)]
    assert spoken.hold > 2


def test_a_battle_can_be_lost_to_no_enemy_and_its_optional_objectives_are_told():
    game = games.game_with(TOO_LATE, alone=True)
    now = finish(Host(game)).snapshot(TABLE)
    assert now.status.startswith("The battle is lost on turn 1: blue failed to finish the task")
    assert now.epilogue.verdict == "DEFEAT"
    assert now.epilogue.story.splitlines()[-2:] == [
        "Optional objective met: keep Buoy alive.",
        "Optional objective not met: get every ship away at warp.",
    ]
    assert [dict(each) for each in service_record.battle_results().values()] == [{"lost": 1}]
