"""Section 10: Courage."""

import pytest

from bridge.battle.events import ClueFound
from bridge.battle.orders import (
    Assault,
    Boost,
    Claim,
    Defend,
    Escape,
    Fight,
    Fire,
    Hail,
    Improvise,
    LuckyBreak,
    Repair,
    Scan,
    Speak,
    StandUp,
    Trade,
    Treat,
)
from bridge.battle.scenario import Clue, Intruder
from bridge.battle.specs import Aspect
from bridge.core.terms import STATIONS
from tests.helpers.table import BEAM, Table, blue, crew, red, ship

INSIGHT = Boost(insight=True)
SHOT = (Fire, "tactical", "red", BEAM, "hull")
THUG = Intruder("Thug", "red", pool=6, defence=0, health=3)
DEADEYE = crew(tactical={"aspects": [Aspect("Deadeye", ("attack",), ("speech", "other"))]})


def acting(*ships, **more):
    return Table(*ships, **more).go("blue", "action")


def courage(t, officer):
    return t.blue.officers[officer].courage


def test_10_1_each_officer_starts_with_five_which_is_the_most():
    t = Table(blue(courage={"helm": 9}))
    assert [courage(t, officer) for officer in STATIONS] == [5] * 6


def test_10_1_an_officer_spends_one_a_turn_declared_before_the_roll():
    t = acting().do(*SHOT, boost=INSIGHT)
    assert courage(t, "tactical") == 4
    t.roll(0).refuses("already spent", *SHOT, boost=INSIGHT)
    assert t.allows(Scan, "science", "red", boost=INSIGHT)
    assert t.go("blue", "action", turn=2).allows(*SHOT, boost=INSIGHT)


def test_10_1_a_roll_takes_one_from_the_officer_who_rolls():
    t = acting(blue(crew=DEADEYE, courage={"science": 0}))
    t.refuses("at most 1", *SHOT, boost=Boost(insight=True, aspect=0))
    t.refuses("no part", *SHOT, boost=Boost(insight=True, officer="captain"))
    t.refuses("no Courage", Scan, "science", "red", boost=INSIGHT)
    t.refuses("cannot join a Speech", Speak, "captain", boost=INSIGHT)


def test_10_1_initiative_takes_the_captains_or_the_helms():
    t = Table()
    givers = [
        officer
        for officer in STATIONS
        if t.allows(Trade, "captain", 0, boost=Boost(insight=True, officer=officer))
    ]
    assert givers == ["captain", "helm"]
    t.do(Trade, "captain", 0, boost=Boost(insight=True, officer="helm")).go("blue", "action")
    assert (courage(t, "captain"), courage(t, "helm")) == (5, 4)
    t.refuses("already spent", Improvise, "helm", "Roll the ship", 3, boost=INSIGHT)


@pytest.mark.parametrize(
    ("kind", "order"),
    [
        ("attack", SHOT),
        ("repair", (Repair, "engineering", "fore")),
        ("repair", (Escape, "helm", "engines")),
        ("scan", (Scan, "science", "red")),
        ("hail", (Hail, "comms", "red")),
        ("fight", (Fight, "captain", 0)),
        ("treat", (Treat, "science", "helm")),
        ("other", (Improvise, "helm", "Roll the ship", 3)),
    ],
)
def test_10_2_a_flash_of_insight_adds_three_dice_and_an_aspect_five(kind, order):
    gifted = crew(**{order[1]: {"aspects": [Aspect("Gifted", (kind,))]}})
    worn = {"fore": 0, "conditions": ("engines",), "health": {"helm": 3}}
    t = acting(blue(crew=gifted, intruders=(THUG,), **worn))
    assert t.pool(*order, boost=INSIGHT) == t.pool(*order) + 3
    assert t.pool(*order, boost=Boost(aspect=0)) == t.pool(*order) + 5


def test_10_2_an_aspect_works_once_a_battle_on_the_rolls_it_lists():
    t = acting(blue(crew=DEADEYE))
    t.refuses("does not help", Improvise, "tactical", "Darts", 3, boost=Boost(aspect=0))
    t.refuses("only a GM", Improvise, "tactical", "Darts", 3, boost=Boost(aspect=0, any_roll=True))
    for missing in (-1, 1):
        t.refuses("no such Aspect", *SHOT, boost=Boost(aspect=missing))
    assert courage(t.fire(0, boost=Boost(aspect=0)), "tactical") == 4
    t.go("blue", "action", turn=2).refuses("has been used", *SHOT, boost=Boost(aspect=0))


def test_10_2_a_lucky_break_learns_the_next_clue_which_may_reveal_a_ship():
    clues = (Clue("A wake"), Clue("There!", "ghost"))
    t = acting(blue(), red(), ship("ghost", "red", hidden=True), clues=clues)
    t.do(LuckyBreak, "science").refuses("already spent", LuckyBreak, "science")
    assert (courage(t, "science"), t["ghost"].status) == (4, "hidden")
    assert t.do(LuckyBreak, "comms")["ghost"].status == "active"
    assert [found.text for found in t.events(ClueFound)] == ["A wake", "There!"]
    t.refuses("nothing more", LuckyBreak, "helm")


@pytest.mark.parametrize(("successes", "health"), [(0, 4), (2, 6), (5, 7)])
def test_10_2_a_spirited_defense_cuts_the_damage(successes, health):
    t = Table(blue(intruders=(THUG,))).go("blue", "intruders").do(Assault, "helm", 0, roll=3)
    t.refuses("who was hit", Defend, "captain", True)
    assert t.do(Defend, "helm", True).pools == [3]
    assert (t.roll(successes).blue.officers["helm"].health, courage(t, "helm")) == (health, 4)


def test_10_2_a_spirited_defense_may_be_declined():
    t = Table(blue(intruders=(THUG,))).go("blue", "intruders").do(Assault, "helm", 0, roll=3)
    assert (t.do(Defend, "helm", False).blue.officers["helm"].health, courage(t, "helm")) == (4, 5)


def test_10_2_no_spirited_defense_after_spending_courage_this_turn():
    t = acting(blue(intruders=(THUG,))).fire(0, boost=INSIGHT).go("blue", "intruders")
    t.do(Assault, "tactical", 0, roll=3)
    assert (t.blue.officers["tactical"].health, t.waiting) == (4, ("red", "action"))


@pytest.mark.parametrize("decision", ["initiative", "movement", "action"])
def test_10_2_escape_condition_sheds_prone_at_any_of_the_ships_decisions(decision):
    t = Table().go("red", "action").fire(5).fall("tactical", "helm").go("blue", decision)
    t.refuses("not prone", StandUp, "captain")
    t.do(StandUp, "tactical")
    assert (t.prone("blue"), courage(t, "tactical")) == (["helm"], 4)
    assert t.go("blue", "action").allows(*SHOT)
    t.refuses("already spent", *SHOT, boost=INSIGHT)


def test_10_3_a_value_gives_back_one_once_a_scene():
    t = acting(blue(crew=crew(values=["Curiosity"]), courage={"science": 1}))
    assert courage(t.do(Scan, "science", "red", roll=0), "science") == 1
    for turn in (2, 3):
        t.go("blue", "action", turn).do(Scan, "science", "red", roll=1)
        assert courage(t, "science") == 2


def test_10_3_a_nature_gives_back_all_of_it_once_an_episode():
    t = acting(blue(crew=crew(science={"nature": "Explorer"}), courage={"science": 1}))
    assert courage(t.do(Scan, "science", "red", roll=1), "science") == 5
    t.go("blue", "action", 2).do(Scan, "science", "red", boost=INSIGHT, roll=1)
    assert courage(t, "science") == 4


@pytest.mark.parametrize(
    "bundled", [{"values": ["Curiosity"]}, {"science": {"nature": "Explorer"}}]
)
def test_10_3_a_value_or_nature_is_not_used_up_while_courage_is_full(bundled):
    t = acting(blue(crew=crew(**bundled))).do(Scan, "science", "red", roll=1)
    assert courage(t, "science") == 5
    t.go("blue", "action", 2).do(Scan, "science", "red", boost=INSIGHT, roll=1)
    assert courage(t, "science") == 5


DEEDS = {
    "scan": ("science", lambda t: t.do(Scan, "science", "red", roll=1)),
    "cover": ("captain", lambda t: t.knock_down("blue", "tactical").fire(0, by="captain")),
    "clear": ("helm", lambda t: t.do(Escape, "helm", "engines", roll=2)),
    "surrender": ("comms", lambda t: t.do(Hail, "comms", "red", "surrender", roll=(1, 0))),
    "hail": ("comms", lambda t: t.do(Hail, "comms", "red", roll=(1, 0))),
    "treat": ("science", lambda t: t.do(Treat, "science", "helm", roll=1)),
    "exceptional": ("helm", lambda t: t.do(Improvise, "helm", "Loop", 4, roll=5)),
    "stand": ("helm", lambda t: t.go("red", "action").fire(5).fall()),
}


def after_deed(deed, officers):
    worn = {"conditions": ("engines",), "health": {"helm": 3}}
    hero = blue(crew=officers, courage=dict.fromkeys(STATIONS, 1), **worn)
    t = DEEDS[deed][1](acting(hero, red(structure=6, morale=1)))
    return {officer: courage(t, officer) for officer in STATIONS if courage(t, officer) != 1}


@pytest.mark.parametrize(
    ("value", "deed"),
    [("Curiosity", "scan"), ("Compassion", "cover"), ("Duty", "clear"), ("Ambition", "surrender")],
)
def test_10_4_a_bundled_value_is_fulfilled_by_its_own_event_only(value, deed):
    for done, (officer, _) in DEEDS.items():
        assert after_deed(done, crew(values=[value])) == ({officer: 2} if done == deed else {})


@pytest.mark.parametrize(
    ("nature", "deed"),
    [
        ("Explorer", "scan"),
        ("Guardian", "cover"),
        ("Tinkerer", "clear"),
        ("Conqueror", "surrender"),
        ("Diplomat", "hail"),
        ("Healer", "treat"),
        ("Perfectionist", "exceptional"),
        ("Survivor", "stand"),
    ],
)
def test_10_4_a_bundled_nature_is_fulfilled_by_its_event(nature, deed):
    officer = DEEDS[deed][0]
    assert after_deed(deed, crew(**{officer: {"nature": nature}})) == {officer: 5}


def test_10_4_free_text_values_and_natures_are_claimed_at_the_table():
    poets = crew(values=["Poetry"], helm={"nature": "Dreamer"}, comms={"nature": "Diplomat"})
    t = acting(blue(crew=poets, courage={"helm": 0, "comms": 0}))
    t.refuses("you wrote yourself", Claim, "comms", "nature")
    t.refuses("full", Claim, "captain", "value")
    assert courage(t.do(Claim, "helm", "value"), "helm") == 1
    t.refuses("already", Claim, "helm", "value")
    assert courage(t.do(Claim, "helm", "nature"), "helm") == 5
    t.blue.officers["helm"].courage = 0
    t.refuses("already", Claim, "helm", "nature")


def test_10_4_an_aspect_turned_against_its_owner_costs_two_dice_for_a_point_once_a_battle():
    t, hindered = acting(blue(crew=DEADEYE, courage={"tactical": 2})), Boost(hindrance=0)
    t.refuses("does not hinder", *SHOT, boost=hindered)
    assert t.do(Speak, "tactical", boost=hindered).pools == [2 + 3 - 2]
    assert courage(t.roll(0), "tactical") == 3
    t.refuses("already hindered", Improvise, "tactical", "Darts", 3, boost=hindered)
    assert t.allows(*SHOT, boost=Boost(aspect=0))


def test_10_4_a_speech_that_is_not_rolled_cannot_be_hindered():
    t = acting(blue(crew=DEADEYE, courage={"tactical": 2}))
    t.refuses("only a Quick", Speak, "tactical", points=5, boost=Boost(hindrance=0))
