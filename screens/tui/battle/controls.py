"""What the keys do while a person has a decision to make."""

from functools import partial

from attrs import evolve
from textual.binding import Binding

from bridge.battle import orders as o
from bridge.battle.rules import crew, speech
from bridge.battle.rules.turn import end_phase
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import STATIONS
from bridge.present.narration.orders import order_text

from ..kit import keys
from ..kit.dialogs import Ask, Confirm, Pick
from ..kit.listing import Item
from ..menus import table_talk
from ..menus.advice import Hint, hint
from ..menus.console import Console, cycled
from ..menus.course import Course
from ..menus.options import leading_officer
from ..play.page import ScenePage
from .speech import SpeechDialog

_VERBS: dict[type, str] = {
    o.Trade: "Trade",
    o.Fire: "Fire",
    o.Repair: "Repair",
    o.Escape: "Restore",
    o.Scan: "Scan",
    o.Hail: "Hail",
    o.Fight: "Fight",
    o.Treat: "Treat",
    o.Speak: "Speak",
    o.EndPhase: "End",
}
_AT_ANY_DECISION = (o.StandUp, o.LuckyBreak, o.Claim)
_PHASES_TO_END = ("movement", "action", "intruders")


class Controls(ScenePage):
    console: Console | None = None
    # The secret trade is not shown until its captain has the keyboard.
    curtained = False

    @property
    def seated(self) -> Console:
        if self.console is None or self.picture or self.curtained:
            raise Refused("no order is wanted just now")
        return self.console

    @property
    def course(self) -> Course | None:
        return self.seated.course if self.seated.mode == "helm" else None

    def order_bindings(self) -> list[Binding]:
        if self.course:
            return [keys.COMMIT, *keys.HELM, *keys.STATION]
        ending = [keys.END] if self.seated.decision.kind in _PHASES_TO_END else []
        return [keys.COMMIT, *keys.ORDERS, *ending, *keys.STATION]

    def order_labels(self) -> dict[str, str]:
        """A key is listed only while it is likely to be wanted."""
        console, course = self.seated, self.course
        acting, trading = console.decision.kind == "action", console.mode == "trade"
        verb = _VERBS.get(type(console.order), "Do it") if not course else ""
        steer = "Steer" if course and course.plotted else "Hold"
        wanted = {
            "game.commit": ("Plot it" if course and course.proposed else verb or steer, True),
            "helm.steer": (steer, course and course.proposed),
            "helm.clear": ("Clear", course and course.plotted),
            "battle.right": ("More", trading),
            "battle.courage": ("Courage", trading and not console.ship.minor),
            "battle.target": ("Target", acting and len(console.enemies) > 1),
            "battle.speech": ("Speech", acting and self._speakers()),
            "battle.next_station": ("Station", acting),
            "battle.recharge": ("Recharge", self._recharges()),
            "battle.other": ("Stand up, clue…", not acting and self._others()),
        }
        return {id: label for id, (label, listed) in wanted.items() if listed}

    def _recharges(self) -> list[o.Recharge]:
        console = self.seated
        orders = [
            o.Recharge(console.ship.id, console.ship.speech_dice[0], arc, boxes)
            for arc in ("fore", "aft")
            for boxes in range(speech.rechargeable(console.battle, console.ship, arc), 0, -1)
        ]
        return [order for order in orders if not console.decision.why_not(order)]

    def _others(self) -> list[o.Order]:
        legal = self.seated.decision.legal()
        return [order for order in legal if isinstance(order, _AT_ANY_DECISION)]

    def _speakers(self) -> dict[str, str]:
        console = self.seated
        return {
            station: f"{table_talk.player(self.game, console.ship, station)}, {station}"
            for station in STATIONS
            if not console.decision.why_not(o.Speak(console.ship.id, station))
        }

    def action_commit(self) -> None:
        if self.curtained:
            self.curtained = False
        elif course := self.course:
            course.follow(course.proposed) if course.proposed else self.action_steer()
        else:
            self.submit(self.seated.order)

    def action_steer(self) -> None:
        if course := self.course:
            self.give(*course.orders())

    def submit(self, order: o.Order) -> None:
        decision = self.seated.decision
        if reason := decision.why_not(order):
            raise Refused(reason)
        if isinstance(order, o.Speak):
            self.app.push_screen(SpeechDialog(decision, order, self._speakers(), self.give))
        elif isinstance(order, o.Improvise):
            self._improvise(order)
        elif question := table_talk.second_thought(self.game, decision, order):
            yes = f"Yes: {order_text(decision.battle, order)}"
            self.app.push_screen(Confirm(question, yes, partial(self.give, order)))
        else:
            self.give(order)

    def _improvise(self, order: o.Improvise) -> None:
        def named(what: str) -> None:
            def roll(dice: int) -> None:
                self.give(evolve(order, text=what, dice=dice))

            pool = partial(limits.whole_number, low=0, high=limits.POOL)
            self.app.push_screen(Ask("Something else", "With how many dice?", pool, roll))

        def name(text: str) -> str:
            return limits.checked_text(text, "what is attempted")

        self.app.push_screen(Ask("Something else", "What is attempted?", name, named))

    def action_pick(self, at: int) -> None:
        """A click selects an order, and a second click gives it."""
        self.action_commit() if at == self.seated.row else self.seated.select(at)

    def action_row(self, step: int) -> None:
        console = self.seated
        if course := self.course:
            course.selected = cycled(course.movable, course.selected, step)
        elif console.mode == "trade":
            console.adjust_rival(-step)
        else:
            console.select(console.row + step)

    def action_adjust(self, step: int) -> None:
        if course := self.course:
            course.move(step)
        else:
            self.refuse(self.seated.adjust(step))

    def action_turn(self) -> None:
        if course := self.course:
            course.turn()

    def action_spool(self) -> None:
        if course := self.course:
            course.toggle_spool()

    def action_clear(self) -> None:
        if course := self.course:
            course.clear()

    def action_band(self, band: int) -> None:
        if self.console and not self.curtained and (course := self.course):
            course.move_to(band)

    def action_ship(self, key: str) -> None:
        if self.console is None or self.curtained:
            return
        if not (course := self.course):
            self.seated.aim_at(key)
        elif key == course.selected:
            course.turn()
        elif key in course.movable:
            course.selected = key

    def action_station(self, station: str) -> None:
        self.seated.go_to(station)

    def action_next_station(self, step: int) -> None:
        self.seated.next_station(step)

    def action_target(self, step: int) -> None:
        self.seated.next_target(step)

    def action_hand_out(self, step: int) -> None:
        self.refuse(self.seated.hand_out(step))

    def action_courage(self) -> None:
        self.refuse(self.seated.next_courage(1))

    def action_hinder(self) -> None:
        self.refuse(self.seated.next_hindrance())

    def action_hint(self) -> None:
        console = self.seated

        def follow(advice: Hint) -> None:
            if self.console is not console or self.picture:
                return
            if advice.is_course:
                console.go_to(leading_officer(console.decision))
                console.plot(advice.orders)
            else:
                console.take_up(advice.orders[0])
            self.tell(advice.text)

        self.tell("thinking")
        self.in_background(lambda: [hint(console.decision)], follow)

    def action_end(self) -> None:
        self.submit(end_phase(self.seated.ship, self.seated.decision.kind))

    def action_speech(self) -> None:
        console, speakers = self.seated, self._speakers()
        able = console.station in speakers or not speakers
        self.submit(o.Speak(console.ship.id, console.station if able else next(iter(speakers))))

    def action_recharge(self) -> None:
        console, orders = self.seated, self._recharges()
        if not orders:
            dice = console.ship.speech_dice
            raise Refused("no shield can be recharged" if dice else "there are no Speech dice")
        choices = [Item(order_text(console.battle, r), partial(self.give, r)) for r in orders]
        speaker = table_talk.player(self.game, console.ship, console.ship.speech_dice[0])
        text = f"{speaker}, each of your Speech dice can buy back a shield box."
        self.app.push_screen(Pick("Recharge", choices, [text]))

    def action_other(self) -> None:
        console, orders = self.seated, self._others()
        if not orders:
            raise Refused("nobody can stand up, find a clue or claim a Value just now")
        choices = [
            Item(
                order_text(console.battle, order),
                partial(self.give, order),
                crew.name(console.ship, order.officer),
            )
            for order in orders
        ]
        self.app.push_screen(Pick("At any decision", choices))
