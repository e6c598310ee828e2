"""The whole game as lines of text, for screen readers, pipes and scripts."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bridge.core import limits
from bridge.core.errors import GameError, Refused
from bridge.host.closing import command_line
from bridge.host.link import Link
from bridge.host.players import Player
from bridge.host.requests import Receipt, Request, Response, Submission
from bridge.host.snapshot import Snapshot
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.view import BattleView
from bridge.present.offers import AnyOrder, DecisionView
from bridge.present.questions import DiceQuestion, Question
from bridge.present.scenes.stage import StageView

from .battle import BattleMenu
from .lines import ask, print_lines
from .party import offer_to_record
from .questions import (
    Asker,
    Cancelled,
    GameMoved,
    ask_further,
    ask_in_series,
    pick,
    reply_to,
    typed_dice,
)
from .scenes import StageMenu
from .typed_commands import Menu, TypedCommands, recap_lines

_PAUSED = "The AI is paused."
# A resumed game opens with this much of its story.
RECAP = 12


class PlainSession:
    """One game played as lines of text. `now` is the latest snapshot."""

    EMPTY_LINE, QUITTING = "An empty line takes the suggested order.", "the game is saved"

    def __init__(self, host: Link) -> None:
        self.host = host
        self.now = host.snapshot(self.player)
        # The revision up to which the log has been told.
        self.heard = self.now.revision
        self.waved_on = 0
        self.announced: str | None = None
        # A listener cannot skim, so what has not changed is not said again.
        self.last_menu: Menu | None = None
        self._closed: object = None
        self.explained: set[str] = set()
        # The side whose cloaked ship has the screen, and how much of its own log each has heard.
        self.in_private: str | None = None
        self.told_in_private: dict[str, int] = {}
        self._commands = TypedCommands(
            host,
            now=lambda: self.now,
            submit=self._submit,
            respond=self._respond,
            open_game=self._open,
            empty_line=self.EMPTY_LINE,
            quitting=self.QUITTING,
        )

    @property
    def player(self) -> Player:
        """The player at this keyboard."""
        return self.host.keyboard

    def run(self) -> None:
        """Play until the game or the input ends, and then close the save."""
        try:
            self._open()
            self._play()
            while self._goes_on_to_another_game():
                self._play()
        except EOFError:
            pass
        except KeyboardInterrupt:
            self.host.interrupted()
            print()
        finally:
            print_lines(filter(None, [self.host.close()]))
        if (last := self.host.snapshot(self.player)).waiting == "over":
            print(f"Result: {last.status}")

    def _play(self) -> None:
        """Play the open game to its end, and tell how it went."""
        while self.now.waiting != "over" or self._gm_goes_on():
            self._announce_saving()
            self._guarded(self._step)
        if self.now.record_problem:
            print(limits.printable(self.now.record_problem))
        self._close_scene()
        self._debrief()
        offer_to_record(self.host.path)

    def _goes_on_to_another_game(self) -> bool:
        """After the end, wait for a shared table's next game. False if there is none."""
        return False

    def _close_scene(self) -> None:
        """Print a parley's last words, or the epilogue of a battle or an episode, once."""
        now = self.now
        if self._closed != (closed := (now.scene_key, now.revision)):
            self._closed = closed
            words = now.scene.closing_lines if isinstance(now.scene, StageView) else ()
            print_lines(filter(None, [*words, *(now.epilogue.sentences() if now.epilogue else ())]))

    def _debrief(self) -> None:
        """Print a finished battle's debrief, or the command that makes a long one."""
        if (review := self.host.review(self.player)) is None:
            return
        if self.now.kind == "tour":
            command = command_line("export", str(self.host.path), "--format", "md")
            print(
                limits.printable(f"For the captain's log: {command}. For the ship, --format party.")
            )
        if not review.has_players or self.now.kind != "battle":
            return
        if review.is_long:
            command = command_line("replay", str(self.host.path), "--plain")
            print(
                limits.printable(f"So long a fight takes a while to debrief. To do it: {command}")
            )
        else:
            with suppress(KeyboardInterrupt):
                for line in review.debrief_lines():
                    print(line, flush=True)

    def _open(self) -> None:
        """Print the title and the end of the log, as a game starts or is resumed."""
        now = self.now
        print(f"{now.title}. Type a number, an empty line for the suggestion, or help.")
        print_lines(line.text for line in now.log[-max(RECAP, len(now.opening)) :])
        self._new_scene()
        if now.paused:
            print(_PAUSED)

    def _new_scene(self) -> None:
        """Forget the last scene's menu, and print the new scene's objectives and tasks."""
        self.last_menu, self.waved_on = None, 0
        if isinstance(battle := self.now.scene, BattleView):
            print_lines([*battle.objectives, *(f"{t.name}: {t.terms}" for t in battle.open_tasks)])

    def _news(self) -> Snapshot:
        """Print what has happened since the last time, and return the new snapshot."""
        now = self.host.snapshot(self.player, self.heard)
        print_lines(line.text for frame in now.frames or () for line in frame.lines)
        self.heard = now.revision
        return now

    def _look(self) -> None:
        """Bring `now` up to date, printing the news and any change of scene or pause."""
        was, self.now = self.now, self._news()
        if self.now.scene_key != was.scene_key and self.now.frames is not None:
            self._new_scene()
        if self.now.paused != was.paused:
            print(_PAUSED if self.now.paused else "The AI goes on.")

    def _submit(self, submission: Submission) -> Receipt:
        """Submit something that needs no questions. Raises Refused if the host refuses it."""
        receipt = self.host.submit(self.player, self.now.revision, submission).checked()
        self._look()
        return receipt

    def _respond(
        self, order: AnyOrder, ask: Asker = ask_further, replies: tuple[str, ...] = ()
    ) -> Receipt:
        """Give an offer's order, with a reply to each question that it brings."""

        def reply(asked: Question, asking: Asker, refusal: str | None) -> str:
            if isinstance(asked, DiceQuestion):
                text = typed_dice(asked, self._guarded_command)
            else:
                text = reply_to(asked, asking, refusal)
            if ask is not ask_further:
                print_lines(filter(None, [self.host.remark(self.player, text).words]))
            return text

        submit = partial(self.host.submit, self.player, self.now.revision)
        try:
            receipt = ask_in_series(Response(order, replies), submit, ask, reply).checked()
        except GameMoved:
            if order in (Request.TYPE_DICE, Request.MAKE_ROLL):
                # Those dice are the game's own, which asks for them again.
                return Receipt()
            raise Refused(
                "the game has changed, so that roll was dropped; ask for it again"
            ) from None
        self._look()
        return receipt

    def _gm_goes_on(self) -> bool:
        """After the end, let the GM edit or undo. Returns whether that has reopened the game."""
        question = f"The {self.now.kind} is over. Type gm or undo; an empty line leaves."
        while self.now.desk and self.now.waiting == "over" and (text := ask(question)):
            self._guarded_command(text)
        return self.now.waiting != "over"

    def _step(self) -> None:
        """Deal with whatever the game waits for: dice, a decision, or the program's answer."""
        now, decision = self.now, self.now.decision
        if now.waiting == "dice":
            self._respond(Request.TYPE_DICE)
        elif now.waiting == "called":
            self._deal_with_called_roll()
        elif decision and decision.kind in ("muster", "interlude"):
            self._go_on(decision)
        elif decision and decision.kind in ("held_back", "firing"):
            labels = [offer.label for offer in decision.offers]
            self._submit(decision.offers[pick(decision.question, labels, 0, ask)].order)
        elif decision:
            self._decide(decision)
        elif self._turn_is_unattended():
            if self._is_empty("The AI runs every ship. An empty line plays this turn; or type gm."):
                self.waved_on = now.scene.turn
        else:
            self.host.advance()
            self._look()

    def _deal_with_called_roll(self) -> None:
        """Have a guest make the roll that the GM has called for, or ask the GM about any."""
        if not self.now.desk:
            print("The GM calls for a roll.")
            self._respond(Request.MAKE_ROLL)
            return
        print_lines(self.now.called)
        if self._is_empty("That is waiting. An empty line lists what you can do; or type gm."):
            every = self.host.commands(self.player)
            self._commands.run_one_of([each for each in every if each.kind.startswith("call/")])

    def _turn_is_unattended(self) -> bool:
        """Whether a turn is starting with no player, so that the GM must be given a chance to
        type.
        """
        now, scene = self.now, self.now.scene
        starting = isinstance(scene, BattleView) and scene.phase == "initiative"
        return now.desk and now.unattended and starting and self.waved_on != scene.turn

    def _is_empty(self, question: str) -> bool:
        """Ask for an empty line, and return True for one. A command is carried out instead."""
        if (text := ask(question)) and self._command(text) is None:
            raise Refused(f"type {'gm, help,' if self.now.desk else 'help,'} or an empty line")
        return not text

    def _go_on(self, decision: DecisionView) -> None:
        """Ask to begin the fight, or to go on to the next scene."""
        (offer,) = decision.offers
        question = "The scene is over. An empty line goes on to the next."
        if decision.kind == "muster":
            question = "Type gm add to add a ship, or gm for the rest. An empty line begins."
        else:
            self._close_scene()
        if self._is_empty(question):
            self._commands.gm("add a ship") if offer.why_not else self._submit(offer.order)

    def _guarded_command(self, text: str) -> bool | None:
        """Carry out a line if it is a command, printing any refusal."""
        return self._guarded(lambda: self._command(text))

    def _guarded(self, act: Callable[[], bool | None]) -> bool | None:
        """Call `act` and return its result, or else print why it was refused and return False."""
        try:
            return act()
        except Cancelled:
            print("Cancelled. Nothing was ordered.")
        except GameError as refusal:
            print(f"Refused: {limits.printable(str(refusal)).rstrip('.')}.")
        return False

    def _announce_saving(self) -> None:
        """Say so if saving has just failed, or has just begun to work again."""
        problem = self.now.save_problem
        if problem != self.announced:
            news = f"Not saved. {problem}" if problem else "The game is being saved again."
            sys.stdout.flush()
            print(news, file=sys.stderr)
            self.announced = problem

    def _menu(self, decision: DecisionView) -> Menu:
        """The numbered menu for a decision."""
        scene = self.now.scene
        if isinstance(scene, BattleView) and isinstance(decision, ShipDecisionView):
            return BattleMenu(scene, decision, partial(self.host.offer, self.player))
        assert isinstance(scene, StageView)
        return StageMenu(scene, decision, self.now.party)

    def _hand_over(self, decision: ShipDecisionView) -> bool:
        """Have the other crew look away from a cloaked ship. False if a command was typed
        instead.
        """
        ship = (
            decision.private_view.ships[decision.actor]
            if decision.private_view and decision.secret
            else None
        )
        side = ship.side if ship else None
        if side != self.in_private:
            warning = "Clear the screen, and hand over."
            if ship:
                warning = f"{ship.name} is cloaked: the other crew must look away."
            if not self._is_empty(f"{warning} An empty line goes on."):
                return False
            self.in_private = side
        if ship:
            shared, told = set(self.now.log), self.told_in_private.get(ship.side, 0)
            print_lines(line.text for line in decision.own_log[told:] if line not in shared)
            self.told_in_private[ship.side] = len(decision.own_log)
        return True

    def _decide(self, decision: DecisionView) -> None:
        """Print the recap and a decision's menu, and read lines until the game moves."""
        if isinstance(decision, ShipDecisionView) and not self._hand_over(decision):
            return
        menu = self._menu(decision)
        if recap := self.now.recap:
            print_lines(
                recap_lines(recap) if recap.by_others else (line.text for line in recap.answers)
            )
        print_lines(["", *menu.lines(self.last_menu, explain=decision.kind not in self.explained)])
        if isinstance(menu, BattleMenu):
            print_lines(menu.forecast(partial(self.host.forecast, self.player)))
        if phase := self.now.suggested_phase:
            print_lines([f"Type follow for the whole phase: {'. '.join(phase)}."])
        self.last_menu = menu
        self.explained.add(decision.kind)
        while not self._guarded(lambda: self._carry_out(ask(secret=decision.secret), menu)):
            pass

    def _carry_out(self, text: str, menu: Menu) -> bool:
        """Carry out a line that was typed at a menu. Returns whether the game has moved."""
        if self._commands.about_menu(text, menu):
            return False
        if (moved := self._command(text)) is not None:
            return moved
        decision = menu.decision
        self._respond(menu.order(text)) if text else self._submit(decision.suggested.order)
        sealing = decision.secret and decision.kind == "initiative"
        if isinstance(menu, BattleMenu) and sealing and self._has_sealed(menu):
            print(f"{menu.ship.name}'s trade is sealed.")
        return True

    def _has_sealed(self, menu: BattleMenu) -> bool:
        """Whether this ship has made its trade while others have yet to make theirs."""
        scene = self.now.scene
        assert isinstance(scene, BattleView)
        waiting = (scene.up, *scene.queue)
        return bool(scene.up) and scene.phase == "initiative" and menu.ship.id not in waiting

    def _command(self, text: str) -> bool | None:
        """Carry out a word that works at any prompt.

        Returns whether the game has moved, or None if the line is not such a word.
        """
        return self._commands.at_any_prompt(text)
