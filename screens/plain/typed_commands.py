"""The words that may be typed in place of an order's number, such as help, undo and gm."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from bridge.core import limits
from bridge.core.errors import Refused
from bridge.host.link import Link
from bridge.host.requests import Receipt, Request, Submission
from bridge.host.snapshot import Snapshot
from bridge.present import manual
from bridge.present.battle.recap import Recap
from bridge.present.narration.names import upper_first
from bridge.present.offers import AnyOrder, Offer

from .battle import ORDER_WORDS_HELP, BattleMenu
from .lines import ask, print_lines
from .questions import Asker, pick
from .scenes import StageMenu

_HELP = """\
Type an order's number. {empty}
{words}
Instead of a number you may type:
  orders: this decision again, in full.
  hint: the best order, and why.
  look: the ships, their weapons and their crews.
  station, or station and its name: what the stations' instruments show.
  recap: what has happened since your last order.
  log: the battle so far.
  rules: the manual.
  define and a word, as in define prone: what the word means.
  undo, or redo.
  quit: {quitting}."""
_DESK_HELP = """
  gm, with a few words of a command, as in gm harrow structure: edit anything.
  follow: give the orders that are suggested for the whole phase of your ship.
  pause: stop or start the AI."""
Menu = BattleMenu | StageMenu


@frozen
class TypedCommands:
    """Carries out typed commands for a session, which lends it the means to move the game."""

    host: Link
    # Returns the session's latest snapshot.
    now: Callable[[], Snapshot]
    # Each of these also prints what comes of the call. `respond` asks an order's questions.
    submit: Callable[[Submission], Receipt]
    respond: Callable[[AnyOrder, Asker, tuple[str, ...]], Receipt]
    # Prints the opening of a game that has taken the last one's place.
    open_game: Callable[[], None]
    # What the help says of an empty line, and of quitting.
    empty_line: str
    quitting: str

    def about_menu(self, text: str, menu: Menu) -> bool:
        """Answer a word that asks about the decision in hand. False if the line is no such word."""
        word = text.lower()
        if word == "orders" and isinstance(menu, BattleMenu):
            print_lines(menu.lines(explain=True, unfold=True))
        elif word == "orders":
            print_lines(menu.lines(explain=True))
        elif word == "hint":
            self._print_hint()
        elif word == "look":
            print_lines(menu.details())
        elif word.partition(" ")[0] in ("station", "stations") and isinstance(menu, BattleMenu):
            ask = partial(self.host.forecast, self.host.keyboard)
            print_lines(menu.instruments(word.partition(" ")[2].strip(), ask))
        elif word == "recap":
            print_lines(recap_lines(self.now().recap))
        else:
            return False
        return True

    def _print_hint(self) -> None:
        """Print a hint at once and, if its win chance was unsure, that again once it is checked."""
        hint = self.host.hint(self.host.keyboard)
        print(hint.in_full, flush=True)
        if hint.is_unchecked:
            checked = self.host.hint(self.host.keyboard, checked=True)
            print(*filter(None, (checked.chance, checked.comparison)))

    def at_any_prompt(self, text: str) -> bool | None:
        """Carry out a word that works at any prompt.

        Returns whether the game has moved, or None if the line is not such a word.
        """
        word, _, rest = text.lower().partition(" ")
        desk, told = self.now().desk, len(self.now().log)
        if word in ("undo", "redo"):
            _report(self.submit(Request.UNDO if word == "undo" else Request.REDO))
            print_lines(line.text for line in self.now().log[told:])
        elif desk and word == "gm":
            self.gm(rest)
        elif desk and word == "follow":
            self.submit(Request.TAKE_PHASE)
        elif desk and word == "pause":
            self.submit(Request.RESUME if self.now().paused else Request.PAUSE)
        elif word in ("help", "?"):
            text = _HELP.format(
                words=ORDER_WORDS_HELP, empty=self.empty_line, quitting=self.quitting
            )
            print(text + (_DESK_HELP if desk else ""))
            return False
        elif word == "define":
            print_lines(_definitions(rest))
            return False
        elif word in ("log", "rules"):
            print_lines(
                _rules(rest.strip()) if word == "rules" else (line.text for line in self.now().log)
            )
            return False
        else:
            return None
        return True

    def gm(self, sought: str) -> None:
        """Run the GM's command that has all these words in it, asking which if several do."""
        words = limits.fold_for_search(sought).split()
        every = self.host.commands(self.host.keyboard)
        found = [c for c in every if all(w in limits.fold_for_search(c.label) for w in words)]
        found = found or [
            c
            for c in every
            if all(w in limits.fold_for_search(f"{c.label} {c.note}") for w in words)
        ]
        if not words:
            found = [command for command in found if not command.target]
            print("For a ship's commands, type gm and its name.")
        if not found and ("+" in sought or "vs" in words):
            roll = next(command.order for command in every if command.kind == "roll")
            return _report(self.respond(roll, ask, (sought,)))
        if not found:
            raise Refused("no command has those words; type gm for a list")
        return self.run_one_of(found)

    def run_one_of(self, found: Sequence[Offer]) -> None:
        """Run one of these commands of the GM's, asking which if there are several."""
        names = [f"{c.label} ({c.note})" if c.note else c.label for c in found]
        command, path = found[pick("Which?", names, None, ask) if found[1:] else 0], self.host.path
        receipt = self.respond(command.order, ask, ())
        _report(receipt)
        if self.host.path != path:
            self.open_game()


def recap_lines(recap: Recap | None) -> list[str]:
    """The lines that say what has happened since the player's last order."""
    if recap is None:
        return ["Nothing has happened since your last order."]
    return [
        "Since your last order:",
        *(f"  {line.text}" for line in (*recap.facts, *recap.answers)),
    ]


def _report(receipt: Receipt) -> None:
    """Print whatever a receipt has to tell."""
    if receipt.reading:
        print_lines([f"{receipt.reading[0]}.", *receipt.reading[1]])
    if receipt.parting:
        print(receipt.parting)
    if receipt.news:
        print(f"{upper_first(limits.printable(receipt.news)).removesuffix('.')}.")


def _rules(section: str) -> list[str]:
    """A section of the manual, by its number or its title, or else the list of sections."""
    sections = manual.sections()
    for number, (title, text) in enumerate(sections):
        if section and (section == str(number) or section in title.lower().split(". ")[-1]):
            return [title, text]
    opening = "The manual has no such section." if section else sections[0][1]
    return [opening, "Type rules and a number:", *(title for title, _ in sections[1:])]


def _definitions(sought: str) -> list[str]:
    """The glossary's entries whose terms have these words in them."""
    words = limits.fold_for_search(sought.strip()).removesuffix("s")
    entries = manual.glossary().items()
    found = [
        f"{term}: {meaning}" for term, meaning in entries if words in limits.fold_for_search(term)
    ]
    return found or ["The glossary has no such word. Type define alone for all of it."]
