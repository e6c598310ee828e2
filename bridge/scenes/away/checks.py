"""What each roll adds, how it is read (rules 1-5), and its exact odds."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Final, NamedTuple

from bridge.battle.rules.advancement import skill_name
from bridge.core.dice import Part
from bridge.core.terms import TRAIT_NAMES

from .officers import AwayOfficer
from .records import NOBODY, CheckResult
from .specs import GUARD_ATTRIBUTE, GUARD_SKILL, USUAL_MOVE, DamageDice
from .state import MissionState, PendingStep

SUCCESS: Final = "success"
COST: Final = "cost"
MISS: Final = "miss"
D20, TWO_D6 = (1, 20), (2, 6)
ATTACKS = {"melee": "strength", "volley": "dexterity", "mind": "resolve"}
AID_DIFFICULTY, RETREAT_DIFFICULTY = 8, 7
MOUNTED = -2
# The totals from which a roll succeeds, and from which it does so at a cost.
_BANDS = {D20: (20, 13), TWO_D6: (10, 7)}


class Chances(NamedTuple):
    """The chances that a roll succeeds, succeeds at a cost, and misses."""

    success: float
    cost: float
    miss: float


@cache
def totals(count: int, sides: int) -> dict[int, float]:
    """Return the chance of each total on this many dice."""
    ways = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: n / sides**count for total, n in ways.items()}


class Check(NamedTuple):
    """One d20 or 2d6 roll: its dice, and the named modifiers that are added to them."""

    dice: tuple[int, int]
    parts: tuple[Part, ...]

    @property
    def bonus(self) -> int:
        """The sum of the modifiers."""
        return sum(number for _, number in self.parts)

    def result(self, thrown: int) -> CheckResult:
        """Return whether this total on the dice is a success, a success at a cost, or a miss."""
        clean, costly = _BANDS[self.dice]
        total = thrown + self.bonus
        return SUCCESS if total >= clean else COST if total >= costly else MISS

    @property
    def chances(self) -> Chances:
        """The exact chance of each result."""
        found = dict.fromkeys(Chances._fields, 0.0)
        for thrown, chance in totals(*self.dice).items():
            found[self.result(thrown)] += chance
        return Chances(**found)


def trait_name(key: str) -> str:
    """Return the name that is shown for an Attribute or a skill."""
    return TRAIT_NAMES.get(key, skill_name(key))


def _attribute(officer: AwayOfficer, key: str) -> Part:
    """Return an officer's modifier for an Attribute, as a named part of a roll."""
    return trait_name(key), officer.modifiers[key]


def _skill_check(officer: AwayOfficer, skill: str, attribute: str, difficulty: int) -> Check:
    """Return an officer's 2d6 skill check at this difficulty (rule 4)."""
    level = trait_name(skill), officer.skill(skill)
    return Check(TWO_D6, (level, _attribute(officer, attribute), ("difficulty", 7 - difficulty)))


def defend_traits(state: MissionState, step: PendingStep) -> tuple[str, str]:
    """Return a Defend's Attribute and skill: those earned, the ward's, or the usual."""
    attribute, skill = GUARD_ATTRIBUTE, GUARD_SKILL
    if step.target != NOBODY:
        ward = state.wards[step.target].kind
        attribute, skill = ward.attribute, ward.skill
    return step.attribute or attribute, step.skill or skill


def _pursuit(state: MissionState) -> Part:
    """Return the modifier that the fastest foe's move puts on a retreat."""
    fastest = max((state.move_of(state.foes[at]) for at in state.enemies), default=USUAL_MOVE)
    return "foes' move", (fastest < USUAL_MOVE) - (fastest > USUAL_MOVE)


def check(state: MissionState, step: PendingStep) -> Check:
    """Return the roll that a pending step calls for, with all its modifiers."""
    roll, feature = _without_feature(state, step), state.team[step.who].feature
    if feature and step.deed in feature.helps:
        return Check(roll.dice, (*roll.parts, (feature.name, feature.bonus)))
    return roll


def _without_feature(state: MissionState, step: PendingStep) -> Check:
    """Return the roll that a pending step calls for, before any training package's bonus."""
    officer, deed = state.team[step.who], step.deed
    fighting = ("attack", officer.attack_bonus), ("Combat", officer.skill("combat"))
    if deed in ATTACKS:
        foe = state.foes[step.target].kind
        mental = ("level", officer.level), ("foe's save", foe.save - 10)
        parts = mental if deed == "mind" else (*fighting, ("AC", foe.armour_class))
        opening = "opening", officer.openings.count(step.target)
        high = deed == "melee" and state.mount_of(state.foes[step.target])
        mounted = "mounted", MOUNTED if high else 0
        return Check(D20, (*parts, _attribute(officer, ATTACKS[deed]), opening, mounted))
    if deed == "defend":
        attribute, skill = defend_traits(state, step)
        level = trait_name(skill), officer.skill(skill)
        return Check(D20, (fighting[0], level, _attribute(officer, attribute)))
    if deed == "save":
        save = "save", 20 - officer.save(state.danger.save)
        return Check(D20, (save, _attribute(officer, step.attribute)))
    if deed == "notice":
        assert state.ambush is not None
        return _skill_check(officer, "perception", "wits", state.ambush)
    if deed == "aid":
        return _skill_check(officer, "medicine", "intelligence", AID_DIFFICULTY)
    if deed == "retreat":
        running = _skill_check(officer, "athletics", "wits", RETREAT_DIFFICULTY)
        return Check(TWO_D6, (*running.parts, _pursuit(state)))
    assert state.task is not None
    return _skill_check(officer, state.task.skill, state.task.attribute, state.task.difficulty)


def weapon(officer: AwayOfficer, deed: str) -> DamageDice:
    """Return an officer's damage dice for a melee, a volley or a mind strike."""
    if deed == "mind":
        return DamageDice(2, 6, officer.level)
    dice = officer.kit.melee if deed == "melee" else officer.kit.volley
    return dice.plus(officer.modifiers[ATTACKS[deed]])


def scaled(damage: int, halves: int = 2) -> int:
    """Return damage multiplied by so many halves, rounded down, and at least 1."""
    return max(1, damage * halves // 2)


def expected(dice: DamageDice, of: Callable[[int], float], halves: int = 2) -> float:
    """Return the average of a function of the damage. For a yes-or-no test, that is its chance."""
    spread = totals(dice.count, dice.sides).items()
    return sum(chance * of(scaled(total + dice.bonus, halves)) for total, chance in spread)


def chance_to_fell(dice: DamageDice, health: int, halves: int = 2) -> float:
    """Return the chance that these dice deal at least this much damage."""
    return expected(dice, lambda damage: damage >= health, halves)
