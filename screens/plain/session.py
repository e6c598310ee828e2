"""The whole game as lines of text, for screen readers, pipes and scripts."""

import getpass
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

from bridge.battle.edits import Begin
from bridge.battle.orders import Order, Trade
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Battle
from bridge.core import limits
from bridge.core.errors import GameError, Refused
from bridge.core.prompts import Decision, Roll
from bridge.core.records import EVERYONE, GM, Event
from bridge.game.flow import GoOn, Interlude
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.host.leaving import put_away
from bridge.present import manual
from bridge.present.narration.names import upper_first
from bridge.present.narration.narrator import Narrator
from bridge.present.narration.orders import full_text
from bridge.present.narration.status import game_status
from bridge.present.questions import Outcome
from bridge.scenes.stage import StageDecision
from bridge.storage import service

from ..tui.menus.situation import objective_sentences
from .battle import WORDS, BattleMenu, Cancelled
from .debrief import debrief_lines
from .questions import Elsewhere, gm_command, typed_dice
from .scenes import StageMenu

_HELP = """\
Type an order's number. An empty line takes the suggested order.
{words}
Instead of a number you may type:
  orders: this decision again, in full.
  hint: the best order, and why.
  look: the ships, their weapons and their crews.
  log: the battle so far.
  rules: the manual.
  undo, or redo.
  quit: the game is saved."""
_DESK_HELP = """
  gm, with a few words of a command, as in gm harrow structure: edit anything.
  pause: stop or start the AI."""
Menu = BattleMenu | StageMenu
_QUIT = ("quit", "q", "exit")
# A resumed game opens with this much of its story.
RECAP = 12
_LONGEST_LINE = 10 * limits.SPEECH


class Plain:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.viewer = GM if game.scene.desk else EVERYONE
        self.narrator = Narrator()
        self.paused = False
        self.waved_on = 0
        self.announced: str | None = None
        # A listener cannot skim, so what has not changed is not said again.
        self.last_menu: Menu | None = None
        self.explained: set[str] = set()

    def run(self) -> None:
        try:
            self._open()
            while not self.game.over or self._gm_goes_on():
                self._announce_saving()
                self._step()
            self._guarded(lambda: service.enter(self.game))
            if self.game.human_sides and not self.game.episode:
                _say(debrief_lines(self.game))
        except EOFError:
            pass
        except KeyboardInterrupt:
            # It may have cut a save short.
            self.game.save()
            print()
        finally:
            parting = put_away(self.game, "--plain")
        _say([parting] if parting else [])
        if self.game.over:
            print(f"Result: {game_status(self.game)}")

    def _open(self) -> None:
        game = self.game
        print(f"{game.title}. Type a number, an empty line for the suggestion, or help.")
        story = self._retell()
        _say(story[-RECAP:] if game.head else story)
        self._tell_objectives()

    def _tell_objectives(self) -> None:
        if isinstance(self.game.scene, Battle):
            _say(objective_sentences(self.game.view(self.viewer)))

    def _gm_goes_on(self) -> bool:
        """An edit or an undo can reopen a battle at the desk."""
        what = "episode" if self.game.episode else "battle"
        question = f"The {what} is over. Type gm or undo; an empty line leaves."
        while self.game.scene.desk and self.game.over and (text := self.ask(question)):
            self._guarded(lambda: self._command(text))
        return not self.game.over

    def _step(self) -> None:
        game, prompt = self.game, self.game.prompt
        rewound = game.scene.desk and game.head + 1 < len(game.steps)
        held = (self.paused or rewound) and isinstance(prompt, Decision)
        if not held and self._turn_is_unattended():
            self._guarded(self._between_turns)
        elif not held and (answer := game.programs_answer()) is not None:
            self._tell(game.record(answer, PROGRAM))
        elif isinstance(prompt, BattleDecision | StageDecision):
            self._decide(prompt)
        elif isinstance(prompt, Interlude):
            self._guarded(self._interlude)
        elif isinstance(prompt, Roll):
            self._guarded(lambda: self._throw(prompt))
        else:
            self._guarded(self._muster)

    def _turn_is_unattended(self) -> bool:
        """With only the AI to ask and no turn limit, the GM would never get a word in."""
        battle, seating = self.game.scene, self.game.seating
        if not isinstance(battle, Battle):
            return False
        starting = battle.desk and battle.phase == "initiative" and self.waved_on != battle.turn
        ships = (ship for ship in battle.ships.values() if ship.active)
        return starting and not any(seating.of(ship.id).played for ship in ships)

    def _between_turns(self) -> None:
        text = self.ask("The AI runs every ship. An empty line plays this turn; or type gm.")
        if not text:
            self.waved_on = self.game.state.turn
        elif self._command(text) is None:
            raise Refused("type gm, help, or an empty line")

    def _interlude(self) -> None:
        if not (text := self.ask("The scene is over. An empty line goes on to the next.")):
            self._tell(self.game.give(GoOn()))
            self._tell_objectives()
            self.last_menu, self.waved_on = None, 0
        elif self._command(text) is None:
            raise Refused("type help, or an empty line")

    def _throw(self, roll: Roll) -> None:
        with suppress(Elsewhere):
            self._tell(self.game.give(typed_dice(self.game, roll, self.ask, self._guarded_command)))

    def _guarded_command(self, text: str) -> bool | None:
        return self._guarded(lambda: self._command(text))

    def _muster(self) -> None:
        text = self.ask("Type gm add to add a ship, or gm for the rest. An empty line begins.")
        if not text and not any(ship.active for ship in self.game.state.ships.values()):
            text = "gm add a ship"
        if not text:
            self._tell(self.game.give(Begin()))
        elif self._command(text) is None:
            raise Refused("type gm, help, or an empty line")

    def _guarded(self, act: Callable[[], bool | None]) -> bool | None:
        try:
            return act()
        except Cancelled:
            print("Cancelled. Nothing was ordered.")
        except GameError as refusal:
            print(f"Refused: {limits.printable(str(refusal)).rstrip('.')}.")
        return False

    def _announce_saving(self) -> None:
        problem = self.game.save_problem
        if problem != self.announced:
            news = f"Not saved. {problem}" if problem else "The game is being saved again."
            sys.stdout.flush()
            print(news, file=sys.stderr)
            self.announced = problem

    def _retell(self) -> list[str]:
        self.narrator = Narrator()
        return [line.text for line in self.narrator.tell_all(self.game.events(self.viewer))]

    def _tell(self, events: Iterable[Event]) -> None:
        seen = (event for event in events if event.seen_by(self.viewer))
        _say(line.text for line in self.narrator.tell_all(seen))

    def ask(self, question: str = "", *, secret: bool = False) -> str:
        _say([question] if question else [])
        text = _read_line(secret)[:_LONGEST_LINE].strip()
        if text.lower() in _QUIT:
            raise EOFError
        return text

    def _decide(self, prompt: BattleDecision | StageDecision) -> None:
        menu: Menu
        if isinstance(prompt, StageDecision):
            menu = StageMenu(self.game, prompt, self.ask)
        else:
            menu = BattleMenu(self.game, prompt, self.ask)
        _say(["", *menu.lines(self.last_menu, explain=prompt.kind not in self.explained)])
        self.last_menu = menu
        self.explained.add(prompt.kind)
        while not self._guarded(lambda: self._obey(self.ask(secret=menu.secret), menu)):
            pass

    def _obey(self, text: str, menu: Menu) -> bool:
        """Carry out a line. True if the game has moved."""
        word = text.lower()
        if word == "orders":
            _say(menu.lines(explain=True))
        elif word == "hint":
            print(menu.hint())
        elif word == "look":
            _say(menu.details())
        elif (moved := self._command(text, secret=menu.secret)) is not None:
            return moved
        else:
            self._tell(self.game.give(menu.answer(text) if text else menu.suggested))
            if (
                isinstance(menu, BattleMenu)
                and menu.secret
                and self.game.state.ships[menu.ship.id].trade
            ):
                print(f"{menu.ship.name}'s trade is sealed.")
            return True
        return False

    def _command(self, text: str, *, secret: bool = False) -> bool | None:
        """Carry out a word that works at any prompt. None if the line is not one."""
        word, _, rest = text.lower().partition(" ")
        at_desk = self.game.scene.desk
        if word in ("undo", "redo"):
            self._undo(secret) if word == "undo" else self._redo()
            return True
        if at_desk and word == "gm":
            self._gm(gm_command(self.game, rest, self.ask))
            return True
        if at_desk and word == "pause":
            self.paused = not self.paused
            print("The AI waits for you." if self.paused else "The AI goes on.")
            return True
        if word in ("help", "?"):
            print(_HELP.format(words=WORDS) + _DESK_HELP * at_desk)
        elif word == "log":
            _say(self._retell())
        elif word == "rules":
            _say(_rules(rest.strip()))
        else:
            return None
        return False

    def _gm(self, outcome: Outcome) -> None:
        if isinstance(outcome, Game):
            _say(filter(None, [put_away(self.game, "--plain")]))
            self.game, self.last_menu, self.waved_on = outcome, None, 0
            self._open()
        elif isinstance(outcome, str):
            self._retell()
            print(f"{upper_first(limits.printable(outcome))}.")
        else:
            self._tell(self.game.give(outcome))

    def _undo(self, secret: bool) -> None:
        game = self.game
        game.undo()
        self._retell()
        order = game.steps[game.head + 1].answer
        if not isinstance(order, Order) or (secret and isinstance(order, Trade)):
            print("Undone.")
        else:
            print(f"Undone: {full_text(game.state, order)}.")

    def _redo(self) -> None:
        told = len(self._retell())
        self.game.redo()
        _say(["Redone.", *self._retell()[told:]])


def _read_line(secret: bool) -> str:
    typed = sys.stdin.isatty()
    if secret and typed:
        sys.stdout.flush()
        return getpass.getpass("(your answer is not shown) > ")
    print("> ", end="", flush=True)
    text = sys.stdin.readline()
    if not (typed and text):
        print()
    if not text:
        raise EOFError
    return text


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def _rules(section: str) -> list[str]:
    sections = manual.sections()
    for number, (title, text) in enumerate(sections):
        if section and (section == str(number) or section in title.lower().split(". ")[-1]):
            return [title, text]
    opening = "The manual has no such section." if section else sections[0][1]
    return [opening, "Type rules and a number:", *(title for title, _ in sections[1:])]
