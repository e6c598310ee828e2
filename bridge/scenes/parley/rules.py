"""The course of a parley. The numbers in comments are those of its rules in docs/episodes.md."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from attrs import define, evolve, field

from bridge.core import limits
from bridge.core.dice import Rolled
from bridge.core.records import Answer, Event
from bridge.scenes.party import Complication, Party
from bridge.scenes.stage import DecisionOwner, SceneStat, Stage

from . import contestants, odds, pools
from . import events as e
from .contestants import KILL, STUN, Contestant, HeldTrait, ThrownDie
from .orders import Declare, Escalate, GiveIn, Hinder, MeetFate, Open, Reroll, StepForward
from .scene import FINER, FORCE, GAVE_IN, ParleyScene
from .stats import stats_of
from .traits import Trait, stepped

DAZED = Complication("Dazed", 6, scenes=1)
WOUNDED = Complication("Wounded", 8, wound=True)
GAVE_GROUND = Complication("Gave ground", 6)
RATTLED = Complication("Rattled", 6)


@define(kw_only=True)
class Parley(Stage):
    """A parley in play: the two contestants' totals, whose turn it is, and the phase."""

    KIND: ClassVar[str] = "parley"
    FINER: ClassVar[dict[str, str]] = FINER
    # Those who may speak for the crew; once one has stepped forward, that one alone.
    speakers: list[Contestant]
    them: Contestant
    crew_attacks: bool
    weapons: bool
    phase: Literal["speaker", "opening", "raise", "talent", "fate"] = "speaker"
    crew_is_up: bool = True
    # The finer outcome, if there is one.
    manner: str = ""
    # What the opponent says, by the occasion.
    lines: dict[str, tuple[str, ...]] = field(factory=dict)
    # The key of the Talent that can reroll the latest escalation.
    talent: str = ""

    @property
    def crew(self) -> Contestant:
        """The officer who speaks for the crew."""
        return self.speakers[0]

    @property
    def up(self) -> Contestant:
        """The contestant who is to decide or to throw; at the end, the one who lost."""
        return self.crew if self.crew_is_up else self.them

    @property
    def other(self) -> Contestant:
        """The contestant whose turn it is not."""
        return self.them if self.crew_is_up else self.crew

    @property
    def gap(self) -> int:
        """How far behind the contestant who is up is, which an escalation must exceed."""
        return self.other.total - self.up.total

    def attacks(self, contestant: Contestant) -> bool:
        """Whether this contestant is the attacker."""
        return (contestant is not self.them) == self.crew_attacks

    def chance(self, order: Open | Escalate, hindrance: HeldTrait | None = None) -> float:
        """Return the chance of a raise or, for a defender's opening, of holding."""
        if isinstance(order, Escalate):
            return odds.chance_to_beat(pools.sizes(pools.escalation_dice(self.up, order)), self.gap)
        own, other = pools.sizes(pools.opening_dice(self.up, order, hindrance)), self.other
        if other.throws:
            return odds.chance_to_beat(own, other.total, True)
        return odds.chance_to_hold(
            own, pools.sizes(pools.opening_dice(other, pools.strongest_opening(other)))
        )

    def chance_with_reroll(self, order: Escalate) -> float:
        """Return the chance that an escalation raises, counting a Talent's reroll."""
        once = self.chance(order)
        return 1 - (1 - once) ** 2 if pools.talent_for(self.up, order) else once

    @property
    def reroll_chance(self) -> float:
        """The chance that the latest throw raises if it is thrown again."""
        dice = self.up.throws[-1]
        return odds.chance_to_beat(
            tuple(die.sides for die in dice), self.other.total - self._total_before
        )

    @property
    def _total_before(self) -> int:
        """The total of whoever is up without their latest throw. The GM may have lowered it
        since.
        """
        return max(0, self.up.total - sum(die.face for die in self.up.throws[-1] if die.counts))

    def decision_owner(self) -> DecisionOwner:
        return DecisionOwner(self.phase, self.up.station, shared=self.phase == "speaker")

    def orders(self) -> Iterator[Answer]:
        contestant = self.up
        if self.phase == "speaker":
            yield from (StepForward(each.station or "") for each in self.speakers)
        elif self.phase == "opening":
            yield from pools.openings(contestant)
            if contestant.hindrance is None:
                yield from (Hinder(card.key) for card in contestant.held("distinction"))
        elif self.phase == "raise":
            yield from pools.escalations(contestant, self.weapons)
            yield GiveIn()
        elif self.phase == "talent":
            yield from (Reroll(taken=True), Reroll(taken=False))
        else:
            yield from (MeetFate(dies=False), MeetFate(dies=True))

    def why_not(self, order: Answer) -> str | None:
        if isinstance(order, Declare) and self.phase != "speaker":
            return limits.text_problem(order.words, "that", limits.SPEECH)
        if isinstance(order, Escalate) and self.phase == "raise":
            if order.words and (problem := limits.text_problem(order.words, "that", limits.SPEECH)):
                return problem
            return pools.why_not_escalate(self.up, evolve(order, words=""), self.weapons)
        return super().why_not(order)

    def carry_out(self, order: Any, log: list[Event]) -> None:
        contestant = self.up
        match order:
            case StepForward(station):
                self._set_speaker(station, log)
            case Declare(words):
                log.append(e.Declared(contestant.name, words))
            case Hinder(trait):
                contestant.used.append(trait)
                contestant.plot_points += 1
                log.append(e.Hindered(contestant.name, contestant.cards[trait].name))
            case Open(first, second):
                self._throw(pools.opening_dice(contestant, order))
                contestant.used += [first, second]
            case Escalate():
                self._escalate(order, log)
            case Reroll(taken=True):
                self._reroll(log)
            case Reroll():
                self._take_out(log)
            case GiveIn():
                log.append(e.GaveIn(contestant.name, contestant.person))
                if self.crew_is_up:
                    self.manner = GAVE_IN
                    self._complicate(GAVE_GROUND, log)
                self._lose(log)
            case MeetFate(dies=True):
                contestant.dead = True
                log.append(e.Died(contestant.name))
                self._lose(log)
            case MeetFate():
                self._complicate(WOUNDED, log)
                self._lose(log)

    def _set_speaker(self, station: str, log: list[Event]) -> None:
        """Make this officer the crew's speaker, and have both contestants state their intents."""
        self.speakers = [each for each in self.speakers if each.station == station]
        self.them.cards |= contestants.complication_traits(self.crew.complications)
        self.phase, self.crew_is_up = "opening", not self.crew_attacks
        log += (e.Intended(v.name, v.intent, self.attacks(v)) for v in (self.other, self.up))

    def _throw(self, dice: list[Trait]) -> None:
        """Ask for these traits' dice, for the contestant who is up."""
        self.ask_dice(self.phase, *(self.pool(self.up.station, d.name, d.sides) for d in dice))

    def _escalate(self, order: Escalate, log: list[Event]) -> None:
        """Use up an escalation's trait, or challenge its Value, and ask for its dice."""
        contestant, card = self.up, self.up.cards.get(order.trait)
        self._throw(pools.escalation_dice(contestant, order))
        log.append(e.Escalated(contestant.name, card, order.setting, order.words))
        self.talent = talent.key if (talent := pools.talent_for(contestant, order)) else ""
        contestant.setting = max(contestant.setting, order.setting)
        if card is None:
            return
        if card.group == "value":  # 7
            contestant.challenged += (card.name,)
            contestant.cards[card.key] = evolve(card, sides=stepped(card.sides, -1))
        else:
            contestant.used.append(card.key)
            contestant.plot_points -= card.group == "distinction"

    def _reroll(self, log: list[Event]) -> None:  # 10
        """Use a Talent: take back the latest throw, and ask for its dice again."""
        contestant = self.up
        contestant.total = self._total_before
        dice = contestant.throws.pop()
        contestant.ones = max(0, contestant.ones - sum(die.face == 1 for die in dice))
        contestant.used.append(self.talent)
        log.append(e.Rerolled(contestant.name, contestant.cards[self.talent].name))
        self.phase, self.talent = "raise", ""
        self._throw([Trait(die.label, die.sides) for die in dice])

    def rolled(self, kind: str, results: list[Rolled], log: list[Event]) -> None:
        contestant, other, faces = self.up, self.other, [result.faces[0] for result in results]
        kept = odds.counted(faces, opening=kind == "opening")
        dice = tuple(
            ThrownDie(result.pool.parts[0][0], result.pool.sides or 0, faces[at], at in kept)
            for at, result in enumerate(results)
        )
        contestant.throws.append(dice)
        contestant.total += sum(faces[at] for at in kept)
        contestant.ones += faces.count(1)
        log.append(
            e.Threw(contestant.name, dice, contestant.total, other.total if other.throws else None)
        )
        if not other.throws:
            self.crew_is_up = not self.crew_is_up
        elif kind == "opening" or self.gap < 0:
            self.phase = "raise"
        elif self.talent and self.reroll_chance:
            self.phase = "talent"
        else:
            self._take_out(log)

    def settle(self, log: list[Event]) -> None:
        # The turn passes on a raise, whether the dice made it or the GM did.
        if self.phase in ("raise", "talent") and self.gap < 0:
            self.phase, self.crew_is_up = "raise", not self.crew_is_up

    def _take_out(self, log: list[Event]) -> None:  # 5 and 6
        """Take out the contestant who is up, with the harm of the winner's weapon."""
        setting = self.other.setting if self.up.person and self.other.setting >= STUN else 0
        log.append(e.TakenOut(self.up.name, setting, self.crew_is_up))
        if setting == KILL and self.crew_is_up:
            self.phase = "fate"
            return
        if setting and self.crew_is_up:
            self._complicate(DAZED, log)
        elif setting:
            self.manner, self.them.dead = FORCE, setting == KILL
        self._lose(log)

    def _complicate(self, complication: Complication, log: list[Event], ones: int = 0) -> None:
        """Give the crew's speaker a Complication."""
        self.crew.complications += (complication,)
        log.append(e.Complicated(self.crew.name, complication.name, complication.sides, ones))

    def _lose(self, log: list[Event]) -> None:
        """End the parley as a loss for the contestant who is up."""
        log.append(e.Prevailed(self.other.name, self.other.intent))
        self.end("lost" if self.crew_is_up else "won", log)

    def end(self, outcome: str, log: list[Event]) -> None:
        """End the parley. A speaker who rolled ones takes a Plot Point and a Complication (rule
        8).
        """
        crew = self.crew
        # When the GM overrules an ending, its price has been paid.
        if not self.outcome and crew.ones and not crew.dead:  # 8
            crew.plot_points += 1
            sides = stepped(RATTLED.sides, crew.ones - 1)
            self._complicate(evolve(RATTLED, sides=sides), log, crew.ones)
        self.crew_is_up = outcome == "lost"
        super().end(outcome, log)

    def finer_outcome(self) -> str:
        return self.manner

    def set_finer_outcome(self, finer: str) -> None:
        self.manner = finer

    def stats(self) -> Iterator[SceneStat]:
        def arm(allowed: int) -> None:
            self.weapons = bool(allowed)

        yield SceneStat(
            "weapons", "Weapons allowed (1 is yes, 0 is no)", int(self.weapons), 0, 1, arm
        )
        if self.phase != "speaker":
            yield from stats_of(self.crew, "crew")
        yield from stats_of(self.them, "opposition")

    def conclude(self, party: Party) -> Party:
        crew = self.crew
        assert crew.station is not None
        party = party.with_member(
            crew.station,
            plot_points=crew.plot_points,
            complications=crew.complications,
            challenged=crew.challenged,
        )
        return party.with_member(crew.station, dead=True, health=0) if crew.dead else party


def start(detail: ParleyScene, party: Party, **setting: Any) -> Parley:
    """Set up a parley, with the officer whom it names or else any living one to speak."""
    named = party.crew.posts.get(detail.speaker, "")
    stations = [named] if named in party.living_or_all else party.living_or_all
    return Parley(
        speakers=[contestants.officer_contestant(party, at, detail) for at in stations],
        them=contestants.opposition_contestant(detail.opponent),
        crew_attacks=detail.crew_attacks,
        weapons=detail.weapons,
        lines=detail.opponent.lines,
        **setting,
    )
