"""The host: it alone advances a game, and decides who may see and answer what."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from bridge.analysis.rating import ratings
from bridge.battle.edits import Edit
from bridge.battle.orders import Order
from bridge.battle.rules.engine import BattleDecision
from bridge.core.dice import Dice, Pool, Throw
from bridge.core.errors import GameError, Refused
from bridge.core.prompts import Decision, Roll
from bridge.core.records import Answer
from bridge.game.game import BetterLine, Game
from bridge.game.history import PROGRAM
from bridge.game.visibility import Viewer, is_held_back
from bridge.host.desk.command import Command, Export, Outcome, ToRead
from bridge.present.battle.outlook import Outlook
from bridge.present.battle.presenter import BridgeView
from bridge.present.log import Log
from bridge.present.narration.status import game_status, is_over
from bridge.present.offers import Advice, DecisionView, Offer, Picks
from bridge.present.questions import Asking, Interview, Remark, real_dice
from bridge.storage import service
from bridge.storage.saves import file

from . import looking_back, showing, undoing
from .desk import commands
from .leaving import put_away
from .players import (
    GAME_MASTER,
    NOT_YOURS,
    TABLE,
    Player,
    check_gm,
    decision_of,
    has_commands,
    holds,
    is_gm,
    typed_pools,
    viewer_of,
)
from .requests import STALE, TYPE_DICE, Receipt, Request, Reseat, Response, receipt_for
from .snapshot import Snapshot, Waiting
from .tutorial import lessons

T = TypeVar("T")
_SEARCHER = "admiral"


def _phase(game: Game) -> object:
    prompt, turn = game.waiting, game.identity(str(game.scene.turn))
    return (turn, prompt.kind, prompt.actor) if isinstance(prompt, Decision) else None


class Host:
    """Front ends draw `snapshot` and call `submit`, and `advance` when they are ready for more."""

    RESUMED_BY = "resume"
    # Its screen is in a browser, so an export goes there and not to this machine's disk.
    downloads = False

    def __init__(self, game: Game, *, live: bool = True, plain: bool = False) -> None:
        """A game that is not `live` is only looked at. In `plain` mode there is no coach."""
        self._live, self._plain = live, plain
        self.revision = self._games = 0
        self._closed_at: Path | None = None
        self._take_up(game)

    def _take_up(self, game: Game) -> None:
        self.game, self._games = game, self._games + 1
        # An AI that went on at once would wipe out what there is to redo.
        self.paused = game.scene.desk and game.head + 1 < len(game.steps)
        self._over = False
        self._logs: dict[Viewer, Log] = {}
        self._memo: tuple[object, dict[object, Any]] = None, {}
        self._changed(onward=False)

    def _changed(self, *, onward: bool) -> None:
        """`onward` if steps were only added, so that earlier revisions still lead here."""
        self.revision += 1
        if not onward:
            self._heads: dict[int, int] = {}
            self._answered: dict[Player, int] = {}
        self._heads[self.revision] = self.game.head
        self._thought: tuple[int, Answer | None] | None = None
        self._interviews: dict[Player, tuple[object, Interview[Outcome]]] = {}
        self._record_problem = None
        was_over, self._over = self._over, self.game.over
        if self._live and (self._over or was_over):
            try:
                service.enter(self.game) if self._over else service.withdraw(self.game)
            except GameError as error:
                self._record_problem = str(error)

    @property
    def keyboard(self) -> Player:
        """Whoever sits at this machine."""
        return GAME_MASTER if self.game.scene.desk else TABLE

    @property
    def path(self) -> Path | None:
        """Where the game is saved, or was last if it has been closed."""
        return file.path_of(self.game) or self._closed_at

    @property
    def save_problem(self) -> str | None:
        return self.game.save_problem

    def close(self) -> str:
        """Let go of the save. Returns what the players should know, if anything."""
        self._closed_at, parting = put_away(self.game, self.RESUMED_BY, plain=self._plain)
        return parting

    def interrupted(self) -> None:
        """Ctrl-C may have cut a save short."""
        self.game.save()

    def follow(self, game: Game) -> None:
        """Show a later reading of a save that another window is playing."""
        self.game = game
        self._changed(onward=False)

    # The program's part.

    @property
    def _coached(self) -> bool:
        return not self._plain and self.game.seating.coached

    def think(self) -> Answer | None:
        """Work out the program's next answer. It changes nothing, so any thread may call it."""
        revision, game, thought = self.revision, self.game, self._thought
        if thought is None or thought[0] != revision:
            scripted = lessons.drill_of(game).scripted(game) if self._coached else None
            thought = self._thought = revision, scripted or game.programs_answer()
        return thought[1]

    def _program_is_up(self) -> Waiting | None:
        prompt = self.game.waiting
        waits = isinstance(prompt, Decision) and (self.paused or is_held_back(self.game.scene))
        if waits or not self._live:
            return None
        thought = self._thought is not None and self._thought[0] == self.revision
        level = self.game.seating.of(prompt.actor).control if isinstance(prompt, Decision) else ""
        if level == _SEARCHER and isinstance(prompt, BattleDecision) and not thought:
            return "search"
        return "program" if self.think() is not None else None

    def _ai_has_a_part(self) -> bool:
        seat = self.game.seating.of(getattr(self.game.waiting, "actor", ""))
        return seat.is_ai or bool(seat.delegated)

    def advance(self) -> bool:
        """Give one of the program's answers: dice, or an AI's order. False if it has none."""
        return self._program_is_up() is not None and self._step()

    def advancing(self) -> AbstractContextManager[None]:
        """Answers that are given inside it are saved together, so none may be shown until then."""
        return self.game.one_save()

    def _step(self) -> bool:
        if (answer := self.think()) is None:
            return False
        self.game.record(answer, PROGRAM)
        self._changed(onward=True)
        return True

    # Looking.

    def _log(self, viewer: Viewer) -> Log:
        return self._logs.setdefault(viewer, Log(viewer)).catch_up(self.game)

    def _once(self, key: object, work: Callable[[], T]) -> T:
        """Players who see the same are shown the same, so it is worked out once for a position."""
        game = self.game
        if self._memo[0] != (position := (game.steps[game.head], game.seating)):
            self._memo = position, {}
        known = self._memo[1]
        found: T = known[key] if key in known else known.setdefault(key, work())
        return found

    def _own_log(self, player: Player, decision: DecisionView | None) -> Log:
        viewer = viewer_of(self.game, player)
        if isinstance(decision, BridgeView) and decision.seen:
            viewer = evolve(viewer, side=decision.seen.ships[decision.actor].side)
        return self._log(viewer)

    def _whole_decision(self, player: Player) -> DecisionView | None:
        def work() -> DecisionView | None:
            view = showing.decision_view(self.game, player)
            if not isinstance(view, BridgeView):
                return view
            log = self._own_log(player, view)
            dials = showing.instruments(self.game, player, log)
            return evolve(view, own_log=tuple(log.lines) if view.seen else (), instruments=dials)

        decision = showing.open_decision(self.game, player)
        return self._once((viewer_of(self.game, player), decision and decision.actor), work)

    def _decision(self, player: Player, *, advised: bool = True) -> DecisionView | None:
        view = self._whole_decision(player)
        return showing.own_part(self.game, player, view) if isinstance(view, BridgeView) else view

    def _dice_wanted(self, player: Player) -> list[Pool]:
        pools = typed_pools(self.game)
        return pools if all(holds(self.game, player, pool.owner) for pool in pools) else []

    def snapshot(self, player: Player, since: int | None = None, advised: bool = True) -> Snapshot:
        """It plays back all `since` a revision. Only a guest who is `advised` has a suggestion."""
        game, viewer = self.game, viewer_of(self.game, player)
        log = self._log(viewer)
        scene = self._once(viewer, lambda: showing.scene_view(game, game.steps[game.head], viewer))
        watching = player.role == "onlooker"
        program = None if watching else self._program_is_up()
        decision = None if program else self._decision(player, advised=advised)
        dice = () if program else tuple(showing.dice_lines(game, self._dice_wanted(player)))
        head = game.head if since is None else self._heads.get(since)
        waiting: Waiting = "over" if is_over(game, viewer) else "others"
        return Snapshot(
            revision=self.revision,
            title=game.title,
            status=game_status(game, viewer),
            kind=game.kind,
            desk=is_gm(game, player),
            scene_key=f"{self._games}/{game.identity('')}/{self._coached}",
            scene=scene,
            opening=showing.opening(log),
            party=showing.party(game),
            waiting=program or ("decision" if decision else "dice" if dice else waiting),
            decision=decision,
            dice=dice,
            log=tuple(log.lines),
            frames=None if head is None else tuple(showing.frames_since(game, log, head, scene)),
            recap=looking_back.recap_for(game, player, self._own_log(player, decision), decision),
            epilogue=looking_back.epilogue_for(game, log),
            picture=showing.still(scene, log.latest) if watching else (),
            seats=tuple(showing.seat_views(game, player)),
            unattended=showing.is_unattended(game),
            coached=self._coached,
            paused=self.paused,
            ai_waits=self.paused and isinstance(game.waiting, Decision) and self._ai_has_a_part(),
            can_redo=undoing.why_no_redo(game, player) is None,
            coaching=lessons.coaching(game) if self._coached and decision else None,
            better_line=self._better_line() if decision else None,
            save_problem=game.save_problem if player.runs_the_game else None,
            record_problem=self._record_problem if player.runs_the_game else None,
        )

    def _better_line(self) -> BetterLine | None:
        """A retry's advice, for as long as the battle is in the phase that it is about."""
        game = self.game
        if game.better_line is None or game.better_line[0] > game.head:
            return None
        step, line = game.better_line
        then = Game(game.seed, game.steps, game.seating, step)
        return line if _phase(then) == _phase(game) else None

    def offer(self, player: Player, order: object, picks: Picks) -> Offer:
        """An offer again, with other picks; or a course's. It raises Refused if there is none."""
        return showing.offer(self.game, player, order, picks)

    def hint(self, player: Player) -> Advice:
        """It may take a search, and changes nothing, so any thread may call it."""
        game = self.game
        decision = showing.decision_in_play(game, player)
        taught = lessons.hint(game, decision) if self._coached else None
        return taught or showing.presenter_of(game).hint(game, decision)

    def outlook(self, player: Player, order: object) -> Outlook | None:
        """What would follow a trade or a course. It changes nothing, so any thread may call it."""
        return showing.outlook(self.game, player, order)

    def commands(self, player: Player) -> list[Offer]:
        """The GM's. They are not in a snapshot, since a fleet has hundreds."""
        return commands.offers(self.game) if has_commands(self.game, player) else []

    def ratings(self, player: Player) -> Iterator[str]:
        """For the GM: how often the players would win from here, firming up as it is iterated."""
        return ratings(self.game.state, self.game.seating) if is_gm(self.game, player) else iter(())

    def remark(self, player: Player, typed: str) -> Remark:
        """What can be said of a reply that is being typed to the question they were last asked."""
        _, interview = self._interviews.get(player, (None, None))
        return interview.remark(typed) if interview else Remark()

    # Answering.

    def submit(self, player: Player, revision: int, answer: object) -> Receipt:
        """A Response to an offer, an order as it is, or a Request. A refusal changes nothing."""
        try:
            order = answer.order if isinstance(answer, Response) else answer
            if revision != self.revision and not self._still_stands(player, revision, order):
                raise Refused(STALE)
            if isinstance(answer, Request | Reseat):
                return Receipt(self._grant(player, answer))
            if isinstance(answer, Response):
                return self._respond(player, answer)
            if not isinstance(answer, Answer) or isinstance(answer, Dice):
                raise Refused("that is no order")
            return self._carry_out(player, [answer])
        except GameError as error:
            return Receipt(refusal=str(error))

    def _still_stands(self, player: Player, revision: int, order: object) -> bool:
        """Stations choose at the same time, so an order stands if others' have not changed it."""
        head, now = self._heads.get(revision), self.game
        if head is None or revision < self._answered.get(player, 0) or not isinstance(order, Order):
            return False
        then = Game(now.seed, now.steps, now.seating, head)
        return showing.terms(then, player, order) == showing.terms(now, player, order)

    def _respond(self, player: Player, response: Response) -> Receipt:
        order, interview = self._interviews.get(player, (None, None))
        begun = response.replies and order == response.order
        if not (interview and begun and interview.leads_to(response.replies)):
            interview = Interview(self._asking(player, response.order))
            self._interviews[player] = response.order, interview
        try:
            interview.take(response.replies)
        except GameError as error:
            return Receipt(refusal=str(error), again=interview.asked is not None)
        if interview.asked:
            return Receipt(question=interview.asked.question)
        return self._carry_out(player, interview.result)

    def _asking(self, player: Player, order: object) -> Asking[Outcome]:
        game = self.game
        if isinstance(order, Command):
            if not has_commands(game, player):
                check_gm(game, player)
            return (yield from commands.asking(game, order, downloads=self.downloads))
        if order == TYPE_DICE:
            return [self._dice((yield from self._typed(player)))]
        decision = showing.seen_decision(game, player, order)
        if decision.kind in ("muster", "interlude") and isinstance(order, Answer):
            return [order]
        if self._coached and isinstance(order, Order):
            lessons.insist(game, [order])
        return (yield from showing.presenter_of(game).complete(game, decision, order))

    def _typed(self, player: Player) -> Asking[dict[str, Throw]]:
        if not (pools := self._dice_wanted(player)):
            raise Refused("no dice are wanted from you just now")
        return real_dice(list(showing.dice_lines(self.game, pools)))

    def _dice(self, typed: dict[str, Throw]) -> Dice:
        roll = self.game.waiting
        assert isinstance(roll, Roll)
        return Dice(tuple(typed.get(pool.key) or self.game.throw(pool) for pool in roll.pools))

    def _carry_out(self, player: Player, outcome: Outcome) -> Receipt:
        if isinstance(outcome, Game):
            parting = self.close()
            self._take_up(outcome)
            return Receipt(parting=parting)
        if isinstance(outcome, ToRead | Export):
            return receipt_for(outcome)
        if isinstance(outcome, str):
            return Receipt(self._went_back(outcome))
        for answer in outcome:
            if isinstance(answer, Edit):
                check_gm(self.game, player)
            elif not isinstance(answer, Dice):
                decision_of(self.game, player, answer)
        if self._coached:
            lessons.insist(self.game, outcome)
        self.game.give_all(outcome)
        self._changed(onward=True)
        self._answered[player] = self.revision
        return Receipt()

    def _went_back(self, news: str) -> str:
        """Undoing an AI's order pauses the AI, or it would give the order again at once."""
        game = self.game
        if game.scene.desk and game.head + 1 < len(game.steps) and game.decisions():
            self.paused |= game.programs_answer() is not None
        self._changed(onward=False)
        return news

    def _grant(self, player: Player, request: Request | Reseat) -> str:
        game = self.game
        match request:
            case Request.UNDO:
                log = self._log(viewer_of(game, player))
                return self._went_back(undoing.undo(game, player, log))
            case Request.REDO:
                return self._went_back(undoing.redo(game, player))
            case Request.PAUSE | Request.RESUME if is_gm(game, player):
                self.paused = request is Request.PAUSE
            case Request.NEXT_ORDER if is_gm(game, player):
                self._step()
            case Request.DISMISS_COACH if player.runs_the_game:
                game.seating = evolve(game.seating, coached=False)
                game.save()
            case Reseat() if player.runs_the_game and holds(game, player, request.ship):
                game.reseat(request.ship, request.seat)
            case _:
                raise Refused(NOT_YOURS)
        self._changed(onward=True)
        return ""
