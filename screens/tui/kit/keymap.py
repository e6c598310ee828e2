"""The keys that the settings file remaps, and how a key is named on screen."""

import re
from collections.abc import Container, Mapping
from itertools import combinations

from textual.binding import Binding
from textual.keys import Keys, format_key, key_to_character

from bridge.present.narration.line import Span

from .keys import SCREENS
from .rows import Row, clickable, row

DEFAULTS = {str(b.id): b.key.split(",") for screen in SCREENS for b in screen}
_NAMED = {key.value for key in Keys}
_MODIFIERS = re.compile(r"^((alt|ctrl|shift|super)\+)+(?=.)")
# Boards name keys in their prompts, and are drawn without an app at hand.
_in_use = dict(DEFAULTS)
# Settings from before these ids existed may have taken their keys. The settings win, and each
# moves to its spare key.
_SPARE_KEYS = {
    "battle.repeat": "f9",
    "desk.take_phase": "f8",
    "desk.voice": "f7",
    "dice.counts": "f6",
    "dice.all_hold": "f5",
}


def _is_sign(name: str) -> bool:
    """Whether this is the name of an ASCII sign, such as `comma`.

    Textual would take the name of any character in Unicode.
    """
    character = key_to_character(name)
    return character is not None and character.isascii()


def _names(given: object) -> list[str] | None:
    """Textual's names for the keys of an entry, or None if one of them is no key."""
    names = [name.strip() for name in given.split(",")] if isinstance(given, str) else [""]
    bare = [_MODIFIERS.sub("", name) for name in names]
    if all(len(key) == 1 or key in _NAMED or _is_sign(key) for key in bare):
        return [binding.key for binding in Binding.make_bindings([(",".join(names), "")])]
    return None


def _clash(chosen: Mapping[str, list[str]]) -> tuple[str, str] | None:
    """A remapped id and another id on its screen whose key it takes, or None.

    Ids that share a key by default may go on doing so.
    """
    keys = DEFAULTS | dict(chosen)
    for screen in SCREENS:
        for one, other in combinations(dict.fromkeys(str(b.id) for b in screen), 2):
            if {*keys[one]} & {*keys[other]} and not {*DEFAULTS[one]} & {*DEFAULTS[other]}:
                return (one, other) if one in chosen else (other, one)
    return None


def apply_remapping(entries: Mapping[str, object]) -> tuple[dict[str, str], list[str]]:
    """Put the settings' remapped keys in use. Returns Textual's keymap, and why any was left
    out.
    """
    chosen, faults = {}, []
    for id, given in entries.items():
        if id not in DEFAULTS:
            faults.append(f"no key has the id {id}")
        elif names := _names(given):
            chosen[id] = names
        else:
            faults.append(f'{id} needs keys such as "k" or "f2,ctrl+k", not {given!r}')
    spares = dict(_SPARE_KEYS)
    while chosen and (clash := _clash(chosen)):
        if clash[1] in spares and clash[1] not in chosen:
            chosen[clash[1]] = [spares.pop(clash[1])]
            continue
        faults.append(f"{clash[0]} cannot have a key of {clash[1]}")
        del chosen[clash[0]]
    _in_use.update(DEFAULTS | chosen)
    # Textual drops every binding on a key that it remaps, so the others are given theirs again.
    return {id: ",".join(names) for id, names in _in_use.items() if chosen}, faults


def is_key(binding: Binding, key: str) -> bool:
    """Whether a key is one of a binding's, after remapping."""
    return key in _in_use[str(binding.id)]


def key_name(id: str | None, live: Container[str] = ()) -> str:
    """The name that prompts show for a binding: that of its first `live` key, or else its first."""
    name = max(_in_use[str(id)], key=live.__contains__)
    return name if name in ("enter", "backspace") else format_key(name)


def key_row(binding: Binding, label: str = "", live: Container[str] = ()) -> Row:
    """A key and its label, which can be clicked, as the key bar lists them."""
    words = f" {label or binding.description}"
    return clickable(row(Span(key_name(binding.id, live), "key"), words), binding.action)


def with_keys(text: str) -> str:
    """A sentence with each `{id}` replaced by its key."""

    def named(found: re.Match[str]) -> str:
        name = key_name(found[1])
        return name.capitalize() if len(name) > 1 else name

    return re.sub(r"\{([a-z_.]+)\}", named, text)
