"""Every level but `random` fights for what the scenario asks, in the stance that it sets."""

import pytest

from bridge.ai.levels.autoplay import ai_order, play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine.objectives import intent_of
from bridge.battle.orders import Fire, Hail, LuckyBreak, Spool
from bridge.battle.rules import engine
from bridge.battle.scenario import Clue, Objective
from bridge.content.from_battle import scenario_of
from bridge.content.library import load_scenario
from bridge.content.scenarios import scenario_data
from bridge.core.errors import GameError
from tests.helpers.ai import commanders_order, only, play_phase, traded
from tests.helpers.table import FREIGHTER, Table, blue, red, ship

every_level = pytest.mark.parametrize("level", ["cadet", "commander", "admiral"])


def playing(level, seed=0):
    return lambda decision: ai_order(LEVELS[level], decision, seed)


@every_level
def test_a_runner_gets_away_from_a_ship_that_cannot_stop_it(level):
    anchored = red(spec=FREIGHTER, conditions=("engines",), health={"helm": 1})
    t = Table(blue(spec=FREIGHTER), anchored, objectives=(Objective("blue", "escape"),))
    given = [answer for answer, _ in play_out(t.battle, 0, lambda _: LEVELS[level])]
    assert only(Spool, given)
    assert t.blue.status == "withdrawn"


@every_level
@pytest.mark.parametrize("seed", range(4))
def test_a_ship_that_must_be_taken_whole_is_never_shot_in_the_hull(level, seed):
    t = Table(red(structure=3, fore=0), objectives=(Objective("blue", "disable"),))
    shots = only(Fire, play_phase(t.go("blue", "action"), choose=playing(level, seed)))
    assert shots
    assert all(shot.aim != "hull" for shot in shots)


@every_level
def test_the_last_shots_before_a_jump_go_for_the_warp_drive(level):
    t = Table(red(fore=0), objectives=(Objective("red", "escape"),))
    traded(t, 0, 0, lower="red").go("blue", "action")
    t.red.spooled = (0, 1)
    assert only(Fire, play_phase(t, choose=playing(level)))[0].aim == "warp"


@every_level
def test_the_named_ship_is_the_target(level):
    goal = Objective("blue", "defeat", ("flagship",))
    t = Table(blue(), red(), ship("flagship", "red", 7), objectives=(goal,))
    shots = only(Fire, play_phase(t.go("blue", "action"), choose=playing(level)))
    assert {shot.target for shot in shots} == {"flagship"}


@every_level
def test_a_damaged_ship_with_morale_is_asked_to_surrender(level):
    t = Table(red(structure=6, morale=1)).go("blue", "action")
    hails = only(Hail, play_phase(t, choose=playing(level)))
    assert "surrender" in [hail.aim for hail in hails]


def test_a_hail_is_kept_for_a_ship_that_the_volley_may_bring_low():
    t = Table(blue(fore=3), red(structure=7, fore=0, morale=2)).go("blue", "action")
    assert only(Hail, play_phase(t))[-1].aim == "surrender"


def test_clues_are_left_to_the_side_that_they_were_written_for():
    t = Table(clues=(Clue("A wake in the dust"),))
    assert isinstance(commanders_order(t), LuckyBreak)
    assert not isinstance(commanders_order(t.step()), LuckyBreak)


def test_a_stance_sets_how_much_a_ship_minds_being_hit():
    tables = [Table(blue(stance=stance)) for stance in ("aggressive", "balanced", "cautious")]
    low, usual, high = [intent_of(t.battle, t.blue.copy()).care for t in tables]
    assert low < usual < high


def test_a_stance_is_read_from_a_file_and_kept_in_a_snapshot(tmp_path):
    file = tmp_path / "wary.toml"
    entry = '[[ships]]\nname = "{0}"\nclass = "cruiser"\nside = "{0}"\nband = 3\nfacing = "left"\n'
    text = 'title = "Wary"\n' + entry.format("blue") + entry.format("red")
    file.write_text(text + 'stance = "cautious"\n', "utf-8")
    t = Table(*load_scenario(str(file)).ships)
    ships = scenario_data(scenario_of(t.battle, {}))["ships"]
    assert [each.get("stance") for each in ships] == [None, "cautious"]
    file.write_text(text + 'stance = "furious"\n', "utf-8")
    with pytest.raises(GameError, match="stance"):
        load_scenario(str(file))


@pytest.mark.parametrize(
    ("own", "theirs", "leaves"), [(6, 14, True), (7, 14, False), (6, 5, False)]
)
def test_a_ship_withdraws_at_its_limit_unless_it_is_ahead(own, theirs, leaves):
    battle, _ = engine.start(load_scenario("duel"))
    ship, enemy = battle.ships.values()
    ship.withdraws_at, ship.boxes["structure"], enemy.boxes["structure"] = 6, own, theirs
    assert intent_of(battle, ship).fleeing == leaves


def test_the_admiral_gets_a_ship_away_as_the_commander_would():
    def orders(level):
        battle, _ = engine.start(load_scenario("duel"))
        ship = next(iter(battle.ships.values()))
        ship.recalled = True
        levels = {ship.id: LEVELS[level]}
        played = play_out(battle, 0, lambda key: levels.get(key, LEVELS["commander"]))
        return [answer for answer, _ in played]

    given = orders("admiral")
    assert only(Spool, given)
    assert given == orders("commander")
