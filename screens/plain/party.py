"""A party between games, as lines of text."""

from contextlib import suppress
from pathlib import Path

from bridge.content import party_file
from bridge.core import limits
from bridge.host import party_manager
from bridge.host.closing import command_line
from bridge.host.desk.command import Command
from bridge.host.requests import Response
from bridge.present.offers import AnyOrder
from bridge.present.questions import ChoiceQuestion, Question

from .lines import ask, print_lines
from .questions import Asker, Cancelled, ask_in_series, pick, reply_to


def run_party_command(command: AnyOrder, *, needs_an_answer: bool = False) -> None:
    """Carry out a command on a party, asking each of its questions.

    With `needs_an_answer` an empty line cancels, so that a script's spare lines change no file.
    """

    def reply(asked: Question, asking: Asker, refusal: str | None) -> str:
        if needs_an_answer and isinstance(asked, ChoiceQuestion):
            return str(pick(asked.prompt, asked.options, None, asking))
        return reply_to(asked, asking, refusal)

    manager = party_manager.PartyManager()
    following: AnyOrder | None = command
    with suppress(Cancelled):
        while following:
            receipt = ask_in_series(Response(following), manager.submit, ask, reply)
            heading, lines = receipt.reading or ("", ())
            refusal = receipt.refusal and f"Refused: {receipt.refusal}"
            said = filter(None, (heading, *lines, receipt.news, refusal))
            print_lines(map(limits.printable, said))
            following = manager.next_command
    if manager.kept_scenario and isinstance(command, Command):
        run = command_line("gm", manager.kept_scenario, "--party", command.ship)
        print_lines([limits.printable(f"To run it: {run}")])


def offer_to_record(save: Path | None) -> None:
    """After a finished game that began from a party's file, offer to bring the file up to date."""
    if command := party_manager.on_leaving(save):
        with suppress(EOFError, KeyboardInterrupt):
            run_party_command(command, needs_an_answer=True)


def manage(path: Path) -> None:
    """List what can be done with a party, and do it, until an empty line."""
    with suppress(Cancelled, EOFError):
        while True:
            file = party_file.read(path)
            offers = party_manager.PartyManager().commands(file)
            labels = [f"{each.label} ({each.note})" if each.note else each.label for each in offers]
            heading = f"{file.party.name}, in {limits.printable(str(path))}."
            run_party_command(offers[pick(heading, labels, None, ask)].order)
