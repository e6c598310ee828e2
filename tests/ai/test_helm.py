"""Where the commander puts its ship, and the enemy's."""

from itertools import product

import pytest
from attrs import evolve

from bridge.ai.levels.autoplay import ai_order
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine.style import COMMANDER
from bridge.battle.events import Fired
from bridge.battle.orders import Fire, Move, Recharge, Spool, StandUp, Surrender, Turn
from bridge.battle.rules import geometry
from bridge.battle.scenario import Objective
from bridge.battle.specs import Weapon
from bridge.content.library import files, load_ship
from bridge.core.dice import Rolled
from bridge.core.terms import BANDS, FACINGS
from tests.helpers.ai import BOW_ONLY, commanders_order, only, play_phase, traded
from tests.helpers.table import CUTTER, FREIGHTER, Table, blue, red

CLASSES = {name: load_ship(name) for name in files("ship")}
ARMED = {name: spec for name, spec in CLASSES.items() if spec.weapons}
ASTERN = [
    (band, facing, other, other_facing)
    for band, other in product(range(1, BANDS + 1), repeat=2)
    for facing, other_facing in product(FACINGS, repeat=2)
    if (other <= band if facing == "right" else other >= band)
]


def blue_turn(t, lower):
    """The commander plays blue's turn against a red ship that does nothing."""
    t.answer(commanders_order(t)).step()
    t.roll(*[int(pool.owner != lower) for pool in t.prompt.pools])
    return play_phase(t.go("blue", "movement")) + play_phase(t.go("blue", "action"))


@pytest.mark.parametrize("lower", ["blue", "red"])
@pytest.mark.parametrize("won", [False, True], ids=["even", "won"])
@pytest.mark.parametrize("spec", [*ARMED.values(), BOW_ONLY], ids=[*ARMED, "bow only"])
@pytest.mark.sampled(5)
def test_the_helm_brings_a_weapon_to_bear_on_an_enemy_astern_and_fires(spec, won, lower):
    beaten = {"structure": 1, "fore": 0, "aft": 0} if won else {}
    for where in ASTERN:
        t = Table(blue(*where[:2], spec=spec), red(*where[2:], spec=spec, **beaten))
        orders = blue_turn(t, lower)
        assert t.events(Fired), where
        shot = next(roll for roll in t.events(Rolled) if roll.pool.kind == "attack")
        assert shot.pool.size > 0, where
        assert not only(Spool | Surrender, orders), where


def test_moving_last_it_finds_the_ideal_range_and_the_bare_shield():
    t = traded(Table(blue(1, spec=BOW_ONLY), red(7, spec=FREIGHTER, aft=0)), 3, 0, lower="red")
    play_phase(t.go("blue", "movement"))
    assert geometry.distance(t.blue, t.red) == 4
    assert geometry.arcs_bearing(t.blue, t.red) == ("fore",)
    assert geometry.arc_hit(t.blue, t.red) == "aft"


def test_the_helm_keeps_maneuvers_for_both_shots():
    t = traded(Table(blue(2), red(7, spec=FREIGHTER)), 1, 0, lower="red")
    play_phase(t.go("blue", "movement"))
    assert len(only(Fire, play_phase(t.go("blue", "action")))) == 2


def test_the_helm_stays_put_when_nothing_is_gained_by_moving():
    t = traded(Table(blue(spec=BOW_ONLY), red(spec=FREIGHTER, fore=0)), 3, 0, lower="red")
    assert play_phase(t.go("blue", "movement")) == []


def test_the_helm_thinks_of_the_reply():
    """Red's one spare Maneuver can spoil range 4 or 6, but not 5."""
    long_gun = evolve(
        CUTTER, weapons=tuple(Weapon("Gun", "beam", arc, 4, 6) for arc in ("fore", "aft"))
    )

    def range_chosen(style):
        ships = blue(2, spec=long_gun), red(6, spec=evolve(FREIGHTER, fore=0, aft=0))
        t = traded(Table(*ships), 3, 0)
        t.red.maneuvers = 1
        play_phase(t, style=style)
        return geometry.distance(t.blue, t.red)

    assert range_chosen(COMMANDER) == 5
    assert range_chosen(evolve(COMMANDER, foresight=False)) == 4


def test_the_helm_turns_the_enemys_only_gun_away():
    t = traded(Table(red(spec=BOW_ONLY)), 1, 0, lower="red")
    play_phase(t.go("blue", "movement"))
    assert geometry.arcs_bearing(t.red, t.blue) == ("aft",)


def test_a_prone_helm_stands_when_there_is_somewhere_to_go():
    t = traded(Table(blue(facing="left", spec=BOW_ONLY)), 2, 0, lower="red")
    t.go("blue", "movement").knock_down("blue", "helm")
    assert commanders_order(t) == StandUp("blue", "helm")


def test_the_helm_recharges_the_facing_shield_before_the_enemy_fires():
    t = traded(Table(blue(fore=1, aft=0, conditions=("engines",))), 0, 0, lower="red")
    t.go("blue", "movement")
    t.blue.speech_dice, t.blue.maneuvers = ("captain",) * 3, 0
    assert play_phase(t) == [Recharge("blue", "captain", "fore", 3)]


def test_a_ship_that_must_escape_spools_and_opens_the_range():
    t = Table(blue(4), red(5), objectives=(Objective("blue", "escape"),))
    assert only(Spool, blue_turn(t, lower="red"))
    assert geometry.distance(t.blue, t.red) >= 3


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_takes_back_a_move_or_a_turn(level):
    """The helm has wasted three Maneuvers, and undoing them would be best."""
    t = traded(Table(blue(spec=BOW_ONLY), red(spec=BOW_ONLY)), 6, 0, lower="red")
    t.go("blue", "movement").do(Turn, "helm", "blue")
    t.do(Move, "helm", "blue", -1).do(Move, "helm", "red", 1)
    back = (
        Turn("blue", "helm", "blue"),
        Move("blue", "helm", "blue", 1),
        Move("blue", "helm", "red", -1),
    )
    for seed in range(1 if level == "admiral" else 12):
        assert ai_order(LEVELS[level], t.prompt, seed) not in back
