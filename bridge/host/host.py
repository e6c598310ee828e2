"""The host, which alone changes a game that is on a screen."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal

from attrs import evolve

from bridge.analysis.rating import ratings
from bridge.battle.rules.engine import BattleDecision
from bridge.core.errors import GameError
from bridge.core.prompts import Decision
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.game.party_edits import is_previously_shown
from bridge.game.visibility import is_ending_hidden
from bridge.present.battle.forecasts import Forecast
from bridge.present.offers import Advice, AnyOrder, Offer, Picks
from bridge.present.questions import Remark
from bridge.present.status import game_status, is_over
from bridge.storage import service_record
from bridge.storage.saves import writing

from . import repeat, undo, views
from .closing import close_game
from .desk import called_rolls, commands
from .epilogue import epilogue_for
from .hint_cache import HintCache
from .interpreter import Interpreter
from .own_rolls import calls_of
from .playback import frames_since
from .players import GAME_MASTER, TABLE, Player, has_commands, is_gm, listener_of, viewer_of
from .policy import Policy
from .recap import recap_for
from .requests import Receipt, Request, Response, Submission, receipt_for
from .review import Review
from .revisions import Revisions
from .snapshot import Snapshot, Waiting
from .state.changes import Change, GiveAutomaticAnswer, NextGame
from .state.position import PendingInput, Position
from .tutorial import lessons
from .view_cache import ViewCache

# The AI level whose orders take long enough to be worked out in another thread.
_SEARCHING_LEVEL = "admiral"


class Host:
    """One game in play. It shows each player their part, and takes their answers.

    A front end draws `snapshot`, calls `submit`, and calls `advance` when it is ready for the
    program's next answer. Every change goes through `commit`.

    `think`, `hint`, `forecast` and `ratings` can be slow. They read only the committed `position`,
    so any thread may call them. The other calls are for one thread at a time.
    """

    def __init__(
        self,
        game: Game,
        *,
        live: bool = True,
        plain: bool = False,
        policy: Policy | None = None,
        on_change: Callable[[], object] = lambda: None,
        first_revision: int = 0,
    ) -> None:
        """A game that is not `live` is only looked at. In `plain` mode there is no coach."""
        self._live, self._plain, self._on_change = live, plain, on_change
        self._policy = policy or Policy(allows_coach=not plain)
        self._revisions = Revisions(first_revision)
        self._games_opened, self._downloads = 0, False
        self._closed_at: Path | None = None
        # The program's next answer, with the position that it was worked out for.
        self._thought: tuple[Position, Answer | None] | None = None
        self._open(game, PendingInput())

    def _open(self, game: Game, pending: PendingInput) -> None:
        """Start on a game, with no views or questions left from another."""
        self.game, self.view_cache = game, ViewCache(game)
        self._hints = HintCache()
        self._interpreter = Interpreter(self._policy, self.view_cache)
        self._games_opened += 1
        self._was_over = False
        # An AI that went on at once would wipe out what there is to redo.
        paused = game.scene.desk and game.can_redo
        self._publish(Position(game.copy(), paused, pending), rewound=True)

    @property
    def revision(self) -> int:
        """A number that rises with every change to the game."""
        return self._revisions.number

    @property
    def keyboard(self) -> Player:
        """The player who sits at this machine."""
        return GAME_MASTER if self.game.scene.desk else TABLE

    @property
    def path(self) -> Path | None:
        """Where the game is saved, or where it was if it has been closed."""
        return writing.path_of(self.game) or self._closed_at

    @property
    def save_problem(self) -> str | None:
        """Why the last save failed, or None if it worked."""
        return self.game.save_problem

    def subscribe(self, listener: Callable[[], object]) -> None:
        """Do nothing, since no other device can change a game at one keyboard."""

    def send_exports_to_browser(self) -> None:
        """Have exports downloaded from now on, since the screen is not on this machine."""
        self._downloads = True

    # Changing the game.

    def submit(self, player: Player, revision: int, submission: Submission) -> Receipt:
        """Check a player's submission, and commit what it comes to. A refusal changes nothing.

        `revision` is that of the snapshot which the player was looking at.
        """
        try:
            order = submission.order if isinstance(submission, Response) else submission
            self._revisions.check(revision, player, order, self.position, self._policy)
            outcome = self._interpreter.outcome_of(
                self.position, player, submission, downloads=self._downloads
            )
            match outcome:
                case Receipt():
                    return outcome
                case Change():
                    self.commit(outcome, player)
                    return Receipt(outcome.news)
                case NextGame():
                    return Receipt(parting=self.switch_to(outcome.game))
            return receipt_for(outcome)
        except GameError as error:
            return Receipt(refusal=str(error))

    def commit(self, change: Change, player: Player | None = None) -> None:
        """Apply a change on a copy of the game, store the result, and announce it.

        If the rules refuse any part of it, this raises Refused and nothing has changed.
        """
        draft = evolve(self.position, game=self.game.copy())
        change.apply(draft)
        called_rolls.drop_impossible(draft.game)
        draft.drop_spent_input(self.position, rewound=change.REWINDS)
        self.game.adopt(draft.game)
        self._publish(draft, rewound=change.REWINDS, by=player if change.IS_AN_ANSWER else None)

    def _publish(self, position: Position, *, rewound: bool, by: Player | None = None) -> None:
        """Make this the current position, under a new revision, and tell whoever is listening."""
        self.position = position
        self._revisions.add(position, rewound=rewound, answered_by=by)
        self._interpreter.game_changed(by, rewound=rewound)
        self._update_service_record()
        self._on_change()

    def _update_service_record(self) -> None:
        """Enter a result that has just been reached, or withdraw one that has been undone."""
        self._record_problem = None
        was_over, self._was_over = self._was_over, self.game.over
        if self._live and (self._was_over or was_over):
            try:
                service_record.record_game(
                    self.game
                ) if self._was_over else service_record.withdraw(self.game)
            except GameError as error:
                self._record_problem = str(error)

    def switch_to(self, following: Game) -> str:
        """Close this game and go on to another. Returns what `close` said of this one."""
        self._policy.carry_over(self.game, following)
        parting = self.close()
        self._open(following, PendingInput(phase_number=self.position.pending.phase_number + 1))
        return parting

    def follow(self, game: Game) -> None:
        """Show a later reading of a save that another window is playing."""
        self.game = self.view_cache.game = game
        self._publish(Position(game.copy()), rewound=True)

    def interrupted(self) -> None:
        """Save again, since Ctrl-C may have cut the last save short."""
        self.game.save()

    def close(self) -> str:
        """Let go of the save. Returns what the players should know, if anything."""
        command = self._policy.RESUME_COMMAND
        self._closed_at, parting = close_game(self.game, command, plain=self._plain)
        return parting

    # The program's turns.

    def think(self) -> Answer | None:
        """Work out the program's next answer and remember it, so that `advance` is quick."""
        position, thought = self.position, self._thought
        if thought is None or thought[0] is not position:
            thought = self._thought = position, self._policy.programs_answer(position)
        return thought[1]

    def programs_turn(self) -> Literal["program", "search"] | None:
        """Whether the program answers next: at once, after a search, or (None) not at all."""
        game, prompt = self.game, self.game.waiting
        if not self._live or game.calls:
            return None
        # A scene's opening is no order of the AI's, but waits if an undo has just taken it back.
        opens_a_scene = isinstance(prompt, Decision) and prompt.kind == "scene"
        is_the_gms_wish = game.taken_order or (opens_a_scene and not game.can_redo)
        is_paused = self.position.paused and not is_the_gms_wish
        if isinstance(prompt, Decision) and (is_paused or is_ending_hidden(game.scene)):
            return None
        is_known = self._thought is not None and self._thought[0] is self.position
        is_in_battle = isinstance(prompt, BattleDecision)
        if is_in_battle and not is_known and self._is_for_a_searcher():
            return "search"
        return "program" if self.think() is not None else None

    def _is_for_a_searcher(self) -> bool:
        """Whether the waiting decision belongs to an AI level that searches."""
        return views.deciding_seat(self.game).control == _SEARCHING_LEVEL

    def advance(self) -> bool:
        """Give one of the program's answers: dice, or an AI's order. False if it has none."""
        if self.programs_turn() is None or (answer := self.think()) is None:
            return False
        self.commit(GiveAutomaticAnswer(answer))
        return True

    def one_save(self) -> AbstractContextManager[None]:
        """A block whose changes are saved together at its end. None may be shown before that."""
        return self.game.one_save()

    # Looking.

    def snapshot(self, player: Player, since: int | None = None, advised: bool = True) -> Snapshot:
        """All that a player may see and do now, with a playback of what followed revision `since`.

        A guest's suggested order is slow to find, so it is left out unless they are `advised`.
        """
        game, cache, policy, paused = self.game, self.view_cache, self._policy, self.position.paused
        viewer, is_watching = viewer_of(game, player), player.role == "onlooker"
        listener = listener_of(game, player)
        log, scene, coached = cache.log(listener), cache.scene(viewer), policy.is_coached(game)
        program = None if is_watching else self.programs_turn()
        is_busy, calls = program or game.calls, calls_of(game, player)
        decision = None if is_busy else policy.decision_shown(cache, player, advised=advised)
        if policy.allows_repeats(game):
            decision = repeat.with_offer(game, player, decision)
        pools = [] if is_busy else policy.dice_wanted(self.position, player)
        head = game.head if since is None else self._revisions.head_at(since)
        otherwise: Waiting = "over" if is_over(game, viewer) else "others"
        otherwise = "called" if calls else otherwise
        seat = views.deciding_seat(game)
        phase = cache.suggested_phase() if decision and is_gm(game, player) else None
        return Snapshot(
            revision=self.revision,
            title=game.title,
            status=game_status(game, viewer),
            kind=game.kind,
            desk=is_gm(game, player),
            game_number=self._games_opened,
            scene_key=f"{self._games_opened}/{game.identity('')}/{coached}",
            scene=scene,
            opening=views.opening_lines(log),
            party=views.party_summary(game),
            previously=game.party.memory.previously if game.party else (),
            shows_previously=is_previously_shown(game.played),
            officers=views.party_officers(game, player),
            waiting=program or ("decision" if decision else "dice" if pools else otherwise),
            decision=decision,
            dice=tuple(views.dice_lines(game, pools)),
            log=tuple(log.lines),
            frames=None if head is None else tuple(frames_since(game, log, head, scene)),
            recap=recap_for(game, player, cache.log_at(player, decision), decision),
            epilogue=epilogue_for(game, log),
            beats=cache.beats(listener),
            seats=tuple(views.seat_views(game, player)),
            unattended=views.is_unattended(game),
            coached=coached,
            paused=paused,
            ai_waits=paused and bool(game.decisions()) and (seat.is_ai or bool(seat.delegated)),
            can_undo=undo.why_no_undo(game, player) is None,
            can_redo=undo.why_no_redo(game, player) is None,
            coaching=lessons.coaching(game) if coached and decision else None,
            better_line=views.better_line(game) if decision else None,
            save_problem=game.save_problem if player.runs_the_game else None,
            record_problem=self._record_problem if player.runs_the_game else None,
            public_decision=cache.public_decision() if is_watching else None,
            suggested_phase=phase.words if phase else (),
            called=tuple(called_rolls.call_text(game, each) for each in calls),
            heard=views.last_heard(game, player, log),
        )

    def offer(self, player: Player, order: AnyOrder, picks: Picks) -> Offer:
        """An order's offer with other picks, or a course's offer. Raises Refused if it has none."""
        if order is Request.REPEAT:
            return repeat.offer(self.game, player)
        return views.offer(self.game, player, order, picks)

    def remark(self, player: Player, typed: str) -> Remark:
        """A comment on a half-typed reply to the question that this player was last asked."""
        return self._interpreter.remark(player, typed)

    def commands(self, player: Player) -> list[Offer]:
        """The GM's commands. They are not in a snapshot, since a fleet has hundreds."""
        return commands.offers(self.game) if has_commands(self.game, player) else []

    def review(self, player: Player) -> Review:
        """The result, the debrief and the replay of the game so far."""
        return Review(self.game.copy(), player)

    def hint(self, player: Player, *, checked: bool = False) -> Advice:
        """The best order that the AI can find at this player's decision, and why."""
        game = self.position.game
        decision = views.decision_with_offers(game, player)
        if self._policy.is_coached(game) and (taught := lessons.hint(game, decision)):
            return taught
        hint = self._hints.hint(game, player, decision)
        if checked:
            hint.check()
        return hint.advice

    def forecast(self, player: Player, order: AnyOrder | None) -> Forecast | None:
        """A forecast of the rest of the turn after a trade or a course, or from where it is."""
        return views.forecast(self.position.game, player, order)

    def ratings(self, player: Player) -> Iterator[str]:
        """For the GM, ever surer estimates of how often the players would win from here."""
        game = self.position.game
        return ratings(game.state, game.seating) if is_gm(game, player) else iter(())
