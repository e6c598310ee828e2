"""What the keys do while a person has a decision to make."""

from functools import partial

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import crew, speech
from bridge.battle.rules.turn import end_phase
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import STATIONS
from bridge.present.narration.orders import order_text

from ..kit.background import Job
from ..kit.dialogs import Ask, Choice, Confirm, Pick
from ..kit.page import Key
from ..menus import table_talk
from ..menus.advice import Hint, hint
from ..menus.console import Console, cycled
from ..menus.course import Course
from ..menus.options import leading_officer
from ..play.dice_keys import DiceKeys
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


class Controls(DiceKeys):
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

    def order_keys(self) -> list[Key]:
        console = self.seated
        kind, ship = console.decision.kind, console.ship
        keys = [
            Key("left", "adjust(-1)"),
            Key("right", "adjust(1)"),
            Key("up", "row(-1)"),
            Key("down", "row(1)"),
            Key("shift+tab", "next_station(-1)"),
            *(Key(str(n), f"station({station!r})") for n, station in enumerate(STATIONS, 1)),
        ]
        if course := self.course:
            steer = "Steer" if course.plotted else "Hold"
            keys += [
                Key("enter", "commit", "Plot it" if course.proposed else steer),
                Key("e", "steer", steer * bool(course.proposed)),
                Key("down", "row(1)", "Other ship"),
                Key("t", "turn"),
                Key("backspace", "clear", "Clear" * course.plotted),
                Key("w", "spool", "Warp"),
            ]
        else:
            keys += [
                Key("enter", "commit", _VERBS.get(type(console.order), "Do it")),
                Key("right", "adjust(1)", "More" * (console.mode == "trade")),
                Key("plus equals_sign", "hand_out(1)"),
                Key("minus", "hand_out(-1)"),
                Key("c", "courage", "Courage" * (console.mode == "trade" and not ship.minor)),
                Key("x", "hinder"),
                Key("t", "target(1)", "Target" * (len(console.enemies) > 1 and kind == "action")),
            ]
        if not course and kind in ("movement", "action", "intruders"):
            keys.append(Key("e", "end", "End"))
        return [
            *keys,
            Key("s", "speech", "Speech" * (kind == "action" and bool(self._speakers()))),
            Key("tab", "next_station(1)", "Station" * (kind == "action")),
            Key("r", "recharge", "Recharge" * bool(self._recharges())),
            Key("h", "hint", "Hint"),
            Key("o", "other", "Stand up, clue…" * bool(kind != "action" and self._others())),
        ]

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
            self.bells.open(SpeechDialog(decision, order, self._speakers(), self.give))
        elif isinstance(order, o.Improvise):
            self._improvise(order)
        elif question := table_talk.second_thought(self.game, decision, order):
            yes = f"Yes: {order_text(decision.battle, order)}"
            self.bells.open(Confirm(question, yes, partial(self.give, order)))
        else:
            self.give(order)

    def _improvise(self, order: o.Improvise) -> None:
        def named(text: str) -> None:
            what = limits.checked_text(text, "what is attempted")

            def roll(dice: str) -> None:
                self.give(evolve(order, text=what, dice=limits.whole_number(dice, 0, limits.POOL)))

            self.bells.open(Ask("Something else", "With how many dice?", roll))

        self.bells.open(Ask("Something else", "What is attempted?", named))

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
        Job(self, lambda: [hint(console.decision)], follow)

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
        choices = [Choice(order_text(console.battle, r), partial(self.give, r)) for r in orders]
        speaker = table_talk.player(self.game, console.ship, console.ship.speech_dice[0])
        text = f"{speaker}, each of your Speech dice can buy back a shield box."
        self.bells.open(Pick("Recharge", choices, [text]))

    def action_other(self) -> None:
        console, orders = self.seated, self._others()
        if not orders:
            raise Refused("nobody can stand up, find a clue or claim a Value just now")
        choices = [
            Choice(
                order_text(console.battle, order),
                partial(self.give, order),
                crew.name(console.ship, order.officer),
            )
            for order in orders
        ]
        self.bells.open(Pick("At any decision", choices))
