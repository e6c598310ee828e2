"""A tour's own scenes: the chart, the choices between battles, and the homecoming."""

from collections.abc import Iterator

from attrs import frozen

from bridge.battle.specs import ShipClass, Weapon
from bridge.present.battle.sentences import weapon_text
from bridge.present.narration.effects import system_text
from bridge.present.narration.line import count, listed, percent
from bridge.present.narration.names import upper_first
from bridge.present.offers import Offer
from bridge.scenes.story import Choose
from bridge.tour import gains
from bridge.tour.ending import MEDALS
from bridge.tour.menu import MenuItem, TourEnding, TourMenu, TourOverview
from bridge.tour.specs import Refit, Tuning

from .stage import StagePresenter


@frozen
class TourBoard:
    purpose: str
    plot: TourOverview
    end: TourEnding | None
    # For each offer, the lane of the chart that it leads to, and the ship that it is.
    lanes: tuple[int | None, ...]
    ships: tuple[ShipClass | None, ...]

    @property
    def ahead(self) -> dict[int, set[int]]:
        return {} if self.end else reachable(self.plot)


def armed(weapon: Weapon) -> str:
    salvos = f", {count(weapon.salvos, 'salvo')}" if weapon.salvos else ""
    return f"{weapon_text(weapon)}{salvos}"


def _tuning_text(tuning: Tuning) -> str:
    power = {"beam": "dice", "missile": "damage"}.get(tuning.kind, "dice or damage")
    changes = {
        power: tuning.power,
        "salvos": tuning.salvos,
        "nearest range": tuning.near,
        "furthest range": tuning.far,
    }
    told = ", ".join(f"{amount:+} {what}" for what, amount in changes.items() if amount)
    return f"{tuning.arc} {tuning.kind or 'weapon'}s {told}".strip()


def refit_text(refit: Refit) -> str:
    """What it does, from its figures."""
    numbers = {
        "Structure": refit.structure,
        "Initiative": refit.initiative,
        "fore shield": refit.fore,
        "aft shield": refit.aft,
    }
    each_stop = ", ".join(gains.signed_amounts(refit.each_stop))
    parts = [
        *(f"a new {armed(weapon)}" for weapon in refit.weapons),
        *map(_tuning_text, refit.tunings),
        *map(system_text, refit.systems),
        *(f"{amount:+} {what}" for what, amount in numbers.items() if amount),
        *([f"{each_stop} at each stop"] if each_stop else []),
    ]
    return upper_first("; ".join(parts))


def ship_lines(ship: ShipClass, salvos: tuple[int, ...] = ()) -> Iterator[str]:
    shields = f"shields {ship.fore} fore and {ship.aft} aft"
    yield f"{ship.name}: Structure {ship.structure}, {shields}, Initiative {ship.initiative:+}."
    for at, weapon in enumerate(ship.weapons):
        left = f" ({salvos[at]} left)" if salvos and weapon.salvos else ""
        yield f"{weapon.name}: {armed(weapon)}{left}."
    yield from (f"{system.name}: {system_text(system)}." for system in ship.special)


def _offer(item: MenuItem) -> Offer:
    odds = item.aside if item.chance is None else f"{percent(item.chance)} · {item.aside}"
    note = f"{refit_text(item.refit)}. {item.note}".strip(". ") + "." if item.refit else item.note
    if (refit := item.refit) and not odds:
        arms = "guns" if refit.weapons or refit.tunings else "hull"
        odds = f"a system for {refit.systems[0].station}" if refit.systems else arms
    if ship := item.ship:
        odds = f"Structure {ship.structure} · shields {ship.fore} and {ship.aft}"
    return Offer(item.label, Choose(item.key), odds, note, item.why_not or None)


def reachable(plot: TourOverview, through: int | None = None) -> dict[int, set[int]]:
    """For each leg ahead, from 0, the lanes that can still be reached; or by way of one lane."""
    here = plot.legs[len(plot.route) - 1][plot.route[-1]] if plot.route else None
    lanes = set(here.onward if here else range(len(plot.legs[0]))) if through is None else {through}
    found = {}
    for number in range(len(plot.route), len(plot.legs)):
        found[number] = lanes
        lanes = {lane for at in lanes for lane in plot.legs[number][at].onward}
    return found


def _route_lines(plot: TourOverview) -> Iterator[str]:
    for number, lanes in reachable(plot).items():
        stops = [plot.legs[number][lane] for lane in sorted(lanes)]
        following = plot.legs[number + 1] if number + 2 < len(plot.legs) else ()
        told = (
            f"{stop.place} ({stop.known.replace(' · ', ', ')})"
            + (
                f", then {listed([following[x].place for x in stop.onward], 'or')}"
                if following
                else ""
            )
            for stop in stops
        )
        yield f"Stop {number + 1}: {'; '.join(told)}."


def standing(plot: TourOverview) -> str:
    most = f"Structure {plot.structure} of {plot.ship.structure}, " if plot.ship else ""
    hurt = f" Wounded: {listed(list(plot.wounded))}." if plot.wounded else ""
    return f"{plot.name} has {most}Courage {plot.courage} and prize money {plot.prize}.{hurt}"


def medals() -> dict[str, str]:
    """All that there are, each with what it is for."""
    return {name: medal.given_for for name, medal in MEDALS.items()}


def homecoming_lines(end: TourEnding) -> list[str]:
    medals = [f"Medal: {name}, for {deed}." for name, deed in end.medals.items()]
    return [*(f"{n}. {text}" for n, text in enumerate(end.story, 1)), *medals, end.share]


class TourPresenter(StagePresenter):
    name, topic = "Tour", "tour of duty"

    def question(self, stage: TourMenu) -> str:
        return stage.menu.question

    def offers(self, stage: TourMenu) -> list[Offer]:
        return [_offer(item) for item in stage.menu.items]

    def situation(self, stage: TourMenu) -> list[str]:
        plot = stage.menu.plot
        if stage.menu.end:
            return homecoming_lines(stage.menu.end)
        return [standing(plot), *(plot.rumours if stage.menu.purpose == "chart" else ())]

    def reference(self, stage: TourMenu) -> list[str]:
        plot = stage.menu.plot
        ships = [item.ship for item in stage.menu.items if item.ship]
        own = list(ship_lines(plot.ship, plot.salvos)) if plot.ship else []
        refits = [f"Refits: {listed(list(plot.refits))}."] if plot.refits else []
        ahead = () if stage.menu.end else _route_lines(plot)
        return [*own, *refits, *(line for ship in ships for line in ship_lines(ship)), *ahead]

    def board(self, stage: TourMenu) -> TourBoard:
        menu = stage.menu
        lanes = tuple(
            int(x.key.partition("/")[2]) if menu.purpose == "chart" else None for x in menu.items
        )
        return TourBoard(
            menu.purpose, menu.plot, menu.end, lanes, tuple(x.ship for x in menu.items)
        )
