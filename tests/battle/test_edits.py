"""Each of the GM's edits, and the turn order, the labels and the dice around them."""

import pytest

from bridge.battle import edits as d
from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.rules.turn import end_phase
from bridge.battle.scenario import EMPTY_MAP, Intruder
from bridge.core.dice import Dice, Throw
from bridge.core.errors import Refused
from bridge.core.records import GM
from bridge.core.seating import Seat
from bridge.core.terms import STATIONS
from bridge.game import gm
from bridge.game.game import Game
from bridge.host.desk.roll_parser import parse_contest
from bridge.storage.saves import reading, writing
from tests.helpers.desks import begun, desk, display, mustered, obey, text, third, waiting
from tests.helpers.games import AWKWARD_NAMES, game_of, go, roll, story
from tests.helpers.table import BEAM, TUBE, blue, red, ship

SHOT = o.Fire("blue", "tactical", "red", BEAM, "engines")


def in_action(*ships, **more):
    return go(begun(*ships, **more), "blue", "action")


def three(actor="blue", phase="action"):
    """Blue, red and third, in that order."""
    return go(begun(blue(), red(), third()), actor, phase)


def rest_of_turn(game):
    """Who is asked from here on, when each does nothing."""
    asked, turn = [], game.state.turn
    while game.state.turn == turn:
        actor, kind = waiting(game)
        asked.append(actor)
        game.answer(end_phase(game.state.ships[actor], kind))
    return asked


@pytest.mark.parametrize(
    ("label", "value", "look", "expected"),
    [
        ("Fore shield", 1, lambda s: s.boxes["fore"], 1),
        ("Aft shield", 0, lambda s: s.boxes["aft"], 0),
        ("Structure", 5, lambda s: s.structure, 5),
        ("Structure", 0, lambda s: s.status, "disabled"),
        ("Band", 1, lambda s: s.band, 1),
        ("Facing", 1, lambda s: s.facing, "right"),
        ("Maneuvers", 7, lambda s: s.maneuvers, 7),
        ("Speech dice", 3, lambda s: len(s.speech_dice), 3),
        ("Speech dice for next turn", 2, lambda s: len(s.speech_next), 2),
        ("Morale", 4, lambda s: s.morale, 4),
        ("Status", 3, lambda s: s.status, "surrendered"),
        ("Tube salvos", 0, lambda s: s.salvos[TUBE], 0),
        ("Engines Condition", 1, lambda s: s.conditions, {"engines": 1}),
        ("The helm officer (helm) prone", 1, lambda s: s.officers["helm"].prone, True),
        ("The helm officer (helm) Health", 2, lambda s: s.officers["helm"].health, 2),
        ("The helm officer (helm) Courage", 0, lambda s: s.officers["helm"].courage, 0),
    ],
)
def test_a_stat_is_set_logged_and_undone(label, value, look, expected):
    game = three()
    before, told = game.state, len(story(game, GM))
    obey(game, f"red: {label}", value)
    assert look(game.state.ships["red"]) == expected
    assert story(game, GM)[told].lower().startswith(f"gm: red, {label.lower()}: ")
    game.undo()
    assert game.state == before


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (d.Set("red", "fore", 5), "from 0 to 4"),
        (d.Set("red", "luck", 1), "no such thing"),
        (d.Hide("nobody"), "no such ship"),
        (d.Reveal("red"), "not hidden"),
        (d.Rename("red", "BLUE"), "already a ship"),
        (d.Rename("red", "\x1b[2J"), "control character"),
        (d.Hazard("red", 0, "fore"), "damage must be 1 to"),
        (d.Award("red", "helm", "value"), "Courage is full"),
        (d.Board("red", Intruder("Thug", "red", 5, 1, 3)), "same side as the ship"),
        (d.Note(" "), "empty"),
        (d.EndBattle(("green",)), "no such side"),
        (d.Begin(), "has begun"),
    ],
)
def test_a_wrong_edit_is_refused_and_changes_nothing(edit, reason):
    game = in_action()
    before = game.head, game.state.copy()
    with pytest.raises(Refused, match=reason):
        game.answer(edit)
    assert (game.head, game.state) == before


def test_only_the_desk_takes_edits():
    with pytest.raises(Refused, match="only at the GM's desk"):
        game_of().answer(d.Note("mine"))


def test_twelve_ships_and_four_sides_are_the_most():
    game = mustered(ship("c", "green"), ship("d", "gold"))
    with pytest.raises(Refused, match="4 sides"):
        game.answer(d.AddShip(ship("e", "grey")))
    for _ in range(8):
        game.answer(d.AddShip(red()))
    with pytest.raises(Refused, match="12 ships"):
        game.answer(d.AddShip(red()))


def test_a_modifier_joins_one_roll_before_or_after_its_order():
    game = in_action()
    game.answer(d.Set("blue", "modifier", 2))
    game.answer(SHOT)
    assert game.prompt.pools[0].size == 13
    roll(game, 0)
    game.answer(SHOT)
    assert game.prompt.pools[0].size == 11
    game.answer(d.Set("blue", "modifier", -12))
    assert game.prompt.pools[0].chance


def test_the_pool_is_not_clamped_before_a_modifier():
    game = in_action()
    game.answer(d.Set("blue", "modifier", -12))
    game.answer(SHOT)
    game.answer(d.Set("blue", "modifier", 2))
    assert (game.prompt.pools[0].size, game.prompt.pools[0].chance) == (1, False)


def test_a_mine_does_its_damage_by_the_rules():
    game = in_action()
    obey(game, "red: Deal damage", 5, "aft", "warp")
    hit = game.state.ships["red"]
    assert (hit.boxes["aft"], hit.structure, hit.conditions) == (0, 10, {"warp": 0})
    assert game.prompt.kind == "rocked"


def test_an_intruder_acts_after_its_host_as_the_gm_says():
    game = in_action()
    obey(game, "blue: Put an intruder aboard", "Thug", 6, 1, 3, "sabotage")
    game.answer(o.EndPhase("blue", "captain"))
    assert (waiting(game), game.programs_answer()) == (("blue", "intruders"), None)
    obey(game, "blue: Thug (intruder) Health", 0)
    assert waiting(game) == ("red", "action")


@pytest.mark.parametrize(("source", "courage"), [("value", 2), ("aspect", 2), ("nature", 5)])
def test_courage_is_awarded(source, courage):
    game = in_action(blue(courage={"helm": 1}))
    obey(game, "blue: Award Courage", "helm", (source, "Duty"))
    assert game.state.ships["blue"].officers["helm"].courage == courage


def test_a_reinforcement_reopens_a_battle_unless_the_gm_ended_it():
    game = in_action()
    game.answer(d.Set("red", "structure", 0))
    assert game.over
    game.answer(d.AddShip(third()))
    assert waiting(game) == ("blue", "action")
    obey(game, "End the battle", ())
    game.answer(d.AddShip(third()))
    assert game.over


def test_hiding_the_only_enemy_ends_nothing_and_it_acts_the_turn_after_it_is_back():
    game = in_action()
    obey(game, "red: Hide")
    obey(game, "red: Reveal")
    assert rest_of_turn(game) == ["blue"]
    assert game.state.queue == ("red",)


def test_with_every_ship_gone_the_desk_waits_for_more():
    game = in_action()
    game.answer(d.RemoveShip("red"))
    game.answer(d.RemoveShip("blue"))
    assert waiting(game) == ("", "muster")


@pytest.mark.parametrize("removal", [d.RemoveShip, d.Hide])
@pytest.mark.parametrize(
    ("up", "removed", "rest"),
    [
        ("red", "blue", ["red", "third"]),
        ("red", "third", ["red"]),
        ("red", "red", ["third"]),
        ("third", "third", []),
    ],
)
def test_removing_a_ship_upsets_no_order(removal, up, removed, rest):
    game = three(up)
    game.answer(removal(removed))
    assert (rest_of_turn(game) if game.state.turn == 1 else []) == rest
    assert [event.turn for event in game.events() if isinstance(event, e.TurnBegan)] == [1, 2]


def test_a_shot_at_a_removed_ship_is_dropped():
    game = three()
    game.answer(SHOT)
    game.answer(d.RemoveShip("red"))
    assert waiting(game) == ("blue", "action")


def test_a_late_arrival_acts_next_turn():
    game = three("red")
    game.answer(d.AddShip(ship("late", "blue")))
    assert rest_of_turn(game) == ["red", "third"]
    assert "late" in game.state.queue


def test_a_new_order_counts_at_once_if_the_ship_that_is_up_has_done_nothing():
    game = three("blue", "movement")
    obey(game, "third: Place in the Initiative order", 1)
    assert rest_of_turn(game) == ["third", "blue", "red"] * 2


def test_a_new_order_neither_interrupts_a_ship_nor_gives_one_a_second_go():
    game = three("red", "movement")
    game.answer(o.Turn("red", "helm", "red"))
    obey(game, "blue: Place in the Initiative order", 3)
    obey(game, "third: Place in the Initiative order", 1)
    assert rest_of_turn(game) == ["red", "third", "third", "red", "blue"]


def test_ties_follow_the_dice_through_a_renaming_and_a_reload(tmp_path):
    game = begun(blue(), red(), third())
    for key in ("blue", "red", "third"):
        game.answer(o.Trade(key, "captain", int(key == "third")))
    roll(game, 2, 2, 2)
    game.answer(d.Rename("blue", "Aardvark"))
    writing.save_as(game, tmp_path / "game")
    game.close()
    game = reading.read(tmp_path / "game")
    game.answer(Dice((Throw((9,)), Throw((2,)))))
    assert rest_of_turn(game) == ["third", "red", "blue"] * 2
    assert "red wins the tie with third by the larger pool, 6 dice to 5." in story(game)
    assert "Aardvark wins the tie with red by the roll-off, 9 to 2." in story(game)


def test_the_turn_completes_when_nobody_can_act():
    game = go(begun(), "blue", "movement")
    for key in ("blue", "red"):
        game.reseat(key, Seat("commander"))
        game.answer(d.Set(key, "maneuvers", 0))
        for station in STATIONS:
            game.answer(d.Set(key, "prone", 1, station))
    for _ in range(200):
        if game.state.turn == 1:
            game.record(game.programs_answer(), "program")
    assert game.state.turn == 2


def test_undo_across_a_turn_restores_what_had_run_out():
    game = go(begun(red(conditions=("hull",))), "red", "action")
    game.answer(d.Set("red", "speech_dice", 2))
    game.answer(d.Set("red", "prone", 1, "helm"))
    before = game.state.copy()
    rest_of_turn(game)
    assert (game.state.ships["red"].structure, game.state.ships["red"].speech_dice) == (11, ())
    game.undo()
    assert game.state == before


def test_labels_differ_and_damage_lands_on_one_ship():
    game = in_action()
    for _ in range(3):
        game.answer(d.AddShip(ship("Raider", "red")))
    obey(game, "Raider 2: Remove")
    game.answer(d.AddShip(ship("Raider", "red")))
    obey(game, "Raider 4: Deal damage", 2, "fore", "hull")
    shields = {s.name: s.boxes["fore"] for s in game.state.present()[2:]}
    assert shields == {"Raider": 4, "Raider 3": 4, "Raider 4": 2}


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_is_shown_as_typed(name):
    game = three()
    obey(game, "red: Rename", name)
    assert f"B {name}" in text(desk(game))
    assert f"B {name}" in text(display(game)[0])


def shoot(game):
    game.answer(SHOT)
    dice = game.roll()
    game.record(dice, "program")
    return dice


@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_the_same_dice_fall_after_an_undo_until_a_reroll_is_asked_for(seed, tmp_path):
    game = in_action(seed=seed)
    # Two throws of 31 dice never agree by chance.
    game.answer(d.Set("blue", "modifier", 20))
    first = shoot(game)
    game.undo()
    game.answer(d.Note("Again."))
    game.answer(d.AddShip(third(hidden=True)))
    writing.save_as(game, tmp_path / "game")
    assert shoot(game) == first
    obey(game, "Reroll dice", game.head)
    second = game.roll()
    assert second != first
    game.undo()
    game.close()
    assert shoot(reading.read(tmp_path / "game")) == second


def test_a_shot_can_be_rerolled_after_the_checks_that_it_caused():
    game = in_action()
    game.answer(SHOT)
    roll(game, 5)
    roll(game, *[1] * 6)
    _, shot, *_ = gm.rolls(game)
    obey(game, "Reroll dice", shot)
    assert (game.prompt.kind, game.state.ships["red"].structure) == ("attack", 12)


def test_each_free_roll_is_new_but_an_undo_repeats_it():
    game = Game.new(EMPTY_MAP, 1, desk=True)
    first, second = (obey(game, "Roll any pool", ("30", parse_contest("30", []))) for _ in range(2))
    game.undo()
    assert first != second == obey(game, "Roll any pool", ("30", parse_contest("30", [])))
