"""Where the puzzles' miner looks: its fights, and the positions and goals to solve."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.ai.routine.commander import Commander
from bridge.analysis.puzzles import reduction
from bridge.analysis.puzzles.goals import Goal, GoalKind
from bridge.analysis.puzzles.options import orders_to_try
from bridge.analysis.puzzles.replies import shots_left
from bridge.battle import orders as o
from bridge.battle.rules import crew, damage, engine, geometry, movement, trigger_secrets, weapons
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle, Ship
from bridge.content.library import BUNDLED
from bridge.content.tours import new_tour
from bridge.core.seeded import Stream
from bridge.core.terms import weapon_system
from bridge.present.battle.warning_reach import actions_on
from bridge.tour.captains import Captain
from bridge.tour.moves import with_moves
from bridge.tour.twists import with_twist

THEMES = ("warning", "course", "reply", "attack")
# The strength of a tour's captain, as they are met early in it.
_STRENGTH = 1


class Search(NamedTuple):
    """Some fights, and the goals that are looked for in them.

    No search's finds depend on another's.
    """

    # Bundled scenarios, "captain:ID" for a duel with a tour's captain, and "twist:ID".
    scenarios: str
    rules: tuple[dict[str, Any], ...]
    fights: int
    phase: str
    goals: tuple[GoalKind, ...]
    # The most steps that a puzzle may take, which is what a player waits for; and those that each
    # sort of position earns a fight, so that the common sorts crowd out none.
    most_steps: int
    allowance: int
    themes: tuple[str, ...] = THEMES
    # Every ship fires before its crew actions, which leaves positions with only those to choose.
    guns_first: bool = False


_TOUR = new_tour()
_ANY = " ".join(sorted(set(BUNDLED.files("scenario")) - {"line-of-battle", "examination"}))
_DUELS = "duel salvage leviathan breakers-yard sown-field the-drain first-command"
_RUNS = "runner cold-start sunward"
_FIGHTS = f"{_DUELS} {_RUNS} convoy relief"
_CAPTAINS = " ".join(f"captain:{key}" for key, each in _TOUR.pack.captains.items() if each.move)
_WARNED = f"twist:flare twist:fort {_CAPTAINS}"
_PLAIN, _SYSTEMS, _FULL = dict[str, Any](), {"systems": True}, {"full_bridge": True}
# Where the last to move fires first, a Movement is solved without the enemy's reply.
_HIGH_FIRST = {"action_order": "high_first"}
_ATTACK: tuple[GoalKind, ...] = ("out", "system")
_DEFEND: tuple[GoalKind, ...] = ("survive", "hold", "protect", "jump")
_LATE = partial(Search, rules=(_PLAIN, _FULL), phase="action", goals=_DEFEND, guns_first=True)
SEARCHES = {
    "dodge": Search(_FIGHTS, (_PLAIN, _SYSTEMS), 144, "movement", _DEFEND, 2_500, 100, ("course",)),
    "brace": _LATE(_FIGHTS, fights=216, most_steps=2_500, allowance=60, themes=("reply",)),
    "captains": _LATE(_WARNED, fights=400, most_steps=2_500, allowance=60, themes=("warning",)),
    "helm": Search(_DUELS, (_HIGH_FIRST,), 70, "movement", _ATTACK, 8_000, 500),
    "guns": Search(_ANY, (_PLAIN, _SYSTEMS, _FULL), 100, "action", _ATTACK, 2_000, 20),
    "prizes": Search(
        "mutiny", (_PLAIN, _SYSTEMS), 30, "action", ("surrender", "whole"), 3_000, 600
    ),
    "flight": Search(_RUNS, (_PLAIN, _SYSTEMS), 45, "action", ("jump", "stop"), 3_000, 300),
}


def _duel_with(captain: Captain) -> Scenario:
    """Return a duel of the usual ship against a tour's captain, who has their signature move."""
    duel = _scenario("duel")
    own, foe = duel.ships
    foe = evolve(foe, name=captain.ship, ship_class=captain.classes[0], stance=captain.stance)
    return evolve(duel, title=captain.name, ships=(own, with_moves(foe, captain, _STRENGTH)))


@cache
def _scenario(name: str) -> Scenario:
    kind, _, key = name.rpartition(":")
    if kind == "captain":
        return _duel_with(_TOUR.pack.captains[key])
    if kind == "twist":
        return with_twist(evolve(_scenario("duel"), title=key), _TOUR.pack.twists[key])
    scenario: Scenario = BUNDLED.load("scenario", name)
    return scenario


def _guns_first(decision: BattleDecision, _: Stream) -> o.Order:
    """The commander's order, but that it fires its shots before anything else in an Action."""
    commander = Commander(decision)
    return (commander.best_shot() if decision.kind == "action" else None) or commander.order()


def positions(search: Search, fight: int) -> Iterator[tuple[Battle, str]]:
    """Each decision of an Action, or of the Movement of the ship that moves last.

    Triggers that are still secret are left out, since no answer may rest on them.
    """
    names = search.scenarios.split()
    name, rules = names[fight % len(names)], search.rules[fight // len(names) % len(search.rules)]
    scenario = _scenario(name)
    battle, _ = engine.start(evolve(scenario, rules=evolve(scenario.rules, **rules)))
    battle.clues, battle.briefing = (), ""
    level = {
        key: LEVELS["cadet" if (fight // 2 + at) % 3 == 0 else "commander"]
        for at, key in enumerate(battle.ships)
    }
    if search.guns_first:
        level = dict.fromkeys(level, _guns_first)
    for _ in play_out(battle, fight, level.__getitem__):
        due = battle.phase == search.phase and (search.phase == "action" or not battle.queue)
        if due and not battle.outcome and not battle.pending:
            ship = battle.ships[battle.up]
            if ship.active and not ship.tally.crew_done:
                known = evolve(battle, **trigger_secrets.known_fields(battle, battle.ships))
                yield known, " ".join([name, *rules, str(fight)])


def _has_a_reply(battle: Battle, goal: Goal) -> bool:
    """Whether an enemy has shots to fire before the goal is judged."""
    others = (battle.ships[key] for key in goal.to_come(battle) if key != goal.ship)
    return any(shots_left(battle, ship) for ship in others)


def theme(battle: Battle, goal: Goal) -> str:
    """What sort of puzzle a position makes: the first of `THEMES` that it is."""
    due = (each for each in battle.delayed if each.turn <= battle.turn + each.at_start)
    subject = battle.ships[goal.subject]
    if any(each.by != subject.id and actions_on(battle, each, subject) for each in due):
        return "warning"
    if battle.phase == "movement":
        return "course"
    return "reply" if _has_a_reply(battle, goal) else "attack"


def _in_reach(battle: Battle, ship: Ship, enemy: Ship, structure: int) -> bool:
    """Whether its shots have a fair chance of taking that much Structure."""
    shield = damage.shield(battle, enemy, geometry.arc_hit(ship, enemy))
    if battle.phase == "movement":
        shield = min(enemy.boxes["fore"], enemy.boxes["aft"])
    return shield + structure <= 3 + 3 * min(2, ship.maneuvers)


def goals(battle: Battle) -> Iterator[Goal]:
    """Yield the goals that make sense for the ship whose decision it is."""
    ship = battle.ships[battle.up]

    def goal(kind: GoalKind, subject: Ship, system: str = "") -> Goal:
        made = Goal(kind, ship.id, subject.id, battle.turn, system)
        attack = not made.defensive and kind != "stop"
        return evolve(made, early=attack and made.to_come(battle)[-1] != ship.id)

    def named(kind: str) -> list[str]:
        own = (each for each in battle.objectives if each.side == ship.side and each.kind == kind)
        return [key for each in own for key in each.ships or battle.ships]

    if battle.turn - 1 in ship.spooled and (
        ship.spooled[-1] == battle.turn or battle.phase == "movement"
    ):
        yield goal("jump", ship)
    elif ship.structure <= 5:
        yield goal("survive", ship)
    else:
        yield from (evolve(goal("hold", ship), floor=ship.structure - lost) for lost in (0, 3))
    for ally in battle.allies_of(ship):
        if ally.id in named("protect") and ally.structure <= 5:
            yield goal("protect", ally)
    for enemy in battle.enemies(ship):
        if movement.is_fully_spooled(battle, enemy):
            yield goal("stop", enemy)
        elif enemy.morale and 2 * (enemy.structure - 3) <= enemy.spec.structure:
            yield goal("surrender", enemy)
        if _in_reach(battle, ship, enemy, enemy.structure):
            yield goal("whole" if enemy.id in named("disable") else "out", enemy)
        elif not enemy.morale and _in_reach(battle, ship, enemy, damage.CONDITION_THROUGH):
            armed = [weapon_system(at) for at in weapons.bearing_on(battle, enemy, ship)]
            working = [s for s in (*enemy.spec.own_systems, *armed) if s not in enemy.conditions]
            if working:
                yield goal("system", enemy, working[battle.turn % len(working)])


def commanders_order(decision: BattleDecision) -> o.Order:
    return Commander(engine.as_known_to_side(decision)).order()


def _course_category(decision: BattleDecision, goal: Goal) -> tuple[object, ...] | None:
    """As `category`, for a Movement."""
    battle = decision.battle
    ship = battle.ships[goal.ship]
    means = ship.maneuvers + len(ship.speech_dice) // 2
    if goal.defensive:
        # Unless the turn's end is safe, a whole Action has to be solved after each course.
        subject = battle.ships[goal.subject]
        is_safe = reduction.is_safe_at_turn_end(battle, subject, goal.floor, under_fire=True)
        fits = is_safe and _has_a_reply(battle, goal) and 0 < ship.maneuvers <= means <= 4
        return (goal.kind, ship.maneuvers, bool(ship.speech_dice)) if fits else None
    if _has_a_reply(battle, goal) or ship.maneuvers < 2 or means > 3:
        return None
    # Where the commander would hold its position, there is seldom a course to find.
    first = commanders_order(decision)
    return (type(first), bool(battle.terrain)) if isinstance(first, o.Move | o.Turn) else None


def category(battle: Battle, goal: Goal) -> tuple[object, ...] | None:
    """Return a position's category for sharing out work, or None if it is trivial or too large."""
    ship, to_come = battle.ships[goal.ship], goal.to_come(battle)
    if to_come[2:] or goal.met(battle) is not None or not reduction.is_solvable(battle):
        return None
    alone = not to_come[1:]
    # Only enemies have a rule to reply by, and it mends nothing, so it would flatter an attack.
    enemies = {ship.id, *(each.id for each in battle.enemies(ship))}
    if not alone and not (goal.defensive and enemies.issuperset(to_come)):
        return None
    decision = engine.prompt(battle)
    assert isinstance(decision, BattleDecision)
    if battle.phase == "movement":
        return _course_category(decision, goal)
    if reduction.has_no_useful_order(battle, goal):
        return None
    options = orders_to_try(decision, goal)
    shots = min(2, shots_left(battle, ship)) * any(isinstance(x, o.Fire) for x in options)
    # Crew actions multiply the work far more than a choice of weapons does.
    deeds = [type(order) for order in options if not isinstance(order, o.Fire | o.EndPhase)]
    work = len(deeds) * (crew.CREW_ACTIONS - len(ship.tally.acted))
    guarded = goal.must_last or not alone
    if not 3 <= len(options) <= 24 or work > ((18, 0, -1) if guarded else (40, 30, 9))[shots]:
        return None
    if guarded:
        return goal.kind, alone, shots, len(ship.tally.acted), battle.rules.full_bridge
    return goal.kind, alone, shots, frozenset(deeds) - {o.Speak, o.Claim, o.Escape}
