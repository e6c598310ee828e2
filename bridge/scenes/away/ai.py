"""The away mission's AI. It values officers' orders in hit points, and draws the GM's moves."""

from functools import partial

from bridge.core.records import Answer
from bridge.core.seeded import Stream

from . import records as f
from .checks import ATTACKS, chance_to_fell, check, expected, scaled, weapon
from .harm import average_loss, split_damage
from .mission import AwayMission
from .moves import AID, STRAIN, roll_for
from .state import MissionState, PendingStep

# A foe that falls is worth this much more than its hit points, and a spare shot this much.
_FELLED, _SHOT = 4.5, 0.8
# Wounds count for less than their size, because the fight cannot be won by avoiding them.
_CAUTION = 0.7
# Losing a ward loses the mission. About this share of the others' rolls gives the GM a move.
_WARD, _MISSES = 30, 0.25
_FIRST_SKILLS = ("combat", "perception", "medicine", "athletics")


def _attack_value(state: MissionState, step: PendingStep, halves: int = 2) -> float:
    """Return the value of hitting a foe: the average damage, and a bonus for felling it."""
    dice, left = weapon(state.team[step.who], step.deed), state.foes[step.target].health
    return expected(dice, lambda n: min(n, left), halves) + _FELLED * chance_to_fell(
        dice, left, halves
    )


def _cost_of_being_hit(state: MissionState, who: int, foe: int) -> float:
    """Return the cost of one foe's attack on an officer, doubled if it would put them down."""
    officer = state.team[who]
    lost = average_loss(officer, state.foes[foe].kind.damage)
    return _CAUTION * lost * (2 if lost >= officer.health else 1)


def _cost_of_danger(state: MissionState) -> float:
    """Return the cost of being exposed to the scene's danger."""
    return _CAUTION * expected(state.danger.damage, float, 1)


def _cost_to_ward(state: MissionState, at: int, damage: int) -> float:
    """Return the cost of this much damage to a ward."""
    return _WARD * min(1, damage / max(1, state.wards[at].health))


def _guard_value(state: MissionState, who: int, at: int) -> float:
    """Return what guarding a ward saves. It is 0 if another officer is guarding it."""
    others = [state.team[each] for each in state.standing if each != who]
    if any(officer.guard and officer.ward == at for officer in others):
        return 0
    share = state.moves.count("ward") / len(state.moves) / len(state.wards)
    dice = state.foes[state.enemies[0]].kind.damage
    return min(1, _MISSES * share * len(others)) * expected(dice, partial(_cost_to_ward, state, at))


def _is_hopeless(state: MissionState) -> bool:
    """Whether the team is down to a fifth of its hit points, and has fewer than the foes."""
    left = sum(officer.health for officer in state.team)
    against = sum(state.foes[at].health for at in state.enemies)
    return 5 * left <= sum(officer.most_health for officer in state.team) and left < against


def _action_value(state: MissionState, who: int, order: f.Act) -> float:
    """Return the expected value of what an officer does with their turn."""
    deed, officer = order.deed, state.team[who]
    if deed == "cover":
        return 0 if officer.footing else -50
    if deed == "retreat":
        return 100 if _is_hopeless(state) else -100
    step = roll_for(who, order)
    odds = check(state, step).chances
    hit_cost = _cost_of_being_hit(state, who, order.target if deed in ATTACKS else state.enemies[0])
    gain, cost, miss = 1.5, _cost_of_danger(state), hit_cost
    if deed in ATTACKS:
        gain, cost = (
            _attack_value(state, step),
            {"melee": hit_cost, "volley": _SHOT, "mind": STRAIN}[deed],
        )
        hug = state.foes[order.target].kind.hug
        miss += expected(hug, float) if hug and deed == "melee" else 0
    elif deed == "aid":
        patient = state.team[order.target]
        gain = min(AID, patient.most_health - patient.health) * (0.6 if patient.health else 2)
    elif deed == "task" and state.task:
        against = sum(state.foes[at].health for at in state.enemies)
        value = against + _FELLED * len(state.enemies) / 2
        gain = value / (state.task.successes - state.progress)
    elif order.target != f.NOBODY:
        gain, cost = _guard_value(state, who, order.target), 0
    else:
        cost = 0
    return (1 - odds.miss) * gain - odds.cost * cost - odds.miss * miss


def _option_value(state: MissionState, step: PendingStep, order: f.TakeOption) -> float:
    """Return the value of an option that a roll, a guard or a class offers."""
    officer, option = state.team[step.who], order.option
    if step.kind == "save":
        return officer.modifiers[option]
    if step.kind == "press":
        pressed = _attack_value(state, step, 3) - _cost_of_being_hit(state, step.who, step.target)
        return pressed if option == "press" else _attack_value(state, step)
    if step.kind == "cost":
        price = {
            "ammunition": _SHOT * (1 + (officer.ammunition == 1)),
            "danger": _cost_of_danger(state),
        }
        return _attack_value(state, step, 1 if option == "half" else 2) - price.get(option, 0)
    if state.blow is None:
        return option == "reroll"
    damage, victim = state.blow.damage, state.team[state.blow.victim]
    lost = split_damage(victim, damage).lost
    value = {
        "evade": lost - min(3, victim.health) + 0.5,
        "halve": lost - split_damage(victim, scaled(damage, 1)).lost,
        "step_in": lost / max(1, victim.health)
        - split_damage(officer, damage).lost / max(1, officer.health),
        "riposte": min(officer.level, state.foes[state.blow.foe].health),
        "opening": 0.2,
    }
    if state.blow.ward != f.NOBODY:
        harm = partial(_cost_to_ward, state, state.blow.ward)
        value["halve"] = harm(damage) - harm(scaled(damage, 1))
        value["step_in"] = harm(damage) - split_damage(officer, damage).lost
    return value.get(option, 0)


def _order_value(state: MissionState, order: Answer) -> float:
    """Return the value of any of an officer's orders."""
    if isinstance(order, f.Act):
        return _action_value(state, state.step.who, order)
    if isinstance(order, f.TakeOption):
        return _option_value(state, state.step, order)
    assert isinstance(order, f.Train)
    return bool(order.skill) + (order.skill in _FIRST_SKILLS)


def choose(stage: AwayMission, stream: Stream) -> Answer:
    """Return the AI's order: an officer's best, or a GM's move drawn from the scene's list."""
    legal = [order for order in stage.orders() if not stage.why_not(order)]
    if stage.ground.step.kind != "move":
        return max(legal, key=lambda order: _order_value(stage.ground, order))
    drawn = stream.choice(stage.ground.moves)
    ward = stream.choice(range(len(stage.ground.wards))) if drawn == "ward" else f.NOBODY
    fitting = (o for o in legal if isinstance(o, f.GmMove) and (o.move, o.ward) == (drawn, ward))
    return next(fitting, legal[0])
