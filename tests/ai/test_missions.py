"""The commander and the admiral at tasks, objects, warnings, triggers and choices."""

import pytest
from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels import officers
from bridge.ai.levels.autoplay import ai_order, play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine.style import COMMANDER
from bridge.ai.search.course_search import rater_for
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.core.seating import Seat
from bridge.core.terms import STATIONS
from tests.helpers.ai import BOW_ONLY, commanders_order, only, play_phase, traded
from tests.helpers.table import TUBE
from tests.helpers.twists import table_with, twist

THINKERS = ("cadet", "commander", "admiral")


def rescue(side="blue", band=6, successes=6, more="", thing=""):
    return f"""
    objects = [{{ name = "Wreck", band = {band}, structure = 6 {thing} }}]
    objectives = [{{ side = "{side}", kind = "task", task = "Rescue" }}]
    [[tasks]]
    name = "Rescue"
    side = "{side}"
    station = "engineering"
    near = "Wreck"
    range = "0-1"
    successes = {successes}
    {more}
    """


def moves_last(t, dice=3):
    """Trade these dice for blue, and go on to its Movement, which follows red's."""
    return traded(t, dice, 0, lower="red").go("blue", "movement")


def acts_last(t, dice=0):
    return traded(t, dice, 0, lower="red").go("blue", "action")


def fitted(text):
    """A ship's entry with these keys added to its class."""
    return f"[class]\n{text}"


@pytest.mark.parametrize("level", THINKERS)
def test_a_ship_with_no_enemy_goes_to_its_task_and_finishes_it(level):
    battle, _ = engine.start(twist(rescue(band=8, more="turn = 6"), alone=True))
    list(play_out(battle, 1, lambda _: LEVELS[level]))
    assert battle.outcome.winners == ("blue",)


def test_a_ship_with_no_enemy_trades_for_the_whole_way():
    t = table_with(rescue(band=8).replace("0-1", "0"), blue="band = 1", alone=True)
    assert commanders_order(t).dice == 5


def test_it_steers_into_reach_and_works_with_courage():
    t = moves_last(table_with(rescue()))
    play_phase(t)
    assert abs(t.blue.band - t["Wreck"].band) <= 1
    [work] = only(o.Work, play_phase(t.go("blue", "action")))
    assert work.boost.costs_courage


def test_the_style_that_ignores_tasks_does_no_work():
    t = acts_last(table_with(rescue(band=3)))
    assert not only(o.Work, play_phase(t, style=evolve(COMMANDER, minds_tasks=False)))


@pytest.mark.parametrize(("turn", "dice"), [(1, 3), (12, 0)])
def test_speech_dice_go_to_a_task_only_when_its_clock_is_short(turn, dice):
    text = rescue(band=3, successes=4, more=f"turn = {turn}").replace(
        'kind = "task"', 'optional = true, kind = "task"'
    )
    t = acts_last(table_with(text))
    t.blue.speech_dice, t.blue.boxes["fore"] = ("comms",) * 3, 1
    [work] = only(o.Work, play_phase(t))
    assert work.boost.speech == dice


def test_it_raises_its_shields_after_the_work_if_an_enemy_is_still_to_fire():
    t = traded(table_with(rescue(band=3, more="lowers_shields = true")), 0, 0)
    given = [type(order) for order in play_phase(t.go("blue", "action"))]
    assert given.index(o.Work) < given.index(o.Remedy)
    assert not t.blue.marks


def test_an_officer_with_no_player_works_at_the_task():
    t = acts_last(table_with(rescue(band=3)))
    seat = Seat("human", delegated=tuple(at for at in STATIONS if at != "captain"))
    assert only(o.Work, play_phase(t, choose=lambda decision: officers.order(decision, seat)))


@pytest.mark.parametrize("red", ["", fitted("immobile = true")], ids=["the ship", "its object"])
def test_it_pushes_an_enemy_or_its_object_out_of_reach(red):
    t = moves_last(table_with(rescue("red"), red=red))
    play_phase(t)
    assert abs(t.red.band - t["Wreck"].band) > 1


def test_the_win_chance_rises_with_the_work_done():
    def chance(successes):
        t = acts_last(table_with(rescue(band=3, more="turn = 2")))
        return win_chance(t.do(o.Work, "engineering", "Rescue", roll=successes).battle, "blue")

    assert chance(0) < chance(2) < chance(5) < chance(6) == 1


@pytest.mark.parametrize("level", THINKERS)
def test_it_destroys_an_object_that_it_must_even_from_behind_it(level):
    text = """
    objects = [{ name = "Relay", band = 1, structure = 9, immobile = true }]
    objectives = [{ side = "blue", kind = "defeat", ships = ["Relay"] }]
    """
    battle, _ = engine.start(twist(text, alone=True))
    list(play_out(battle, 1, lambda _: LEVELS[level]))
    assert (battle.outcome.winners, battle.turn <= 3) == (("blue",), True)


@pytest.mark.parametrize(("action", "shot"), [("damage = 9", True), ("shields = 2", False)])
def test_it_shoots_an_object_only_if_that_threatens_it(action, shot):
    text = f"""
    [[objects]]
    name = "Mine"
    side = "red"
    band = 7
    structure = 3
    triggers = [{{ when = "turn_end", do = [{{ {action}, ship = "enemies" }}] }}]
    """
    t = acts_last(table_with(text, red="band = 1"))
    assert (t["Mine"].id in [each.target for each in only(o.Fire, play_phase(t))]) == shot


def test_a_side_with_no_enemy_is_rated_by_its_clock():
    def chance(successes):
        text = rescue(band=3, successes=successes, more="turn = 2")
        return win_chance(table_with(text, alone=True).battle, "blue")

    assert chance(30) < 0.2 < chance(7) < 0.9 < chance(1)


def test_a_search_does_not_shun_an_optional_task_whose_reward_is_a_secret():
    text = rescue(band=3).replace('kind = "task"', 'optional = true, kind = "task"')

    def chance(successes):
        t = acts_last(table_with(text))
        return rater_for(t.prompt)(t.do(o.Work, "engineering", "Rescue", roll=successes).battle)

    assert chance(1) < chance(6)


def test_the_win_chance_counts_a_warning_by_where_the_ships_are():
    def chance(bands):
        return win_chance(acts_last(table_with(flare(bands))).battle, "blue")

    assert chance("2-4") + 0.05 < chance("5") < chance("6-8") - 0.05


@pytest.mark.parametrize("when", ["turn", "hits", "speaks"])
def test_the_win_chance_counts_a_ships_own_triggers(when):
    def chance(whom):
        held = f'triggers = [{{ when = "{when}", do = [{{ damage = 2, ship = "{whom}" }}] }}]'
        return win_chance(table_with("", blue=fitted(held)).battle, "blue")

    assert chance("self") < 0.45 < 0.55 < chance("enemies")


def test_the_admiral_answers_a_warning_that_would_finish_it():
    t = table_with("""
    [[triggers]]
    when = "turn_end"
    warning = "Red is charging."
    do = [{ damage = 30, ship = "blue" }]
    answers = [{ name = "Spoil it", station = "science", successes = 1 }]
    """)
    given = play_phase(acts_last(t), choose=lambda now: ai_order(LEVELS["admiral"], now, 0))
    assert only(o.AnswerWarning, given)


def flare(bands):
    return f"""
    [[triggers]]
    when = "turn"
    turn = 2
    warning = "The star is about to flare."
    do = [{{ damage = 9, bands = "{bands}" }}]
    """


def test_it_leaves_a_warned_band_and_pushes_its_enemy_into_one():
    t = moves_last(table_with(flare("1-3")), 5)
    play_phase(t)
    assert t.blue.band > 3
    t = moves_last(table_with(flare("8")))
    play_phase(t)
    assert t.red.band == 8


def test_it_pushes_an_object_that_it_must_protect_out_of_a_warned_band():
    text = """
    objects = [{ name = "Ark", band = 1, structure = 6 }]
    objectives = [{ side = "blue", kind = "protect", ships = ["Ark"] }]
    """
    t = moves_last(table_with(text + flare("1")))
    play_phase(t)
    assert t["Ark"].band > 1


@pytest.mark.parametrize("when", ["turn_end", "enters"])
def test_it_keeps_out_of_terrain_whose_trigger_would_hurt_it(when):
    def band(action):
        text = f"""
        [[terrain]]
        name = "Haze"
        bands = "2-8"
        triggers = [{{ when = "{when}", do = [{{ {action} }}] }}]
        """
        t = moves_last(table_with(text, blue="band = 1", red=fitted("immobile = true")))
        t.blue.spec = BOW_ONLY
        play_phase(t)
        return t.blue.band

    assert band("damage = 12") == 1 < band('say = "Hello"')


@pytest.mark.parametrize(("whom", "used"), [("other", True), ("self", False)])
def test_it_uses_a_system_for_what_its_trigger_does(whom, used):
    gadget = f"""
    [[class.systems]]
    name = "Gadget"
    station = "science"
    target = "enemy"
    triggers = [{{ when = "uses", do = [{{ damage = 5, ship = "{whom}" }}] }}]
    """
    assert bool(only(o.Use, play_phase(acts_last(table_with("", blue=gadget))))) == used


def test_it_chooses_a_weapon_for_what_it_does_on_a_hit():
    def first_shot(on_hit):
        t = acts_last(table_with(""))
        arms = list(t.blue.spec.weapons)
        arms[TUBE] = evolve(arms[TUBE], damage=1, on_hit=on_hit)
        t.blue.spec = evolve(t.blue.spec, weapons=tuple(arms))
        return only(o.Fire, play_phase(t))[0].weapon

    burns = twist('triggers = [{ when = "hit", do = [{ structure = -9 }] }]').triggers[0].do
    assert first_shot(()) != TUBE == first_shot(burns)


def test_it_holds_its_fire_at_a_ship_that_would_answer_with_worse():
    thorns = 'triggers = [{ when = "fired_on", do = [{ structure = -11, ship = "other" }] }]'
    assert not only(o.Fire, play_phase(acts_last(table_with("", red=fitted(thorns)))))


@pytest.mark.parametrize("level", ["commander", "admiral"])
def test_it_aims_at_the_system_whose_strike_is_charging(level):
    lance = """
    [[class.systems]]
    name = "Lance"
    station = "science"
    [[class.systems.triggers]]
    when = "turn"
    do = [{ damage = 9, ship = "other", aimed = true, delay = 1, warning = "It charges." }]
    """
    t = acts_last(table_with("", red=lance))
    shots = only(o.Fire, play_phase(t, choose=lambda now: ai_order(LEVELS[level], now, 0)))
    assert shots[0].aim == "system1"


def asked(first, second):
    return table_with(f"""
    [[triggers]]
    when = "turn"
    turn = 1
    [[triggers.do]]
    ask = "Well?"
    ship = "blue"
    options = [{{ label = "First", {first} }}, {{ label = "Second", {second} }}]
    """)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("successes", "gambles"), [(1, True), (7, False)])
def test_it_takes_a_gamble_by_its_odds(level, successes, gambles):
    roll = f'roll = {{ station = "comms", successes = {successes} }}'
    gamble = 'do = [{ damage = 6, ship = "red" }], fail = [{ damage = 4, ship = "blue" }]'
    t = asked('do = [{ damage = 1, ship = "red" }]', f"{roll}, {gamble}")
    assert ai_order(LEVELS[level], t.prompt, 0).option == gambles


@pytest.mark.parametrize("level", ["commander", "admiral"])
@pytest.mark.parametrize(("beaten", "accepts"), [("blue", True), ("red", False)])
def test_it_takes_a_truce_only_when_it_is_losing(level, beaten, accepts):
    t = asked("do = []", 'do = [{ end = "truce", result = "draw" }]')
    t[beaten].boxes["structure"] = 3
    assert ai_order(LEVELS[level], t.prompt, 0).option == accepts


def test_the_admiral_weighs_a_truce_by_the_win_chance_and_not_by_the_boxes():
    t = asked("do = []", 'do = [{ end = "truce", result = "draw" }]')
    t.red.boxes["structure"] -= 1
    t.blue.conditions = dict.fromkeys(("weapon1", "engines", "shields", "sensors"), 0)
    assert [ai_order(LEVELS[each], t.prompt, 0).option for each in THINKERS[1:]] == [0, 1]


def test_a_waiting_choice_is_rated_as_the_commander_would_answer_it():
    t = asked("do = []", 'do = [{ surrender = true, ship = "red" }]')
    assert win_chance(t.battle, "blue") == 1


@pytest.mark.parametrize(("played", "answers"), [("captain", False), ("helm", True)])
def test_a_choice_is_for_the_officers_only_if_no_player_is_captain(played, answers):
    t = asked("do = []", "do = []")
    seat = Seat("human", delegated=tuple(at for at in STATIONS if at != played))
    assert (officers.order(t.prompt, seat) is not None) == answers
    assert t.prompt.why_not(officers.own_suggestion(t.prompt, seat, (played,))) is None


def test_it_fires_blind_only_into_cover_and_tries_another_band_after_a_miss():
    text = """
    rules = { blind_fire = true }
    terrain = [{ name = "Murk", bands = "6-7", effects = [{ hides = true }] }]
    """
    shots = only(o.FireBlind, play_phase(acts_last(table_with(text)), 0))
    assert [shot.band for shot in shots] == [7, 6]


def test_it_fires_a_weapon_on_both_arcs_astern_without_turning():
    turret = '{ name = "Turret", kind = "beam", arc = "both", range = "3-4", bonus = 5 }'
    t = table_with("", blue='facing = "left"\n' + fitted(f"weapons = [{turret}]"))
    t.blue.boxes["fore"] = 0
    play_phase(moves_last(t))
    assert t.blue.facing == "left"
    assert len(only(o.Fire, play_phase(t.go("blue", "action")))) == 2


def test_it_trades_for_the_shots_that_an_effect_gives_and_fires_them():
    t = table_with("", blue='marks = [{ name = "Great", effects = [{ ship_actions = 2 }] }]')
    play_phase(moves_last(t, commanders_order(t).dice))
    assert len(only(o.Fire, play_phase(t.go("blue", "action"), 0))) == 4
