"""A front end's forecasts at one decision: which it has to ask the host for, and their answers."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from bridge.core.terms import BANDS
from bridge.present.offers import AnyOrder

from .course import Course, ShipMove
from .forecasts import Forecast
from .instruments import BandEstimate, HelmChart, Instrument, TurnOrder
from .presenter import ShipDecisionView

# What a forecast is of: a trade, a course, or (None) the officers' own play from here.
Subject = AnyOrder | None


def _key(subject: Subject) -> str:
    """A key that is the same for two courses which differ only in moves that were taken back."""
    if isinstance(subject, Course):
        subject = evolve(subject, legs={k: leg for k, leg in subject.legs.items() if any(leg)})
    return repr(subject)


class ForecastBook:
    """The forecasts that have been fetched for one decision, which a worker may add to.

    `selected` is always the trade or the course that the player has selected, if any.
    """

    def __init__(self, decision: ShipDecisionView) -> None:
        self._decision = decision
        self._known: dict[str, Forecast | None] = {}

    def add(self, subject: Subject, forecast: Forecast | None) -> None:
        """Keep the host's answer, which is None if there is no forecast."""
        self._known[_key(subject)] = forecast

    def get(self, subject: Subject) -> Forecast | None:
        """A forecast, or None if there is none or it has yet to come."""
        return self._known.get(_key(subject))

    def lacks(self, subject: Subject) -> bool:
        """Whether a forecast has yet to come."""
        return _key(subject) not in self._known

    def _by_band(self, chart: HelmChart, selected: Subject) -> dict[int, Subject]:
        """What each column of the chart forecasts: the plotted course, but to that band."""
        if not self._decision.can_steer:
            # At the Initiative the ship's band is still to be decided.
            return {} if self._decision.kind == "initiative" else {chart.band: selected}
        own = self._decision.actor
        course = selected if isinstance(selected, Course) else Course(own)
        plotted = chart.band + course.legs.get(own, ShipMove()).bands
        nearest_first = sorted(range(1, BANDS + 1), key=lambda band: abs(band - plotted))
        return {band: course.moved(own, band - plotted) for band in nearest_first}

    def _shown(self, selected: Subject, instruments: Iterable[Instrument]) -> Iterator[Subject]:
        """Yield what a screen shows forecasts of, the most urgent first."""
        if selected is not None:
            yield selected
        for instrument in instruments:
            if isinstance(instrument, HelmChart):
                yield from self._by_band(instrument, selected).values()
            elif isinstance(instrument, TurnOrder) and any(x.is_a_threat for x in instrument.order):
                yield selected

    def wanted(self, selected: Subject, instruments: Iterable[Instrument] = ()) -> list[Subject]:
        """What has yet to be fetched for a selection and these instruments, in order."""
        shown = {_key(subject): subject for subject in self._shown(selected, instruments)}
        return [subject for key, subject in shown.items() if key not in self._known]

    def filled(self, instrument: Instrument, selected: Subject) -> Instrument:
        """An instrument with as many of its figures as have come."""
        if isinstance(instrument, TurnOrder):
            forecast = self.get(selected)
            return evolve(instrument, threats=forecast.exchange.threats if forecast else {})
        if not isinstance(instrument, HelmChart):
            return instrument
        estimates, awaited = {}, []
        for band, subject in sorted(self._by_band(instrument, selected).items()):
            if self.lacks(subject):
                awaited.append(band)
            elif forecast := self.get(subject):
                estimates[band] = BandEstimate(forecast.exchange.deals, forecast.exchange.takes)
        can_steer = self._decision.can_steer
        return evolve(instrument, estimates=estimates, awaited=tuple(awaited), can_steer=can_steer)
