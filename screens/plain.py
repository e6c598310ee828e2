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
from bridge.narration.outcome import status_line

from . import manual
from .leaving import put_away
from .menus.situation import objective_sentences
from .plain_battle import WORDS, BattleMenu

_HELP = """\
Type an answer's number. An empty line takes the suggested answer.
{words}
Or type: undo, redo, look (ships and crews), log, rules [SECTION], quit."""
# A resumed game opens with this much of its story.
_RECAP = 12
_LONGEST_LINE = 10 * limits.SPEECH


class Plain:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.viewer = EVERYONE
        self.narrator = Narrator()
        self.announced: str | None = None

    def run(self) -> None:
        game = self.game
        try:
            print(f"{game.state.title}. Type help at any prompt.")
            story = self._retell()
            _say(story[-_RECAP:] if game.head else story)
            _say(objective_sentences(game.view(self.viewer)))
            while not game.over:
                self._step()
        except (EOFError, KeyboardInterrupt):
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
        problem = self.game.save_problem
        if problem != self.announced:
            news = f"Not saved. {problem}" if problem else "The game is being saved again."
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
        if secret and sys.stdin.isatty():
            return getpass.getpass("(your answer is not shown) > ").strip()
        print("> ", end="", flush=True)
        text = sys.stdin.readline()
        if not sys.stdin.isatty():
            print()
        if not text:
            raise EOFError
        return text[:_LONGEST_LINE].strip()

    def _decide(self) -> None:
        prompt = self.game.prompt
        assert isinstance(prompt, BattleDecision)
        menu = BattleMenu(self.game, prompt, self.ask)
        _say(["", *menu.lines()])
        while True:
            try:
                if self._obey(self.ask(secret=menu.secret), menu):
                    return
            except Refused as refusal:
                print(f"Refused: {limits.printable(str(refusal))}.")

    def _obey(self, text: str, menu: BattleMenu) -> bool:
        """Carry out a line. True if the game has moved."""
        word, _, rest = text.lower().partition(" ")
        if word in ("quit", "q", "exit"):
            raise EOFError
        if word in ("undo", "redo"):
            self.game.undo() if word == "undo" else self.game.redo()
            self._retell()
            print("Undone." if word == "undo" else "Redone.")
            return True
        if word in ("help", "?"):
            print(_HELP.format(words=WORDS))
        elif word == "look":
            _say(menu.details())
        elif word == "log":
            _say(self._retell())
        elif word == "rules":
            _say(_rules(rest.strip()))
        elif answer := menu.answer(text) if text else menu.suggested:
            self._tell(self.game.give(answer))
            return True
        return False


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def _rules(section: str) -> list[str]:
    sections = manual.sections()
    for number, (title, text) in enumerate(sections):
        if section and (section == str(number) or section in title.lower().split(". ")[-1]):
            return [title, text]
    return [sections[0][1], "Type rules and a number:", *(title for title, _ in sections[1:])]
