"""What the keys and the mouse do while a person has a ship's decision to make."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from attrs import evolve
from textual.binding import Binding

from bridge.core.errors import Refused
from bridge.host.requests import Request
from bridge.present.battle.course import Course
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.selection import Selection, Targeting
from bridge.present.battle.view import BattleView
from bridge.present.offers import Advice, AnyOrder, BattleOffer, Offer, Picks

from ..kit import keys
from ..kit.dialogs import Pick
from ..kit.keymap import with_keys
from ..kit.listing import Item
from ..kit.rows import next_in_cycle
from ..play.page import ScenePage
from ..play.part import PagePart
from .forecaster import Forecaster
from .order_panel import OrderPanel
from .speech_dialog import open_speech_dialog

T = TypeVar("T")
_ROLLS_THAT_TAKE_DICE = "Initiative, an attack or a crew action"
_AT_ANY_DECISION = ("stand_up", "lucky_break", "claim", "signal")


class _NeedsTheNetwork(Exception):
    """Raised in place of a call to a distant host that would be made on the app's thread."""


class Controls(PagePart):
    """The battle page's keys for choosing and giving orders, and the panel that they change."""

    def __init__(self, page: ScenePage) -> None:
        self.page = page
        # The panel of orders, while the page is at rest at a ship's decision.
        self.order_panel: OrderPanel | None = None
        self.forecaster = Forecaster(page)
        # The panel is hidden from the other crews at this keyboard, until its captain is ready.
        self.is_behind_curtain = False
        self._handed_to: tuple[int, str] | None = None
        self._targeting: dict[str, Targeting] = {}
        # The last panel, with the shared game's phase then, to carry through a friend's order.
        self._last: tuple[object, OrderPanel | None] = None, None
        self._app_thread = threading.current_thread()

    # Making panels, which may take the host's help.

    def _get_offer(self, order: AnyOrder, picks: Picks) -> Offer:
        """Ask the host for an offer. For a guest, that must be within `_work_out`."""
        if self.page.is_guest and threading.current_thread() is self._app_thread:
            raise _NeedsTheNetwork
        return self.page.host.offer(self.page.player, order, picks)

    def _work_out(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Hand `then` the result of `work`: at once, or later if it needs a distant host's offers.

        In that case `work` is begun again in another thread, so it must change nothing.
        """
        try:
            result = work()
        except _NeedsTheNetwork:
            self.page.ask_host(work, then)
        else:
            then(result)

    def _show(self, panel: OrderPanel) -> None:
        """Put up a panel, unless the page has left its decision behind meanwhile."""
        now = self.page.now
        if panel.decision is now.decision or panel.decision == now.decision:
            self.order_panel, self._last = panel, (now.lobby and now.lobby.phase, panel)
            self._targeting[panel.ship.id] = panel.selection.targeting

    def _change(self, change: Callable[[OrderPanel], OrderPanel]) -> None:
        """Replace the panel by what `change` makes of it."""
        self._work_out(partial(change, self.required_panel()), self._show)

    def prepare(self) -> None:
        """Make the panel for the decision that the page has come to, if it is a ship's."""
        page, battle, decision = self.page, self.page.now.scene, self.page.now.decision
        if not (isinstance(battle, BattleView) and isinstance(decision, ShipDecisionView)):
            return
        (then, last), phase = self._last, page.now.lobby and page.now.lobby.phase
        carried = last if page.changed_by_a_friend and then == phase else None
        targeting = self._targeting.get(decision.actor, Targeting())

        def make_panel() -> OrderPanel | Refused:
            try:
                if carried:
                    selection = carried.selection.carry_over(battle, decision, self._get_offer)
                    return OrderPanel.of(selection, carried.steered)
                selection = Selection.start(battle, decision, self._get_offer, targeting)
                return OrderPanel.of(selection.select_suggested())
            except Refused as refusal:
                return refusal

        # The old panel stays up while a distant host is asked for the new odds.
        self.order_panel = carried
        self._work_out(make_panel, self._open_panel)
        side = battle.ships[decision.actor].side
        handed_to = (battle.turn, side) if decision.secret else None
        self.is_behind_curtain = handed_to not in (None, self._handed_to)
        self._handed_to = handed_to

    def _open_panel(self, panel: OrderPanel | Refused) -> None:
        """Put up a decision's first panel, or say why the host could not supply it."""
        self.forecaster.stop()
        self.order_panel, self.forecaster = None, Forecaster(self.page)
        if isinstance(panel, Refused):
            self.page.must_catch_up = True
            self.page.show_refusal(f"{panel}. Press any key to try again")
        else:
            self._show(panel)
            self.page.show_refusal(panel.selection.change_notice)

    def discard_answer(self) -> None:
        """Take down the panel, since the game is going on."""
        self.forecaster.stop()
        self.order_panel, self.is_behind_curtain = None, False

    def start_afresh_at(self, station: str) -> None:
        """Open a station with no aim or other pick made, as a lesson of the tutorial expects."""
        if panel := self.order_panel:
            targeting = Targeting(panel.target)
            selection = Selection.start(panel.battle, panel.decision, self._get_offer, targeting)
            self._show(OrderPanel.of(selection.go_to(station)))

    @property
    def visible_panel(self) -> OrderPanel | None:
        """The panel, unless a playback or the curtain hides it."""
        return None if self.page.shown_frames or self.is_behind_curtain else self.order_panel

    def required_panel(self) -> OrderPanel:
        """The panel for a key to act on. Raises Refused if none is in sight and up to date."""
        if (panel := self.visible_panel) is None:
            raise Refused("no order is wanted just now")
        if self.page.is_waiting_for_host:
            raise Refused("a friend's order came just then; press that key again")
        return panel

    # The key bar.

    def order_bindings(self) -> list[Binding]:
        """The keys that are live at this decision."""
        if (panel := self.visible_panel) is None:
            return [keys.COMMIT]
        if panel.mode == "helm":
            return [keys.COMMIT, *keys.HELM, *keys.STATION]
        ending = [keys.END] if panel.allowed("end_phase") else []
        return [keys.COMMIT, *keys.ORDERS, *ending, *keys.STATION]

    def labels(self) -> dict[str, str]:
        """The key bar's labels. A key is listed only while it is likely to be wanted."""
        if (panel := self.visible_panel) is None:
            return (
                {"game.commit": "Ready"}
                if self.is_behind_curtain and not self.page.shown_frames
                else {}
            )
        acting, trading = panel.decision.kind == "action", panel.mode == "trade"
        plotted = panel.mode == "helm" and panel.selection.plotted.does_anything
        steer = "Steer" if plotted else "Hold position"
        others = {offer.kind for offer in panel.allowed(*_AT_ANY_DECISION)}
        wanted = {
            "game.commit": (steer if panel.mode == "helm" else panel.offer.verb, True),
            "helm.clear": ("Clear", plotted),
            "battle.right": ("Trade more", trading),
            "battle.courage": ("Courage", trading and not panel.ship.minor),
            "battle.target": ("Target", acting and len(panel.enemies) > 1),
            "battle.repeat": ("Repeat", panel.allowed("repeat")),
            "battle.speech": ("Speech", panel.allowed("speak")),
            "battle.next_station": ("Station", acting and panel.selection.stations[1:]),
            "battle.recharge": ("Recharge", panel.allowed("recharge")),
            "battle.other": (
                "Signal" if others == {"signal"} else "Other orders",
                not acting and others,
            ),
        }
        return {id: label for id, (label, listed) in wanted.items() if listed}

    # Giving orders.

    def _give(self, offer: BattleOffer) -> None:
        """Send an order to the host, or open the window for a Speech."""
        if offer.why_not:
            lesson = self.page.now.coaching
            task = f". {with_keys(lesson.task)}" if lesson and lesson.station else ""
            raise Refused(offer.why_not + task)
        if offer.kind == "speak":
            open_speech_dialog(self.page, self.required_panel(), offer)
        else:
            self.page.respond(offer.order, offer.label)

    def action_commit(self) -> None:
        """Give the selected order or the plotted course, or else lift the curtain."""
        if self.is_behind_curtain:
            self.is_behind_curtain = False
            return
        panel = self.required_panel()
        self.page.check_order_is_meant()
        if panel.selection.has_changed:
            # The key may have been on its way already, so this press only shows the change.
            self._show(evolve(panel, selection=panel.selection.acknowledge()))
            self.page.show_news("these are the new odds; press the key again to give the order")
        elif panel.mode == "helm":
            self.page.respond(panel.selection.plotted, "Course")
        else:
            self._targeting[panel.ship.id] = panel.selection.targeting_once_given
            self._give(panel.offer)

    def action_steer(self) -> None:
        """Give the plotted course, as Enter does."""
        self.action_commit()

    def action_end(self) -> None:
        """End this phase, whichever order is selected."""
        self._give(self.required_panel().allowed("end_phase")[0])

    def action_speech(self) -> None:
        """Make a Speech, from the open station if its officer can."""
        panel = self.required_panel()
        own = [o for o in panel.decision.offers if (o.kind, o.station) == ("speak", panel.station)]
        if not (speeches := panel.allowed("speak") or own):
            raise Refused("a Speech is made in the Action")
        self._give(next((o for o in speeches if o.station == panel.station), speeches[0]))

    def action_repeat(self) -> None:
        """Ask to give last turn's crew orders again. The host lists them, or says why not."""
        self.required_panel()
        self.page.respond(Request.REPEAT, "Repeat last turn")

    def _list_item(self, offer: Offer, note: str = "") -> Item:
        """A window's entry that gives this order."""
        assert isinstance(offer, BattleOffer)
        return Item(offer.text, partial(self._give, offer), note)

    def action_recharge(self) -> None:
        """Open a list of the ways to spend Speech dice on shields."""
        panel = self.required_panel()
        if not (offers := panel.allowed("recharge")):
            dice = panel.ship.speech_dice
            raise Refused("no shield can be recharged" if dice else "there are no Speech dice")
        speaker = panel.decision.posts[panel.decision.speaker].who
        text = f"{speaker}, each of your Speech dice can restore a shield box."

        def items() -> list[Item]:
            return [
                self._list_item(panel.selection.get_offer(offer.order, {"boxes": option.value}))
                for offer in offers
                for option in reversed(offer.choices[0].options)
            ]

        self._work_out(
            items, lambda found: self.page.app.push_screen(Pick("Recharge", found, [text]))
        )

    def action_other(self) -> None:
        """Open a list of the orders that can be given at any decision, such as standing up."""
        panel = self.required_panel()
        if not (offers := panel.allowed(*_AT_ANY_DECISION)):
            raise Refused("nobody can stand up, find a clue, claim a Value or signal just now")

        def items() -> list[Item]:
            ways = (way for offer in offers for way in offer.ways(panel.selection.get_offer))
            names = panel.ship.names
            return [self._list_item(way, f"{names[way.station]}, {way.station}") for way in ways]

        self._work_out(items, lambda found: self.page.app.push_screen(Pick("Other orders", found)))

    # Changing the selection.

    def action_pick(self, at: int) -> None:
        """Select the row that was clicked, or give its order if it was selected already."""
        if at == self.required_panel().row:
            self.action_commit()
        else:
            self._change(lambda panel: panel.select(at))

    def action_row(self, step: int) -> None:
        """Take the up or down arrow."""
        self._change(lambda panel: panel.move_cursor(step))

    def action_adjust(self, step: int) -> None:
        """Take the left or right arrow."""
        self._change(lambda panel: panel.adjust(step))

    def action_turn(self) -> None:
        """Plot a turn for the ship that the helm's arrows are on, or take it back."""
        self._change(lambda panel: panel.plot(panel.selection.plotted.turned(panel.steered)))

    def action_spool(self) -> None:
        """Add spooling the warp drive to the course, or take it off."""
        self._change(lambda panel: panel.plot(panel.selection.plotted.spooled()))

    def action_clear(self) -> None:
        """Clear the plotted course."""
        self._change(lambda panel: panel.plot(Course(panel.ship.id)))

    def action_band(self, band: int) -> None:
        """Plot a move to the band that was clicked, if this is the helm."""
        if (panel := self.visible_panel) and panel.course and panel.mode == "helm":
            self.action_adjust(band - panel.course.battle.ships[panel.steered].band)

    def action_ship(self, key: str) -> None:
        """Take a click on a ship: target it, or at the helm pick it and then turn it."""
        if (panel := self.visible_panel) is None:
            return
        if panel.mode != "helm":
            self._change(lambda panel: panel.choose_target(key))
        elif key == panel.steered:
            self.action_turn()
        elif key in (panel.ship.id, *panel.ship.pushable):
            self._change(lambda panel: panel.steer(key))

    def action_station(self, station: str) -> None:
        """Open the panel of the officer who holds this station."""
        panel = self.required_panel()
        station = panel.ship.known.crew.posts.get(station, station)
        if station not in panel.selection.stations and self.page.now.lobby:
            raise Refused(f"that station is {panel.decision.posts[station].who}'s")
        self._change(lambda panel: panel.go_to(station))

    def action_next_station(self, step: int) -> None:
        self._change(lambda p: p.go_to(next_in_cycle(p.selection.stations, p.station, step)))

    def action_target(self, step: int) -> None:
        """Turn to the next or the previous enemy."""
        self._change(lambda panel: panel.next_target(step))

    def action_hand_out(self, step: int) -> None:
        """Add a Speech die to the selected roll, or take one back."""
        if (dice := self.required_panel().offer.choice("speech")) is None:
            raise Refused(f"Speech dice can be added only to {_ROLLS_THAT_TAKE_DICE}")
        if step > 0 and dice.option == dice.options[-1] and dice.limit:
            raise Refused(dice.limit)
        self._change(lambda panel: panel.step("speech", step))

    def action_courage(self) -> None:
        """Add the next use of Courage to the roll, or else select an order that costs Courage."""
        why_not = f"Courage can be added only to {_ROLLS_THAT_TAKE_DICE}"
        row = self.required_panel().courage_row
        self._change(lambda p: p.cycle("courage", why_not) if row is None else p.select(row))

    def action_aim(self, system: str) -> None:
        """Aim at the system that was clicked in the instrument."""
        self._change(lambda panel: panel.aim(system))

    def action_hinder(self) -> None:
        """Turn the next Aspect against the selected roll, which regains Courage."""
        self._change(lambda panel: panel.cycle("hinder", "no Aspect can hinder this roll"))

    def action_hint(self) -> None:
        """Ask for the AI's best order, and select it when it comes."""

        def follow(hint: Advice) -> None:
            self._change(lambda panel: panel.follow(hint))

        self.required_panel()
        self.page.ask_for_hint(follow)
