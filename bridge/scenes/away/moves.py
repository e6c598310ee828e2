"""An officer's moves, what their results lead to, and the GM's moves in reply (rules 1-5)."""

from collections.abc import Iterator

from attrs import evolve

from bridge.core import limits
from bridge.core.records import Event
from bridge.core.terms import ATTRIBUTES

from . import records as f
from .checks import ATTACKS, COST, MISS, SUCCESS, TWO_D6, check
from .harm import DamageSplit, Faces, hurt
from .state import MissionState, PendingStep

AID = 3
STRAIN = 1
GUARDS = {SUCCESS: 3, COST: 1}
_RECENT = 5


def turn_orders(state: MissionState, step: PendingStep) -> Iterator[f.Act]:
    """Yield everything that an officer could do with their turn, allowed or not."""
    psychic = state.team[step.who].knack == "mind"
    for deed in ("volley", "melee", "mind") if psychic else ("volley", "melee"):
        yield from (f.Act(deed, at) for at in state.enemies)
    if state.task:
        yield f.Act("task")
    for at, patient in enumerate(state.team):
        if patient.health < patient.most_health and not patient.treated:
            yield f.Act("aid", at)
    yield from (f.Act("defend", at) for at in (f.NOBODY, *range(len(state.wards))))
    yield from (f.Act("cover"), f.Act("retreat"))


def undescribed(order: f.Act) -> f.Act:
    """Return an order as it is on offer, without a Defend's description."""
    return f.Act(order.deed, order.target) if order.deed == "defend" else order


def guard_skills(state: MissionState, who: int) -> list[str]:
    """List the skills that an officer could Defend with: their own, and those that wards name."""
    wanted = (ward.kind.skill for ward in state.wards)
    return list(dict.fromkeys((*state.team[who].skill_keys, *wanted)))


def roll_for(who: int, order: f.Act) -> PendingStep:
    """Return the pending step that rolls for an officer's action."""
    return PendingStep("check", who, order.target, order.deed, order.attribute, skill=order.skill)


def why_not_act(state: MissionState, step: PendingStep, order: f.Act) -> str | None:
    """Return why an officer's action is refused, or None."""
    officer = state.team[step.who]
    if order.words and (problem := limits.text_problem(order.words, "that", limits.SPEECH)):
        return problem
    if (order.attribute or order.skill) and not order.words:
        return "another Attribute or skill needs a description"
    if order.attribute not in ("", *ATTRIBUTES):
        return "there is no such Attribute"
    if order.skill not in ("", *guard_skills(state, step.who)):
        return "there is no such skill"
    if officer.footing == "wary" and order.deed in (*ATTACKS, "task"):
        return "surprised this round"
    if order.deed == "volley" and not officer.ammunition:
        return "out of ammunition"
    return "only once a scene" if order.deed == "mind" and not officer.knack_ready else None


def act(state: MissionState, step: PendingStep, order: f.Act, log: list[Event]) -> None:
    """Spend an officer's turn on an action, and queue its roll unless they take cover."""
    officer = state.team[step.who]
    officer.acted, officer.guard, officer.guarded = True, 0, []
    officer.in_cover = order.deed == "cover"
    officer.ammunition -= order.deed == "volley"
    officer.knack_ready &= order.deed != "mind"
    officer.ward = order.target if order.deed == "defend" else f.NOBODY
    if order.words:
        log.append(f.Described(officer.name, order.words))
    if officer.in_cover:
        log.append(f.OptionTaken(officer.name, "cover"))
    else:
        state.queue(roll_for(step.who, order))


def target_name(state: MissionState, step: PendingStep) -> str:
    """Return the name of the foe, patient, ward, task or danger that a roll is about, or ""."""
    if step.deed in ATTACKS:
        return state.foes[step.target].name
    if step.deed == "aid":
        return state.team[step.target].name
    if step.deed == "defend" and step.target != f.NOBODY:
        return state.wards[step.target].kind.name
    if step.deed == "task" and state.task:
        return state.task.name
    return state.danger.name if step.deed == "save" else ""


def check_rolled(state: MissionState, step: PendingStep, faces: Faces, log: list[Event]) -> None:
    """Read an officer's roll, and queue what follows from its success, cost or miss."""
    officer, roll = state.team[step.who], check(state, step)
    result, total = roll.result(sum(faces)), sum(faces) + roll.bonus
    parts = tuple(part for part in roll.parts if part[1])
    tried = f.CheckRolled(
        officer.name, step.deed, target_name(state, step), faces, parts, total, result
    )
    state.recent = (*state.recent, tried)[-_RECENT:]
    log.append(tried)
    if step.deed in ATTACKS:
        officer.openings = [at for at in officer.openings if at != step.target]
    if result != MISS:
        _succeed(state, step, result, log)
    elif roll.dice == TWO_D6 and officer.can("reroll"):
        state.queue(evolve(step, kind="reroll"))
    else:
        _miss(state, step, log)


def reroll(state: MissionState, step: PendingStep, order: f.TakeOption, log: list[Event]) -> None:
    """Use an expert's reroll of a failed skill check, or accept the miss."""
    if order.option == "accept":
        return _miss(state, step, log)
    officer = state.team[step.who]
    officer.knack_ready = False
    log.append(f.OptionTaken(officer.name, order.option))
    return state.queue(evolve(step, kind="check"))


def _miss(state: MissionState, step: PendingStep, log: list[Event]) -> None:
    """Give the experience for a missed roll, and queue its consequence, usually the GM's move."""
    officer = state.team[step.who]
    officer.experience += 1
    log.append(f.Learned(officer.name, officer.experience))
    if step.deed == "save":
        state.queue(PendingStep("danger", step.who))
    elif step.deed == "melee" and state.foes[step.target].kind.hug:
        state.queue(PendingStep("attack", step.who, step.target, "hug"))
    elif step.deed == "notice":
        officer.footing = "flat"
        # The trap is sprung once everyone has had the chance to see it.
        state.agenda.append(PendingStep("move", step.who))
    else:
        state.queue(
            PendingStep("move", step.who, step.target if step.deed in ATTACKS else f.NOBODY)
        )


def _succeed(state: MissionState, step: PendingStep, result: str, log: list[Event]) -> None:
    """Apply a roll that succeeded, and queue its cost if it came at one."""
    officer, costly = state.team[step.who], result == COST
    damage = evolve(step, kind="damage")
    match step.deed:
        case "melee" if costly:
            state.queue(damage, PendingStep("attack", step.who, step.target))
        case "melee":
            state.queue(evolve(step, kind="press"))
        case "volley":
            state.queue(evolve(step, kind="cost") if costly else damage)
        case "mind":
            state.queue(damage)
            if costly:
                hurt(officer, DamageSplit(STRAIN, 0, 0), log)
        case "defend":
            officer.guard = GUARDS[result]
        case "notice":
            officer.footing = "wary" if costly else ""
        case "save" if costly:
            state.queue(PendingStep("danger", step.who, halves=1))
        case "retreat":
            state.leaving = True
            if costly and state.enemies:
                state.queue(PendingStep("attack", step.who, state.enemies[0]))
        case "aid":
            patient = state.team[step.target]
            patient.health, patient.treated = min(patient.most_health, patient.health + AID), True
            log.append(f.Aided(patient.name, patient.health))
        case "task" if state.task:
            state.progress += 1
            log.append(f.TaskAdvanced(state.task.name, state.progress, state.task.successes))
    if costly and step.deed in ("aid", "task"):
        state.queue(PendingStep("save", step.who))


def press_attack(
    state: MissionState, step: PendingStep, order: f.TakeOption, log: list[Event]
) -> None:
    """Queue a melee's damage: plain, or half as much again at the price of the foe's attack."""
    damage = evolve(step, kind="damage")
    if order.option == "clean":
        return state.queue(damage)
    log.append(f.OptionTaken(state.team[step.who].name, order.option))
    return state.queue(evolve(damage, halves=3), PendingStep("attack", step.who, step.target))


def pay_volley_cost(
    state: MissionState, step: PendingStep, order: f.TakeOption, log: list[Event]
) -> None:
    """Apply the cost that was chosen for a volley, and queue its damage."""
    officer = state.team[step.who]
    log.append(f.OptionTaken(officer.name, order.option))
    officer.ammunition -= order.option == "ammunition"
    if order.option == "danger":
        state.queue(PendingStep("save", step.who))
    state.queue(evolve(step, kind="damage", halves=1 if order.option == "half" else 2))


def queue_saving_throw(
    state: MissionState, step: PendingStep, order: f.TakeOption, log: list[Event]
) -> None:
    """Queue a saving throw with the Attribute that the player chose."""
    state.queue(PendingStep("check", step.who, deed="save", attribute=order.option))


def gm_moves(state: MissionState, step: PendingStep) -> Iterator[f.GmMove]:
    """Yield the GM's possible moves, starting with an attack by the foe that was being attacked."""
    enemies = sorted(state.enemies, key=lambda at: at != step.target)
    yield from (f.GmMove("attack", at) for at in enemies)
    yield from (f.GmMove("ward", at, ward) for ward in range(len(state.wards)) for at in enemies)
    yield from (f.GmMove("danger"), f.GmMove("ammunition"), f.GmMove("aloud"))


def gm_move(state: MissionState, step: PendingStep, order: f.GmMove, log: list[Event]) -> None:
    """Carry out the GM's move against the officer who missed."""
    officer = state.team[step.who]
    if order.move in ("attack", "ward"):
        state.queue(PendingStep("attack", step.who, order.foe, ward=order.ward))
        return
    log.append(f.GmMoved(order.move, officer.name, state.danger.name))
    officer.ammunition -= order.move == "ammunition"
    if order.move == "danger":
        state.queue(PendingStep("save", step.who))
