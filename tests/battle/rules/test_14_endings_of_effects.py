"""Every kind of effect with every way of ending, and terrain that overlaps (14.1, 14.2, 14.7)."""

import pytest
from attrs import evolve, fields

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.effects import Effect, Mark, Terrain
from bridge.battle.rules import engine, marks, weapons
from bridge.content.effect_kinds import KINDS, kinds_for, moments
from bridge.present.battle.course import Course, course_offer
from bridge.present.battle.view import battle_view
from tests.helpers.effects import cutter_with_system, mark, terrain
from tests.helpers.table import BEAM, TUBE, Table, blue, red

ENDINGS = {
    "turns": {"turns": 2},
    "once": {"once": True},
    "repair": {"repair": 2},
    "remedy": {"repair": 0, "remedy": "Clear it"},
    "never": {},
}


def test_the_endings_here_are_all_that_a_mark_has():
    assert {each.name for each in fields(Mark)} - {"name", "effects", "other", "triggers"} == {
        key for ending in ENDINGS.values() for key in ending
    }


def lasting_effects(place):
    """Each kind, with each thing that it can be on and each moment at which it can act."""
    for kind in kinds_for(place):
        words = KINDS[kind]
        rolls = kind in ("dice", "dice_against")
        for on in ("attack", "beam", "missile") if rolls else words.on or (None,):
            for when in moments(kind, place):
                yield Effect(kind, words.usual, (on,) if on else (), when)


def test_the_kinds_that_are_not_tried_here_act_at_once_and_leave_nothing_to_end():
    tried = {effect.kind for place in ("ship", "terrain") for effect in lasting_effects(place)}
    for kind in set(KINDS) - tried:
        assert {when for p in ("self", "enemy", "band") for when in moments(kind, p)} == {"use"}


def steer(t, target, step):
    """Move a ship, if the rules allow that."""
    if t.allows(o.Move, "helm", target, step):
        t.do(o.Move, "helm", target, step)


def shoot(t, weapon):
    target = t.battle.enemies(t.battle.ships[t.prompt.actor])[0].id
    if t.allows(o.Fire, "tactical", target, weapon, "comms"):
        t.fire(1 if weapon == TUBE else 6, "comms", weapon)
        while t.waiting in ("rocked", "scatter"):
            t.fall() if t.waiting == "rocked" else t.roll([1])


def mend(t):
    if t.allows(o.Mend, "engineering", "Odd"):
        t.do(o.Mend, "engineering", "Odd", roll=2)
    elif t.allows(o.Remedy, "science", "Odd"):
        t.do(o.Remedy, "science", "Odd")


def play_a_turn(t, effect, *, mending):
    """Blue moves, is pushed, fires and is fired at, with any ship mended between turns."""
    turn = t.battle.turn
    for ship in (t.blue, t.red):
        ship.boxes, ship.conditions = ship.spec.boxes | {"structure": 99}, {}
        ship.salvos = [weapon.salvos for weapon in ship.spec.weapons]
        ship.band = 3 if ship is t.blue else 7
    t.blue.facing = "left" if effect.on == ("aft",) else "right"
    while t.battle.turn == turn:
        if t.waiting == "repair":
            t.roll(2)
            continue
        if t.waiting == ("blue", "initiative") or t.waiting == ("red", "initiative"):
            t.do(o.Trade, "captain", 3)
            continue
        if t.waiting == ("blue", "movement"):
            if effect.on == ("withdraw",) and marks.forbidding(t.battle, t.blue, "withdraw"):
                t.do(o.Spool, "helm")
            steer(t, "blue", 1)
        elif t.waiting == ("red", "movement"):
            steer(t, "blue", -1)
        elif t.waiting in (("blue", "action"), ("red", "action")):
            shoot(t, BEAM), shoot(t, TUBE)
            if mending:
                mend(t)
        t.step()


def cases():
    for place in ("ship", "terrain"):
        for effect in lasting_effects(place):
            for ending in ENDINGS:
                if place == "ship" or "repair" not in ENDINGS[ending]:
                    name = "-".join(filter(None, (place, effect.kind, *effect.on, effect.when)))
                    yield pytest.param(place, effect, ending, id=f"{name}-{ending}")


@pytest.mark.parametrize(("place", "effect", "ending"), cases())
def test_every_kind_of_effect_ends_in_every_way(place, effect, ending):
    own, ground = (), ()
    if place == "ship":
        own = (Mark("Odd", (effect,), **ENDINGS[ending]),)
    else:
        # Blue starts in band 3, steers into 4, and is pushed back.
        entered = effect.when == "enter" or effect.kind in ("entry_cost", "movement_limit")
        band = 4 if entered or effect.on in (("push",), ("spool",)) else 3
        band = 1 if effect.kind == "pull" else band
        ground = (Terrain("Odd", (effect,), **ENDINGS[ending], first=band, last=band),)
    t = Table(blue(marks=own, warm_drive=True), red(), terrain=ground)
    if effect.kind == "hides":
        # A ship that fires drops its cloak, however long that was to last.
        t.blue.spec = evolve(t.blue.spec, weapons=())

    def is_there():
        return bool(t.blue.marks or t.battle.terrain)

    play_a_turn(t, effect, mending=False)
    if ending in ("turns", "never") or ("repair" in ENDINGS[ending] and effect.on != ("action",)):
        assert is_there()
    if ending != "once" and effect.on != ("withdraw",):
        play_a_turn(t, effect, mending=True)
    elif ending != "once":
        t.go("blue", "action"), mend(t), t.end_turn()
    assert is_there() == (ending == "never")


SHELTER = mark({"blocks": ["beam", "missile"]}, name="Screen", once=True)


def test_a_one_use_shelter_takes_the_first_hit_and_the_odds_say_so():
    t = Table(red(marks=(SHELTER,))).go("blue", "action")
    shot = o.Fire("blue", "tactical", "red", BEAM, "hull")
    assert weapons.odds_of(t.battle, shot, engine.pool_size(t.battle, shot)).damage == 0
    t.fire(3)
    assert (t.red.boxes["fore"], t.red.marks) == (4, ())
    assert t.events(e.MarkEnded) == [e.MarkEnded("red", "Screen")]
    assert weapons.odds_of(t.battle, shot, engine.pool_size(t.battle, shot)).damage > 0
    assert t.fire(3).red.boxes["fore"] == 1


def test_neither_a_miss_nor_another_kind_of_weapon_uses_a_shelter():
    t = Table(red(marks=(mark({"blocks": ["missile"]}, once=True),))).go("blue", "action")
    assert t.fire(0, weapon=TUBE).fire(2).red.marks


@pytest.mark.parametrize("level", LEVELS)
def test_every_ai_level_shoots_through_a_one_use_shelter(level):
    t = Table(blue(marks=(SHELTER,)), red(), turn_limit=6)
    levels = {"blue": LEVELS["random"], "red": LEVELS[level]}
    told = [event for _, events in play_out(t.battle, 1, levels.get) for event in events]
    assert e.MarkEnded("blue", "Screen") in told


def test_a_one_use_anchor_stops_one_push_and_the_plotted_course_says_so():
    t = Table(blue(marks=(mark({"blocks": ["push"]}, once=True),))).go("red", "movement")
    assert (
        course_offer(t.prompt, Course("red").moved("blue", 1), {}).label
        == "Odd holds blue in place"
    )
    assert (t.do(o.Move, "helm", "blue", 1).blue.band, t.blue.marks) == (3, ())


def test_a_one_use_pull_draws_every_ship_once():
    t = Table(terrain=(terrain({"pull": 1}, 5, once=True),)).end_turn()
    assert (t.blue.band, t.red.band, t.battle.terrain) == (4, 6, ())


def test_the_limit_that_comes_with_a_ships_own_system_does_not_use_it_up():
    t = Table(blue(spec=cutter_with_system("capacitors"))).go("blue", "action")
    t.do(o.Use, "tactical", "system1", roll=1).end_turn().go("blue", "action")
    assert t.blue.marks
    assert not t.fire(1).blue.marks


@pytest.mark.parametrize("once", [False, True])
@pytest.mark.parametrize("effect", lasting_effects("terrain"), ids=str)
def test_overlapping_terrain_of_one_name_plays_as_one_piece(effect, once):
    def played(*spans):
        ground = tuple(Terrain("Odd", (effect,), once=once, first=a, last=b) for a, b in spans)
        t = Table(terrain=ground)
        seen = [win_chance(t.battle, "blue"), battle_view(t.battle, {}).ships["blue"].notes]
        for _ in range(2):
            play_a_turn(t, effect, mending=False)
            if t.waiting == "over" or effect.on == ("withdraw",):
                break
        told = [x for x in t.log if not isinstance(x, e.TerrainPlaced | e.TerrainGone)]
        return seen, told, t.battle.ships

    assert played((2, 4), (3, 5)) == played((2, 5))


def test_overlapping_asteroids_hurt_once_and_the_stronger_counts():
    t = Table(terrain=(terrain("asteroids", "3-4"), terrain("asteroids", "4-5")))
    assert t.go("blue", "movement").do(o.Move, "helm", "blue", 1).blue.boxes["fore"] == 2
    rocks = terrain({"damage": 3, "when": "enter"}, 4, name="Asteroids")
    t = Table(terrain=(terrain("asteroids", "3-4"), rocks))
    assert t.go("blue", "movement").do(o.Move, "helm", "blue", 1).blue.boxes["fore"] == 1


def test_terrain_of_two_names_counts_twice():
    t = Table(terrain=(terrain("asteroids", 4), terrain("asteroids", 4, name="Ice")))
    assert t.go("blue", "movement").do(o.Move, "helm", "blue", 1).blue.boxes["fore"] == 0
