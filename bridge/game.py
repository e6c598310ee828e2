"""A game: a battle with its seed, its players, its history and its save."""

import secrets
from collections.abc import Iterator, Mapping
from typing import Protocol

from attrs import evolve

from . import engine, history, limits
from .ai import officers
from .ai.levels import LEVELS
from .autoplay import ai_order
from .dice import Dice, Pool, Throw
from .edits import Begin
from .engine import BattleDecision, Muster
from .errors import GameError, Refused, SaveError
from .facts import GM, Answer, Event
from .history import PERSON, PROGRAM, Step
from .orders import EndPhase
from .prompts import Decision, Over, Prompt, Roll
from .seating import Seat, Seating
from .seeded import seeded_throw
from .specs import Scenario
from .state import Battle
from .terms import CONTROLLERS


class Store(Protocol):
    def write(self, game: "Game") -> None: ...

    def close(self) -> None: ...


class Game:
    """Ask `prompt` what is wanted, and `answer` it; `advance` lets the program take its turns."""

    def __init__(self, seed: int, steps: list[Step], seating: Seating, head: int | None = None):
        self.seed, self.steps, self.seating = seed, steps, seating
        self.head = len(steps) - 1 if head is None else head
        # How often the GM has asked for each roll to be made anew.
        self.rerolls: dict[str, int] = {}
        self.store: Store | None = None
        # Why the last save failed. Play goes on, and the next save that works catches up.
        self.save_problem: str | None = None
        # The end of a phase that waits for the officers to use what the players have left.
        self._closing: EndPhase | None = None
        self._closed_at = 0

    @classmethod
    def new(
        cls,
        scenario: Scenario,
        seed: int | None = None,
        control: Mapping[str, str] | None = None,
        *,
        desk: bool = False,
    ) -> "Game":
        """`control` gives a side's ships to "human" or to an AI level, or at the desk to "gm"."""
        if seed is not None and not 0 <= seed <= limits.SEED:
            raise GameError(f"a seed is a whole number from 0 to {limits.SEED}")
        scenario = with_control(scenario, control or {}, desk=desk)
        friends = {ship.side for ship in scenario.ships if ship.control == "human"}
        friends |= {side for pact in scenario.allies if friends & set(pact) for side in pact}
        seats = {
            key: Seat(ship.control, shown="rough" if desk and ship.side not in friends else "exact")
            for key, ship in zip(engine.ship_ids(scenario), scenario.ships, strict=True)
        }
        battle, events = engine.start(scenario, at_desk=desk)
        seed = secrets.randbits(64) if seed is None else seed
        return cls(seed, [Step(None, events, battle)], Seating(seats))

    @property
    def state(self) -> Battle:
        """The battle as it stands. It belongs to the history, so copy it before changing it."""
        return self.steps[self.head].state

    @property
    def prompt(self) -> Prompt:
        return engine.prompt(self.state)

    @property
    def over(self) -> bool:
        return isinstance(self.prompt, Over)

    def view(self, side: str) -> Battle:
        """A copy of the battle without what that side may not know."""
        return engine.view(self.state, side)

    def events(self, viewer: str = GM) -> Iterator[Event]:
        for step in self.steps[: self.head + 1]:
            yield from (event for event in step.events if event.seen_by(viewer))

    def answer(self, answer: Answer) -> tuple[Event, ...]:
        """Give a person's answer. One that is not allowed raises Refused and changes nothing."""
        return self.record(answer, PERSON)

    def record(self, answer: Answer, by: str) -> tuple[Event, ...]:
        prompt, state = self.prompt, self.state.copy()
        events = engine.apply(state, answer)
        # The players set off the officers' last orders, so one undo takes them all back.
        if self._closing is not None and self.head == self._closed_at:
            by = PERSON
        if self._closing is not None and not _in_action(state, self._closing.ship):
            self._closing = None
        step = Step(answer, events, state, by, prompt.side if isinstance(prompt, Decision) else "")
        self.steps[self.head + 1 :] = [step]
        self.head += 1
        self.save()
        return step.events

    def roll(self) -> Dice:
        """The seeded dice for the roll that is waiting."""
        prompt = self.prompt
        if not isinstance(prompt, Roll):
            raise Refused("no roll is waiting")
        return Dice(tuple(map(self.throw, prompt.pools)))

    def throw(self, pool: Pool) -> Throw:
        return seeded_throw(self.seed, pool, self.rerolls.get(pool.key, 0))

    def is_typed(self, pool: Pool) -> bool:
        return self.seating.of(pool.owner).typed

    def programs_answer(self) -> Answer | None:
        """What the program would do now, or None if it is for a person. Changes nothing."""
        prompt = self.prompt
        if isinstance(prompt, Roll):
            return None if any(map(self.is_typed, prompt.pools)) else self.roll()
        if not isinstance(prompt, BattleDecision):
            return None
        if prompt.kind == "intruders" and self.state.desk:
            return None
        seat = self.seating.of(prompt.actor)
        if seat.is_ai or prompt.kind == "intruders":
            return ai_order(LEVELS[seat.control if seat.is_ai else "commander"], prompt, self.seed)
        if self._closing is not None:
            return officers.last_orders(prompt, seat) or self._closing
        return officers.order(prompt, seat)

    def advance(self) -> list[Event]:
        """Roll dice and play the AI's turns until a person is needed or the game is over."""
        events: list[Event] = []
        while (answer := self.programs_answer()) is not None:
            events += self.record(answer, PROGRAM)
        return events

    def give(self, answer: Answer) -> tuple[Event, ...]:
        """As `answer`, but ending an Action first lets the officers use what is left over."""
        prompt = self.prompt
        if isinstance(answer, EndPhase) and isinstance(prompt, BattleDecision):
            seat = self.seating.of(prompt.actor)
            ending = prompt.kind == "action" and not prompt.why_not(answer)
            if ending and officers.last_orders(prompt, seat):
                self._closing, self._closed_at = answer, self.head
                return ()
        return self.answer(answer)

    def suggestion(self) -> Answer:
        """The commander's answer to the decision that is waiting."""
        prompt = self.prompt
        if isinstance(prompt, Muster):
            return Begin()
        if not isinstance(prompt, BattleDecision):
            raise Refused("no decision is waiting")
        return officers.suggestion(prompt, self.seating.of(prompt.actor))

    def why_no_undo(self) -> str | None:
        if self.state.desk:
            return None if self.head else "there is nothing to undo"
        prompt = self.prompt
        side = prompt.side if isinstance(prompt, Decision) else ""
        return history.why_players_cannot_undo(self.steps, self.head, side)

    def undo(self) -> None:
        """Take back a person's last answer, and the program's since."""
        if reason := self.why_no_undo():
            raise Refused(reason)
        last = history.last_for_the_gm if self.state.desk else history.last_by_a_person
        self.go_to((last(self.steps, self.head) or 1) - 1)

    def redo(self) -> None:
        if self.head + 1 == len(self.steps):
            raise Refused("there is nothing to redo")
        after = history.after_gms_redo if self.state.desk else history.after_redo
        self.go_to(after(self.steps, self.head))

    def go_to(self, head: int) -> None:
        self.head, self._closing = head, None
        self.save()

    def reseat(self, ship: str, seat: Seat) -> None:
        self.seating = evolve(self.seating, seats=self.seating.seats | {ship: seat})
        self.save()

    @property
    def human_sides(self) -> list[str]:
        ships = self.state.ships.values()
        return list(
            dict.fromkeys(s.side for s in ships if self.seating.of(s.id).control == "human")
        )

    def save(self) -> None:
        if self.store is not None:
            try:
                self.store.write(self)
                self.save_problem = None
            except SaveError as error:
                self.save_problem = str(error)

    def close(self) -> None:
        """Let go of the save, so that another window can resume it."""
        if self.store is not None:
            self.store.close()
            self.store = None


def _in_action(battle: Battle, ship: str) -> bool:
    ended = battle.outcome is not None or battle.ships[ship].tally.crew_done
    return (battle.phase, battle.up) == ("action", ship) and not ended


def with_control(scenario: Scenario, control: Mapping[str, str], *, desk: bool = False) -> Scenario:
    allowed = (*CONTROLLERS, "gm") if desk else CONTROLLERS
    chosen = {side.strip().lower(): who.strip().lower() for side, who in control.items()}
    for side, who in chosen.items():
        if side not in scenario.sides:
            raise GameError(f"there is no side {side!r}; the sides are {', '.join(scenario.sides)}")
        if who not in allowed:
            raise GameError(f"{who!r} cannot command a ship; choose from {', '.join(allowed)}")
    ships = [evolve(ship, control=chosen.get(ship.side, ship.control)) for ship in scenario.ships]
    return evolve(scenario, ships=tuple(ships))
