"""What has happened since a player's last order: its beats in their order, and what was said."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from bridge.battle import events as e
from bridge.battle.rules import crew
from bridge.battle.state import Battle
from bridge.present.beat import NOTABLE, TRIVIAL, Beat
from bridge.present.narration.line import Line, Span, line
from bridge.present.narration.registry import NarrationContext
from bridge.present.presenter import LoggedEvent

from .instruments import captains_answer


class RecapLine(NamedTuple):
    """One beat of a recap in words. Its tone says whether that is good for the viewer."""

    beat: Beat
    line: Line
    # The beat's weight, and more if it befell one of the viewer's own ships.
    weight: int


@frozen
class Recap:
    """What has happened since a player's last order, and what came of that order."""

    lines: tuple[RecapLine, ...]
    # The viewer's Speeches, the last of anyone else's, and captains' answers to a Hail.
    speeches: tuple[Line, ...]
    overheard: tuple[Line, ...]
    answers: tuple[Line, ...]
    # Ships that the viewer does not command have done something.
    by_others: bool

    @property
    def facts(self) -> tuple[Line, ...]:
        """The lines on what happened, in the order that it did."""
        return tuple(each.line for each in self.lines)

    @property
    def story(self) -> tuple[Line, ...]:
        """Those of the facts that are turns in the story: spoken lines, warnings and firings."""
        return tuple(each.line for each in self.lines if each.beat.kind == "story")

    @property
    def quotations(self) -> tuple[Line, ...]:
        """The lines on what was said."""
        return *self.answers, *self.speeches, *self.overheard

    def weightiest(self, number: int) -> tuple[Line, ...]:
        """So many of the facts, still in their order. The lightest and the oldest are left out."""
        ranked = sorted(self.lines, key=lambda each: (-each.weight, -each.beat.number))
        kept = sorted(ranked[:number], key=lambda each: each.beat.number)
        return tuple(each.line for each in kept)


def _tone(beat: Beat, battle: Battle, side: str) -> str:
    """The tone of a beat's line: whether it harms a friend or an enemy of this side."""
    if beat.kind == "story":
        return "accent"
    harmed = beat.damage[0].ship if beat.damage else ""
    if not side or (ship := battle.ships.get(harmed)) is None:
        return ""
    if battle.opposed(side, ship.side):
        return "good"
    return "bad" if battle.allied(side, ship.side) else ""


def _recap_lines(
    beats: Sequence[Beat], battle: Battle, side: str, own: Container[str]
) -> Iterator[RecapLine]:
    """Yield the beats that are news. Another ship's failures are not, nor is a battle's ending."""
    for beat in beats:
        is_ours = beat.ship in own
        # They have just given that order themselves.
        is_own_course = is_ours and beat.kind == "course" and beat.by_person and not beat.details
        if beat.kind in ("opening", "turn", "ending") or is_own_course:
            continue
        if beat.weight > TRIVIAL or (is_ours and beat.kind != "story"):
            befell_us = beat.weight >= NOTABLE and beat.target in own
            weight = beat.weight + (NOTABLE if befell_us else 0)
            yield RecapLine(beat, line(beat.summary, _tone(beat, battle, side)), weight)


def _quotation(who: str, words: str) -> Line:
    """A line that quotes somebody."""
    return Line((Span(f"{who}: ", "dim"), Span(words, "speech")))


def _answers(
    battle: Battle, context: NarrationContext, hails: Iterable[e.Hailed], side: str
) -> Iterator[Line]:
    """Yield captains' answers to these Hails. The stock answers suit only an enemy."""
    for hail in hails:
        if (enemy := battle.ships.get(hail.target)) and battle.opposed(side, enemy.side):
            captain = context.officer_of_ship(enemy.id, crew.holder(enemy, "captain"))
            yield _quotation(captain, captains_answer(enemy, hail, battle.turn)[1])


def recap(
    battle: Battle,
    context: NarrationContext,
    beats: Sequence[Beat],
    told: Iterable[LoggedEvent],
    side: str,
    own: Container[str],
) -> Recap | None:
    """These beats and their events as a recap, for a side whose player has the ships in `own`.

    None if it is empty.
    """
    lines = tuple(_recap_lines(beats, battle, side, own))
    spoken = [beat for beat in beats if beat.words and beat.ship in context.ships]
    speeches = (beat for beat in spoken if beat.ship in own)
    overheard = [beat for beat in spoken if beat.ship not in own][-1:]
    hails = (event for event, _ in told if isinstance(event, e.Hailed) and event.ship in own)
    found = Recap(
        lines,
        tuple(_quotation(context.officer(b.ship, b.officer), b.words) for b in speeches),
        tuple(_quotation(context.officer_of_ship(b.ship, b.officer), b.words) for b in overheard),
        tuple(_answers(battle, context, hails, side)),
        by_others=any(each.beat.ship not in own for each in lines),
    )
    return found if found.facts or found.quotations else None
