"""Lines of text made of coloured spans, and small helpers for plurals, lists, chances and dice."""

from typing import Literal, NamedTuple

from bridge.core.dice import AGAIN, Part, Pool, Rolled, lowest_success

# "turn" and "phase" are headings; "detail" may be left out where room is short. "dice" are
# folded away until they are asked for, and "story" is a scene's text, which its board shows too.
LineLevel = Literal["", "turn", "phase", "detail", "dice", "story"]


class Span(NamedTuple):
    """A piece of text with a tone, which is a name that a screen turns into a colour or a
    weight.
    """

    text: str
    tone: str = ""
    # What a click on it does, where there is a screen.
    action: str = ""


class Line(NamedTuple):
    """One line of the log, with the level that says how prominently it is shown."""

    spans: tuple[Span, ...]
    level: LineLevel = ""

    @property
    def text(self) -> str:
        """The line's words, without their tones."""
        return "".join(span.text for span in self.spans)


def line(text: str, tone: str = "", level: LineLevel = "") -> Line:
    """Make a line that is all in one tone."""
    return Line((Span(text, tone),), level)


def count(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun in the singular or the plural, such as "2 boxes"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def dice_count(number: int) -> str:
    """Return "1 die", "2 dice" and so on."""
    return count(number, "die", "dice")


def success_count(number: int) -> str:
    """Return "1 success", "2 successes" and so on."""
    return count(number, "success", "successes")


def speech_dice_count(number: int) -> str:
    """Return "1 Speech die", "2 Speech dice" and so on."""
    return count(number, "Speech die", "Speech dice")


def listed(words: list[str], last: str = "and") -> str:
    """Join words as "a, b and c", or with another word before the `last`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def as_sentence(text: str) -> str:
    """Return a text with a full stop, unless it is empty or already ends as a sentence does."""
    return text if not text or text.rstrip('")').endswith((".", "!", "?", "…")) else f"{text}."


def percent(chance: float) -> str:
    """Return a chance as a percentage. It never rounds to 0% or 100% unless that is exact."""
    if 1e-9 < chance < 0.01 or 0.99 < chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def is_bare(pool: Pool) -> bool:
    """Return whether a pool is only a number of dice, with no items to tell."""
    return [label for label, _ in pool.parts] == ["dice"]


def pool_parts_text(parts: tuple[Part, ...]) -> str:
    """Return a pool item by item, such as "Intelligence 3 + Tactics 3 - range 2"."""
    text = " ".join(f"{'-' if dice < 0 else '+'} {label} {abs(dice)}" for label, dice in parts)
    return text.removeprefix("+ ")


def pool_name(pool: Pool) -> str:
    """Return the size and kind of a pool, such as "7 dice, 9-again" or "2d6"."""
    if pool.sides:
        return f"{pool.dice if pool.dice > 1 else ''}d{pool.sides}"
    name = "a chance die" if pool.chance else dice_count(pool.size)
    again = f", {pool.again}-again" if pool.lowest_again != AGAIN else ""
    return f"{name}{again}{', rote' if pool.rote else ''}"


def faces(rolled: Rolled) -> tuple[Span, ...]:
    """Return the faces of a roll as spans, with successes lit and each reroll joined on by a
    plus.
    """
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
