"""How the menus tell of files that they could not offer."""

from pathlib import Path

from bridge.content.catalogue import Catalogue
from bridge.core.limits import printable
from bridge.present.narration.line import Span, count

from ..kit.dialogs import Reader
from ..kit.rows import Text


def left_out_label(catalogue: Catalogue) -> str:
    """How many of the user's files could not be read, in words."""
    return f"{count(len(catalogue.left_out), 'file')} left out"


def left_out_names(catalogue: Catalogue) -> str:
    """The names of the files that could not be read."""
    return ", ".join(_one_line(Path(file).name) for file in catalogue.left_out)


def left_out_reader(catalogue: Catalogue) -> Reader:
    """A window that lists the files which could not be read, each with its errors."""
    texts: list[Text] = []
    for file, whys in catalogue.left_out.items():
        texts += [Span(_one_line(file), "warn"), *(f"  {_one_line(why)}" for why in whys), ""]
    return Reader("Left out, and why", texts[:-1])


def _one_line(text: str) -> str:
    """A text made safe to print, with its line breaks written as escapes."""
    return printable(text).replace("\n", "\\n")
