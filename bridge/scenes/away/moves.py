"""An officer's moves, what their results lead to, and the GM's moves in reply (rules 1-5)."""

from collections.abc import Iterator

from attrs import evolve

from bridge.core import limits
from bridge.core.records import Event
from bridge.core.terms import ATTRIBUTES

from . import records as f
from .checks import ATTACKS, COST, MISS, SUCCESS, TWO_D6, check
from .ground import Beat, Ground
from .harm import Faces, Soak, hurt

AID = 3
STRAIN = 1
GUARDS = {SUCCESS: 3, COST: 1}
_RECENT = 5


def acts(ground: Ground, beat: Beat) -> Iterator[f.Act]:
    """Yield everything that an officer could do with their turn, allowed or not."""
    psychic = ground.team[beat.who].knack == "mind"
    for deed in ("volley", "melee", "mind") if psychic else ("volley", "melee"):
        yield from (f.Act(deed, at) for at in ground.enemies)
    if ground.task:
        yield f.Act("task")
    for at, patient in enumerate(ground.team):
        if patient.health < patient.most_health and not patient.treated:
            yield f.Act("aid", at)
    yield from (f.Act("defend", at) for at in (f.NOBODY, *range(len(ground.wards))))
    yield from (f.Act("cover"), f.Act("retreat"))


def undescribed(order: f.Act) -> f.Act:
    """Return an order as it is on offer, without a Defend's description."""
    return f.Act(order.deed, order.target) if order.deed == "defend" else order


def guard_skills(ground: Ground, who: int) -> list[str]:
    """List the skills that an officer could Defend with: their own, and those that wards name."""
    wanted = (ward.kind.skill for ward in ground.wards)
    return list(dict.fromkeys((*ground.team[who].skill_keys, *wanted)))


def roll_for(who: int, order: f.Act) -> Beat:
    """Return the pending step that rolls for an officer's action."""
    return Beat("check", who, order.target, order.deed, order.attribute, skill=order.skill)


def why_not_act(ground: Ground, beat: Beat, order: f.Act) -> str | None:
    """Return why an officer's action is refused, or None."""
    officer = ground.team[beat.who]
    if order.words and (problem := limits.text_problem(order.words, "that", limits.SPEECH)):
        return problem
    if (order.attribute or order.skill) and not order.words:
        return "another Attribute or skill needs a description"
    if order.attribute not in ("", *ATTRIBUTES):
        return "there is no such Attribute"
    if order.skill not in ("", *guard_skills(ground, beat.who)):
        return "there is no such skill"
    if officer.footing == "wary" and order.deed in (*ATTACKS, "task"):
        return "surprised this round"
    if order.deed == "volley" and not officer.ammunition:
        return "out of ammunition"
    return "only once a scene" if order.deed == "mind" and not officer.knack_ready else None


def act(ground: Ground, beat: Beat, order: f.Act, log: list[Event]) -> None:
    """Spend an officer's turn on an action, and queue its roll unless they take cover."""
    officer = ground.team[beat.who]
    officer.acted, officer.guard, officer.guarded = True, 0, []
    officer.in_cover = order.deed == "cover"
    officer.ammunition -= order.deed == "volley"
    officer.knack_ready &= order.deed != "mind"
    officer.ward = order.target if order.deed == "defend" else f.NOBODY
    if order.words:
        log.append(f.Described(officer.name, order.words))
    if officer.in_cover:
        log.append(f.Opted(officer.name, "cover"))
    else:
        ground.then(roll_for(beat.who, order))


def target_name(ground: Ground, beat: Beat) -> str:
    """Return the name of the foe, patient, ward, task or danger that a roll is about, or ""."""
    if beat.deed in ATTACKS:
        return ground.foes[beat.target].name
    if beat.deed == "aid":
        return ground.team[beat.target].name
    if beat.deed == "defend" and beat.target != f.NOBODY:
        return ground.wards[beat.target].kind.name
    if beat.deed == "task" and ground.task:
        return ground.task.name
    return ground.danger.name if beat.deed == "save" else ""


def checked(ground: Ground, beat: Beat, faces: Faces, log: list[Event]) -> None:
    """Read an officer's roll, and queue what follows from its success, cost or miss."""
    officer, roll = ground.team[beat.who], check(ground, beat)
    result, total = roll.result(sum(faces)), sum(faces) + roll.bonus
    parts = tuple(part for part in roll.parts if part[1])
    tried = f.Tried(officer.name, beat.deed, target_name(ground, beat), faces, parts, total, result)
    ground.recent = (*ground.recent, tried)[-_RECENT:]
    log.append(tried)
    if beat.deed in ATTACKS:
        officer.openings = [at for at in officer.openings if at != beat.target]
    if result != MISS:
        _succeed(ground, beat, result, log)
    elif roll.dice == TWO_D6 and officer.can("reroll"):
        ground.then(evolve(beat, kind="reroll"))
    else:
        _miss(ground, beat, log)


def reroll(ground: Ground, beat: Beat, order: f.Opt, log: list[Event]) -> None:
    """Use an expert's reroll of a failed skill check, or accept the miss."""
    if order.option == "accept":
        return _miss(ground, beat, log)
    officer = ground.team[beat.who]
    officer.knack_ready = False
    log.append(f.Opted(officer.name, order.option))
    return ground.then(evolve(beat, kind="check"))


def _miss(ground: Ground, beat: Beat, log: list[Event]) -> None:
    """Give the experience for a missed roll, and queue its consequence, usually the GM's move."""
    officer = ground.team[beat.who]
    officer.experience += 1
    log.append(f.Learned(officer.name, officer.experience))
    if beat.deed == "save":
        ground.then(Beat("danger", beat.who))
    elif beat.deed == "melee" and ground.foes[beat.target].kind.hug:
        ground.then(Beat("attack", beat.who, beat.target, "hug"))
    elif beat.deed == "notice":
        officer.footing = "flat"
        # The trap is sprung once everyone has had the chance to see it.
        ground.agenda.append(Beat("move", beat.who))
    else:
        ground.then(Beat("move", beat.who, beat.target if beat.deed in ATTACKS else f.NOBODY))


def _succeed(ground: Ground, beat: Beat, result: str, log: list[Event]) -> None:
    """Apply a roll that succeeded, and queue its cost if it came at one."""
    officer, costly = ground.team[beat.who], result == COST
    damage = evolve(beat, kind="damage")
    match beat.deed:
        case "melee" if costly:
            ground.then(damage, Beat("attack", beat.who, beat.target))
        case "melee":
            ground.then(evolve(beat, kind="press"))
        case "volley":
            ground.then(evolve(beat, kind="cost") if costly else damage)
        case "mind":
            ground.then(damage)
            if costly:
                hurt(officer, Soak(STRAIN, 0, 0), log)
        case "defend":
            officer.guard = GUARDS[result]
        case "notice":
            officer.footing = "wary" if costly else ""
        case "save" if costly:
            ground.then(Beat("danger", beat.who, halves=1))
        case "retreat":
            ground.leaving = True
            if costly and ground.enemies:
                ground.then(Beat("attack", beat.who, ground.enemies[0]))
        case "aid":
            patient = ground.team[beat.target]
            patient.health, patient.treated = min(patient.most_health, patient.health + AID), True
            log.append(f.Aided(patient.name, patient.health))
        case "task" if ground.task:
            ground.progress += 1
            log.append(f.TaskAdvanced(ground.task.name, ground.progress, ground.task.successes))
    if costly and beat.deed in ("aid", "task"):
        ground.then(Beat("save", beat.who))


def press(ground: Ground, beat: Beat, order: f.Opt, log: list[Event]) -> None:
    """Queue a melee's damage: plain, or half as much again at the price of the foe's attack."""
    damage = evolve(beat, kind="damage")
    if order.option == "clean":
        return ground.then(damage)
    log.append(f.Opted(ground.team[beat.who].name, order.option))
    return ground.then(evolve(damage, halves=3), Beat("attack", beat.who, beat.target))


def pay(ground: Ground, beat: Beat, order: f.Opt, log: list[Event]) -> None:
    """Apply the cost that was chosen for a volley, and queue its damage."""
    officer = ground.team[beat.who]
    log.append(f.Opted(officer.name, order.option))
    officer.ammunition -= order.option == "ammunition"
    if order.option == "danger":
        ground.then(Beat("save", beat.who))
    ground.then(evolve(beat, kind="damage", halves=1 if order.option == "half" else 2))


def save(ground: Ground, beat: Beat, order: f.Opt, log: list[Event]) -> None:
    """Queue a saving throw with the Attribute that the player chose."""
    ground.then(Beat("check", beat.who, deed="save", attribute=order.option))


def gm_moves(ground: Ground, beat: Beat) -> Iterator[f.GmMove]:
    """Yield the GM's possible moves, starting with an attack by the foe that was being attacked."""
    enemies = sorted(ground.enemies, key=lambda at: at != beat.target)
    yield from (f.GmMove("attack", at) for at in enemies)
    yield from (f.GmMove("ward", at, ward) for ward in range(len(ground.wards)) for at in enemies)
    yield from (f.GmMove("danger"), f.GmMove("ammunition"), f.GmMove("aloud"))


def gm_move(ground: Ground, beat: Beat, order: f.GmMove, log: list[Event]) -> None:
    """Carry out the GM's move against the officer who missed."""
    officer = ground.team[beat.who]
    if order.move in ("attack", "ward"):
        ground.then(Beat("attack", beat.who, order.foe, ward=order.ward))
        return
    log.append(f.GmMoved(order.move, officer.name, ground.danger.name))
    officer.ammunition -= order.move == "ammunition"
    if order.move == "danger":
        ground.then(Beat("save", beat.who))
