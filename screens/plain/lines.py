"""Reading and printing lines."""

import getpass
import sys
from collections.abc import Iterable

from bridge.core import limits

from ..process.shutdown import interruptible_read

QUIT = ("quit", "q", "exit")
_LONGEST_LINE = 10 * limits.SPEECH


def print_lines(lines: Iterable[str]) -> None:
    """Print each of these lines."""
    for line in lines:
        print(line)


def _read(secret: bool) -> str:
    """Prompt for a line and read it, without showing it if it is `secret`."""
    typed = sys.stdin.isatty()
    if secret and typed:
        sys.stdout.flush()
        # On Windows `getpass` shows the answer unless standard input is Python's own.
        stdin, sys.stdin = sys.stdin, sys.__stdin__
        try:
            return getpass.getpass("(your answer is not shown) > ")
        except UnicodeDecodeError as error:
            # It reads the terminal by itself, and more strictly than standard input is read.
            print()
            return error.object.decode(error.encoding, "replace")
        finally:
            sys.stdin = stdin
    print("> ", end="", flush=True)
    text = sys.stdin.readline()
    if not (typed and text):
        print()
    if not text:
        raise EOFError
    return text


def ask(question: str = "", *, secret: bool = False) -> str:
    """Print a question and return the reply. Raises EOFError at the end of input, or for "quit"."""
    print_lines([question] if question else [])
    with interruptible_read():
        text = _read(secret)[:_LONGEST_LINE].strip()
    if text.lower() in QUIT:
        raise EOFError
    return text
