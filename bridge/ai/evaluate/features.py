"""A battle as numbers for the network: some for each ship, and some for each set of allies.

A feature that is left out is 0. They ask the rules, and name no terrain or system.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import log, log1p, sqrt
from typing import NamedTuple

from attrs import evolve

from bridge.ai.routine import helm, objectives, postures, prices
from bridge.battle.effects import Condition, Mark, Terrain
from bridge.battle.rules import (
    conditions,
    crew,
    endings,
    geometry,
    hail,
    initiative,
    intruders,
    marks,
    movement,
    overlaps,
    systems,
    trigger_secrets,
)
from bridge.battle.rules.helm_orders import why_no_order
from bridge.battle.state import Battle, PendingRoll, Ship
from bridge.core import odds
from bridge.core.terms import BANDS, NO_SIDE

from . import damage_tables, forecast, missions, valuation
from .forecast import Forecast
from .ship_forecast import is_still_to_move
from .valuation import Features

_MOST_STEPS = 6
_CREW_WORKERS = ("tactical", "engineering", "science", "comms")


class Alliance(NamedTuple):
    """The features of sides that win together, and of their ships. `lead` is their forecast
    odds.
    """

    side: str
    lead: float
    features: Features
    ships: list[Features]
    # It has failed an objective, and cannot win.
    failed: bool


def _damage_features(each: Forecast) -> Features:
    """Return the features of a ship's boxes, dice and Conditions, now and as forecast."""
    ship, structure = each.ship, each.ship.structure
    found: Features = {
        "whole": each.unharmed,
        "loss": each.loss,
        "spread": sqrt(each.variance),
        "kill": each.kill,
        "lives": log(1.01 - each.kill),
        "deals": each.deals,
        "finishes": each.finishes,
        "work": each.prediction.work,
        "troubles": each.prediction.troubles,
        "structure": log(structure + 1),
        "fragile": max(0, 5 - structure),
        "intact": structure / ship.spec.structure,
        "fore": ship.boxes["fore"],
        "aft": ship.boxes["aft"],
        "full_fore": ship.spec.fore,
        "full_aft": ship.spec.aft,
        "speech_dice": len(ship.speech_dice),
        "speech_next": each.prediction.next_dice,
        "scanned": max([edge.dice for edge in ship.scans.values()], default=0),
        "rattled": ship.rattled.dice if ship.rattled else 0,
        "salvos": min(4, sum(ship.salvos)),
        "last_action": ship.last_action,
        ship.stance: 1,
    }
    for system, progress in ship.conditions.items():
        name = f"{valuation.condition_feature(system)}_out"
        found[name] = found.get(name, 0) + 1
        found["progress"] = found.get("progress", 0) + min(2, progress)
    return found


def _officer_features(ship: Ship) -> Features:
    """Return the features of a crew's Courage, and of its prone and absent officers."""
    found: Features = defaultdict(float)
    for seat, key in ship.crew.posts.items():
        officer = ship.officers[key]
        found["courage"] += min(3, officer.courage)
        if officer.prone:
            name = seat if seat in ("helm", "tactical", "engineering") else "other"
            found[f"{name}_misses_action"] += officer.misses_action
            found[f"{name}_misses_movement"] += officer.misses_movement
        if officer.away or not officer.health:
            found["absent"] += 1
            found["absent_leader"] += seat in ("helm", "tactical")
    found["no_helm"] = not helm.can_steer(ship)
    return found


def _turn_features(battle: Battle, each: Forecast) -> Features:
    """Return the features of a ship's place in this turn, and of what it has left to do."""
    ship, order = each.ship, initiative.turn_order(battle, "movement")
    if ship.id not in order:
        return {}
    found: Features = {"rank": order.index(ship.id) / max(1, len(order) - 1) - 0.5}
    for task in battle.pending:
        if isinstance(task, PendingRoll) and task.pools[0].owner == ship.id:
            found[f"{task.kind}_due"] = 1
    if is_still_to_move(battle, ship):
        found["to_move"], found["steps"] = 1, min(_MOST_STEPS, movement.budget(battle, ship))
    if each.prediction.acts:
        left = crew.CREW_ACTIONS - len(ship.tally.acted)
        found["to_act"], found["up"] = 1, ship.id == battle.up and battle.phase == "action"
        found["shots"], found["crew_actions"] = each.prediction.shots(ship.maneuvers), left
        if battle.rules.full_bridge:
            found["spare_maneuvers"] = min(_MOST_STEPS, ship.maneuvers - found["shots"])
            found["helm_free"] = not why_no_order(battle, ship)
        found["dice_in_hand"] = len(ship.speech_dice)
        for seat in _CREW_WORKERS if left else ():
            found[f"{seat}_free"] = seat not in ship.tally.acted
    return found


def _helm_reach(battle: Battle, ship: Ship, other: Ship) -> damage_tables.HelmReach:
    """Return what a helm can do in this Movement, or else in the next after a usual trade."""
    if battle.phase == "movement":
        spare = min(movement.budget(battle, ship), ship.maneuvers - 1)
        steps = max(0, min(_MOST_STEPS, spare)) * is_still_to_move(battle, ship)
    else:
        limit = movement.limit(battle, ship)
        steps = min(initiative.USUAL_TRADE, limit[1].amount if limit else _MOST_STEPS)
    return damage_tables.HelmReach(
        steps * helm.can_steer(ship), *helm.move_costs(battle, ship, other)
    )


def _position_features(
    battle: Battle, each: Forecast, tables: dict[str, damage_tables.Table]
) -> Features:
    """Return the features of how a ship stands to its enemies, chiefly the most dangerous one."""
    ship, enemies = each.ship, battle.enemies(each.ship)
    if not enemies:
        return {"unopposed": 1}
    enemy = max(enemies, key=lambda other: max(tables[other.id]))
    ours, theirs, here = tables[ship.id], tables[enemy.id], postures.between(ship, enemy)
    nearest = min([geometry.distance(ship, other) for other in enemies])
    helms = _helm_reach(battle, ship, enemy), _helm_reach(battle, enemy, ship)
    first, last = damage_tables.after_steering(ours, theirs, here, *helms)
    if battle.phase == "movement":
        moves_last = float(initiative.beats(battle, ship, enemy))
    else:
        pools = initiative.likely_pool(battle, ship), initiative.likely_pool(battle, enemy)
        moves_last = odds.higher_initiative(*pools)
    found: Features = {
        "nearest": nearest,
        "clear": nearest >= movement.JUMP_RANGE,
        "room_behind": BANDS - ship.band if ship.band > enemy.band else ship.band - 1,
        "off_centre": abs(ship.band - (BANDS + 1) / 2),
        "stern_on": geometry.arc_hit(enemy, ship) == "aft",
        "shield_shown": ship.boxes[geometry.arc_hit(enemy, ship)],
        "fire": max([ours[postures.between(ship, other).index] for other in enemies]),
        "threat": sum([tables[other.id][postures.between(other, ship).index] for other in enemies]),
        "worst_threat": sum([max(tables[other.id]) for other in enemies]),
        "moving_first": first,
        "moving_last": last,
        "moves_last": moves_last,
        f"exchange_in_{battle.phase}": first + moves_last * (last - first),
    }
    if "escape" in each.roles:
        first, last = damage_tables.after_steering(
            damage_tables.CLEARANCE, damage_tables.NOTHING, here, *helms
        )
        found["gets_clear"] = first + moves_last * (last - first)
    if each.roles:
        boxes = ship.structure + (ship.boxes["fore"] + ship.boxes["aft"]) / 2
        found["endurance"] = log((boxes + 1) / (found["worst_threat"] + 0.5))
    return found


def _escape_features(battle: Battle, ship: Ship) -> Features:
    """Return the features of how near a ship is to jumping."""
    found: Features = {
        "spooled_now": battle.turn in ship.spooled,
        "spooled_before": battle.turn - 1 in ship.spooled,
        "fully_spooled": movement.is_fully_spooled(battle, ship),
        "jumps": movement.would_jump(battle, ship) and battle.phase == "action",
        "cannot_spool": bool(marks.forbidding(battle, ship, "spool")),
    }
    if "warp" in ship.conditions:
        needed = conditions.still_needed(battle, ship, "warp")
        found["stranded"], found["warp_needs"] = 1, log1p(max(0, needed))
    return found


def _intruder_and_morale_features(battle: Battle, ship: Ship) -> Features:
    """Return the features of a ship's intruders, and of how near it is to surrender."""
    found: Features = {}
    if ship.intruders or ship.boarders_due:
        foes = [ship.intruders[at] for at in intruders.aboard(battle, ship)]
        found["intruder_dice"] = sum([foe.pool for foe in foes if foe.goal == "attack"])
        found["saboteur_dice"] = sum([f.sabotage or f.pool for f in foes if f.goal == "sabotage"])
        found["intruder_health"] = sum([foe.health for foe in foes])
        found["boarders_due"] = sum([foe.pool for foe in ship.boarders_due])
        found["wounds"] = sum([max(0, 5 - officer.health) for officer in ship.officers.values()])
    if ship.morale:
        found["wavering"] = 1 / ship.morale
        found["may_yield"] = not hail.why_not_demand(ship)
        found["over_half"] = log1p(max(0, ship.structure - ship.spec.structure // 2))
    return found


def _effect_totals(prefix: str, weighted: Iterable[tuple[Mark, float]]) -> Features:
    """Return the weighted amount of each kind of effect in these marks, as features."""
    found: Features = defaultdict(float)
    for mark, weight in weighted:
        for effect in mark.effects:
            # A band that harms those who enter is behind a ship that is in it, and a mark is not.
            own = "own_" if effect.when == "enter" and not isinstance(mark, Terrain) else ""
            names = effect.on if effect.kind in ("dice", "forbids", "blocks") else (effect.when,)
            for name in names:
                found[f"{own}{prefix}_{effect.kind}_{name}"] += weight * (effect.amount or 1)
    return found


def _effect_features(battle: Battle, ship: Ship) -> Features:
    """Return the features of a ship's marks, its own systems and the terrain near it."""
    if marks.has_only_conditions(battle, ship) and not ship.spec.own_systems:
        return {}
    in_force = [m for m in marks.in_force(battle, ship) if not isinstance(m, Condition)]
    found = _effect_totals("under", [(mark, 1) for mark in in_force])
    found["lasting_marks"] = sum([(m.turns or 0) > 1 for m in ship.marks])
    found["cloaked"] = ship.last_seen is not None
    found["turn_end"] = prices.turn_end_cost(battle, ship, ship.band) if battle.terrain else 0
    for key, system in ship.spec.own_systems.items():
        if system.target and systems.uses_left(ship, key) != 0:
            found[f"system_on_{system.target}"] += 1
            found["system_ready"] += not systems.why_not_ready(battle, ship, key)
            for kind in system.mark.by_kind:
                found[f"system_{kind}"] += 1
    for piece in overlaps.merged(battle.terrain, ship.side):
        away = max(0, piece.first - ship.band, ship.band - piece.last)
        harm = sum([effect.amount for effect in piece.by_kind.get("damage", ())])
        found["harm_nearby"] += harm / (1 + away)
    return found


def _trigger_features(each: Forecast) -> Features:
    """Return the features of what triggers and warnings hold in store for a ship."""
    if (outlook := each.outlook) is None:
        return {}
    return outlook.features | {
        "due": outlook.due,
        "due_here": outlook.due_here,
        "due_share": min(1.5, outlook.structure_lost / max(1, each.ship.structure)),
        "answers_save": each.prediction.saves,
        "doomed": each.doomed,
        "later": outlook.later,
    }


def _ship_features(
    battle: Battle, each: Forecast, tables: dict[str, damage_tables.Table]
) -> Features:
    """Return all of one ship's features."""
    ship = each.ship
    found = (
        _damage_features(each)
        | each.prediction.crew
        | _officer_features(ship)
        | dict.fromkeys(each.roles, 1.0)
    )
    if ship.arrives is not None:
        return found | {"coming": 1, "turns_away": _turns_until(battle, ship.arrives - 1)}
    found |= _turn_features(battle, each) | _position_features(battle, each, tables)
    found |= _trigger_features(each)
    if battle.tasks:
        found["task_dice"] = each.prediction.task_dice.total()
    if ship.withdraws_at or ship.recalled:
        found["withdraws"] = objectives.wants_to_withdraw(battle, ship)
        found["wary"] = ship.withdraws_at / max(1, ship.structure, ship.withdraws_at)
    if "escape" in each.roles or ship.spooled:
        found |= _escape_features(battle, ship)
    return found | _intruder_and_morale_features(battle, ship) | _effect_features(battle, ship)


def _turns_until(battle: Battle, turn: int) -> float:
    """Return the turns of fire from now to the end of a turn, counting part of this one."""
    if battle.phase != "action":
        return max(0, turn - battle.turn + 1)
    return max(0, turn - battle.turn + (len(battle.queue) + 0.5) / max(1, len(battle.places)))


def _battle_features(battle: Battle) -> Features:
    """Return the features that all sides share: the phase, the time left, terrain and rules."""
    rules = battle.rules
    pieces = overlaps.merged(battle.terrain)
    shares = [(piece, (piece.last - piece.first + 1) / BANDS) for piece in pieces]
    return _effect_totals("map", shares) | {
        battle.phase: 1,
        "early": 1 / max(1, battle.turn),
        "time_short": max(0, 6 - _turns_until(battle, battle.turn_limit or battle.turn + 6)),
        "full_bridge": rules.full_bridge,
        "crowded_fire": rules.crowded_fire,
    }


def _objective_features(battle: Battle, side: str, ships: list[Features]) -> tuple[Features, bool]:
    """Return the features of a side's objectives, and whether it has failed one.

    It also adds the turns that are left to survive to each of the `ships`.
    """
    found: Features = {}
    failed = False
    for goal in battle.objectives:
        if battle.allied(goal.side, side) and not goal.optional:
            state = endings.progress(battle, goal, battle.turn - 1)
            failed |= state == "failed"
            if state != "met":
                found[f"must_{goal.kind}"] = 1
            if state == "open" and goal.kind == "survive":
                turns = _turns_until(battle, goal.turn or 0)
                found["turns_to_last"], found["nearly_there"] = log1p(turns), 1 / (1 + turns)
                for ship in ships:
                    ship["turns_to_last"] = log1p(turns)
    return found, failed


def _without_secret_triggers(battle: Battle) -> Battle:
    """Return a battle with only the triggers, warnings and tasks that the sides know of.

    The network so learns what surprises do on average, and a side's view is nothing new to it.
    """
    if not (battle.triggers or battle.delayed or battle.tasks):
        return battle
    return evolve(battle, **trigger_secrets.known_fields(battle, battle.ships))


def alliances(battle: Battle) -> list[Alliance]:
    """Return the features of each set of allies that has a ship in the fight or on its way.

    One that has a mission and no enemy is set against `NO_SIDE`, which wins if it fails.
    """
    battle = _without_secret_triggers(battle)
    ships = forecast.forecasts(battle)
    tables = {each.ship.id: damage_tables.damage_table(battle, each.ship) for each in ships}
    allied: dict[str, list[Forecast]] = {}
    for each in ships:
        own = each.ship.side
        side = next((other for other in allied if battle.allied(own, other)), own)
        allied.setdefault(side, []).append(each)
    standings = [missions.standing(battle, side, ours) for side, ours in allied.items()]
    in_the_fight = [
        forecast.lead(battle, ours, [each for each in ships if each not in ours])
        for ours in allied.values()
    ]
    leads = missions.leads(in_the_fight, standings)
    setting, found = _battle_features(battle) | {"blocs": len(allied)}, []
    for at, (side, ours) in enumerate(allied.items()):
        rows = [_ship_features(battle, each, tables) for each in ours]
        goals, failed = _objective_features(battle, side, rows)
        features = (
            setting | goals | standings[at].features | {"lead": leads[at], "ships": len(ours)}
        )
        features["lead_by_missions"] = leads[at] - in_the_fight[at] if len(allied) > 1 else 0
        found.append(Alliance(side, leads[at], features, rows, failed))
    sides = tuple([each.ship.side for each in ships])
    if len(found) == 1 and endings.has_work_left(battle, sides, battle.turn - 1):
        lead, nobody = -found[0].lead, {"nobody": 1.0}
        found.append(Alliance(NO_SIDE, lead, setting | nobody | {"lead": lead}, [nobody], False))
    return found
