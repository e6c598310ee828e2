"""A tour's chart for a wide screen, with the legs from left to right."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from bridge.present.board import Panel, TourChart
from bridge.present.scenes.stage import StageView

_LANES = 3


class Stop(NamedTuple):
    """A stop in one of the chart's lanes. Its `state` is "here", "sailed", "open" or "past"."""

    place: str
    sign: str
    lane: int
    state: str


class Way(NamedTuple):
    """The way between two stops, in hundredths of the chart's size, with a stop's `state`."""

    x1: float
    y1: float
    x2: float
    y2: float
    state: str


class Chart(NamedTuple):
    """A chart's stops by leg, the ways between them, and the rest of the panel that it was in."""

    legs: list[list[Stop]]
    ways: list[Way]
    panel: Panel


def _legs(chart: TourChart) -> Iterator[list[Stop]]:
    """Yield each leg's stops. One that is alone in its leg is in the middle lane."""
    route, ahead = chart.plot.route, chart.ahead
    for leg, stops in enumerate(chart.plot.legs):
        states = dict.fromkeys(ahead.get(leg, ()), "open")
        if leg < len(route):
            states[route[leg]] = "sailed" if route[leg + 1 :] else "here"
        yield [
            Stop(stop.place, stop.sign, lane if stops[1:] else 1, states.get(lane, "past"))
            for lane, stop in enumerate(stops)
        ]


def _ways(chart: TourChart, legs: list[list[Stop]]) -> Iterator[Way]:
    """Yield the ways from each stop onward."""

    def middle(leg: int, stop: Stop) -> tuple[float, float]:
        return round(100 * (leg + 0.5) / len(legs), 1), round(100 * (stop.lane + 0.5) / _LANES, 1)

    for leg, stops in enumerate(chart.plot.legs[:-1]):
        for start, stop in zip(legs[leg], stops, strict=True):
            for end in (legs[leg + 1][lane] for lane in stop.onward):
                is_past = "past" in (start.state, end.state)
                state = "past" if is_past else "sailed" if start.state == "sailed" else "open"
                yield Way(*middle(leg, start), *middle(leg + 1, end), state)


def chart_and_rest(stage: StageView) -> tuple[Chart | None, StageView]:
    """A scene's chart, if it has one, and the scene without the chart's panel on its board.

    A panel for each option would be too small to read across a room, so those are left to phones.
    """
    if stage.board is None:
        return None, stage
    for section in stage.board.sections:
        match section.panels:
            case [Panel(elements=[TourChart() as chart, *rest]) as panel]:
                legs = [*_legs(chart)]
                others = tuple(
                    each
                    for each in stage.board.sections
                    if each is not section and not each.by_offer
                )
                return (
                    Chart(legs, [*_ways(chart, legs)], evolve(panel, elements=tuple(rest))),
                    evolve(stage, board=evolve(stage.board, sections=others)),
                )
    return None, stage
