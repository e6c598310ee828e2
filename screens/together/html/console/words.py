"""An offer in the few words that a phone has room for."""

import re
from typing import NamedTuple

from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.odds_text import figure_text
from bridge.present.battle.view import BattleView
from bridge.present.narration.names import upper_first
from bridge.present.offers import BattleOffer, Offer, OfferGroup
from bridge.present.presenter import SceneView

_CHANCE = re.compile(r"(about |up to |)([<>]?\d+%) ?(.*)")
_QUALIFIERS = {"about ": "~", "up to ": "≤"}
_WITH_AN_ASIDE = re.compile(r"(.*) \((\d+ (?:left|Courage|Maneuver))\)")
# A shot's second line has the first of these chances that is worth a mention.
_SHOT_CHANCES = {
    "kill": "to finish them",
    "Condition": "to knock it out",
    "through": "to get through",
}
# The words before a figure that a sign says as well.
_SIGNS = {"+": "+", "earns ": "+", "they lose ": "-"}
_UNITS = {"blocks ": "blocked"}
_FAINT_CHANCES = ("0%", "<1%")


class Row(NamedTuple):
    """An order in a list: its name, its one big figure with that figure's unit, and the rest."""

    label: str
    aside: str
    figure: str
    unit: str
    facts: str


def _battle_row(offer: BattleOffer, label: str, aside: str) -> Row:
    """The row of one of a ship's orders."""
    figures, main = offer.figures, offer.main_figure
    if not main:
        return Row(
            label, aside, "", "", f"costs {offer.cost}" if offer.cost not in ("", aside) else ""
        )
    rest = [figure_text(name, value) for name, value in figures.items() if name != main]
    if offer.weapon is not None:
        chances = ((figures[name], words) for name, words in _SHOT_CHANCES.items())
        best = [f"{value} {words}" for value, words in chances if value not in _FAINT_CHANCES]
        backlash = [figure_text(name, figures[name]) for name in figures if name == "damage to you"]
        rest = [
            figure_text("dice", figures["dice"]),
            *(best[:1] or ["wears the shield down"]),
            *backlash,
        ]
    value = figures[main]
    before, _, unit = figure_text(main, value, brief=main != "works").partition(value)
    sign = _SIGNS.get(before, "")
    unit = unit.strip() if sign or not before else _UNITS.get(before, f"{before}{unit}".strip())
    unit = f"their {unit}" if sign == "-" else unit
    return Row(label, aside, sign + value, unit, " · ".join(rest))


def _group_name(group: OfferGroup) -> str:
    """A group's label without the quotation that may follow its name."""
    return group.label.partition(' "')[0]


def row_of(offer: Offer) -> Row:
    """An offer's row. Outside a battle, the big figure is the first chance among its odds."""
    named = _WITH_AN_ASIDE.fullmatch(offer.label)
    label, aside = named.groups() if named else (offer.label, "")
    if isinstance(offer, BattleOffer):
        return _battle_row(offer, label, aside)
    parts = [*filter(None, offer.odds.split(" · "))]
    before = [offer.label] if offer.group else []
    after = [f"costs {offer.cost}"] if offer.cost else []
    label = _group_name(offer.group) if offer.group else label
    for part in parts:
        if chance := _CHANCE.fullmatch(part):
            figure = _QUALIFIERS.get(chance[1], "") + chance[2]
            rest = [each for each in parts if each is not part]
            return Row(label, aside, figure, chance[3], " · ".join((*before, *rest, *after)))
    return Row(label, aside, "", "", " · ".join((*before, *parts, *after)))


def _course_name(offer: CourseOffer, before: BattleView) -> str:
    """A course as an order, such as "Move to 5, turn Harrow around"."""
    course, steps = offer.order, []
    assert isinstance(course, Course)
    for key, leg in course.legs.items():
        ship = before.ships[key]
        name = "" if key == course.ship else f"{ship.name} "
        steps += [f"move {name}to {ship.band + leg.bands}"] if leg.bands else []
        steps += [f"turn {'it ' if name and leg.bands else name}around"] if leg.turn else []
    steps += ["spool the warp drive"] if course.spool else []
    return upper_first(", ".join(steps)) or "Hold position"


def order_name(offer: Offer, scene: SceneView) -> str:
    """An order in full, for the button that gives it."""
    if isinstance(offer, CourseOffer) and isinstance(scene, BattleView):
        return _course_name(offer, scene)
    if not isinstance(offer, BattleOffer):
        return f"{_group_name(offer.group)}: {offer.label}" if offer.group else offer.label
    if offer.weapon is not None and (aim := offer.choice("aim")):
        return offer.text.rpartition(" at ")[0] + f" at {aim.option.label}"
    return offer.label if offer.kind == "trade" else offer.text


def brief_terms(offer: Offer) -> str:
    """An offer's cost and odds, of which a shot has only its damage."""
    if isinstance(offer, BattleOffer) and offer.weapon is not None and not offer.why_not:
        return figure_text(offer.main_figure, offer.figures[offer.main_figure])
    return offer.terms
