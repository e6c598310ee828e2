"""Mine the bundled puzzles from self-play: python -m benchmarks.mine_puzzles

Work is counted in the solver's steps and never in seconds, so the same code writes the same file.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.analysis.puzzles import bundle, ideas, lines, reduction
from bridge.analysis.puzzles.bundle import GRADES, Puzzle
from bridge.analysis.puzzles.goals import Goal, GoalKind
from bridge.analysis.puzzles.options import orders_to_try
from bridge.analysis.puzzles.solver import EQUAL, Node, Solver, TooLarge
from bridge.battle import orders as o
from bridge.battle.rules import crew, damage, engine, geometry, movement, weapons
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle, Ship
from bridge.content.library import BUNDLED
from bridge.core.terms import weapon_system

WANTED = 32
LEAST_ODDS = 0.3
# The best line, given whatever the dice do, comes this near to play that adapts to them.
ADAPTING = 0.02


class Search(NamedTuple):
    """Some fights, and the goals that are looked for in them.

    No search's finds depend on another's.
    """

    scenarios: str
    rules: tuple[dict[str, Any], ...]
    fights: int
    phase: str
    goals: tuple[GoalKind, ...]
    # The most steps that a puzzle may take, which is what a player waits for; and those that each
    # sort of position earns a fight, so that the common sorts crowd out none.
    most_steps: int
    allowance: int


_ANY = " ".join(sorted(set(BUNDLED.files("scenario")) - {"line-of-battle", "examination"}))
_DUELS = "duel salvage leviathan breakers-yard sown-field the-drain first-command"
_PLAIN, _SYSTEMS, _FULL = dict[str, Any](), {"systems": True}, {"full_bridge": True}
# Where the last to move fires first, a Movement is solved without the enemy's whole Action.
_HIGH_FIRST = {"action_order": "high_first"}
SEARCHES = {
    "guns": Search(_ANY, (_PLAIN, _SYSTEMS, _FULL), 138, "action", ("out", "system"), 2_000, 20),
    "helm": Search(_DUELS, (_HIGH_FIRST,), 70, "movement", ("out", "system"), 8_000, 500),
    "prizes": Search(
        "mutiny", (_PLAIN, _SYSTEMS), 60, "action", ("surrender", "whole"), 3_000, 600
    ),
    "flight": Search(
        "runner cold-start sunward", (_PLAIN, _SYSTEMS), 90, "action", ("jump", "stop"), 3_000, 300
    ),
    "dodge": Search(_DUELS, (_PLAIN,), 140, "movement", ("survive",), 6_000, 250),
}


class Candidate(NamedTuple):
    """A puzzle that was found, with the figures by which it is graded and chosen."""

    puzzle: Puzzle
    # How many ideas it needs, the odds of the commander's own line, and the solver's steps.
    needs: int
    commanders_odds: float
    steps: int


@cache
def _scenario(name: str) -> Scenario:
    scenario: Scenario = BUNDLED.load("scenario", name)
    return scenario


def positions(search: Search, fight: int) -> Iterator[tuple[Battle, str]]:
    """Each decision of an Action, or of the Movement of the ship that moves last."""
    names = search.scenarios.split()
    name, rules = names[fight % len(names)], search.rules[fight // len(names) % len(search.rules)]
    scenario = _scenario(name)
    battle, _ = engine.start(evolve(scenario, rules=evolve(scenario.rules, **rules)))
    battle.clues, battle.briefing = (), ""
    level = {
        key: LEVELS["cadet" if (fight // 2 + at) % 3 == 0 else "commander"]
        for at, key in enumerate(battle.ships)
    }
    for _ in play_out(battle, fight, level.__getitem__):
        due = battle.phase == search.phase and (search.phase == "action" or not battle.queue)
        if due and not battle.outcome and not battle.pending:
            ship = battle.ships[battle.up]
            if ship.active and not ship.tally.crew_done:
                yield battle, " ".join([name, *rules, str(fight)])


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
    elif ship.structure <= 4:
        yield goal("survive", ship)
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


def _category(battle: Battle, goal: Goal) -> tuple[object, ...] | None:
    """Return a position's category for sharing out work, or None if it is trivial or too large."""
    ship, to_come = battle.ships[goal.ship], goal.to_come(battle)
    if to_come[2:] or goal.met(battle) is not None or not reduction.is_solvable(battle):
        return None
    alone = not to_come[1:]
    if battle.phase == "movement":
        frail = goal.kind == "survive" and ship.structure <= damage.CONDITION_THROUGH
        means = ship.maneuvers + len(ship.speech_dice) // 2
        if not alone:
            fits = frail and to_come[-1] == ship.id and 0 < ship.maneuvers <= means <= 2
            return (ship.maneuvers,) if fits else None
        if ship.maneuvers < 2 or means > 3:
            return None
        # Where the commander would hold its position, there is seldom a course to find.
        first = reduction.commanders_order(battle)
        steers = isinstance(first, o.Move | o.Turn)
        return (type(first), bool(battle.terrain)) if steers else None
    shots = min(ship.maneuvers, crew.ship_actions_left(battle, ship))
    if reduction.has_no_useful_order(battle, goal):
        return None
    options = orders_to_try(BattleDecision(battle, "action", ship.id, ship.side), goal)
    shots *= any(isinstance(order, o.Fire) for order in options)
    # Crew actions multiply the work far more than a choice of weapons does.
    deeds = [type(order) for order in options if not isinstance(order, o.Fire | o.EndPhase)]
    work = len(deeds) * (crew.CREW_ACTIONS - len(ship.tally.acted))
    most = ((40, 30, 9) if alone else (12, -1, -1))[shots]
    if not 3 <= len(options) <= 24 or work > most:
        return None
    return goal.kind, alone, shots, frozenset(deeds) - {o.Speak, o.Claim, o.Escape}


def _obvious_order(node: Node) -> o.Order:
    """The first weapon that bears, at the hull, with no dice added; or else nothing."""
    decision = node.decision
    shots = (x for x in decision.legal() if isinstance(x, o.Fire) and x.aim == "hull")
    return next(shots, end_phase(decision.battle.ships[decision.actor], decision.kind))


def examine(battle: Battle, solver: Solver, source: str) -> Candidate | str:
    """The puzzle in a position, or why there is none."""
    root = solver.node(battle)
    if solver.chance(root) < LEAST_ODDS:
        return "poor odds"
    if solver.chance_after(root, solver.options(root)[0]) > 1 - EQUAL:
        return "nothing to do"
    best, rival = lines.best_and_rival(solver, root)
    if best.odds - rival < lines.MARGIN:
        return "no clear best"
    if solver.mean(best.spread) < best.odds - ADAPTING:
        return "no one line"
    steps = solver.steps
    solver.limit *= 2
    if lines.play_line(solver, root, _obvious_order).odds > best.odds - lines.MARGIN:
        return "too obvious"
    needed = {
        k: gain for k, gain in ideas.gains_by_idea(solver, best).items() if gain >= lines.MARGIN
    }
    if not needed:
        return "no idea"
    idea, goal = next(iter(needed)), solver.goal
    commanders_odds = lines.play_line(
        solver, root, lambda n: reduction.commanders_order(n.decision.battle)
    ).odds
    key = blake2b(f"{source}/{goal}/{battle.phase}".encode(), digest_size=6).hexdigest()
    odds, rival, without = (round(x, 9) for x in (best.odds, rival, best.odds - needed[idea]))
    puzzle = Puzzle(0, "", idea, goal, battle, best.orders, odds, rival, without, key, source)
    return Candidate(puzzle, len(needed), commanders_odds, steps)


def mine(search: Search) -> Iterator[Candidate]:
    spent, reasons = Counter[object](), Counter[str]()
    for fight in range(search.fights):
        settled = set[Goal]()
        for battle, source in positions(search, fight):
            for goal in goals(battle):
                if goal.kind not in search.goals or goal in settled:
                    continue
                if (sort := _category(battle, goal)) is None or spent[
                    sort
                ] > search.allowance * fight:
                    continue
                solver = Solver(goal, search.most_steps)
                try:
                    found = examine(battle.copy(), solver, source)
                except TooLarge:
                    found = "too large"
                spent[sort] += solver.steps
                reasons[found if isinstance(found, str) else "puzzles"] += 1
                if isinstance(found, Candidate):
                    settled.add(goal)
                    yield found
    print(f"{reasons.total()} positions:", dict(reasons.most_common()))


def _orders(find: Candidate) -> int:
    return sum(not isinstance(order, o.EndPhase) for order in find.puzzle.best)


def grade(find: Candidate) -> str:
    """Two points for each order of the best line, and one for each idea that it needs."""
    points = 2 * _orders(find) + find.needs
    return GRADES[(points > 4) + (points > 6)]


def _traits(find: Candidate) -> list[object]:
    """What two puzzles had better not share. A trait that is listed twice counts double."""
    puzzle = find.puzzle
    goal, ships = puzzle.goal, puzzle.battle.ships
    classes = ships[goal.ship].spec.name, ships[goal.subject].spec.name
    idea, lesson = ("idea", puzzle.idea), (puzzle.idea, goal.kind)
    return [*[idea, lesson] * 3, goal.kind, puzzle.battle.title, classes, classes[0]]


def most_varied(finds: list[Candidate]) -> list[Candidate]:
    """Pick puzzles one at a time: the least like those so far and, of equals, the longest."""
    picked, used = list[Candidate](), Counter[object]()
    finds = [*{(f.puzzle.battle.title, f.puzzle.idea, f.puzzle.odds): f for f in finds}.values()]
    while finds and len(picked) < WANTED:
        picked.append(min(finds, key=lambda f: sum(used[x] for x in _traits(f)) - 4 * _orders(f)))
        finds = [find for find in finds if find is not picked[-1]]
        used.update(set(_traits(picked[-1])))
    return sorted(picked, key=lambda find: GRADES.index(grade(find)))


def write(finds: list[Candidate]) -> None:
    picked = most_varied(finds)
    puzzles = [evolve(f.puzzle, number=n, grade=grade(f)) for n, f in enumerate(picked, 1)]
    Path(bundle.__file__).with_name(bundle.FILE).write_bytes(bundle.pack(puzzles))
    margins = [100 * (each.odds - each.rival) for each in puzzles]
    missed = sum(find.commanders_odds < find.puzzle.odds - lines.NEAR_ENOUGH for find in picked)
    print(f"{len(puzzles)} of {len(finds)} puzzles; the commander fails {missed}")
    print(f"margins {min(margins):.1f} to {max(margins):.1f}, median {median(margins):.1f}")
    for trait in ("grade", "idea", "goal.kind", "battle.phase", "battle.title"):
        print(dict(Counter(map(attrgetter(trait), puzzles)).most_common()))


if __name__ == "__main__":
    write([find for search in SEARCHES.values() for find in mine(search)])
