"""Triggers in the odds and the notes, against what really happens in play."""

import random

import pytest

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.rules import engine, secrets, trigger_odds, weapons
from bridge.battle.trigger_events import Triggered
from bridge.core import odds
from bridge.core.dice import Dice, Throw
from bridge.core.prompts import Roll
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.present.battle.cautions import caution_text
from bridge.present.battle.course import Course
from bridge.present.narration.line import percent
from tests.helpers import twisted_games as games
from tests.helpers.ai import commanders_order
from tests.helpers.games import go, step
from tests.helpers.table import BEAM, TUBE
from tests.helpers.twists import FLARE, any_twisted_scenario, table_with


def holding(*triggers):
    return f"[class]\ntriggers = [{', '.join(triggers)}]"


def on(when, do, more=""):
    return f'{{ name = "It", when = "{when}", do = [{do}] {more} }}'


STING = '{ damage = 2, ship = "other" }'
SHOT = o.Fire("blue", "tactical", "red", BEAM, "engines")
CASES = {
    "more damage on a hit": {"blue": holding(on("hits", STING))},
    "damage on firing": {"blue": holding(on("fires", STING))},
    "a second shot": {"blue": holding(on("hits", '{ damage = 3, shot = true, ship = "other" }'))},
    "past the shields": {"blue": holding(on("hits", '{ structure = -3, ship = "other" }'))},
    "mends when hit": {"red": holding(on("hit", "{ structure = 1 }"))},
    "raises a shield first": {"red": holding(on("fired_on", '{ shields = 1, arc = "fore" }'))},
    "spines": {"red": holding(on("hit", STING))},
    "explodes": {"red": holding(on("out", '{ damage = 3, range = "0-4" }'))},
    "a chain": {
        "blue": holding(on("hit", '{ damage = 1, ship = "enemies" }')),
        "red": holding(on("rocked", STING)),
    },
}


def worn_duel(**ships):
    t = table_with("", **ships).go("blue", "action")
    t.red.boxes |= {"fore": 2, "aft": 2, "structure": 5}
    return t


def every_way(battle, chance=1.0, log=()):
    """Yield each way that the waiting dice can fall in real play. Rocked checks all pass."""
    roll = engine.prompt(battle)
    if not isinstance(roll, Roll):
        yield chance, battle, log
        return
    first = roll.pools[0]
    if roll.kind == "rocked":
        falls = [(1.0, [Throw(successes=1)] * len(roll.pools))]
    elif first.sides:
        falls = [(1 / first.sides, [Throw((face + 1,))]) for face in range(first.sides)]
    else:
        falls = [(p, [Throw(successes=n)]) for n, p in enumerate(odds.distribution(first.size))]
    for p, throws in falls:
        after = battle.copy()
        events = engine.apply(after, Dice(tuple(throws)))
        yield from every_way(after, chance * p, (*log, *events))


def played(battle, order):
    given = battle.copy()
    return list(every_way(given, log=engine.apply(given, order)))


@pytest.mark.parametrize("weapon", [BEAM, TUBE])
@pytest.mark.parametrize("case", CASES)
def test_a_shots_figures_are_the_means_of_real_play(case, weapon):
    battle, shot = (
        worn_duel(**CASES[case]).battle,
        o.Fire("blue", "tactical", "red", weapon, "hull"),
    )
    if weapon == TUBE:
        battle.ships["red"].boxes["structure"] = 2 if case == "explodes" else 4
    pool, ways = engine.pool_size(battle, shot), played(battle, shot)
    shown, backlash = trigger_odds.shot_odds(battle, shot, pool)

    def mean_harm(key):
        """The boxes that a ship ends up without, and any damage beyond those that it had."""
        total = 0.0
        for chance, after, log in ways:
            was, now = battle.ships[key].boxes, after.ships[key].boxes
            hits = [each for each in log if isinstance(each, e.Hit) and each.ship == key]
            dead = not after.ships[key].active and hits and not hits[-1].structure
            left = hits[-2].structure if hits[1:] else was["structure"]
            beyond = hits[-1].through - left if dead else 0
            total += chance * (sum(was.values()) - sum(now.values()) + beyond)
        return total

    assert shown.damage == pytest.approx(mean_harm("red"), abs=1e-4)
    assert backlash == pytest.approx(mean_harm("blue"), abs=1e-4)
    kills = sum(chance for chance, after, _ in ways if not after.ships["red"].active)
    assert shown.kill == pytest.approx(kills, abs=1e-4)
    assert (shown, backlash) != (weapons.odds_of(battle, shot, pool), 0)


def test_a_trigger_that_knocks_a_system_out_makes_a_condition_as_likely_as_a_hit():
    battle = worn_duel(blue=holding(on("hits", '{ inflict = "comms", ship = "other" }'))).battle
    shown, _ = trigger_odds.shot_odds(battle, SHOT, 6)
    assert shown.condition == pytest.approx(odds.at_least(6, 1))


@pytest.mark.parametrize(
    ("when", "more"),
    [
        ("structure", ", at_most = 3"),
        ("shield", ""),
        ("rocked", ""),
        ("condition", ', system = "engines"'),
        # Only the scatter die can knock this one out.
        ("condition", ', system = "comms"'),
        ("out", ""),
    ],
)
def test_a_note_has_the_chance_that_a_shot_sets_a_trigger_off(when, more):
    t = worn_duel(red=holding(on(when, '{ damage = 1, ship = "enemies" }', more)))
    t.red.boxes |= {"fore": 1, "structure": 6}
    ways = played(t.battle, SHOT)
    real = sum(p for p, _, log in ways if any(isinstance(each, Triggered) for each in log))
    found = sum(p for p, set_off in trigger_odds.aftermath(t.battle, SHOT) if set_off)
    assert 0 < found == pytest.approx(real, abs=1e-5)
    assert caution_text(t.battle, SHOT).startswith(f"{percent(real)} to set off It: ")


def test_a_note_has_the_chance_that_a_demand_breaks_morale():
    t = worn_duel(red="morale = 3\n" + holding(on("morale", STING, ", at_most = 2")))
    demand = o.Hail("blue", "comms", "red", "surrender")
    given, real = t.battle.copy(), 0.0
    engine.apply(given, demand)
    for margin, chance in enumerate(odds.margins(*(p.size for p in engine.prompt(given).pools))):
        log = engine.apply(given.copy(), Dice((Throw(successes=margin), Throw(successes=0))))
        real += chance * any(isinstance(each, Triggered) for each in log)
    note = f"{percent(real)} to set off It: blue takes 2 damage."
    assert caution_text(t.battle, demand) == note


def test_the_commander_holds_a_shot_that_would_set_off_worse_than_it_deals():
    def fires(red):
        t = worn_duel(red=red)
        t.blue.tally.acted = tuple(t.blue.officers)
        return isinstance(commanders_order(t), o.Fire)

    assert fires(holding(on("shield", '{ damage = 1, ship = "other" }')))
    assert not fires(holding(on("shield", '{ damage = 30, ship = "other" }')))


def test_an_offer_shows_the_damage_to_the_ship_that_fires():
    offer = Host(games.spiny_enemy()).offer(TABLE, SHOT, {})
    hits = odds.at_least(int(offer.figures["dice"]), 1)
    assert offer.odds.endswith(f"{hits:.1f} damage to you")


MINES = f"""
[[terrain]]
name = "Mines"
bands = "4-5"
triggers = [{on("enters", "{ damage = 1 }")}, {on("turn_end", "{ damage = 2 }")}]
"""
AURA = holding(on("turn_end", '{ damage = 1, range = "0-3" }'))


@pytest.mark.parametrize("band", range(1, 7))
def test_the_toll_of_a_band_is_what_going_there_and_ending_the_turn_does(band):
    t = table_with(MINES + FLARE, blue=AURA).go("blue", "movement")
    t.blue.maneuvers = 9
    seen = secrets.view(t.battle, "blue")
    toll = trigger_odds.harm_at(seen, seen.ships["blue"], band)
    while t.blue.band != band:
        t.do(o.Move, "helm", "blue", 1 if band > t.blue.band else -1)
    t.go("blue", "initiative", 2)
    assert toll == sum(map(t.blue.missing, t.blue.boxes))


@pytest.mark.parametrize(("band", "harm"), [(1, 0), (2, 3)])
def test_the_next_turn_does_not_hurt_a_ship_that_is_far_enough_to_jump_away(band, harm):
    t = table_with("", blue=holding(on("turn", "{ damage = 3, ship = 'self' }")))
    t.go("blue", "movement")
    t.blue.band, t.red.band, t.blue.spooled = 2, 4, (0, 1)
    assert trigger_odds.harm_at(t.battle, t.blue, band) == harm


def at_the_helm(text="", kind="movement", **ships):
    return Host(go(games.game_with(text, **ships), "blue", kind))


def test_a_secret_trigger_changes_no_figure_and_no_note():
    secret = """
    triggers = [
      { when = "hit", ship = "red", do = [{ damage = 2, ship = "blue" }, { damage = 2 }] },
      { when = "shield", ship = "red", do = [{ damage = 2, ship = "blue" }] },
      { when = "enters", ship = "blue", do = [{ damage = 2 }] },
      { when = "turn_end", ship = "blue", do = [{ damage = 2 }] },
    ]
    """

    def shown(text):
        helm, guns, course = at_the_helm(text), at_the_helm(text, "action"), Course("blue")
        shot, plotted = guns.offer(TABLE, SHOT, {}), helm.offer(TABLE, course, {})
        return shot.odds, shot.caution, plotted.remarks

    assert shown(secret) == shown("")


def test_a_battle_without_triggers_plays_nothing_out(monkeypatch):
    monkeypatch.delattr(trigger_odds, "_Trial")
    battle = worn_duel().battle
    assert trigger_odds.harm_at(battle, battle.ships["blue"], 4) == 0
    assert trigger_odds.shot_odds(battle, SHOT, 6) == (weapons.odds_of(battle, SHOT, 6), 0)


@pytest.mark.parametrize("seed", range(6))
def test_with_any_triggers_the_odds_are_chances_and_leave_the_battle_alone(seed):
    game = Game.new(any_twisted_scenario(random.Random(seed)), seed, {})
    for _ in range(60):
        if game.over:
            break
        if isinstance(decision := game.prompt, engine.BattleDecision):
            battle, before = decision.battle, decision.battle.copy()
            assert trigger_odds.harm_at(battle, battle.ships[decision.actor], 4) >= 0
            for order in list(decision.legal())[::9]:
                if results := trigger_odds.aftermath(battle, order):
                    assert sum(chance for chance, _ in results) == pytest.approx(1)
                if isinstance(order, o.Fire):
                    shown, _ = trigger_odds.shot_odds(
                        battle, order, engine.pool_size(battle, order)
                    )
                    assert all(0 <= chance <= 1 + 1e-6 for chance in shown[1:])
            assert battle == before
        step(game)
