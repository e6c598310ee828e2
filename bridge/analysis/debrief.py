"""An account of a battle: what was luck, what was orders, and which orders cost most."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, get_args

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.search.appraisal import appraise
from bridge.battle import events as e
from bridge.battle.orders import Assault, Order, Sabotage, Signal
from bridge.battle.rules import engine
from bridge.battle.rules.engine import BattleDecision
from bridge.core.dice import Dice
from bridge.core.pace import breathe
from bridge.core.terms import STATIONS
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.history import PERSON, Step
from bridge.scenes.stage import SceneBegan

SwingCause = Literal["dice", "ours", "theirs", "gm"]
CAUSES: tuple[SwingCause, ...] = get_args(SwingCause)
COSTLIEST = 3
_HAILED = {"rattle": "rattled", "surrender": "morale", "cut_in": "cut_in", "taunt": "taunt"}
# Less than this is within the estimate's own error.
_WORTH_NAMING = 0.03
# Called with each step's number as the work comes to it.
Progressed = Callable[[int], object]


class Moment(NamedTuple):
    """The win chance after a step, and which of CAUSES moved it there."""

    at: int
    turn: int
    chance: float
    cause: SwingCause
    change: float


class Slip(NamedTuple):
    """An order, the better one, and the win chance between them. `at` is the step before it."""

    at: int
    given: Order
    better: Order
    cost: float


def own_side(game: Game) -> str:
    if game.progress is not None:
        return game.progress.party.side
    return (game.human_sides or [ship.side for ship in game.state.present()] or [""])[0]


def battle_steps(game: Game) -> dict[int, Step]:
    """The steps of the game's last battle, by their numbers."""
    steps: dict[int, Step] = {}
    # Told from the events, since decoding every state of a long fight takes many seconds.
    in_battle = aside = False
    for at, step in enumerate(game.played):
        if aside and isinstance(step.answer, GoOn):
            in_battle, aside = True, False
        for event in step.events:
            if isinstance(event, SceneBegan):
                in_battle, aside = False, not event.scene
            elif isinstance(event, e.BattleBegan):
                in_battle, steps = True, {}
        if in_battle:
            steps[at] = step
    return steps


def course(game: Game, side: str, reached: Progressed = id) -> list[Moment]:
    """The win chance after each step. While ships are being placed, it is as at the start."""
    steps, moments = battle_steps(game), list[Moment]()
    first = next((step for step in steps.values() if step.state.turn), None)
    chance = win_chance(first.state, side) if first else 0.5
    for at, step in steps.items():
        breathe()
        reached(at)
        was, chance = chance, win_chance(step.state, side) if step.state.turn else chance
        cause: SwingCause = "dice" if isinstance(step.answer, Dice) else "gm"
        if isinstance(step.answer, Order):
            foe = isinstance(step.answer, Assault | Sabotage) or step.state.opposed(side, step.side)
            cause = "theirs" if foe else "ours"
        moments.append(Moment(at, max(1, step.state.turn), chance, cause, chance - was))
    return moments


def swings(moments: list[Moment]) -> dict[str, float]:
    """The change in the win chance by cause. They add up to the whole change."""
    return {cause: sum(m.change for m in moments if m.cause == cause) for cause in CAUSES}


def contributions(game: Game, side: str) -> dict[str, Counter[str]]:
    """What each station did, counted from the events, over all the side's ships."""
    own = {ship.id for ship in game.state.ships.values() if ship.side == side}
    did = {station: Counter[str]() for station in STATIONS}
    gunner = Counter[str]()
    for event in (event for step in battle_steps(game).values() for event in step.events):
        if isinstance(event, e.Fired | e.Hit) and getattr(event, "by", event.ship) not in own:
            gunner = Counter()
        elif isinstance(event, e.Fired):
            gunner = did[event.officer]
            gunner["shots"] += 1
        elif isinstance(event, e.Hit):
            gunner["damage"] += event.damage
        elif isinstance(event, e.ConditionBegan) and event.cause in ("shot", "scatter"):
            gunner["conditions"] += not event.again
        elif isinstance(event, e.Moved | e.Turned) and event.by in own:
            did["helm"]["maneuvers"] += 1
        elif getattr(event, "ship", "") in own:
            for station, what, amount in _deeds(event):
                did[station][what] += amount
    return did


def _deeds(event: object) -> Iterator[tuple[str, str, int]]:
    match event:
        case e.Traded():
            yield "captain", "traded", event.dice
        case e.Repaired():
            yield event.officer, "repaired", event.boxes
        case e.ConditionCleared():
            yield event.officer, "cleared", 1
        case e.Scanned():
            yield event.officer, "scanned", event.dice
        case e.Hailed():
            yield event.officer, _HAILED[event.aim], event.effect
        case e.Attempted(worked=True):
            yield event.officer, "power" if event.task == "overload" else event.task, 1
        case e.SystemUsed(worked=True):
            yield event.officer, "system", 1
        case e.Treated():
            yield event.officer, "healed", event.health
        case e.IntruderFought():
            yield event.officer, "fought", event.damage
        case e.Covered():
            yield event.officer, "covered", 1
        case e.Spoke():
            yield event.officer, "speech", event.points
        case e.SpeechDiceUsed():
            yield event.speaker, "speech_used", event.dice
        case e.Recharged():
            yield event.speaker, "speech_used", event.boxes


def slips(game: Game, side: str, reached: Progressed = id) -> list[Slip]:
    """People's costliest orders, judged on what they could know, and one at most for a phase."""
    steps, worst = battle_steps(game), dict[object, Slip]()
    for after, step in steps.items():
        reached(after)
        at, given = after - 1, step.answer
        if step.by != PERSON or step.side != side or not isinstance(given, Order):
            continue
        decision = engine.prompt(steps[at].state)
        # An order that today's rules would refuse cannot be weighed.
        if not isinstance(decision, BattleDecision) or decision.why_not(given):
            continue
        if decision.kind == "intruders" or isinstance(given, Signal):
            continue
        weighed = appraise(decision, [given])
        cost = weighed[0].chance - next(a.chance for a in weighed if a.order == given)
        phase = decision.battle.turn, decision.kind, decision.actor
        if cost >= _WORTH_NAMING and (phase not in worst or cost > worst[phase].cost):
            worst[phase] = Slip(at, given, weighed[0].order, cost)
    return sorted(worst.values(), key=lambda slip: -slip.cost)[:COSTLIEST]
