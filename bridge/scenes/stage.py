"""The base of every scene but the battle. A kind of scene adds only its rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, ClassVar, NamedTuple, Self

from attrs import define, evolve

from bridge.battle.edits import Edit, FreeRoll, Note, Voice
from bridge.battle.rules.desk import remark_event
from bridge.core import dice
from bridge.core.dice import Dice, Pool, Rolled
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Over, Prompt, Roll
from bridge.core.records import Answer, Event, record
from bridge.core.seeded import Stream
from bridge.core.terms import DetailLevel

from .episode import OPPOSITION, OPPOSITION_SEAT, SceneChange, SceneSpec
from .party import Party
from .protocol import SceneRules


@record("scene_began")
class SceneBegan(Event):
    """The event that opens a scene, with its title and text."""

    scene: str
    kind: str
    title: str
    text: str


@record("scene_ended")
class SceneEnded(Event):
    """The event that closes a scene other than a battle, with its outcome."""

    title: str
    outcome: str


@record("adjust")
class Adjust(Edit):
    """The GM's edit that sets one of a scene's stats, which `knob` names."""

    knob: str
    value: int


@record("courage_awarded")
class CourageAwarded(Event):
    """The GM gave the officer of this name Courage, for a Value, a Nature or a turned Aspect."""

    name: str
    source: str
    text: str
    points: int


@record("adjusted")
class Adjusted(Event):
    """The event that the GM has changed one of a scene's stats."""

    label: str
    old: int
    new: int


@record("end_scene")
class EndScene(Edit):
    """The GM's edit that ends a scene with this outcome."""

    outcome: str


class DecisionOwner(NamedTuple):
    """The kind of a scene's next decision, and its officer, or None for the opposition."""

    kind: str
    officer: str | None
    # It is the whole crew's, so any player may make it.
    shared: bool = False


class SceneStat(NamedTuple):
    """A number that the GM may set. `put` is called on the state that made the stat."""

    key: str
    label: str
    value: int
    low: int
    high: int
    put: Callable[[int], object]


@define(eq=False)
class StageDecision(Decision):
    """A decision in a scene other than a battle, for one officer or for the opposition."""

    stage: "Stage"
    kind: str
    actor: str
    side: str
    officer: str
    shared: bool = False

    @property
    def key(self) -> str:
        return f"{self.stage.KIND}/{self.stage.answers}"

    def legal(self) -> Iterator[Answer]:
        return (order for order in self.stage.orders() if self.why_not(order) is None)

    def why_not(self, order: Answer) -> str | None:
        return self.stage.why_not(order)


@define(kw_only=True)
class Stage:
    """The base class for the state and rules of a scene other than a battle.

    A subclass is plain data, with no secrets and no whole Crew. It overrides the hooks below, and
    `prompt` and `apply` run it.
    """

    KIND: ClassVar[str]
    # Each special case of an outcome, such as "gave_in", and the plain outcome that it belongs to.
    FINER: ClassVar[dict[str, str]] = {}

    title: str
    briefing: str
    # The party's id and side.
    seat: str
    side: str
    desk: bool = False
    turn: int = 1
    waiting: Roll | None = None
    outcome: str = ""
    rolls: int = 0
    answers: int = 0
    picture: str = ""

    def copy(self) -> Self:
        return deepcopy(self)

    @property
    def passages(self) -> list[str]:
        """The scene's text, by paragraphs."""
        return [text for text in self.briefing.expandtabs(4).splitlines() if text]

    # The rules of a kind of scene.

    def outcomes(self) -> tuple[str, ...]:
        """Return the ways in which the scene can end. Only "won" and "lost" have a winner."""
        return "won", "lost"

    def finer_outcome(self) -> str:
        """Return the special case of the outcome, such as "gave_in", or "" if there is none."""
        return ""

    def set_finer_outcome(self, finer: str) -> None:
        """Record the special case of the outcome that the GM chose, which may be empty."""

    def decision_owner(self) -> DecisionOwner:
        """Return the kind of the next decision, and who makes it."""
        raise NotImplementedError

    def orders(self) -> Iterator[Answer]:
        """Yield the orders to offer, allowed or not, with no free text. One is always legal."""
        raise NotImplementedError

    def why_not(self, order: Answer) -> str | None:
        """Return the reason that an order would be refused, or None."""
        return None if order in list(self.orders()) else "that cannot be done now"

    def carry_out(self, order: Any, log: list[Event]) -> None:
        """Carry out an allowed order, and log its events."""
        raise NotImplementedError

    def rolled(self, kind: str, results: list[Rolled], log: list[Event]) -> None:
        """Act on the results of the dice that `ask_dice` asked for."""
        raise NotImplementedError

    def settle(self, log: list[Event]) -> None:
        """Advance after the start, an answer or an edit, unless dice wait or the scene is over."""

    def stats(self) -> Iterator[SceneStat]:
        """Yield the numbers that the GM may set in this scene."""
        return iter(())

    def conclude(self, party: Party) -> Party:
        """Return the party as this scene leaves it, however the scene was ended."""
        return party

    def roller(self, pool: Pool) -> str:
        """Return the name under which a pool's dice are asked for when they are typed in."""
        return pool.parts[0][0]

    # What those rules call.

    def pool(self, officer: str | None, label: str, sides: int, count: int = 1) -> Pool:
        """Make a pool that is read by its faces, for an officer or (None) for the opposition."""
        owner = OPPOSITION_SEAT if officer is None else self.seat
        return Pool("", owner, officer or "", ((label, count),), sides=sides)

    def ask_dice(self, kind: str, *pools: Pool) -> None:
        """Make the scene wait for these pools, giving each its identity for seeded dice."""
        self.rolls += 1
        keyed = (evolve(p, kind=kind, key=f"{kind}/{self.rolls}/{n}") for n, p in enumerate(pools))
        self.waiting = Roll(kind, tuple(keyed))

    def end(self, outcome: str, log: list[Event]) -> None:
        """End the scene with this outcome."""
        self.outcome, self.waiting = outcome, None
        log.append(SceneEnded(self.title, outcome))

    # The loop.

    def prompt(self) -> Prompt:
        """Return what the scene is waiting for: a decision, dice, or nothing more."""
        if self.outcome:
            winners = {"won": (self.side,), "lost": (OPPOSITION,)}.get(self.outcome, ())
            return Over(winners, self.outcome)
        if self.waiting:
            return self.waiting
        kind, officer, shared = self.decision_owner()
        if officer is None:
            return StageDecision(self, kind, OPPOSITION_SEAT, OPPOSITION, "")
        return StageDecision(self, kind, self.seat, self.side, officer, shared)

    def apply(self, answer: Answer) -> list[Event]:
        """Apply an answer in place. A refused one raises Refused and changes nothing."""
        if self.desk and isinstance(answer, Note | FreeRoll | Voice):
            return [remark_event(answer)]
        log: list[Event] = []
        if isinstance(answer, Edit):
            self._edit(answer, log)
        elif self.outcome:
            raise Refused("the scene is over")
        elif self.waiting:
            results, kind = dice.score_all(self.waiting.pools, answer), self.waiting.kind
            self.waiting = None
            self.rolled(kind, results, log)
        elif isinstance(answer, Dice):
            raise Refused("the scene is waiting for an order")
        elif reason := self.why_not(answer):
            raise Refused(reason)
        else:
            self.answers += 1
            self.carry_out(answer, log)
        if not self.outcome and not self.waiting:
            self.settle(log)
        return log

    def courage_awarded(self, officer: str, points: int) -> None:
        """Take note of the GM's award, in a scene where Courage can be spent."""

    def _edit(self, edit: Edit, log: list[Event]) -> None:
        """Apply a GM's edit, which ends the scene or sets a stat. Raises Refused for any other."""
        if not self.desk:
            raise Refused("edits can be made only at the GM's desk")
        if isinstance(edit, EndScene) and edit.outcome in (*self.outcomes(), *self.FINER):
            self.end(self.FINER.get(edit.outcome, edit.outcome), log)
            return self.set_finer_outcome(edit.outcome if edit.outcome in self.FINER else "")
        stats = {stat.key: stat for stat in self.stats()}
        if not isinstance(edit, Adjust) or (stat := stats.get(edit.knob)) is None:
            raise Refused("this scene has no such thing to edit")
        if not stat.low <= edit.value <= stat.high:
            raise Refused(f"that must be from {stat.low} to {stat.high}")
        stat.put(edit.value)
        return log.append(Adjusted(stat.label, stat.value, edit.value))


def first_legal_order(stage: Stage, stream: Stream) -> Answer:
    """Return the AI's order in a scene that has nothing to weigh."""
    return next(order for order in stage.orders() if stage.why_not(order) is None)


@define
class StageRules(SceneRules[Stage]):
    """The `SceneRules` of any kind of `Stage`. `opening` builds that stage when a scene starts."""

    state: type[Stage]
    opening: Callable[..., Stage]
    has_dice: bool = True

    prompt = staticmethod(Stage.prompt)
    apply = staticmethod(Stage.apply)

    def start(
        self, spec: SceneSpec, party: Party, changes: Sequence[SceneChange], desk: bool
    ) -> tuple[Stage, list[Event]]:
        shared = {"title": spec.title, "briefing": spec.text, "seat": party.id, "side": party.side}
        stage = self.opening(spec.detail, party, desk=desk, picture=spec.picture, **shared)
        log: list[Event] = []
        stage.settle(log)
        return stage, log

    def view(self, scene: Stage, viewer: str, detail_levels: Mapping[str, DetailLevel]) -> Stage:
        return scene

    def seats(self, scene: Stage) -> dict[str, str]:
        return {scene.seat: scene.side, OPPOSITION_SEAT: OPPOSITION}

    def roller(self, scene: Stage, pool: Pool, players: Mapping[str, str]) -> str:
        return scene.roller(pool)

    def outcomes(self, scene: Stage, party: Party) -> list[str]:
        return list(filter(None, (scene.finer_outcome(), scene.outcome)))

    def conclude(self, scene: Stage, party: Party, events: Iterable[Event]) -> Party:
        return scene.conclude(party)
