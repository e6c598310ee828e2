"""Marks for the tests that need something which not every system has, and its shell's quoting."""

import os
import shlex
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from ctypes.util import find_library
from pathlib import Path

import pytest

WINDOWS, _LINUX = sys.platform == "win32", sys.platform == "linux"


def _needs(what, is_here):
    return pytest.mark.skipif(not is_here, reason=f"needs {what}")


def _can_link():
    """Windows allows it only in Developer Mode, and Wine says that it has and makes none."""
    with tempfile.TemporaryDirectory() as folder, suppress(OSError):
        (link := Path(folder, "link")).symlink_to("target")
        return link.is_symlink()
    return False


needs_pty = _needs("Linux's pseudo-terminals", _LINUX)
needs_bytes_in_names = _needs("file names that are not UTF-8", _LINUX)
needs_sigkill = _needs("SIGKILL", hasattr(signal, "SIGKILL"))
needs_fork = _needs("fork", _LINUX)
needs_openssl = _needs("openssl", shutil.which("openssl"))
needs_fifo = _needs("named pipes among files", hasattr(os, "mkfifo"))
needs_links = _needs("symbolic links", _can_link())
needs_modes = _needs("chmod's bits for folders and for other users", not WINDOWS)
needs_control_characters = _needs("control characters in file names", not WINDOWS)
needs_unlink_while_open = _needs("to delete or replace a file that is open", not WINDOWS)
needs_bcryptprimitives = _needs(
    "bcryptprimitives.dll, which grimp loads and Wine 8 lacks",
    not WINDOWS or find_library("bcryptprimitives"),
)


def shell_words(line):
    """The words of a command line, as this system's shell would take them."""
    if WINDOWS:
        return [word.strip('"') for word in shlex.split(line, posix=False)]
    return shlex.split(line)
