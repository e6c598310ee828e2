"""Standard input and output, set up to carry text in any script."""

import io
import os
import sys
from importlib import import_module


def set_up_streams() -> None:
    """Have a pipe or a file carry UTF-8, unless PYTHONIOENCODING says otherwise.

    Windows would give them a code page of one script. A terminal keeps its own encoding.
    """
    # Python gives None for a stream that the shell has closed.
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO())
    sys.stderr = sys.stderr or io.StringIO()
    # Notepad and PowerShell may begin a script with a byte-order mark, and a name that a
    # terminal's encoding lacks must not stop the game.
    for stream, encoding, errors in (
        (sys.stdin, "utf-8-sig", "replace"),
        (sys.stdout, "utf-8", "replace"),
        (sys.stderr, "utf-8", "backslashreplace"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            if stream.isatty() or os.environ.get("PYTHONIOENCODING"):
                encoding = stream.encoding
            # One that has been read from cannot be changed, even to what it is.
            if (stream.encoding, stream.errors) != (encoding, errors):
                stream.reconfigure(encoding=encoding, errors=errors)


def prepare_to_read_in_a_thread() -> None:
    """Load what could not be loaded while a thread waits on standard input.

    On Windows a library of numpy's looks at a pipe there as it loads, and so waits behind the
    thread. The game would stand still at the first win chance.
    """
    if sys.platform == "win32":
        import_module("numpy")
