"""The host of one attempt at a puzzle. Its game is never saved, and is no battle for the record."""

from collections.abc import Iterator
from contextlib import suppress
from secrets import randbits
from threading import RLock

from attrs import evolve

from bridge.analysis.puzzles import essence, lines, shelf
from bridge.analysis.puzzles.ideas import IDEAS
from bridge.analysis.puzzles.outcomes import falls
from bridge.analysis.puzzles.solver import Node, Solver
from bridge.battle.events import BattleBegan, PhaseBegan, TurnBegan
from bridge.battle.orders import Order
from bridge.battle.rules import arrivals, engine
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Rolling
from bridge.core.dice import Dice
from bridge.core.errors import GameError, Refused
from bridge.core.records import Answer
from bridge.core.seating import Seat, Seating
from bridge.core.seeded import seeded_throw
from bridge.game.game import Game
from bridge.game.history import PERSON, Step
from bridge.host import showing
from bridge.host.host import Host
from bridge.host.players import Player
from bridge.host.requests import Receipt, Reseat
from bridge.host.snapshot import Snapshot
from bridge.present.battle.presenter import BridgeView
from bridge.present.offers import Advice
from bridge.storage import service

from . import words

# So many throws are tried for one that falls as it should, before it is given without faces.
_THROWS = 400


def _game(puzzle: shelf.Puzzle, seed: int) -> Game:
    title = f"Puzzle {puzzle.number}"
    battle = evolve(puzzle.battle.copy(), title=title, briefing=words.briefing(puzzle))
    events = [
        BattleBegan(title, ""),
        *(event for ship in battle.present() for event in arrivals.entrance(ship)),
        TurnBegan(battle.turn),
        PhaseBegan(battle.up, battle.phase),
    ]
    seating = Seating({puzzle.goal.ship: Seat("human")}, ranked=False)
    return Game(seed, [Step(None, events, (battle, None))], seating)


class Attempt(Host):
    """`solution` is there once the goal has been met or missed."""

    def __init__(self, number: int, seed: int | None = None, *, plain: bool = False) -> None:
        every = shelf.bundled()
        if not 1 <= number <= len(every):
            raise GameError(f"There is no puzzle {number}. They run from 1 to {len(every)}.")
        puzzle = self._puzzle = every[number - 1]
        self.number, self.grade, self.idea = number, puzzle.grade, IDEAS[puzzle.idea].name
        self.goal = puzzle.goal.text(puzzle.battle)
        self.solution: words.Solution | None = None
        self.aided = False
        # A hint is worked out in another thread.
        self._solver, self._solving = Solver(puzzle.goal), RLock()
        super().__init__(_game(puzzle, randbits(64) if seed is None else seed), plain=plain)

    def _followed(self, answers: Iterator[Answer | None]) -> lines.OrderLine:
        with self._solving:
            root = self._solver.node(self._puzzle.battle)
            return lines.followed(self._solver, root, (x for x in answers if isinstance(x, Order)))

    def _line(self) -> lines.OrderLine:
        """The player's so far. It follows from their orders alone."""
        return self._followed(step.answer for step in self.game.played if step.by == PERSON)

    def _changed(self, *, onward: bool) -> None:
        super()._changed(onward=onward)
        puzzle = self._puzzle
        if (met := puzzle.goal.met(self.game.state)) is None:
            return
        first = service.puzzle_standings()[puzzle.key] == ""
        yours, best = self._line(), self._followed(iter(puzzle.best))
        self.solution = words.solution(puzzle, yours, best, met=met, aided=self.aided, first=first)
        try:
            service.enter_puzzle(puzzle.key, solved=self.solution.solved)
        except GameError as error:
            self._record_problem = str(error)

    def think(self) -> Answer | None:
        if self._thought is None:
            self._thought = self.revision, None if self.solution else self._next_answer()
        return self._thought[1]

    def _next_answer(self) -> Answer | None:
        battle, goal = self.game.state, self._puzzle.goal
        wanted = self._line().at
        if battle.pending:
            return self.game.roll() if wanted is None else self._dice_toward(wanted)
        if order := essence.reply(essence.forget(battle.copy(), goal), goal):
            return order
        # With the goal out of reach there is nothing left to ask.
        return end_phase(battle.ships[goal.ship], battle.phase) if wanted is None else None

    def _dice_toward(self, wanted: Node) -> Dice:
        battle, seed = self.game.state, self.game.seed
        task = battle.pending[0]
        assert isinstance(task, Rolling)

        def leads_there(dice: Dice) -> bool:
            engine.apply(after := battle.copy(), dice)
            return wanted in self._solver.spread(after)

        def throws() -> Iterator[Dice]:
            for attempt in range(_THROWS):
                yield Dice(tuple(seeded_throw(seed, pool, attempt) for pool in task.pools))
            yield from (dice for _, dice in falls(battle, self._puzzle.goal, task))

        with self._solving:
            return next(filter(leads_there, throws()))

    def _unadvised(self, view: BridgeView) -> BridgeView:
        """The cursor starts on the first order, since the likely one would be a hint."""
        allowed = [each for each in view.offers if not (each.why_not or each.spends_courage)]
        order = next((each for each in allowed if each.station == view.station), allowed[0]).order
        first = Advice(order, order)
        return evolve(view, suggested=first, first=first, caller=view.posts[view.station].who)

    def snapshot(self, player: Player, since: int | None = None, advised: bool = True) -> Snapshot:
        now = evolve(super().snapshot(player, since), seats=())
        if self.solution:
            return evolve(now, waiting="over", decision=None, status=f"{self.solution.verdict}.")
        view = now.decision
        return evolve(now, decision=self._unadvised(view)) if isinstance(view, BridgeView) else now

    def hint(self, player: Player) -> Advice:
        """It goes on the record at once, so that starting again is no first try."""
        decision = showing.decision_in_play(self.game, player)
        with self._solving:
            if self.solution or (node := self._line().at) is None:
                raise Refused("no order is wanted just now")
            if not self.aided:
                self.aided = True
                # If the record cannot be written, that is told with the answer.
                with suppress(GameError):
                    service.enter_puzzle(self._puzzle.key, solved=False)
            return words.hint(decision, next(lines.best_first(self._solver, node)))

    def submit(self, player: Player, revision: int, answer: object) -> Receipt:
        if self.solution:
            return Receipt(refusal="the puzzle is over; try it again from its start")
        if isinstance(answer, Reseat):
            return Receipt(refusal="in a puzzle every station is yours")
        return super().submit(player, revision, answer)
