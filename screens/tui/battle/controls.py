"""What the keys do while a person has a ship's decision to make, and the window for a Speech."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from textual.binding import Binding

from bridge.core.errors import Refused
from bridge.core.terms import MOST_SPEECH_POINTS
from bridge.host.requests import Receipt, Response
from bridge.present.battle.course import Course
from bridge.present.battle.presenter import BridgeView
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import Span, count
from bridge.present.offers import BattleOffer

from ..kit import keys
from ..kit.dialogs import Ask, Pick
from ..kit.keymap import with_keys
from ..kit.listing import Item
from ..kit.rows import Row, cycled, joined, row, spinner, wrap
from ..kit.text_line import TextLine
from ..play.asking import sent
from ..play.page import ScenePage
from ..play.part import Part
from .console import Console, Sights
from .foresight import Foresight

_HOW_TO_SPEAK = (
    "{list.choose} alone makes a Quick Speech. Or type your own, with / between the points;"
    " or say it aloud and type its score, 0-5."
)
_JOINS = "Initiative, an attack or a crew action"
_AT_ANY_DECISION = ("stand_up", "lucky_break", "claim", "signal")


class SpeechDialog(Ask):
    """A Speech: Quick, typed, or made aloud and scored by the table.

    It takes both of the host's questions at once: the words, and the table's score.
    """

    BINDINGS = keys.SPEECH

    def __init__(self, page: ScenePage, console: Console, offer: BattleOffer) -> None:
        super().__init__(offer.text, with_keys(_HOW_TO_SPEAK), self._send, self._take)
        self.below, self.posts = page, console.decision.posts
        self.speeches = {each.station: each for each in console.allowed("speak")}
        self.speeches[offer.station] = offer
        self.score: int | None = None
        self._call_on(offer.station)
        self.line = TextLine(page.bells.kept_speech, select_on_focus=False)
        page.bells.kept_speech = ""

    def _take(self, receipt: Receipt) -> None:
        """A friend's Speech or a restart of the host may refuse it, and its words are kept."""
        if receipt.refusal and self.line.value.strip():
            self.below.bells.kept_speech = self.line.value
            raise Refused(f"{receipt.refusal}. Your words are kept for your next Speech")
        self.below.take(receipt)

    def _call_on(self, station: str) -> None:
        self.speaker, self.response = station, Response(self.speeches[station].order)
        if (receipt := self.below.submit(self.response)).refusal:
            self.below.take(receipt)

    @property
    def replies(self) -> tuple[str, str]:
        score = "" if self.score is None else str(self.score)
        return self.line.value.strip() or score, score

    def feedback(self, cells: int) -> list[Row]:
        text, _ = self.replies
        remark = self.below.host.remark(self.below.player, text)
        scored = int(text) if text.isdecimal() and len(text) < 4 else self.score
        overruled = self.score is not None and not text.isdecimal()
        reading = f"Typed: {count(self.score or 0, 'point')}." if overruled else remark.words
        scores = [
            Span(f" {n} ", "reverse" if n == scored else "key", f"score({n})")
            for n in range(MOST_SPEECH_POINTS + 1)
        ]
        speaker = Span(f"{self.posts[self.speaker].who}, {self.speaker}", "strong")
        return [
            *[*wrap(Span(reading, "good"), cells), row("")][:2],
            row(Span("Speaker ", "dim"), spinner(speaker, "speaker(-1)", "speaker(1)")),
            row(Span("The table's score ", "dim"), joined(scores, "")),
        ]

    def action_speaker(self, step: int) -> None:
        self._call_on(cycled(list(self.speeches), self.speaker, step))

    def action_score(self, points: int) -> None:
        if self.line.value.strip().isdecimal():
            self.line.value = ""
        self.score = None if points == self.score else points

    def action_rescore(self, step: int) -> None:
        read = self.below.host.remark(self.below.player, self.line.value).number or 0
        points, self.score = (read if self.score is None else self.score) + step, None
        self.action_score(max(0, min(MOST_SPEECH_POINTS, points)))

    def _send(self, text: str) -> Receipt:
        return sent(self.below.submit, Response(self.response.order, self.replies))[1]


class Controls(Part):
    """`console` is there while the page is at rest at a ship's decision."""

    def __init__(self, page: ScenePage) -> None:
        self.page = page
        self.console: Console | None = None
        # The secret trade is not shown until its captain has the keyboard.
        self.curtained = False
        self._handed_to: tuple[int, str] | None = None
        self._sights: defaultdict[str, Sights] = defaultdict(Sights)
        self.foresight: Foresight | None = None
        # The last console, with its phase.
        self._last: tuple[object, Console | None] = None, None
        # The selection, if a friend's order has changed it and it has not been looked at since.
        self._changed: object = None

    def settled(self) -> None:
        page, battle, decision = self.page, self.page.now.scene, self.page.now.decision
        (then, last), phase = self._last, page.now.lobby and page.now.lobby.phase
        if isinstance(battle, BattleView) and isinstance(decision, BridgeView):
            tune, sights = partial(page.host.offer, page.player), self._sights[decision.actor]
            self.console = Console(decision.seen or battle, decision, tune, sights)
            if page.overtaken and last and then == phase and (news := self.console.carry_on(last)):
                self._changed = self._selection()
                page.refuse(news)
            self._last = phase, self.console
            self.foresight = Foresight(page, self.console)
            handed_to = (battle.turn, self.console.ship.side) if decision.secret else None
            self.curtained = handed_to not in (None, self._handed_to)
            self._handed_to = handed_to

    def _selection(self) -> object:
        console = self.console
        return console and (console.plotted if console.mode == "helm" else console.offer.order)

    def _is_unseen(self) -> bool:
        """The key may have been on its way already, so the first press only shows the change."""
        unseen, self._changed = self._changed == self._selection(), None
        if unseen:
            self.page.tell("these are the new odds; press it again to give the order")
        return unseen

    def unsettle(self) -> None:
        if self.foresight:
            self.foresight.stop()
        self.console, self.foresight, self.curtained = None, None, False

    @property
    def in_sight(self) -> Console | None:
        """The console, while its player can see it."""
        return None if self.page.picture or self.curtained else self.console

    @property
    def seated(self) -> Console:
        if (console := self.in_sight) is None:
            raise Refused("no order is wanted just now")
        return console

    @property
    def steering(self) -> bool:
        return self.seated.mode == "helm"

    def order_bindings(self) -> list[Binding]:
        if self.curtained:
            return [keys.COMMIT]
        if self.steering:
            return [keys.COMMIT, *keys.HELM, *keys.STATION]
        ending = [keys.END] if self.seated.allowed("end_phase") else []
        return [keys.COMMIT, *keys.ORDERS, *ending, *keys.STATION]

    def labels(self) -> dict[str, str]:
        """A key is listed only while it is likely to be wanted."""
        if (console := self.in_sight) is None:
            return {"game.commit": "Ready"} if self.curtained and not self.page.picture else {}
        acting, trading = console.decision.kind == "action", console.mode == "trade"
        plotted = self.steering and console.plotted.plotted
        steer = "Steer" if plotted else "Hold"
        verb = steer if self.steering else console.offer.verb
        others = {offer.kind for offer in console.allowed(*_AT_ANY_DECISION)}
        wanted = {
            "game.commit": (verb, True),
            "helm.clear": ("Clear", plotted),
            "battle.right": ("More", trading),
            "battle.courage": ("Courage", trading and not console.ship.minor),
            "battle.target": ("Target", acting and len(console.enemies) > 1),
            "battle.speech": ("Speech", console.allowed("speak")),
            "battle.next_station": ("Station", acting and console.stations[1:]),
            "battle.recharge": ("Recharge", console.allowed("recharge")),
            "battle.other": (
                "Signal" if others == {"signal"} else "Stand up, clue…",
                not acting and others,
            ),
        }
        return {id: label for id, (label, listed) in wanted.items() if listed}

    def _give(self, offer: BattleOffer) -> None:
        if offer.why_not:
            raise Refused(offer.why_not)
        if offer.kind == "speak":
            self.page.app.push_screen(SpeechDialog(self.page, self.seated, offer))
        else:
            self.seated.keep_sights(offer)
            self.page.respond(offer.order, offer.label)

    def _replot(self, change: Callable[[Course], Course]) -> None:
        if self.steering:
            self.seated.plot(change(self.seated.plotted))

    def action_commit(self) -> None:
        if self.curtained:
            self.curtained = False
        elif self.steering:
            self.action_steer()
        elif not self._is_unseen():
            self._give(self.seated.offer)

    def action_steer(self) -> None:
        if not self._is_unseen():
            self.page.respond(self.seated.plotted, "Course")

    def action_pick(self, at: int) -> None:
        """A click selects an order, and a second click gives it."""
        self.action_commit() if at == self.seated.row else self.seated.select(at)

    def action_row(self, step: int) -> None:
        console = self.seated
        if self.steering:
            console.steered = cycled([console.ship.id, *console.enemies], console.steered, step)
        elif console.mode == "trade":
            if not console.decision.foreseen:
                console.step("rival", -step)
        else:
            console.select(console.row + step)

    def action_adjust(self, step: int) -> None:
        if self.steering:
            self._replot(lambda course: course.moved(self.seated.steered, step))
        else:
            self.seated.adjust(step)

    def action_turn(self) -> None:
        self._replot(lambda course: course.turned(self.seated.steered))

    def action_spool(self) -> None:
        self._replot(Course.spooled)

    def action_clear(self) -> None:
        self._replot(lambda course: Course(course.ship))

    def action_band(self, band: int) -> None:
        console = self.console
        if console and console.course and not self.curtained and self.steering:
            self.action_adjust(band - console.course.battle.ships[console.steered].band)

    def action_ship(self, key: str) -> None:
        if (console := self.console) is None or self.curtained:
            return
        if not self.steering:
            console.choose_target(key)
        elif key == console.steered:
            self.action_turn()
        elif key in (console.ship.id, *console.enemies):
            console.steered = key

    def action_station(self, station: str) -> None:
        station = self.seated.ship.known.crew.posts.get(station, station)
        if station not in self.seated.stations and self.page.now.lobby:
            raise Refused(f"that station is {self.seated.decision.posts[station].who}'s")
        self.seated.go_to(station)

    def action_next_station(self, step: int) -> None:
        self.seated.go_to(cycled(self.seated.stations, self.seated.station, step))

    def action_target(self, step: int) -> None:
        self.seated.next_target(step)

    def action_hand_out(self, step: int) -> None:
        if self.seated.offer.choice("speech") is None:
            raise Refused(f"Speech dice join {_JOINS}")
        if limit := self.seated.step("speech", step):
            raise Refused(limit)

    def action_courage(self) -> None:
        if (row := self.seated.brave_row) is None:
            self.seated.cycle("courage", f"Courage joins {_JOINS}")
        else:
            self.seated.select(row)

    def action_aim(self, system: str) -> None:
        self.seated.aim(system)

    def action_hinder(self) -> None:
        self.seated.cycle("hinder", "no Aspect can be turned against this roll")

    def action_hint(self) -> None:
        self.page.ask_for_hint(self.seated.take_up)

    def action_end(self) -> None:
        self._give(self.seated.allowed("end_phase")[0])

    def action_speech(self) -> None:
        console = self.seated
        speeches = console.allowed("speak") or [o for o in console.offers if o.kind == "speak"]
        if not speeches:
            raise Refused("a Speech is made in the Action")
        self._give(next((o for o in speeches if o.station == console.station), speeches[0]))

    def _item(self, offer: BattleOffer, note: str = "") -> Item:
        return Item(offer.text, partial(self._give, offer), note)

    def action_recharge(self) -> None:
        console = self.seated
        items = [
            self._item(console.tune(offer.order, {"boxes": option.value}))
            for offer in console.allowed("recharge")
            for option in reversed(offer.choices[0].options)
        ]
        if not items:
            dice = console.ship.speech_dice
            raise Refused("no shield can be recharged" if dice else "there are no Speech dice")
        speaker = console.decision.posts[console.decision.speaker].who
        text = f"{speaker}, each of your Speech dice can buy back a shield box."
        self.page.app.push_screen(Pick("Recharge", items, [text]))

    def action_other(self) -> None:
        console = self.seated
        offers = console.allowed(*_AT_ANY_DECISION)
        if not offers:
            raise Refused("nobody can stand up, find a clue, claim a Value or signal just now")
        offers = [each for offer in offers for each in offer.ways(console.tune)]
        names = console.ship.names
        items = [self._item(offer, f"{names[offer.station]}, {offer.station}") for offer in offers]
        self.page.app.push_screen(Pick("At any decision", items))
