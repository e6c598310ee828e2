"""Section 9: Speeches."""

import pytest

from bridge.battle.orders import Boost, Fire, Hail, Improvise, Recharge, Repair, Scan, Speak, Trade
from bridge.battle.rules import speech
from tests.helpers.table import BEAM, Table, blue, crew


def speaking(*ships):
    return Table(*ships).go("blue", "action")


def inspired(points, *ships):
    """The start of turn 2, after a Speech of this many points."""
    return speaking(*ships).do(Speak, "captain", points=points).end_turn()


def test_9_1_each_point_earns_a_die_for_the_next_turn():
    t = speaking().do(Speak, "engineering", points=3)
    t.refuses("0 Speech dice", Scan, "science", "red", boost=Boost(speech=1))
    assert len(t.end_turn().blue.speech_dice) == 3


def test_9_1_the_dice_are_split_as_the_speaker_likes():
    t = inspired(5).go("blue", "action")
    assert t.do(Scan, "science", "red", boost=Boost(speech=2)).pools == [6 + 2]
    t.roll(0).refuses("3 Speech dice", Hail, "comms", "red", boost=Boost(speech=4))
    t.refuses("3 Speech dice", Hail, "comms", "red", boost=Boost(speech=-1))
    assert t.do(Fire, "tactical", "red", BEAM, "hull", boost=Boost(speech=3)).pools == [11 + 3]
    assert t.blue.speech_dice == ()


def test_9_2_speech_dice_buy_shield_boxes_one_for_one_on_either_arc():
    t = inspired(5, blue(fore=0, aft=1, structure=3))
    t.refuses("1 to 2 boxes", Recharge, "captain", "aft", 3)
    t.refuses("fore or aft", Recharge, "captain", "structure", 1)
    t.do(Recharge, "captain", "fore", 3).do(Recharge, "captain", "aft", 2)
    assert t.blue.boxes == {"fore": 3, "aft": 3, "structure": 3}
    t.refuses("no Speech dice", Recharge, "captain", "fore", 1)


@pytest.mark.parametrize("decision", ["initiative", "movement", "action"])
def test_9_3_the_dice_are_spent_at_any_of_the_ships_own_decisions(decision):
    t = inspired(2, blue(fore=0)).go("blue", decision).do(Recharge, "captain", "fore", 2)
    assert (t.blue.boxes["fore"], t.blue.maneuvers, t.waiting) == (2, 2, ("blue", decision))


def test_9_3_the_dice_join_initiative_and_crew_actions():
    t, boost = inspired(2, blue(fore=0)), Boost(speech=2)
    assert t.pool(Trade, "captain", 0, boost=boost) == 6 + 2
    assert t.go("blue", "action").pool(Repair, "engineering", "fore", boost=boost) == 6 + 2
    t.refuses("cannot join a Speech", Speak, "captain", boost=boost)


def test_9_3_the_dice_never_help_against_the_enemys_action():
    t = inspired(5).go("red", "action")
    assert t.do(Hail, "comms", "blue").pools == [6, 5]
    assert t.roll(0, 0).fire(5).pools == [4] * 6
    assert t.fall().prompt.why_not(Recharge("blue", "captain", "fore")) == "it is for red to decide"


def test_9_3_the_dice_expire_after_the_next_turn():
    assert inspired(5).end_turn().blue.speech_dice == ()


def test_9_3_the_dice_cannot_raise_a_pool_above_the_limit():
    t = inspired(1).go("blue", "action")
    assert t.allows(Improvise, "helm", "Everything", 99, boost=Boost(speech=1))
    t.refuses("at most 100", Improvise, "helm", "Everything", 100, boost=Boost(speech=1))


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Hold the line / Trust your training / Bring them home", 3),
        ("Hold the line\nTrust your training\n\n", 2),
        ("Hold the line. Trust your training! Are you with me?", 3),
        ('She said "hold the line." We will do so.', 2),
        ("Hold the line. Trust your training. / Bring them home", 2),
        ("Hold the line. Trust your training.\n", 2),
        ("Range is 3.5 bands and closing", 1),
        ("Fire / Fire now / Fire right now", 1),
        ("! ? - / ... ... ...", 0),
        ("Hold the line / hold  the LINE!", 1),
        ("全艦突撃せよ。撃て。我々は必ず勝つ。", 2),
        ("全艦突撃だ", 0),
        ("Держать строй, друзья", 1),
        (" / ".join(f"Point number {n}" for n in range(7)), 5),
    ],
)
def test_9_4_typed_points(text, points):
    assert len(speaking().do(Speak, "captain", text).blue.speech_next) == points


def test_9_4_a_ship_uses_a_point_once_a_battle():
    t = speaking().do(Speak, "captain", "Hold the line")
    t.go("red", "action").do(Speak, "captain", "Hold the line")
    assert len(t.red.speech_next) == 1
    t.go("blue", "action").do(Speak, "helm", "HOLD the line! / Mind the rocks")
    assert len(t.blue.speech_next) == 1


def test_9_4_the_table_may_correct_the_count():
    assert len(speaking().do(Speak, "captain", "Onward", 4).blue.speech_next) == 4


def test_9_4_a_typed_speech_has_a_limit_and_no_control_characters():
    t = speaking()
    assert t.allows(Speak, "captain", "x" * 2000)
    t.refuses("2,000", Speak, "captain", "x" * 2001)
    t.refuses("control character", Speak, "captain", "Hold the \x1b[2J line")


def test_9_4_aloud_the_table_enters_0_to_5():
    t = speaking()
    allowed = [points for points in range(-1, 7) if t.allows(Speak, "comms", points=points)]
    assert allowed == [0, 1, 2, 3, 4, 5]
    t.do(Speak, "comms", points=0).refuses("Speech has been made", Speak, "captain", points=5)


@pytest.mark.parametrize(("successes", "points"), [(0, 2), (1, 3), (3, 5), (6, 5)])
def test_9_4_quick_is_two_points_plus_presence_and_station_skill(successes, points):
    t = speaking(blue(crew=crew(helm={"presence": 4, "helm_control": 5})))
    assert t.do(Speak, "helm").pools == [9]
    assert len(t.roll(successes).blue.speech_next) == points


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("a a a/b b b/c c c", 0),
        ("ははははははは", 0),
        ("Give me power now Mr. Ames or we are dead.", 1),
        ("Tell the good Lt. Cdr. J. Okafor to hold her fire.", 1),
        ("Take out their guns and/or their main engines", 1),
        ("We work on it 24/7 until it is mended. Then we go home.", 2),
        ("Bring the big guns, e.g. the ones at the bow.", 1),
        ("They are stronger than I. We still go on.", 2),
        ("hold the line now/we go on", 2),
    ],
)
def test_a_point_has_three_different_words_and_no_abbreviation_ends_one(text, points):
    assert len(speech.new_points(Table().blue, text)) == points
