"""One attempt at a puzzle. Its game is never saved, and is not a battle for the service record."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from secrets import randbits
from threading import RLock

from attrs import evolve

from bridge.analysis.puzzles import bundle, lines, reduction
from bridge.analysis.puzzles.ideas import IDEAS
from bridge.analysis.puzzles.outcomes import puzzle_outcomes
from bridge.analysis.puzzles.solver import Node, Solver
from bridge.battle.events import BattleBegan, PhaseBegan, TurnBegan
from bridge.battle.orders import Order
from bridge.battle.rules import arrivals, engine
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import PendingRoll
from bridge.core.dice import Dice
from bridge.core.errors import GameError, Refused
from bridge.core.records import Answer
from bridge.core.seating import Seat, Seating
from bridge.core.seeded import seeded_throw
from bridge.game.game import Game
from bridge.game.history import PERSON, Step
from bridge.host import views
from bridge.host.host import Host
from bridge.host.players import Player
from bridge.host.policy import Policy
from bridge.host.requests import Receipt, Reseat, Submission
from bridge.host.snapshot import Snapshot
from bridge.host.state.position import Position
from bridge.present.battle.course import CourseOffer
from bridge.present.battle.instruments import HelmChart, Instrument, TurnOrder
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.view import BattleView
from bridge.present.offers import Advice, AnyOrder, Offer, Picks
from bridge.present.presenter import SceneView
from bridge.storage import service_record

from . import words
from .notes import note_on

# So many throws are tried for one that falls as it should, before it is given without faces.
_THROWS = 400


def _game(puzzle: bundle.Puzzle, seed: int) -> Game:
    """A game that starts in the puzzle's position, with the player on the goal's ship."""
    title = f"Puzzle {puzzle.number}"
    battle = evolve(puzzle.battle.copy(), title=title, briefing=words.briefing(puzzle))
    events = [
        BattleBegan(title, ""),
        *(event for ship in battle.present() for event in arrivals.entrance_events(ship)),
        TurnBegan(battle.turn),
        PhaseBegan(battle.up, battle.phase),
    ]
    seating = Seating({puzzle.goal.ship: Seat("human")}, ranked=False)
    return Game(seed, [Step(None, events, (battle, None))], seating)


class _PuzzlePolicy(Policy):
    """A puzzle's dice fall as the player's line deserves, and its enemy replies by rule."""

    def __init__(self, puzzle: bundle.Puzzle) -> None:
        super().__init__()
        self._puzzle = puzzle
        # The solver keeps what it has worked out, and a hint uses it from another thread.
        self._solver, self._solving = Solver(puzzle.goal), RLock()

    def line_of(self, orders: Iterable[Answer | None]) -> lines.OrderLine:
        """Where these orders lead from the puzzle's start, and how good they are."""
        with self._solving:
            root = self._solver.node(self._puzzle.battle)
            return lines.line_of_orders(
                self._solver, root, (x for x in orders if isinstance(x, Order))
            )

    def players_line(self, game: Game) -> lines.OrderLine:
        """The player's line so far. It follows from their orders alone."""
        return self.line_of(step.answer for step in game.played if step.by == PERSON)

    def best_line(self, game: Game) -> lines.OrderLine | None:
        """The best line from here, or None if the goal is out of reach."""
        with self._solving:
            node = self.players_line(game).at
            return None if node is None else next(lines.best_first(self._solver, node))

    def allows_repeats(self, game: Game) -> bool:
        return False

    def programs_answer(self, position: Position) -> Answer | None:
        game, goal = position.game, self._puzzle.goal
        battle = game.state
        if goal.met(battle) is not None:
            return None
        wanted = self.players_line(game).at
        if battle.pending:
            return game.roll() if wanted is None else self._dice_toward(game, wanted)
        if order := reduction.automatic_order(reduction.reduce_position(battle.copy(), goal), goal):
            return order
        # With the goal out of reach there is nothing left to ask.
        return end_phase(battle.ships[goal.ship], battle.phase) if wanted is None else None

    def _dice_toward(self, game: Game, wanted: Node) -> Dice:
        """Dice for the waiting roll after which the battle can still reach the wanted position."""
        battle, seed = game.state, game.seed
        task = battle.pending[0]
        assert isinstance(task, PendingRoll)

        def leads_there(dice: Dice) -> bool:
            engine.apply(after := battle.copy(), dice)
            return wanted in self._solver.spread(after)

        def throws() -> Iterator[Dice]:
            for attempt in range(_THROWS):
                yield Dice(tuple(seeded_throw(seed, pool, attempt) for pool in task.pools))
            yield from (dice for _, dice in puzzle_outcomes(battle, self._puzzle.goal, task))

        with self._solving:
            return next(filter(leads_there, throws()))


def _without_advice(view: ShipDecisionView) -> ShipDecisionView:
    """A decision whose cursor starts on the first order, since the likely one would be a hint."""
    allowed = [each for each in view.offers if not (each.why_not or each.spends_courage)]
    order = next((each for each in allowed if each.station == view.station), allowed[0]).order
    first = Advice(order, order)
    return evolve(view, suggested=first, preselected=first, caller=view.posts[view.station].who)


def _without_threats(instrument: Instrument) -> Instrument:
    """An instrument that, if it is the captain's plot, awaits no enemy's damage."""
    if not isinstance(instrument, TurnOrder):
        return instrument
    return TurnOrder(tuple(each._replace(is_a_threat=False) for each in instrument.order))


def _without_forecasts(view: ShipDecisionView) -> ShipDecisionView:
    """A decision that leaves no room for forecasts, and so has no helm's chart."""
    instruments = {
        at: {key: _without_threats(x) for key, x in own.items() if not isinstance(x, HelmChart)}
        for at, own in view.instruments.items()
    }
    return evolve(view, has_forecasts=False, instruments=instruments)


def _without_objectives(scene: SceneView) -> BattleView:
    """A battle without the objectives of the scenario that it came from: only the goal counts."""
    assert isinstance(scene, BattleView)
    return evolve(scene, objectives=(), goals=(), turn_limit=None)


class Attempt(Host):
    """The host of one attempt at a puzzle. It has a `solution` once the goal is met or missed."""

    def __init__(self, number: int, seed: int | None = None, *, plain: bool = False) -> None:
        every = bundle.bundled()
        if not 1 <= number <= len(every):
            raise GameError(f"There is no puzzle {number}. They run from 1 to {len(every)}.")
        puzzle = self._puzzle = every[number - 1]
        self.number, self.grade, self.idea = number, puzzle.grade, IDEAS[puzzle.idea].name
        self.title, self.goal = note_on(puzzle).title, puzzle.goal.text(puzzle.battle)
        self.solution: words.Solution | None = None
        self.aided = False
        self._judge = _PuzzlePolicy(puzzle)
        self._result_not_recorded: str | None = None
        game = _game(puzzle, randbits(64) if seed is None else seed)
        super().__init__(game, plain=plain, policy=self._judge, on_change=self._judge_if_over)

    def _judge_if_over(self) -> None:
        """Once the goal is met or missed, work out the solution and enter it in the record."""
        puzzle = self._puzzle
        if (met := puzzle.goal.met(self.game.state)) is None:
            return
        first = service_record.puzzle_statuses()[puzzle.key] == ""
        yours, best = self._judge.players_line(self.game), self._judge.line_of(puzzle.best)
        self.solution = words.solution(puzzle, yours, best, met=met, aided=self.aided, first=first)
        try:
            service_record.record_puzzle(puzzle.key, solved=self.solution.solved)
        except GameError as error:
            self._result_not_recorded = str(error)

    def snapshot(self, player: Player, since: int | None = None, advised: bool = True) -> Snapshot:
        now = super().snapshot(player, since)
        now = evolve(
            now,
            scene=_without_objectives(now.scene),
            frames=now.frames
            and tuple(x._replace(scene=_without_objectives(x.scene)) for x in now.frames),
            seats=(),
            record_problem=self._result_not_recorded,
        )
        if self.solution:
            return evolve(now, waiting="over", decision=None, status=f"{self.solution.verdict}.")
        if isinstance(view := now.decision, ShipDecisionView):
            return evolve(now, decision=_without_forecasts(_without_advice(view)))
        return now

    def offer(self, player: Player, order: AnyOrder, picks: Picks) -> Offer:
        offer = super().offer(player, order, picks)
        if isinstance(offer, CourseOffer):
            return evolve(offer, battle=_without_objectives(offer.battle))
        return offer

    def hint(self, player: Player, *, checked: bool = False) -> Advice:
        """The solver's best order. It goes on the record at once, so no restart is a first try."""
        game = self.position.game
        decision = views.decision_with_offers(game, player)
        if self.solution or (line := self._judge.best_line(game)) is None:
            raise Refused("no order is wanted just now")
        if not self.aided:
            self.aided = True
            # If the record cannot be written, that is told with the answer.
            with suppress(GameError):
                service_record.record_puzzle(self._puzzle.key, solved=False)
        return words.hint(decision, line)

    def forecast(self, player: Player, order: AnyOrder | None) -> None:
        """There is none, since it would be of the commander's play and not of the stated reply."""

    def submit(self, player: Player, revision: int, submission: Submission) -> Receipt:
        if self.solution:
            return Receipt(refusal="the puzzle is over; try it again from its start")
        if isinstance(submission, Reseat):
            return Receipt(refusal="in a puzzle every station is yours")
        return super().submit(player, revision, submission)
