"""The text of a party's file: a new one, or an old one changed in place with its comments kept."""

from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from tomlkit.exceptions import TOMLKitError

from bridge.battle.specs import ShipClass
from bridge.core.errors import ContentError
from bridge.scenes.party import Party

from . import library, source
from .crew_changes import pair_sheets
from .crews import crew_data
from .document import TomlDocument
from .from_battle import data_as_toml
from .parties import PartyContents, RecordedGame
from .ships import ARC_ALIASES
from .table import Table, fields, without_empty
from .text_changes import LIST_KEYS, change_crew, change_ship, change_value

_OFFICERS = ("party", "officers")
# The lists under `party` whose entries are told apart by their names.
_NAMED_LISTS = ("marks", "enemies")
_RECORDED_HEADER = (
    "# The games that this file has had, so that none is recorded twice.\n[party.recorded]\n"
)


def _recorded_game_data(game: RecordedGame) -> dict[str, Any]:
    """Return the note on one recorded game as a file's data."""
    return {"step": game.step, **without_empty(fields(game, "check", "line", "recap"))}


def _document(text: str) -> TomlDocument:
    """Return a party file's text as a document that can be edited."""
    # `party.officers` is a table of tables, though `crew.officers` is a list.
    return TomlDocument(text, (*LIST_KEYS, *_NAMED_LISTS), ARC_ALIASES, not_lists=[_OFFICERS])


def _party_data(party: Party) -> dict[str, Any]:
    """Return a party's data without the full figures, so that they follow a new maximum."""
    data = library.canonical_data(party)
    own, weapons = data["party"], party.ship_class.weapons
    for key, sheet in party.crew.sheets.items():
        if party.members[key].health == sheet.health:
            del own["officers"][key]["health"]
    if party.structure == party.ship_class.structure:
        del own["structure"]
    if party.salvos == tuple(weapon.salvos for weapon in weapons):
        own.pop("salvos", None)
    return data


def _players_data(players: Mapping[str, str]) -> list[dict[str, str]]:
    """Return who plays each officer as a file's data."""
    return [{"name": player, "officer": officer} for officer, player in players.items()]


def _change_players(document: TomlDocument, old: Mapping[str, str], new: Mapping[str, str]) -> None:
    """Bring the document's list of players up to date."""
    if old != new:
        document.remove(("party", "players"))
        if new:
            document.put(("party", "players"), _players_data(new), multiline=True)


def _change_dice(document: TomlDocument, was_typed: bool, is_typed: bool) -> None:
    """Bring up to date whether the players type in real dice."""
    if was_typed != is_typed:
        document.put(("party", "dice"), "typed" if is_typed else "program")


def new_text(
    party: Party,
    party_id: str,
    recorded: dict[str, RecordedGame],
    players: Mapping[str, str] | None = None,
    *,
    typed: bool = False,
) -> str:
    """Return the whole text of a new party file."""
    data = _party_data(party)
    document = _document(data_as_toml(data | {"party": {"id": party_id, **data["party"]}}))
    _change_players(document, {}, players or {})
    _change_dice(document, False, typed)
    _change_recorded(document, {}, recorded)
    return document.text


def _as_table(document: TomlDocument) -> Table:
    """Parse the document as it stands, to see what is written in it."""
    return Table(source.parse(document.text, ""), "", [])


def _change_recorded(
    document: TomlDocument, old: dict[str, RecordedGame], new: dict[str, RecordedGame]
) -> None:
    """Bring the document's table of recorded games up to date."""
    if new and not _as_table(document).table("party").has("recorded"):
        document.append(_RECORDED_HEADER)
    was, now = (
        {key: _recorded_game_data(game) for key, game in each.items()} for each in (old, new)
    )
    change_value(document, ("party", "recorded"), was, now)


def _change_history(document: TomlDocument, old: tuple[str, ...], new: tuple[str, ...]) -> None:
    """Bring the document's history up to date, touching only the lines that differ."""
    place = ("party", "history")
    if not old:
        document.put(place, list(new), multiline=True)
        return
    if len(new) == len(old) and new[:-1] == old[1:] and new[:-1] != old[:-1]:
        # The history is full, and its oldest line drops off.
        document.remove((*place, 0))
        old = old[1:]
    for at, line in enumerate(new):
        if at >= len(old):
            document.insert(place, at, line)
        elif line != old[at]:
            document.put((*place, at), line)


def _change_class(document: TomlDocument, old: ShipClass, new: ShipClass) -> None:
    """Bring the ship's class up to date, whether it is named by id or written out."""
    place, was, now = ("party", "class"), library.class_entry(old), library.class_entry(new)
    if was == now:
        return
    if isinstance(_as_table(document).table("party").raw("class"), dict) and isinstance(now, dict):
        change_ship(document, place, old, new)
        return
    document.remove(place)
    if isinstance(now, dict):
        document.append(data_as_toml({"party": {"class": now}}), after=("party",))
    else:
        document.put(place, now)


def _change_states(document: TomlDocument, old: PartyContents, new: Party) -> None:
    """Bring the tables under `party.officers` up to date. Each moves with its officer."""
    moves = pair_sheets(old.party.crew, new.crew)
    new_keys = {table: moves[key] for key, table in old.table_keys.items() if key in moves}
    wanted = _party_data(new)["party"]["officers"]
    written = _as_table(document).table("party").table("officers")
    for key in written.as_dict():
        moves_in_place = new_keys.get(key) == key or document.has_header((*_OFFICERS, key))
        if key not in new_keys or not moves_in_place:
            document.remove((*_OFFICERS, key))
    document.rename_tables(_OFFICERS, new_keys)
    written = _as_table(document).table("party").table("officers")
    for key, state in wanted.items():
        if written.has(key):
            change_value(document, (*_OFFICERS, key), written.table(key).as_dict(), state)
        elif document.is_without_header(_OFFICERS):
            document.put((*_OFFICERS, key), state)
        else:
            text = data_as_toml({"party": {"officers": {key: state}}})
            document.append(text, after=("party",))


def _change_named(
    document: TomlDocument, key: str, old: list[dict[str, Any]], new: list[dict[str, Any]]
) -> None:
    """Bring one of `_NAMED_LISTS` up to date. Entries keep their order, and new ones go last."""
    place, wanted = ("party", key), {entry["name"]: entry for entry in new}
    for at, was in reversed(list(enumerate(old))):
        if was["name"] in wanted:
            change_value(document, (*place, at), was, wanted.pop(was["name"]))
        else:
            document.remove((*place, at))
    for at, entry in enumerate(wanted.values(), len(new) - len(wanted)):
        if document.is_without_header(place):
            document.insert(place, at, entry)
        else:
            after = place if document.has_header(place) else ("party",)
            document.append(data_as_toml({"party": {key: [entry]}}), after=after)


def _change_memory(document: TomlDocument, old: Party, new: Party) -> None:
    """Bring up to date what a party remembers, and the Conditions and marks that last."""
    was, now = (library.canonical_data(each)["party"] for each in (old, new))
    for key in ("conditions", "refits", "notes", "previously"):
        if key in was and key not in now:
            document.remove(("party", key))
        elif was.get(key) != now.get(key):
            document.put(("party", key), now[key], multiline=key == "previously")
    change_value(document, ("party", "rules"), was.get("rules", {}), now.get("rules", {}))
    for key in _NAMED_LISTS:
        _change_named(document, key, was.get(key, []), now.get(key, []))


def _changed(text: str, read: Callable[[str], PartyContents], new: PartyContents) -> str:
    """Return a party file's text with every value changed that differs from `new`."""
    document, old, party = _document(text), read(text), new.party
    change_value(document, ("party", "id"), old.id, new.id)
    _change_class(document, old.party.class_before_refits, party.class_before_refits)
    keys, written = ("name", "structure", "salvos"), _as_table(document).table("party").as_dict()
    was, now = (
        {k: each[k] for k in keys if k in each} for each in (written, _party_data(party)["party"])
    )
    change_value(document, ("party",), was, now)
    _change_memory(document, old.party, party)
    _change_players(document, old.players, new.players)
    _change_dice(document, old.typed, new.typed)
    _change_states(document, old, party)
    if old.party.crew != party.crew:
        if isinstance(_as_table(document).raw("crew", ""), dict):
            change_crew(
                document, ("crew",), lambda: library.crew_in_party(document.text), party.crew
            )
        else:
            document.remove(("crew",))
            document.append(data_as_toml({"crew": crew_data(party.crew)}))
    if old.party.history != party.history:
        _change_history(document, old.party.history, party.history)
    _change_recorded(document, old.recorded, new.recorded)
    return _with_comments_of(text, document.text)


def _comments(text: str) -> dict[int, str]:
    """Return each comment, by the number of its line."""
    starts = sorted(source.header_and_comment_offsets(text)[1])
    return {text.count("\n", 0, at): text[at : text.find("\n", at)].rstrip() for at in starts}


def _with_comments_of(old: str, new: str) -> str:
    """Return the new text, with each comment whose key has gone put back where that was."""
    kept = set(_comments(new).values())
    lost = {line: text for line, text in _comments(f"{old}\n").items() if text not in kept}
    lines = new.split("\n")
    changes = SequenceMatcher(None, old.split("\n"), lines).get_opcodes() if lost else []
    for _, first, end, at, _ in reversed(changes):
        lines[at:at] = [text for line, text in lost.items() if first <= line < end]
    return "\n".join(lines)


def changed_text(text: str, path: Path, new: PartyContents) -> str | None:
    """Return the text, changed to hold `new`, or None if its layout cannot take the change."""

    def read(text: str) -> PartyContents:
        return library.party_from_text(text, path)

    meant = read(new_text(new.party, new.id, new.recorded, new.players, typed=new.typed))
    try:
        changed = _changed(text, read, meant)
        found = read(changed)
    except (ContentError, TOMLKitError, ValueError):
        return None
    same_party = library.canonical_data(found.party) == library.canonical_data(meant.party)
    keys = ("id", "recorded", "table_keys", "players", "typed")
    same_rest = fields(found, *keys) == fields(meant, *keys)
    return changed if same_party and same_rest else None
