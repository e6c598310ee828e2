"""The whole game as lines of text, for screen readers, pipes and scripts."""

import getpass
import sys
from collections.abc import Iterable

from bridge import limits
from bridge.engine import BattleDecision
from bridge.errors import Refused
from bridge.facts import EVERYONE, Event
from bridge.game import Game
from bridge.history import PROGRAM
from bridge.narration.narrator import Narrator
from bridge.narration.orders import full_text
from bridge.narration.outcome import status_line
from bridge.orders import Order, Trade

from . import manual
from .leaving import put_away
from .menus.situation import objective_sentences
from .plain_battle import WORDS, BattleMenu, Cancelled

_HELP = """\
Type an order's number. An empty line takes the suggested order.
{words}
Instead of a number you may type:
  orders: this decision again, in full.
  look: the ships, their weapons and their crews.
  log: the battle so far.
  rules: the manual.
  undo, or redo.
  quit: the game is saved."""
_QUIT = ("quit", "q", "exit")
# A resumed game opens with this much of its story.
RECAP = 12
_LONGEST_LINE = 10 * limits.SPEECH


class Plain:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.viewer = EVERYONE
        self.narrator = Narrator()
        self.announced: str | None = None
        # A listener cannot skim, so what has not changed is not said again.
        self.last_menu: BattleMenu | None = None
        self.explained: set[str] = set()

    def run(self) -> None:
        game = self.game
        try:
            print(f"{game.state.title}. Type a number, an empty line for the suggestion, or help.")
            story = self._retell()
            _say(story[-RECAP:] if game.head else story)
            _say(objective_sentences(game.view(self.viewer)))
            while not game.over:
                self._announce_saving()
                self._step()
        except EOFError:
            pass
        except KeyboardInterrupt:
            # It may have cut a save short.
            game.save()
            print()
        finally:
            parting = put_away(game, "--plain")
        _say([parting] if parting else [])
        if game.over:
            print(f"Result: {status_line(game.state)}")

    def _step(self) -> None:
        answer = self.game.programs_answer()
        if answer is None:
            self._decide()
        else:
            self._tell(self.game.record(answer, PROGRAM))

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

    def _decide(self) -> None:
        prompt = self.game.prompt
        assert isinstance(prompt, BattleDecision)
        menu = BattleMenu(self.game, prompt, self.ask)
        _say(["", *menu.lines(self.last_menu, explain=prompt.kind not in self.explained)])
        self.last_menu = menu
        self.explained.add(prompt.kind)
        while True:
            try:
                if self._obey(self.ask(secret=menu.secret), menu):
                    return
            except Cancelled:
                print("Cancelled. Nothing was ordered.")
            except Refused as refusal:
                print(f"Refused: {limits.printable(str(refusal))}.")

    def _obey(self, text: str, menu: BattleMenu) -> bool:
        """Carry out a line. True if the game has moved."""
        word, _, rest = text.lower().partition(" ")
        if word in ("undo", "redo"):
            self._undo(menu.secret) if word == "undo" else self._redo()
            return True
        if word in ("help", "?"):
            print(_HELP.format(words=WORDS))
        elif word == "orders":
            _say(menu.lines(explain=True))
        elif word == "look":
            _say(menu.details())
        elif word == "log":
            _say(self._retell())
        elif word == "rules":
            _say(_rules(rest.strip()))
        else:
            self._tell(self.game.give(menu.answer(text) if text else menu.suggested))
            if menu.secret and self.game.state.ships[menu.ship.id].trade:
                print(f"{menu.ship.name}'s trade is sealed.")
            return True
        return False

    def _undo(self, secret: bool) -> None:
        game = self.game
        game.undo()
        self._retell()
        order = game.steps[game.head + 1].answer
        assert isinstance(order, Order)
        hidden = secret and isinstance(order, Trade)
        print("Undone." if hidden else f"Undone: {full_text(game.state, order)}.")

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
