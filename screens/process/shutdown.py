"""How a command ends: on bad input, on a signal, or on a fault of its own."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from bridge.core import limits
from bridge.core.errors import GameError
from bridge.core.files import write_atomically
from bridge.core.home import home

_FAULT, _BAD_INPUT, _INTERRUPTED = 1, 2, 130
_ENDING = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
# Seconds that tidying up may take, after which the process ends regardless.
_GRACE = 15
_NAP = 0.5
_ending_on = 0


class Crash(Exception):
    """An unexpected error that has ended the app. Its message is the traceback."""


def shut_down_on(number: int, stop: Callable[[], object]) -> None:
    """Begin an orderly stop for a signal. The process then ends as that signal would have ended
    it.
    """
    global _ending_on
    # A closing terminal sends SIGHUP twice, and the second must not cut the tidying short.
    if not _ending_on:
        _ending_on = number
        deadline = threading.Timer(_GRACE, os._exit, [128 + number])
        deadline.daemon = True
        deadline.start()
        stop()


@contextmanager
def stopped_by(stop: Callable[[], object], *more: signal.Signals) -> Iterator[None]:
    """A block in which SIGTERM, SIGHUP and any `more` call `stop`, unless they are ignored."""
    parent = os.getpid()

    def handle(number: int, _: object) -> None:
        # The workers of `sim` inherit this handler, and have nothing to tidy.
        if os.getpid() != parent:
            _die(number)
        shut_down_on(number, stop)

    heeded = [each for each in (*_ENDING, *more) if signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, handle) for each in heeded}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


@contextmanager
def interruptible_read() -> Iterator[None]:
    """A block for a read that may wait for ever, which a timer wakes so that signals are seen.

    Python would sleep through a signal that came just as the read began.
    """
    if os.name == "nt" or threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, lambda *_: None)
    timer = signal.setitimer(signal.ITIMER_REAL, _NAP, _NAP)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def _interrupt() -> None:
    """Unwind the command as Ctrl-C does."""
    raise KeyboardInterrupt


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Send an interrupt again if Python dropped it, as it does in a finalizer or at a fork."""
    global _ending_on
    if lost.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(lost)
        return
    number, _ending_on = _ending_on or signal.SIGINT, 0
    threading.Timer(0.05, signal.raise_signal, [number]).start()


def _die(number: int) -> None:
    """End the process by this signal's default action."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    # A container's first process survives that.
    os._exit(128 + number)


def run_guarded(command: Callable[[], int | None]) -> int:
    """Run a command, and return its exit status. SIGTERM and SIGHUP unwind it as Ctrl-C does."""
    hook, sys.unraisablehook = sys.unraisablehook, _interrupt_again
    try:
        with stopped_by(_interrupt):
            status = command()
            sys.stdout.flush()
        return status or 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except GameError as error:
        return _fail(str(error), _BAD_INPUT)
    except OSError as error:
        # The reader has gone, as `head` does. Windows reports that as an invalid argument.
        gone = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if gone or isinstance(error, BrokenPipeError):
            return 0
        where = error.filename or "Input or output failed"
        return _fail(f"{where}: {error.strerror or error}", _BAD_INPUT)
    except Exception as error:
        return _fail(
            f"Eight Bells has stopped on an unexpected error. {_save_traceback(error)}", _FAULT
        )
    finally:
        sys.unraisablehook = hook
        _flush()
        if _ending_on:
            _die(_ending_on)


def _save_traceback(error: Exception) -> str:
    """Write an error's traceback to a file, and return a sentence that says where."""
    from traceback import format_exception

    details = str(error) if isinstance(error, Crash) else "".join(format_exception(error))
    path = home() / "last-error.txt"
    try:
        write_atomically(path, details.encode(errors="backslashreplace").decode())
    except OSError as failure:
        return f"Its details could not be written to {path}: {failure.strerror}."
    return f"The details are in {path}"


def _fail(message: str, status: int) -> int:
    """Print an error message, and return this exit status."""
    _flush()
    with suppress(OSError):
        print(limits.printable(message), file=sys.stderr)
    return status


def _flush() -> None:
    """Flush both output streams, dropping what cannot be written.

    Python would otherwise try again as it exits, and complain.
    """
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
