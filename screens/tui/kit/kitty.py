"""Keys under the kitty keyboard protocol, of which Textual's parser drops what bindings need."""

import re
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.keys import Keys

# Adds the flag that has each key reported with the one in its place on a US keyboard.
ASK_FOR_LATIN_KEYS = "\x1b[=4;2u"
# The key, its shifted and US forms, the modifiers, and the text that it types.
_REPORT = re.compile(r"\x1b\[(\d+)(?::\d*)?(?::(\d+))?(?:;(\d*)(?:;([\d:]*))?)?u")
_SHIFT, _CAPS_LOCK, _NUM_LOCK = 1, 64, 128
# The keypad's signs, in the order of their codes. Textual knows its digits, arrows and Enter.
_SIGNS = dict(zip((*range(57409, 57414), 57415, 57416), "./*-+=,", strict=True))
# The locks and the modifiers, pressed by themselves.
_SILENT = {*range(57358, 57361), *range(57441, 57455)}


class KeyParser(XTermParser):
    """A parser of key sequences that lets bindings work under any layout, and with Caps Lock.

    A letter's `key` is Latin, and a capital only with Shift. What it types is its `character`.
    """

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[Key]:
        """The key events for an escape sequence. One that makes no sense is ignored."""
        try:
            if report := _REPORT.fullmatch(sequence):
                return self._reported(*report.groups(""))
            return list(super()._sequence_to_key_events(sequence, alt))
        except (ValueError, OverflowError):
            return [Key(Keys.Ignore, None)]

    def _reported(self, number: str, us: str, modifiers: str, text: str) -> list[Key]:
        """The key events for the fields of one kitty report."""
        code, held = int(number), int(modifiers or 1) - 1
        if code in _SILENT:
            return [Key(Keys.Ignore, None)]
        typed = "".join(chr(int(part)) for part in text.split(":") if part)
        own = chr(code)
        latin = chr(int(us)) if us and not own.isascii() and chr(int(us)).isalpha() else own
        if held & ~(_SHIFT | _CAPS_LOCK | _NUM_LOCK):
            code = ord(latin)
        elif code in _SIGNS:
            code, text = 0, text or str(ord(_SIGNS[code]))
        # AltGr or a dead key may have a letter's key type something else.
        elif latin.isascii() and latin.isalpha() and typed.lower() in ("", own):
            cased = str.upper if held & _SHIFT else str.lower
            return [Key(cased(latin), typed or cased(own))]
        return list(super()._sequence_to_key_events(f"\x1b[{code};{held + 1};{text}u"))
