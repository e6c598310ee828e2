"""The host of a game whose players are on several devices."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from attrs import evolve

from bridge.battle.orders import EndPhase, Order, RollOrder
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Roll
from bridge.core.records import Answer
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.host import looking_back, showing
from bridge.host.desk.command import Command, Outcome
from bridge.host.host import Host
from bridge.host.players import NOT_YOURS, Player, decision_of, is_gm, viewer_of
from bridge.host.requests import TYPE_DICE, Receipt, Request
from bridge.host.snapshot import Company, Snapshot, Waiting
from bridge.present.battle.course import Course
from bridge.present.battle.presenter import BridgeView
from bridge.present.narration.line import listed
from bridge.present.offers import Advice, DecisionView, Offer, Picks
from bridge.present.questions import Asking, Remark, are_you_sure
from bridge.storage.saves import file

from . import later_games
from .roll_call import TOGETHER, Interim, RollCall, Stations, phase_of
from .roster import Guest, Roster, SeatClaim, new_code
from .turns import Share

_OFFERED = (Request.END_FOR_ALL, Request.OFFER_COURAGE)


def _ships_named(order: object) -> set[str]:
    if not isinstance(order, Order):
        return set()
    others = (getattr(order, name, "") for name in ("target", "ally", "quarry"))
    return {order.ship, *filter(None, others)}


class Room(Host):
    """Any thread may call it. Front ends only look and answer: a server calls `run_on`."""

    RESUMED_BY = "host"

    def __init__(self, game: Game, *, plain: bool = False) -> None:
        self.lock = threading.RLock()
        # Each is called at every change, in the thread that made it.
        self.listeners: list[Callable[[], object]] = []
        self.roster = Roster.of(game)
        self._here, self._interim, self._last_throw = set[int](), Interim(), 0
        # Those that wait for the host's answer, oldest first.
        self.claims: list[SeatClaim] = []
        self._interviews = {}
        self._fault: BaseException | None = None
        super().__init__(game, plain=plain)
        # An answer that was meant for an earlier run must find no revision of its own here.
        self.revision = time.time_ns() // 1_000_000
        self._changed(onward=False)

    @classmethod
    def around(cls, host: Host, *, plain: bool = False) -> "Room":
        """It takes over that host's game, and its save."""
        return cls(host.game, plain=plain)

    def save_in(self, path: Path | None) -> None:
        """A game that has no save yet gets one there, or else in the home folder."""
        with self.lock:
            if self.game.store is None:
                file.save_as(self.game, path) if path else file.save_at_home(self.game)

    def _take_up(self, game: Game) -> None:
        self.roster.follow(game)
        self.roster.store(game)
        super()._take_up(game)

    def _changed(self, *, onward: bool) -> None:
        asked = self._interviews
        super()._changed(onward=onward)
        self._interim.follow(self.game, onward=onward)
        self.roster.drop_empty_seats(self.game)
        self._call = RollCall(self.game, self.roster, self._interim, self._here)
        self._waiting: tuple[Stations, Company] | None = None
        if onward:
            self._interviews = {who: each for who, each in asked.items() if each[0] != TYPE_DICE}
        for listener in tuple(self.listeners):
            listener()

    # The seats.

    @contextmanager
    def _reseating(self) -> Iterator[Roster]:
        with self.lock:
            yield self.roster
            self.roster.store(self.game)
            self._changed(onward=True)

    @property
    def keyboard(self) -> Player:
        with self.lock:
            return self._call.keyboard

    def take_up(self, host: Host) -> str:
        """Go on to that host's game with these guests. Returns what `close` said of the last."""
        with self.lock:
            return self._carry_out(self.keyboard, host.game).parting

    def serve_on(self, port: int) -> None:
        with self._reseating() as roster:
            roster.port = port

    def change_code(self) -> None:
        with self._reseating() as roster:
            roster.code = new_code()

    def admit(self, name: str, ship: str, stations: Sequence[str]) -> str:
        """Returns the token by which the seat is theirs from now on."""
        with self._reseating() as roster:
            token = roster.admit(self.game, name, ship, stations)
            self._here.add(roster.guests[-1].number)
            return token

    def attend(self, guest: Guest, *, here: bool, hidden: bool = False) -> None:
        """Note that a guest's device has connected or gone.

        A `hidden` page has reconnected with nobody looking at it, so a lent seat stays lent.
        """
        with self._reseating():
            self._here.add(guest.number) if here else self._here.discard(guest.number)
            if here and not hidden:
                self.welcome_back(guest)

    def is_lent(self, guest: Guest) -> bool:
        with self.lock:
            if not (self.roster.begun and guest.stations):
                return False
            return bool({*guest.stations} & {*self.game.seating.of(guest.ship).delegated})

    def welcome_back(self, guest: Guest) -> None:
        """The player is at their device again, and takes back a seat that was lent."""
        with self.lock:
            if self.is_lent(guest):
                self.hand_over(guest.ship, guest.stations, to_officers=False)

    def claim_seat(self, number: int) -> SeatClaim:
        """Ask the host to move a guest's seat to a device that has no token."""
        with self._reseating() as roster:
            guest = roster.numbered(number)
            if any(claim.guest is guest for claim in self.claims):
                raise Refused("another device is asking the host for that seat")
            self.claims.append(SeatClaim(guest))
            return self.claims[-1]

    def settle_claim(self, claim: SeatClaim, *, agreed: bool) -> None:
        """It does nothing if the claim is no longer waiting."""
        with self._reseating() as roster:
            if claim in self.claims:
                self.claims.remove(claim)
                if agreed:
                    roster.grant(claim)

    def move(self, number: int, ship: str, stations: Sequence[str]) -> None:
        with self._reseating() as roster:
            roster.seat(self.game, roster.numbered(number), ship, stations)

    def remove(self, number: int) -> None:
        with self._reseating() as roster:
            roster.unseat(self.game, guest := roster.numbered(number))
            roster.guests.remove(guest)
            self.claims = [claim for claim in self.claims if claim.guest is not guest]

    def hand_over(self, ship: str, stations: Sequence[str], *, to_officers: bool) -> None:
        """To their officers; or back to the guest who has them, or else to the keyboard."""
        with self._reseating() as roster:
            roster.play(self.game, ship, stations, played=not to_officers)

    def begin(self) -> None:
        with self._reseating() as roster:
            if not roster.begun:
                roster.begin(self.game)

    # Whom it waits for.

    def _awaited(self) -> tuple[Stations, Company]:
        if self._waiting is None:
            decision, view = self.game.waiting, None
            if isinstance(decision, BattleDecision) and decision.kind == "action":
                posts = self.game.seating.of(decision.actor).posts
                view = self._whole_decision(Player("crew", decision.actor, posts))
            action = view if isinstance(view, BridgeView) else None
            stations = set() if self._program_is_up() else self._call.awaited(action)
            self._waiting = stations, self._call.company(stations, paused=self.paused)
        return self._waiting

    def company(self, player: Player) -> Company:
        with self.lock:
            stations, company = self._awaited()
            return evolve(company, yours=self._call.is_theirs(player, stations, company))

    def _share(self, player: Player, order: object = None) -> Share | None:
        """None at a decision that is not a ship's crew's."""
        decision = showing.seen_decision(self.game, player, order)
        if not isinstance(decision, BattleDecision) or decision.kind == "intruders":
            return None
        own, ship = self._call.stations(player), decision.actor
        awaited = {each for each in self._awaited()[0] if each[0] == ship}
        return Share(
            decision,
            self.game.seating.of(ship),
            player.stations_on(ship),
            is_gm(self.game, player),
            bool(awaited & own),
            tuple(each.name for each in self._call.names(awaited - own)),
            ship in self._interim.backed,
        )

    # The program's part.

    @property
    def _coached(self) -> bool:
        return False

    def think(self) -> Answer | None:
        if isinstance(self.game.waiting, Roll):
            return None if self._call.unthrown() else self._dice(self._interim.thrown)
        return super().think()

    def _program_is_up(self) -> Waiting | None:
        return None if self._call.idle else super()._program_is_up()

    @property
    def is_searching(self) -> bool:
        """`think` had better be called first, and not under the lock."""
        with self.lock:
            return self._program_is_up() == "search"

    @property
    def turn_with_no_player(self) -> int | None:
        """The turn, if the AI runs every ship. A server then goes slowly enough to be watched."""
        return self.game.scene.turn if showing.is_unattended(self.game) else None

    def advance(self) -> bool:
        return False

    def advancing(self) -> AbstractContextManager[None]:
        return nullcontext()

    def run_on(self) -> bool:
        """One step that needs no person. False if there is none."""
        with self.lock:
            return super().advance() or self._close_phase()

    def fail(self, fault: BaseException | None) -> None:
        """The program's part has stopped, which the keyboard's next snapshot raises."""
        self._fault = fault
        for listener in tuple(self.listeners):
            listener()

    def _close_phase(self) -> bool:
        """When every player is done, or has nothing left to do."""
        game, decision = self.game, self.game.waiting
        if not isinstance(decision, Decision) or decision.kind not in TOGETHER:
            return False
        stations, company = self._awaited()
        held = company.idle or self._call.is_for_the_gm or self._program_is_up()
        if held or stations or (self.paused and (game.closing or not self._interim.done)):
            return False
        if isinstance(decision, BattleDecision):
            game.give(end_phase(decision.battle.ships[decision.actor], decision.kind))
        else:
            game.give(GoOn())
        self._changed(onward=True)
        return True

    # Looking.

    def _decision(self, player: Player, *, advised: bool = True) -> DecisionView | None:
        whole, own = self._whole_decision(player), super()._decision(player)
        if self._call.idle or own is None:
            return None
        if isinstance(whole, BridgeView) and isinstance(own, BridgeView):
            done = {station for ship, station in self._interim.done if ship == own.actor}
            share = self._share(player)
            return share.of(whole, own, done, advised=advised) if share else own
        waits = player.runs_the_game or self.company(player).yours
        return own if waits else None

    def _dice_wanted(self, player: Player) -> list[Pool]:
        return self._call.dice_of(player)

    def snapshot(self, player: Player, since: int | None = None, advised: bool = True) -> Snapshot:
        if self._fault and player.runs_the_game:
            raise self._fault
        with self.lock:
            now = super().snapshot(player, since, advised)
            waiting = "others" if now.waiting in ("program", "search") else now.waiting
            now = evolve(now, waiting=waiting, seats=(), company=self.company(player))
            if now.epilogue and not is_gm(self.game, player):
                own = {ship for ship, _ in self._call.stations(player)}
                log = self._log(viewer_of(self.game, player))
                now = evolve(now, epilogue=looking_back.epilogue_for(self.game, log, own))
            return now

    def offer(self, player: Player, order: object, picks: Picks) -> Offer:
        with self.lock:
            share = self._share(player, order)
            if share is None:
                return super().offer(player, order, picks)
            if not _ships_named(order) <= share.decision.battle.ships.keys():
                # The same words for a hidden ship as for one that never was.
                raise Refused("there is no such ship in the fight")
            if isinstance(order, Request):
                for each in share.requests(0):
                    if each.order is order:
                        return each
                raise Refused(NOT_YOURS)
            offer = super().offer(player, order, picks)
            if share.why_not(offer.order):
                own = {name: at for name, at in picks.items() if name not in ("courage", "hinder")}
                offer = super().offer(player, order, own)
            if reason := share.why_not(offer.order):
                raise Refused(reason)
            return share.as_theirs(offer)

    def hint(self, player: Player) -> Advice:
        """The best order for the ship if it is theirs, and else the likely one for their seat."""
        with self.lock:
            view, share = self._decision(player), self._share(player)
        if view is None:
            raise Refused("no order is wanted from you just now")
        if share and not share.awaited and not share.is_gm:
            raise Refused("the game is not waiting for you")
        if view.kind == "interlude":
            return view.suggested
        advice = super().hint(player)
        if share is None:
            return advice
        if isinstance(advice.order, Course):
            return advice if share.has("helm") else view.suggested
        own = any(each.order == advice.offered for each in view.offers)
        return advice if own and not share.why_not(advice.order) else view.suggested

    def commands(self, player: Player) -> list[Offer]:
        with self.lock:
            return super().commands(player)

    def remark(self, player: Player, typed: str) -> Remark:
        with self.lock:
            return super().remark(player, typed)

    def close(self) -> str:
        with self.lock:
            return super().close()

    # Answering.

    def submit(self, player: Player, revision: int, answer: object) -> Receipt:
        """An order's dice are rolled with it, so no other order finds the game between them."""
        with self.lock, self.game.one_save():
            if (idle := self._call.idle) and not is_gm(self.game, player):
                return Receipt(refusal=idle[0].lower() + idle[1:-1])
            before = self.revision
            receipt = super().submit(player, revision, answer)
            while self.revision != before and self._goes_on_at_once() and self.run_on():
                pass
            return receipt

    def _goes_on_at_once(self) -> bool:
        return isinstance(self.game.waiting, Roll) or not self._program_is_up()

    def _still_stands(self, player: Player, revision: int, order: object) -> bool:
        game, head = self.game, self._heads.get(revision)
        if head is None or revision < self._answered.get(player, 0):
            return False
        if order == TYPE_DICE:
            return head == game.head and not (is_gm(game, player) and revision < self._last_throw)
        if head == game.head or isinstance(order, Command) or order is Request.PAUSE:
            return True
        then = Game(game.seed, game.steps, game.seating, head)
        if order in _OFFERED or isinstance(order, EndPhase):
            return phase_of(then) == phase_of(game)
        if isinstance(order, Course) and phase_of(then) == phase_of(game):
            was, now = (showing.offer(each, player, order, {}) for each in (then, game))
            return was.terms == now.terms
        return super()._still_stands(player, revision, order)

    def _asking(self, player: Player, order: object) -> Asking[Outcome]:
        """What is no answer to the rules is noted here, once every question has its reply."""
        if order == TYPE_DICE:
            pools, typed = self._dice_wanted(player), (yield from self._typed(player))
            self._interim.thrown |= {p.key: typed.get(p.key) or self.game.throw(p) for p in pools}
            self._last_throw = self.revision + 1
            return [] if self._call.unthrown() else [self._dice(self._interim.thrown)]
        share = None if isinstance(order, Command) else self._share(player, order)
        if share and order in _OFFERED:
            label, ship = self.offer(player, order, {}).label, share.decision.actor
            if order is Request.OFFER_COURAGE:
                self._interim.backed.add(ship)
                return []
            yield are_you_sure(f"Still choosing: {listed([*share.others])}. End it anyway?", label)
            self._interim.done |= {(ship, station) for station in share.seat.posts}
            return []
        if share and isinstance(order, EndPhase) and not share.has("tactical"):
            return [order]
        return (yield from super()._asking(player, order))

    def _carry_out(self, player: Player, outcome: Outcome) -> Receipt:
        """Ending a phase, or going on to the next scene, only says that this player is done."""
        if isinstance(outcome, Game):
            later_games.link(self.game, self.roster, outcome)
            self.roster.next_save = self.roster.next_seed = ""
        if not isinstance(outcome, list) or not outcome:
            return super()._carry_out(player, outcome)
        last, game = outcome[-1], self.game
        share = self._share(player, last) if isinstance(last, RollOrder) else None
        if share and (reason := share.why_not(last)):
            raise Refused(reason)
        if not isinstance(last, EndPhase | GoOn):
            return super()._carry_out(player, outcome)
        decision = decision_of(game, player, last)
        if reason := decision.why_not(last):
            raise Refused(reason)
        own = {each for each in self._call.stations(player) if each[0] == decision.actor}
        outright = decision.kind == "interlude" or (
            is_gm(game, player) and decision.kind != "action"
        )
        if outright and player.runs_the_game:
            return super()._carry_out(player, outcome)
        if not own & self._awaited()[0]:
            raise Refused("the game is not waiting for you")
        for answer in outcome[:-1]:
            decision_of(game, player, answer)
        was_done = set(self._interim.done)
        self._interim.done |= own
        try:
            return super()._carry_out(player, outcome[:-1])
        except Refused:
            self._interim.done = was_done
            raise
