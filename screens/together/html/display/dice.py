"""A beat's dice, as the viewscreen draws them beside its headline."""

from math import ceil, sqrt
from typing import NamedTuple

from bridge.present.beat import Beat, BeatRoll
from bridge.present.narration.line import Span, faces, success_count

# With more rolls than this, each is shown only by its successes.
_MOST_DRAWN_ROLLS = 2
# How many times as wide as it is high a block of dice may be, alone and beside another roll.
_SHAPE, _NAMED_SHAPE = 4.5, 10
# So few dice are always in one line.
_ONE_LINE = 7


class DiceRow(NamedTuple):
    """Some dice with their tones, who rolled them if that needs saying, and their result."""

    who: str
    dice: list[Span]
    result: str

    @property
    def lines(self) -> list[list[Span]]:
        """The dice in lines of much the same length."""
        lines = ceil(sqrt(len(self.dice) / (_NAMED_SHAPE if self.who else _SHAPE)))
        length = ceil(len(self.dice) / lines) if len(self.dice) > _ONE_LINE else _ONE_LINE
        return [self.dice[at : at + length] for at in range(0, len(self.dice), length)]


def _row(roll: BeatRoll, *, is_named: bool) -> DiceRow:
    """One roll, with the highest faces first if it is counted for successes."""
    dice = [span for span in faces(roll.rolled) if span.text.isdigit()]
    who = roll.who if is_named else ""
    if roll.rolled.pool.sides:
        return DiceRow(who, dice, "")
    dice.sort(key=lambda die: -int(die.text))
    return DiceRow(who, dice, success_count(roll.rolled.successes))


def _tally(roll: BeatRoll) -> DiceRow:
    """One roll of many, as a single die that shows its successes or its total."""
    rolled = roll.rolled
    if rolled.pool.sides:
        return DiceRow(roll.who, [Span(str(sum(rolled.faces)), "strong")], "")
    tone = "success" if rolled.successes else "dim"
    return DiceRow(roll.who, [Span(str(rolled.successes), f"{tone} count")], "")


def dice_rows(beat: Beat) -> list[DiceRow]:
    """A beat's rolls. A shot's scatter die is left out, since its headline says what that hit."""
    rolls = [roll for roll in beat.rolls if roll.rolled.pool.kind != "scatter"]
    names = {roll.who for roll in rolls}
    if len(names) > _MOST_DRAWN_ROLLS:
        return [_tally(roll) for roll in rolls]
    if all(roll.rolled.pool.sides for roll in rolls) and len(names) == 1:
        return [DiceRow("", [die for roll in rolls for die in _row(roll, is_named=False).dice], "")]
    return [_row(roll, is_named=len(names) > 1) for roll in rolls]
