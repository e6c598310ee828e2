"""Pairs of positions of which one is plainly the better for a ship, to teach the network as much.

Results alone cannot teach a small effect, and may teach it backwards: a hardened system, say, is
met only on a ship that has just been hit.
"""

from collections.abc import Callable, Iterable, Iterator
from random import Random

import numpy as np
from attrs import evolve

from bridge.ai.evaluate import features
from bridge.ai.evaluate.chance import is_rated_directly
from bridge.ai.evaluate.features import Alliance
from bridge.battle import orders as o
from bridge.battle.effects import Effect, Mark
from bridge.battle.rules import conditions, engine, helm_orders, tasks
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.content.effect_kinds import KINDS
from bridge.content.effects import bundled_systems
from bridge.core.dice import Dice, Throw
from bridge.core.terms import SYSTEMS, TRACKS

from .moments import Moments, table_of
from .self_play import Fight, Source

_SAMPLED = 0.03
_ROLLS = ("attack", "beam", "initiative", "repair", "scan", "hail", "speech", "rocked")
# A kind of effect that helps when its amount is above 0, with what it may be about.
_AMOUNTS = {"dice": _ROLLS, "maneuvers": (), "soak": (), "ship_actions": ()}
_HELPS = (
    *(Effect("blocks", on=(danger,)) for danger in KINDS["blocks"].on),
    *(Effect("dice_against", -n, ("attack",)) for n in (1, 3)),
    Effect("hides"),
)
_HURTS = (
    *(Effect("forbids", on=(order,)) for order in KINDS["forbids"].on),
    *(Effect("dice_against", n, ("attack",)) for n in (1, 3)),
    *(Effect("damage", 2, when=when) for when in ("enter", "turn_end")),
    *(Effect(kind, 1, when="turn_end") for kind in ("burn", "drain")),
    *(Effect(kind, 1) for kind in ("movement_limit", "entry_cost")),
    Effect("shields_down"),
)

# Changes a ship in place. It returns 1 if that helps the ship, -1 if it hurts, and 0 for no change.
Change = Callable[[Battle, Ship, Random], int]
# A position, one that is better for a side, and that side.
Pair = tuple[Battle, Battle, str]


def _mark(battle: Battle, ship: Ship, rng: Random) -> int:
    kind, sign = rng.choice([*_AMOUNTS]), rng.choice((1, -1))
    if rng.random() < 0.6:
        effect = rng.choice(_HELPS if sign > 0 else _HURTS)
    else:
        sign, on = 1 if kind == "soak" else sign, _AMOUNTS[kind]
        size = 1 if kind == "ship_actions" else rng.randint(1, 4)
        effect = Effect(kind, sign * size, (rng.choice(on),) if on else ())  # type: ignore[arg-type]
    ship.marks += (Mark("Trial", (effect,), rng.choice((None, 2))),)
    return sign


def _box(battle: Battle, ship: Ship, rng: Random) -> int:
    # A ship that the AI withdraws when it is worn may be the better for a box less.
    track = rng.choice(TRACKS[:2] if ship.withdraws_at else TRACKS)
    if ship.boxes[track] <= (track == "structure"):
        return 0
    ship.boxes[track] -= 1
    return -1


def _condition(battle: Battle, ship: Ship, rng: Random) -> int:
    system = rng.choice([*ship.spec.systems, *ship.spec.own_systems])
    if system not in ship.conditions:
        ship.conditions[system] = 0
        return -1
    conditions.work_on(battle, ship, ship.crew.posts["engineering"], system, 9, [])
    return 1


def _hardened(battle: Battle, ship: Ship, rng: Random) -> int:
    ship.marks += (Mark("Trial", (Effect("hardened", on=(rng.choice(SYSTEMS),)),), 2),)
    return battle.rules.full_bridge


def _system(battle: Battle, ship: Ship, rng: Random) -> int:
    """One more system that works only if it is used, and so cannot hurt."""
    spec, system = ship.spec, rng.choice([*bundled_systems().values()])
    if not (system.target and spec.own_systems) or system.triggers or system in spec.special:
        return 0
    ship.spec = evolve(spec, special=(*spec.special, system))
    return 1


def _means(battle: Battle, ship: Ship, rng: Random) -> int:
    """A point of Courage, a Speech die or a Maneuver."""
    officer, what = rng.choice([*ship.officers.values()]), rng.randrange(3)
    if what == 0 and officer.courage:
        officer.courage -= 1
    elif what == 1 and ship.speech_dice:
        ship.speech_dice = ship.speech_dice[1:]
    elif what == 2 and ship.maneuvers and battle.phase != "initiative":
        ship.maneuvers -= 1
    else:
        return 0
    return -1


def _helm_dice(battle: Battle, ship: Ship, rng: Random) -> int:
    """An Evade or a Line up that costs nothing."""
    enemies = battle.enemies(ship)
    has_one = any(mark.other or "evades" in mark.by_kind for mark in ship.marks)
    if not (battle.rules.full_bridge and enemies) or has_one:
        return 0
    helm, foe = ship.crew.posts["helm"], rng.choice(enemies).id
    order = o.Evade(ship.id, helm) if rng.random() < 0.6 else o.LineUp(ship.id, helm, foe)
    helm_orders.result(battle, ship, order, rng.randint(1, 2), [])
    return 1


def _work(battle: Battle, ship: Ship, rng: Random) -> int:
    for task in tasks.open_for(battle, ship.side):
        if task.made_by(ship.side) + 1 < task.successes:
            tasks.advance(battle, task, ship.side, 1, [])
            return 1
    return 0


def _warning(battle: Battle, ship: Ship, rng: Random) -> int:
    """One of its own warnings called off."""
    others = tuple(each for each in battle.delayed if each.by != ship.id)
    had, battle.delayed = others != battle.delayed, others
    return -had


def _intruder(battle: Battle, ship: Ship, rng: Random) -> int:
    for at, foe in enumerate(ship.intruders):
        if foe.health > 0 and battle.opposed(foe.side, ship.side):
            beaten = evolve(foe, health=0)
            ship.intruders = (*ship.intruders[:at], beaten, *ship.intruders[at + 1 :])
            return 1
    return 0


_CHANGES: dict[Change, int] = {
    _mark: 4,
    _box: 2,
    _condition: 2,
    _hardened: 1,
    _system: 3,
    _means: 2,
    _helm_dice: 3,
    _work: 4,
    _warning: 3,
    _intruder: 4,
}


def _by_a_change(battle: Battle, rng: Random) -> Pair | None:
    """Sometimes, a position and the same with one random change to one ship."""
    ships = battle.fighting()
    if not (ships and rng.random() < _SAMPLED and is_rated_directly(battle)):
        return None
    ship, sign = rng.choice(ships), 0
    while not sign:
        changed, [change] = battle.copy(), rng.choices([*_CHANGES], [*_CHANGES.values()])
        sign = change(changed, changed.ships[ship.id], rng)
    return (battle, changed, ship.side) if sign > 0 else (changed, battle, ship.side)


def _by_a_roll(battle: Battle, rng: Random) -> Pair | None:
    """Sometimes, what the awaited roll of a crew action leaves if it fails, and if it works."""
    roll = battle.pending[0] if battle.pending else None
    if not (isinstance(roll, PendingRoll) and isinstance(roll.order, o.RollOrder)):
        return None
    # A ship's own systems are seldom met, and differ the most.
    share = 1.0 if isinstance(roll.order, o.Use) else _SAMPLED
    if not o.crew_action(roll.order) or rng.random() >= share:
        return None
    failed, worked = battle.copy(), battle.copy()
    for after, successes in ((failed, 0), (worked, 3)):
        counts = (successes, *[0] * (len(roll.pools) - 1))
        engine.apply(after, Dice(tuple([Throw(successes=count) for count in counts])))
    if any(each.outcome or not is_rated_directly(each) for each in (failed, worked)):
        return None
    return failed, worked, battle.ships[roll.order.ship].side


def _pairs(fight: Fight) -> Iterator[tuple[list[Alliance], list[Alliance], list[bool]]]:
    """Yield some of a fight's pairs: the worse, the better, and for which alliance that is."""
    rng, (battle, _) = Random(f"orderings/{fight.seed}"), engine.start(fight.scenario)
    for step in fight.steps:
        for first, second, side in filter(
            None, (_by_a_change(battle, rng), _by_a_roll(battle, rng))
        ):
            worse, better = features.alliances(first), features.alliances(second)
            whose = [battle.allied(each.side, side) for each in worse]
            if len(worse) == len(better) == 2 and any(whose):
                yield worse, better, whose
        for answer in step:
            engine.apply(battle, answer)


def orderings_of(fights: Iterable[Fight]) -> Moments:
    """Return pairs as moments: the worse and then the better, with a result of 1 for their side."""
    pairs = [pair for fight in fights for pair in _pairs(fight)]
    alliances = [each for worse, better, _ in pairs for each in (*worse, *better)]
    return Moments(
        table_of([ship for each in alliances for ship in each.ships]),
        table_of([each.features for each in alliances]),
        np.full(2 * len(pairs), 2),
        np.array([len(each.ships) for each in alliances]),
        np.full(len(alliances), -1),
        np.array([each for _, _, whose in pairs for each in whose * 2], np.float32),
        np.full(len(alliances), True),
        np.full(len(alliances), Source.ORDERING),
    )
