"""A selection as the terminal lays it out: a cursor in a list, a table of trades, or the helm."""

from typing import Literal

from attrs import frozen

from bridge.core.errors import Refused
from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.instruments import Instrument
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.selection import Selection, key_of
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.offers import Advice, BattleOffer, Offer, is_hopeless

from ..kit.rows import next_in_cycle

Mode = Literal["trade", "helm", "list"]


def _mode_of(selection: Selection) -> Mode:
    """How the open station's panel is laid out."""
    if selection.is_at_helm:
        return "helm"
    return "trade" if any(offer.kind == "trade" for offer in selection.offers) else "list"


def _rows_of(selection: Selection) -> list[Offer]:
    """The offers that the cursor can reach. Any others of the station have keys of their own."""
    mode = _mode_of(selection)
    return [o for o in selection.offers if mode == "list" or o.kind == mode == "trade"]


def _of_a_battle(offer: Offer | None) -> BattleOffer:
    """This offer, checked to be one of a ship's orders."""
    assert isinstance(offer, BattleOffer)
    return offer


@frozen(kw_only=True, eq=False)
class OrderPanel:
    """A selection with its cursor, and all the odds that drawing it needs.

    Like its selection it is immutable. Only the methods that return a new panel may ask the host,
    so painting never does.
    """

    selection: Selection
    mode: Mode
    # The ship that the arrows move at the helm.
    steered: str
    # The rows, each with the player's picks, and the one that the cursor is on. The helm has none.
    offers: tuple[BattleOffer, ...]
    row: int
    # The selected order as the key for Courage would make it, if it has no Courage yet.
    with_courage: BattleOffer | None

    @classmethod
    def of(cls, selection: Selection, steered: str = "") -> "OrderPanel":
        """Lay out a selection. The cursor has to be somewhere, so an empty one gets a default."""
        selection = selection.select_default()
        keys = [key_of(offer) for offer in _rows_of(selection)]
        if keys and selection.key not in keys:
            selection = selection.select(keys[0])
        elif selection.key and not keys:
            selection = selection.plot(selection.plotted)
        courage, braver = selection.offer.choice("courage") if selection.offer else None, None
        if courage and not courage.picked and len(courage.options) > 1:
            braver = _of_a_battle(selection.selected_with(courage=courage.options[1].value))
        return cls(
            selection=selection,
            mode=_mode_of(selection),
            steered=steered if steered in selection.ship.pushable else selection.ship.id,
            offers=tuple(_of_a_battle(selection.with_picks(row)) for row in _rows_of(selection)),
            row=keys.index(selection.key) if keys else 0,
            with_courage=braver,
        )

    def _showing(self, selection: Selection) -> "OrderPanel":
        """The panel for a changed selection, with the helm's arrows on the same ship."""
        return OrderPanel.of(selection, self.steered)

    @property
    def battle(self) -> BattleView:
        """The battle as this crew may see it, before any plotted course."""
        assert isinstance(self.selection.scene, BattleView)
        return self.selection.scene

    @property
    def decision(self) -> ShipDecisionView:
        """The decision that the panel is for."""
        assert isinstance(self.selection.decision, ShipDecisionView)
        return self.selection.decision

    @property
    def ship(self) -> ShipView:
        """The ship whose decision it is."""
        return self.selection.ship

    @property
    def station(self) -> str:
        """The station whose orders are on show."""
        return self.selection.station

    @property
    def target(self) -> str:
        """The id of the enemy that orders are aimed at."""
        return self.selection.target

    @property
    def enemies(self) -> list[str]:
        """The ids of the ships that can be the target."""
        return self.selection.enemies

    @property
    def instrument(self) -> Instrument | None:
        """The open station's instrument, turned on the target if it is about one."""
        instruments = self.decision.instruments.get(self.station, {})
        return instruments.get("") or instruments.get(self.target)

    @property
    def course(self) -> CourseOffer | None:
        """The course that has been plotted, if there is one."""
        return self.selection.course

    @property
    def offer(self) -> BattleOffer:
        """The order under the cursor. The helm's panel has its `course` instead."""
        return self.offers[self.row]

    @property
    def folded(self) -> list[int]:
        """The rows of the hopeless orders, which are drawn as one unless the cursor is on one."""
        rows = [at for at, each in enumerate(_rows_of(self.selection)) if is_hopeless(each)]
        return [] if self.row in rows else rows

    @property
    def courage_row(self) -> int | None:
        """The row of an order that costs Courage, unless the selected one can take it instead."""
        if self.offer.spends_courage or self.offer.choice("courage"):
            return None
        return next((at for at, each in enumerate(self.offers) if each.spends_courage), None)

    def allowed(self, *kinds: str) -> list[BattleOffer]:
        """The offers of these kinds that the rules allow now, at any of the player's stations."""
        return [each for each in self.decision.offers if each.kind in kinds and not each.why_not]

    def go_to(self, station: str) -> "OrderPanel":
        """Show another station's orders."""
        return self._showing(self.selection.go_to(station))

    def select(self, row: int) -> "OrderPanel":
        """Put the cursor on a row, counting round from the last to the first."""
        rows = _rows_of(self.selection)
        return self._showing(self.selection.select(key_of(rows[row % len(rows)])))

    def choose_target(self, ship: str) -> "OrderPanel":
        """Aim the orders at another enemy."""
        return self._showing(self.selection.choose_target(ship))

    def next_target(self, step: int) -> "OrderPanel":
        """Turn to the next enemy, or with a negative step to the one before."""
        return (
            self.choose_target(next_in_cycle(self.enemies, self.target, step))
            if self.enemies
            else self
        )

    def steer(self, ship: str) -> "OrderPanel":
        """Have the helm's arrows move this ship."""
        return OrderPanel.of(self.selection, ship)

    def plot(self, course: Course) -> "OrderPanel":
        """Replace the plotted course."""
        return self._showing(self.selection.plot(course))

    def follow(self, hint: Advice) -> "OrderPanel":
        """Select a hint's order. One that has no row here is left to its own key."""
        followed = self.selection.follow(hint)
        if isinstance(hint.order, Course):
            return OrderPanel.of(followed, next(reversed(hint.order.legs), self.steered))
        return self._showing(followed) if followed.key in map(key_of, _rows_of(followed)) else self

    def _pick(self, name: str, value: str) -> "OrderPanel":
        """Pick an option of one of the selected order's choices."""
        return self._showing(self.selection.pick(name, value))

    def aim(self, system: str) -> "OrderPanel":
        """Aim at a system of the target, with the first weapon that bears if none is selected."""
        rows = (self.row, *range(len(self.offers))) if self.offers else ()
        if (row := next((at for at in rows if self.offers[at].choice("aim")), None)) is None:
            raise Refused("there is no shot to aim")
        return self.select(row)._pick("aim", system)

    def cycle(self, name: str, why_not: str = "") -> "OrderPanel":
        """Pick a choice's next option, and after the last the first again."""
        choice = self.offer.choice(name)
        if choice is None or len(choice.options) == 1:
            raise Refused((choice and name != "hinder" and choice.limit) or why_not)
        return self._pick(
            name, next_in_cycle([each.value for each in choice.options], choice.picked, 1)
        )

    def step(self, name: str, step: int) -> "OrderPanel":
        """Pick a choice's next higher or lower option. At either end nothing changes."""
        if (choice := self.offer.choice(name)) is None:
            return self
        at = choice.options.index(choice.option) + step
        return self._pick(name, choice.options[max(0, min(len(choice.options) - 1, at))].value)

    def adjust(self, step: int) -> "OrderPanel":
        """Do what the left and right arrows do: change the selected order's main choice."""
        if self.mode == "helm":
            return self.plot(self.selection.plotted.moved(self.steered, step))
        offer = self.offer
        if self.mode == "trade":
            return self.select(max(0, min(len(self.offers) - 1, self.row + step)))
        if own := offer.choice("aim") or offer.choice("way") or offer.choice("band"):
            return self._pick(
                own.name, next_in_cycle([x.value for x in own.options], own.picked, step)
            )
        if offer.choice("cap"):
            return self.cycle("cap")
        if offer.choice("boxes"):
            return self.step("boxes", step)
        return self.next_target(step) if offer.target and offer.weapon is None else self

    def move_cursor(self, step: int) -> "OrderPanel":
        """Do what the up and down arrows do: pick an order, a ship or the enemy's likely dice."""
        if self.mode == "helm":
            return self.steer(
                next_in_cycle([self.ship.id, *self.ship.pushable], self.steered, step)
            )
        if self.mode == "trade":
            return self if self.decision.predicted_trade else self.step("rival", -step)
        return self.select(self.row + step)
