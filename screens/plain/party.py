"""A party between games, as lines of text."""

from contextlib import suppress
from pathlib import Path

from bridge.content import party_file
from bridge.core import limits
from bridge.host import party_manager
from bridge.host.requests import Response
from bridge.present.offers import AnyOrder
from bridge.present.questions import ChoiceQuestion

from .lines import ask, print_lines
from .questions import Cancelled, pick, reply_to


def run_party_command(command: AnyOrder, *, needs_an_answer: bool = False) -> None:
    """Carry out a command on a party, asking each of its questions.

    With `needs_an_answer` an empty line cancels, so that a script's spare lines change no file.
    """
    parties, response = party_manager.PartyManager(), Response(command)
    receipt = parties.submit(response)
    asked = receipt.question
    with suppress(Cancelled):
        while asked:
            if needs_an_answer and isinstance(asked, ChoiceQuestion):
                reply = str(pick(asked.prompt, asked.options, None, ask))
            else:
                reply = reply_to(asked, ask, receipt.refusal)
            receipt = parties.submit(response.then(reply))
            if not receipt.again:
                response, asked = response.then(reply), receipt.question
        heading, lines = receipt.reading or ("", ())
        refusal = receipt.refusal and f"Refused: {receipt.refusal}"
        print_lines(map(limits.printable, filter(None, (heading, *lines, receipt.news, refusal))))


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
