"""A game: a battle, an episode or a tour, with its seed, its players, its history and its save."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from secrets import randbits, token_hex
from typing import Any, Literal, NamedTuple, Protocol

from attrs import evolve

from bridge.ai.levels import officers
from bridge.battle.orders import EndPhase, Order
from bridge.battle.rules import intruders, secrets, sight
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle
from bridge.content.scene_kinds import rules_of
from bridge.core import limits
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.errors import GameError, Refused, SaveError
from bridge.core.prompts import Decision, Over, Prompt, Roll
from bridge.core.records import EVERYONE, GM, Answer, Event
from bridge.core.seating import Seat, Seating
from bridge.core.seeded import seeded_throw
from bridge.scenes.episode import Episode
from bridge.scenes.party import Party
from bridge.scenes.protocol import CrewedShip, Scene
from bridge.tour.specs import Tour

from . import first_step, flow, history, program, tour_flow
from .called_roll import CalledRoll
from .history import PERSON, PROGRAM, Giver, Step
from .party_origin import PartyOrigin
from .program import Closing
from .progress import Progress


class Store(Protocol):
    """Where a game is saved."""

    def write(self, game: "Game") -> None:
        """Save the game as it stands. Raises SaveError if that fails."""

    def close(self) -> None:
        """Let go of the save."""


class RetryAdvice(NamedTuple):
    """The orders that the debrief would have given, in the phase that a retry begins with."""

    title: str
    advice: str
    orders: tuple[str, ...]
    gain: float


class Game:
    """A battle, an episode or a tour in play: its steps, its seats and its seeded dice.

    Ask `prompt` what is wanted, and `answer` it; `advance` lets the program take its turns. `head`
    is the current step, and any steps after it have been undone.
    """

    def __init__(self, seed: int, steps: list[Step], seating: Seating, head: int | None = None):
        self.seed, self.steps, self.seating = seed, steps, seating
        self.head = len(steps) - 1 if head is None else head
        # How often the GM has asked for each roll to be made anew.
        self.rerolls: dict[str, int] = {}
        self.store: Store | None = None
        # Why the last save failed. Play goes on, and the next save that works catches up.
        self.save_problem: str | None = None
        self._saves_at_once, self._unsaved = True, False
        self.closing: Closing | None = None
        # The rolls that the GM has called for. Play stands still until they are made.
        self.calls: tuple[CalledRoll, ...] = ()
        # What its players call the save, and whether it was begun from a point in another.
        self.name, self.retry = "", False
        # Who has joined it from another device, as the host keeps that in its save.
        self.roster: dict[str, Any] = {}
        # What a party's file knows this game by. A copy of its save, or a retry, has the same id.
        self.id = token_hex(6)
        self.party_origin: PartyOrigin | None = None
        # In a retry: the debrief's advice, and the step that it is about.
        self.better_line: tuple[int, RetryAdvice] | None = None

    @classmethod
    def new(
        cls,
        scenario: Scenario | Episode | Tour,
        seed: int | None = None,
        control: Mapping[str, str] | None = None,
        *,
        desk: bool = False,
        party: Party | None = None,
    ) -> "Game":
        """Start a game.

        `control` gives a side's ships to "human" or to an AI level, or at the desk to "gm". A
        `party` takes the place of the first human ship.
        """
        if seed is not None and not 0 <= seed <= limits.SEED:
            raise GameError(f"a seed is a whole number from 0 to {limits.SEED}")
        seed = randbits(64) if seed is None else seed
        first, seated = first_step.start_game(scenario, control or {}, desk, party, seed)
        return cls(seed, [first], Seating(seated))

    @property
    def scene(self) -> Scene:
        """The scene as it stands. It belongs to the history, so copy it before changing it."""
        return self.steps[self.head].scene

    @property
    def progress(self) -> Progress | None:
        """How far the episode, the tour or the party has got, or None in a lone battle."""
        return self.steps[self.head].progress

    @property
    def party(self) -> Party | None:
        """The players' ship and crew as the current scene found them, or None in a lone battle."""
        return self.progress.party if self.progress else None

    @property
    def ships_in_sight(self) -> Sequence[CrewedShip]:
        """The ships of the current scene that are not hidden: a battle's, or else the party's."""
        return rules_of(self.scene).ships_in_sight(self.scene, self.party)

    @property
    def episode(self) -> Episode | None:
        """The episode that is being played, or None."""
        return self.progress.episode if self.progress else None

    @property
    def tour(self) -> Tour | None:
        """The tour of duty that is being played, or None."""
        return self.progress.tour if self.progress else None

    @property
    def kind(self) -> Literal["battle", "episode", "tour"]:
        """Whether the whole game is a lone battle, an episode or a tour."""
        return "tour" if self.tour else "episode" if self.episode else "battle"

    @property
    def title(self) -> str:
        """The title of the whole game, and not of its current scene."""
        return (self.tour or self.episode or self.steps[0].scene).title

    @property
    def played(self) -> list[Step]:
        """The steps up to the current one, without those that have been undone."""
        return self.steps[: self.head + 1]

    @property
    def last_battle(self) -> Battle | None:
        """The battle that is being fought, or else the last one that was, or None."""
        scenes = (self.steps[at].scene for at in range(self.head, -1, -1))
        return next((scene for scene in scenes if isinstance(scene, Battle)), None)

    @property
    def state(self) -> Battle:
        """The battle that is being fought, or else the last one. Raises Refused if there was
        none.
        """
        if (battle := self.last_battle) is None:
            raise Refused("this game has had no battle")
        return battle

    @property
    def waiting(self) -> Prompt:
        """The prompt that the game is waiting on, with no secrets left out."""
        return flow.prompt(self.steps[self.head])

    @property
    def prompt(self) -> Prompt:
        """The waiting prompt as a bot may see it: a decision holds only what its side may know."""
        prompt = self.waiting
        if isinstance(prompt, Decision) and not self.scene.desk:
            return rules_of(self.scene).decision_as_known(prompt)
        return prompt

    @property
    def over(self) -> bool:
        """Whether the last scene has ended, with none to follow."""
        return isinstance(self.waiting, Over)

    def view(self, side: str) -> Battle:
        """A copy of the battle without what that side may not know."""
        sides = list(dict.fromkeys(ship.side for ship in self.state.ships.values()))
        if side not in (*sides, GM, EVERYONE):
            raise GameError(f'this battle has no side "{side}"; its sides are {", ".join(sides)}')
        return secrets.view(self.state, side)

    def events(self, viewer: str = GM) -> Iterator[Event]:
        """Every event so far that a viewer may know of."""
        for step in self.played:
            yield from sight.seen_by(step.events, viewer)

    def answer(self, answer: Answer) -> tuple[Event, ...]:
        """Give a person's answer. One that is not allowed raises Refused and changes nothing."""
        decision = self.decision_for(answer)
        if decision and decision.actor != (prompt := self.decisions()[0]).actor:
            raise Refused(prompt.why_not(answer))
        return self._events_for_people(
            self.record(answer, PERSON), decision.side if decision else EVERYONE
        )

    def _events_for_people(
        self, events: tuple[Event, ...], side: str = EVERYONE
    ) -> tuple[Event, ...]:
        """Return the events that may be known to the GM, or else to `side` or any human side."""
        viewers = [GM] if self.scene.desk else [side, *self.human_sides]
        known = {id(event) for viewer in viewers for event in sight.seen_by(events, viewer)}
        return tuple(event for event in events if id(event) in known)

    def decisions(self) -> list[Decision]:
        """Every decision that can be made now, the prompt's first."""
        prompt = self.waiting
        if not isinstance(prompt, Decision):
            return []
        return [prompt, *rules_of(self.scene).other_open_decisions(self.scene)]

    def decision_for(self, answer: Answer) -> Decision | None:
        """The pending decision that an answer would be given to, or None."""
        waiting = self.decisions()
        own = [each for each in waiting if isinstance(answer, Order) and each.actor == answer.ship]
        return next(iter(own or waiting), None)

    def record(self, answer: Answer, by: Giver) -> tuple[Event, ...]:
        """Apply an answer as a new step, in place of any undone, and return its events."""
        decision, closing = self.decision_for(answer), self.closing
        scene, progress, events = flow.apply(self.played, answer)
        # The players set off the officers' last orders, so one undo takes them all back.
        if closing is not None and self.head == closing.at:
            by = PERSON
        if closing is not None and not _in_action(scene, closing.order.ship):
            self.closing = None
        self.seating = tour_flow.with_battle_seats(self.seating, scene, progress, events)
        side = decision.side if decision else ""
        step = Step(answer, events, (scene, progress), by, side)
        self.steps[self.head + 1 :] = history.with_notes(step, self.steps, self.head)
        self.head = len(self.steps) - 1
        self._match_seats_to_crews()
        self._save_soon()
        return step.events

    def roll(self) -> Dice:
        """The seeded dice for the roll that is waiting."""
        prompt = self.waiting
        if not isinstance(prompt, Roll):
            raise Refused("no roll is waiting")
        return Dice(tuple(map(self.throw, prompt.pools)))

    def throw(self, pool: Pool) -> Throw:
        """A pool's seeded dice, which are always the same unless the GM has had it rerolled."""
        key = self.identity(pool.key)
        return seeded_throw(self.seed, evolve(pool, key=key), self.rerolls.get(key, 0))

    def identity(self, key: str) -> str:
        """Return a roll's or a decision's key, made unique across the scenes of the game."""
        progress = self.progress
        if progress is not None and progress.back_to is not None:
            return f"aside{progress.asides}/{key}"
        return f"scene{progress.number}/{key}" if progress and progress.number else key

    def is_typed(self, pool: Pool) -> bool:
        """Whether a pool's dice are thrown on the table and typed in."""
        scene = self.scene
        home = (
            intruders.rolling_for(scene, pool) if isinstance(scene, Battle) and scene.desk else ""
        )
        return self.seating.of(home or pool.owner).typed

    def programs_answer(self) -> Answer | None:
        """The dice or order that the program would give now, or None if a person must."""
        prompt = self.waiting
        if isinstance(prompt, Roll):
            return None if any(map(self.is_typed, prompt.pools)) else self.roll()
        return self.taken_order or program.answer(prompt, self)

    @property
    def taken_order(self) -> Answer | None:
        """The next order of a phase that the GM has taken, if the rules still allow it."""
        order = history.next_taken_order(self.steps, self.head) if self.scene.desk else None
        if order is None or not isinstance(prompt := self.waiting, Decision):
            return None
        return None if prompt.why_not(order) else order

    def advance(self) -> list[Event]:
        """Roll dice and play the AI's turns until a person is needed or the game is over."""
        events: list[Event] = []
        while (answer := self.programs_answer()) is not None:
            events += self._events_for_people(self.record(answer, PROGRAM))
        return events

    def give(self, answer: Answer) -> tuple[Event, ...]:
        """Give any open decision its answer. Ending an Action lets the officers go first."""
        prompt = self.waiting
        if isinstance(answer, EndPhase) and isinstance(prompt, BattleDecision):
            seat = self.seating.of(prompt.actor)
            ending = prompt.kind == "action" and not prompt.why_not(answer)
            if ending and officers.last_orders(prompt, seat):
                self.closing = Closing(answer, self.head)
                self.save()
                return ()
        return self.record(answer, PERSON)

    def copy(self) -> "Game":
        """A game with the same history and no save, on which changes can be tried."""
        other = copy(self)
        other.steps, other.rerolls, other.store = list(self.steps), dict(self.rerolls), None
        return other

    def adopt(self, draft: "Game") -> None:
        """Take over all that has been done on a copy of this game, and save it."""
        self.steps, self.head, self.closing = list(draft.steps), draft.head, draft.closing
        self.seating, self.rerolls, self.roster = draft.seating, dict(draft.rerolls), draft.roster
        self.calls = draft.calls
        self._save_soon()

    def _save_soon(self) -> None:
        """Save now, or at the end of `one_save`."""
        self._unsaved = True
        if self._saves_at_once:
            self.save()

    def suggestion(self, decision: Decision | None = None) -> Answer:
        """The AI's answer to a decision, by default the one that is waiting."""
        return program.suggestion(decision or self.waiting, self)

    def why_no_undo(self) -> str | None:
        """Why nothing can be undone now, or None if something can."""
        if self.scene.desk:
            return None if self.head else "there is nothing to undo"
        prompt = self.waiting
        side = prompt.side if isinstance(prompt, Decision) else ""
        return history.why_players_cannot_undo(self.steps, self.head, side)

    def undo(self) -> None:
        """Take back a person's last answer, and the program's since."""
        if reason := self.why_no_undo():
            raise Refused(reason)
        self.go_to(history.after_undo(self.steps, self.head, self.scene.desk))

    @property
    def can_redo(self) -> bool:
        """Whether there are undone steps after the current one."""
        return self.head + 1 < len(self.steps)

    def redo(self) -> None:
        """Bring back the answer that was last undone, and all that was undone with it."""
        if not self.can_redo:
            raise Refused("there is nothing to redo")
        self.go_to(history.after_redo(self.steps, self.head, self.scene.desk))

    def go_to(self, head: int) -> None:
        """Make another step of the history the current one."""
        self.head, self.closing, self.calls = head, None, ()
        self._match_seats_to_crews()
        self.save()

    def _match_seats_to_crews(self) -> None:
        """Give each seat a place for each of its crew's officers.

        The GM can change a crew, and undo leaves the seats alone.
        """
        if not self.scene.desk:
            return
        crews = rules_of(self.scene).crews(self.scene, self.party)
        seats = self.seating.seats
        changed = {
            key: seats[key].for_officers(crew.sheets)
            for key, crew in crews.items()
            if key in seats and seats[key].posts != tuple(crew.sheets)
        }
        if changed:
            self.seating = evolve(self.seating, seats=seats | changed)

    def reseat(self, ship: str, seat: Seat) -> None:
        """Change who controls a ship and its stations."""
        if ship in self.seating.seats:
            seat = seat.for_officers(self.seating.of(ship).posts)
        self.seating = evolve(self.seating, seats=self.seating.seats | {ship: seat})
        self.save()

    @property
    def human_sides(self) -> list[str]:
        """The sides of the current scene that have players."""
        sides = rules_of(self.scene).seats(self.scene)
        people = (side for key, side in sides.items() if self.seating.of(key).control == "human")
        return list(dict.fromkeys(people))

    def save(self) -> None:
        """Write the game to its store, if it has one. A failure is kept in `save_problem`."""
        self._unsaved = False
        if self.store is not None:
            try:
                self.store.write(self)
                self.save_problem = None
            except SaveError as error:
                self.save_problem = str(error)

    @contextmanager
    def one_save(self) -> Iterator[None]:
        """A block whose answers are saved together at its end. Each write to a disk can take 20
        ms.
        """
        outermost, self._saves_at_once = self._saves_at_once, False
        try:
            yield
        finally:
            self._saves_at_once = outermost
            if outermost and self._unsaved:
                self.save()

    def close(self) -> None:
        """Let go of the save, so that another window can resume it."""
        if self.store is not None:
            self.store.close()
            self.store = None


def _in_action(battle: Scene, ship: str) -> bool:
    """Whether this ship's crew is still in its Action."""
    if not isinstance(battle, Battle) or ship not in battle.ships:
        return False
    ended = battle.outcome is not None or battle.ships[ship].tally.crew_done
    return (battle.phase, battle.up) == ("action", ship) and not ended
