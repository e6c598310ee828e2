"""A check: one roll from an officer's sheet, on which an episode branches."""

from collections.abc import Iterator
from typing import Any, ClassVar

from attrs import define, evolve, frozen

from bridge.battle.edit_events import RolledByName
from bridge.battle.orders import Boost
from bridge.battle.rules import boosts
from bridge.battle.rules.named_rolls import SheetRoll
from bridge.core import odds
from bridge.core.dice import Part, Pool, Rolled
from bridge.core.records import Answer, Event, SceneDetail, record
from bridge.core.seeded import Stream
from bridge.core.terms import HelpedRoll

from .party import Party
from .stage import DecisionOwner, Stage

FAILURE, SUCCESS, EXCEPTIONAL = "failure", "success", "exceptional"
# The AI spends Courage on a check when that adds this much to its chance.
_WORTH_COURAGE = 0.15


@record("check_scene")
class CheckScene(SceneDetail):
    """A check as an episode's file sets it up: what is rolled, and perhaps by whom."""

    called: SheetRoll
    # The station that must roll, if the crew may not choose.
    officer: str = ""
    # The Aspects that help this kind of roll apply.
    aspects: HelpedRoll = "other"


@record("call_on")
class CallOn(Answer):
    """The order that picks which officer makes a check."""

    officer: str


@record("make_check")
class MakeCheck(Answer):
    """The order to roll a check, with any Courage that is spent on it."""

    boost: Boost


@frozen
class Candidate:
    """An officer who could make a check, with their dice, Courage and applicable Aspects."""

    name: str
    parts: tuple[Part, ...]
    courage: int
    # As on the sheet, and empty for those that do not apply.
    aspects: tuple[str, ...]


@define(kw_only=True)
class CheckStage(Stage):
    """A check in play: the crew picks an officer, who may spend Courage and then rolls once."""

    KIND: ClassVar[str] = "check"
    FINER: ClassVar[dict[str, str]] = {EXCEPTIONAL: SUCCESS}

    called: SheetRoll
    candidates: dict[str, Candidate]
    officer: str = ""
    boost: Boost | None = None
    finer: str = ""

    def outcomes(self) -> tuple[str, ...]:
        return SUCCESS, FAILURE

    def finer_outcome(self) -> str:
        return self.finer

    def set_finer_outcome(self, finer: str) -> None:
        self.finer = finer

    def decision_owner(self) -> DecisionOwner:
        if self.officer:
            return DecisionOwner("check", self.officer)
        return DecisionOwner("volunteer", next(iter(self.candidates)), shared=True)

    def orders(self) -> Iterator[Answer]:
        if not self.officer:
            yield from map(CallOn, self.candidates)
            return
        own = self.candidates[self.officer]
        with_courage = [
            Boost(insight=True),
            *(Boost(aspect=at) for at, text in enumerate(own.aspects) if text),
        ]
        yield from map(MakeCheck, (Boost(), *(with_courage if own.courage else ())))

    def pool_for(self, order: CallOn | MakeCheck) -> Pool:
        """Return the pool that would be rolled after this order."""
        officer = order.officer if isinstance(order, CallOn) else self.officer
        added = boosts.dice_of(order.boost) if isinstance(order, MakeCheck) else ()
        return self.called.pool(self.seat, officer, self.candidates[officer].parts + added)

    def carry_out(self, order: CallOn | MakeCheck, log: list[Event]) -> None:
        if isinstance(order, CallOn):
            self.officer = order.officer
        else:
            self.boost = order.boost
            self.ask_dice("check", self.pool_for(order))

    def rolled(self, kind: str, results: list[Rolled], log: list[Event]) -> None:
        (result,), own = results, self.candidates[self.officer]
        used = self.boost.aspect if self.boost else None
        log.append(RolledByName(own.name, result, "" if used is None else own.aspects[used]))
        self.finer = EXCEPTIONAL if result.exceptional else ""
        self.end(SUCCESS if result.successes else FAILURE, log)

    def roller(self, pool: Pool) -> str:
        return self.candidates[pool.officer].name

    def courage_awarded(self, officer: str, points: int) -> None:
        if own := self.candidates.get(officer):
            self.candidates = self.candidates | {officer: evolve(own, courage=own.courage + points)}

    def conclude(self, party: Party) -> Party:
        if self.boost is None or not self.boost.costs_courage:
            return party
        left = max(0, party.members[self.officer].courage - 1)
        return party.with_member(self.officer, courage=left)


def start(detail: CheckScene, party: Party, **setting: Any) -> CheckStage:
    """Set up a check for the officer whom it names, or else for any living officer."""
    named = party.crew.posts.get(detail.officer, detail.officer)
    candidates = {
        key: Candidate(
            sheet.name,
            detail.called.parts(sheet),
            party.members[key].courage,
            tuple(each.text if detail.aspects in each.helps else "" for each in sheet.aspects),
        )
        for key, sheet in party.crew.sheets.items()
        if key in ([named] if named in party.living_or_all else party.living_or_all)
    }
    only = "" if len(candidates) > 1 else next(iter(candidates))
    return CheckStage(called=detail.called, candidates=candidates, officer=only, **setting)


def choose(stage: CheckStage, stream: Stream) -> Answer:
    """Return the AI's order in a check: the best chance of success, less a price for Courage."""

    def value(order: Any) -> float:
        with_courage = isinstance(order, MakeCheck) and order.boost.costs_courage
        return (
            sum(odds.pool_distribution(stage.pool_for(order))[1:]) - _WORTH_COURAGE * with_courage
        )

    return max(stage.orders(), key=value)
