"""A line of text in parts, each with a tone that a screen may colour."""

from typing import Literal, NamedTuple

from bridge.core.dice import AGAIN, Part, Pool, Rolled, lowest_success

# "turn" and "phase" are headings; "detail" may be left out where room is short. "dice" are
# folded away until they are asked for, and "story" is a scene's text, which its board shows too.
LineLevel = Literal["", "turn", "phase", "detail", "dice", "story"]


class Span(NamedTuple):
    text: str
    tone: str = ""
    # What a click on it does, where there is a screen.
    action: str = ""


class Line(NamedTuple):
    spans: tuple[Span, ...]
    level: LineLevel = ""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def line(text: str, tone: str = "", level: LineLevel = "") -> Line:
    return Line((Span(text, tone),), level)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def dice_count(number: int) -> str:
    return count(number, "die", "dice")


def success_count(number: int) -> str:
    return count(number, "success", "successes")


def speech_dice_count(number: int) -> str:
    return count(number, "Speech die", "Speech dice")


def listed(words: list[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def percent(chance: float) -> str:
    """A chance as a percentage. It never rounds to 0% or 100% unless that is exact."""
    if 1e-9 < chance < 0.01 or 0.99 < chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def sum_of(parts: tuple[Part, ...]) -> str:
    """A pool item by item: "Intelligence 3 + Tactics 3 - range 2"."""
    text = " ".join(f"{'-' if dice < 0 else '+'} {label} {abs(dice)}" for label, dice in parts)
    return text.removeprefix("+ ")


def pool_name(pool: Pool) -> str:
    if pool.sides:
        return f"{pool.dice if pool.dice > 1 else ''}d{pool.sides}"
    name = "a chance die" if pool.chance else dice_count(pool.size)
    again = f", {pool.again}-again" if pool.lowest_again != AGAIN else ""
    return f"{name}{again}{', rote' if pool.rote else ''}"


def faces(rolled: Rolled) -> tuple[Span, ...]:
    """Dice as they fell, with each reroll joined to its ten by a plus."""
    spans: list[Span] = []
    counted, lowest = rolled.pool.sides is None, lowest_success(rolled.pool.chance)
    previous, again = None, rolled.pool.lowest_again
    for face in rolled.faces:
        if previous is not None:
            spans.append(Span("+", "again") if counted and previous >= again else Span(" "))
        tone = "again" if face >= again else "success" if face >= lowest else "dim"
        spans.append(Span(str(face), tone if counted else "strong"))
        previous = face
    return tuple(spans)
