"""The ways to answer a warning, in words: by the helm, by the guns, and by a crew action."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.battle.triggers import Action, WarningAnswer, span_text
from bridge.core.terms import TRAIT_NAMES

from .line import success_count


class AnswerView(NamedTuple):
    """One way to answer a warning: whose it is, what to do, and what that takes."""

    station: str
    what: str
    # "" for steering or a shot, which have no roll of their own.
    terms: str = ""
    # For those two, the place to keep out of or the system to knock out.
    about: str = ""

    @property
    def brief(self) -> str:
        """The station and what it does, as in "comms: Haggle"."""
        return f"{self.station}: {self.what}"

    @property
    def shortest(self) -> str:
        """As `brief` for a roll, and as `tag` for steering or a shot."""
        return self.brief if self.terms else self.tag

    @property
    def tag(self) -> str:
        """The station, with only a place or a system, as in "helm (range 0-4)"."""
        return f"{self.station} ({self.about})" if self.about else self.station

    @property
    def text(self) -> str:
        """The whole answer."""
        return f"{self.brief} ({self.terms})" if self.terms else self.brief


def _terms_text(answer: WarningAnswer) -> str:
    """Return an answer's roll, with whatever else it takes or leaves."""
    roll = answer.roll
    dice = f"{TRAIT_NAMES[roll.attribute]} + {TRAIT_NAMES[roll.skill]}"
    terms = (
        f"{success_count(roll.successes)} on {dice}",
        f"at range {span_text(answer.range)}" if answer.range else "",
        "takes a ship action" if answer.ship_action else "",
        "halves it" if answer.halves else "",
    )
    return ", ".join(filter(None, terms))


def _place_to_avoid(action: Action) -> str:
    """Return the place on which an action falls, or "" if it finds its ship anywhere."""
    if action.aimed:
        return "the band"
    if action.range:
        return span_text(action.range, "range").replace("ranges", "range")
    return span_text(action.bands, "band") if action.bands else ""


def answer_views(
    actions: Sequence[Action], answers: Sequence[WarningAnswer], system: str
) -> Iterator[AnswerView]:
    """Yield each way to answer a warning. `system` names the one that it comes from, if any."""
    for each in answers:
        yield AnswerView(each.roll.station, each.name, _terms_text(each))
    if actions and (place := _place_to_avoid(actions[0])):
        yield AnswerView("helm", f"keep out of {place}", about=place)
    if system:
        yield AnswerView("tactical", f"knock out its {system}", about=system)


def answers_text(answers: Sequence[AnswerView]) -> str:
    """Return a sentence that lists some answers in full, or "" if there are none."""
    return f"Answer it from {'; or '.join(each.text for each in answers)}." if answers else ""
