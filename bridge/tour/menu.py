"""The tour's own kind of scene: a menu of choices, shown beside the chart and the ship's state."""

from collections.abc import Iterator
from typing import Any, ClassVar

from attrs import define, evolve, frozen

from bridge.battle.specs import ShipClass
from bridge.core.records import Answer, Event, SceneDetail, record
from bridge.scenes.party import Party
from bridge.scenes.stage import DecisionOwner, Stage
from bridge.scenes.story import Choose, Chose

from .specs import Family, Knack, Refit
from .state import TaskKind


@frozen
class FamilyProgress:
    """A family of refits, and how many of them the ship would have."""

    family: Family
    fitted: int


@frozen
class MenuItem:
    """One choice on a tour's menu.

    `aside` is a few words beside the label, and `note` a fuller explanation. A refit, a knack or a
    ship is given as data, for a screen to describe.
    """

    key: str
    label: str
    aside: str = ""
    note: str = ""
    why_not: str = ""
    chance: float | None = None
    refit: Refit | None = None
    ship: ShipClass | None = None
    family: FamilyProgress | None = None
    knack: Knack | None = None

    def with_price(self, price: int, money: int) -> "MenuItem":
        """Return the item with this price shown, and refused if the crew cannot pay it."""
        short = f"costs {price}, and you have only {money}" if price > money else ""
        aside = " · ".join(filter(None, (self.aside, f"costs {price}" if price else "")))
        return evolve(self, aside=aside, why_not=self.why_not or short)


@frozen
class KnownStop:
    """A stop on the chart as far as the crew knows it. `known` describes it in a few words."""

    sign: str
    place: str
    known: str
    onward: tuple[int, ...]


@frozen
class TourOverview:
    """The chart, the route so far and the ship's state, with nothing that players may not know."""

    legs: tuple[tuple[KnownStop, ...], ...]
    route: tuple[int, ...]
    difficulty: str
    prize: int
    # None until a ship has been chosen.
    ship: ShipClass | None
    name: str
    structure: int
    salvos: tuple[int, ...]
    courage: int
    wounded: tuple[str, ...]
    refits: tuple[str, ...]
    # Who is waiting at the end, who has a score to settle, and who will help.
    rumours: tuple[str, ...]


@frozen
class TourEnding:
    """The summary of a finished tour: its story by stops, its medals and a line to share."""

    story: tuple[str, ...]
    # Each with what it is for.
    medals: dict[str, str]
    share: str
    result: str


@record("tour_scene")
class MenuScene(SceneDetail):
    """The content of one menu: its question, its items and the overview that goes with them."""

    purpose: TaskKind
    question: str
    items: tuple[MenuItem, ...]
    plot: TourOverview
    end: TourEnding | None = None


@define(kw_only=True)
class TourMenu(Stage):
    """A scene in which the crew picks one item from a menu, or is shown the tour's ending."""

    KIND: ClassVar[str] = "tour"
    menu: MenuScene
    officer: str

    def outcomes(self) -> tuple[str, ...]:
        return tuple(item.key for item in self.menu.items)

    def decision_owner(self) -> DecisionOwner:
        return DecisionOwner("choice", self.officer, shared=True)

    def orders(self) -> Iterator[Answer]:
        return (Choose(item.key) for item in self.menu.items if not item.why_not)

    def why_not(self, order: Answer) -> str | None:
        own = (item.why_not for item in self.menu.items if Choose(item.key) == order)
        return next(own, "that cannot be done now") or None

    def carry_out(self, order: Choose, log: list[Event]) -> None:
        log.append(Chose(next(x.label for x in self.menu.items if x.key == order.outcome)))
        self.outcome = order.outcome

    def settle(self, log: list[Event]) -> None:
        if self.menu.end:
            self.outcome = self.menu.end.result


def start(detail: MenuScene, party: Party, **setting: Any) -> TourMenu:
    """Return the scene that presents this menu to the party."""
    return TourMenu(menu=detail, officer=next(iter(party.members)), **setting)
