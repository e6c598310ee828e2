"""Finding content by id or by path, and loading it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial, reduce
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve, frozen

from bridge.battle.scenario import Scenario, ShipSetup
from bridge.battle.specs import Crew, ShipClass
from bridge.core import limits
from bridge.core.errors import ContentError
from bridge.scenes.episode import Episode
from bridge.scenes.party import Party
from bridge.tour.specs import TourPack

from . import source, user_folder
from .crews import STOCK, blank_crew, crew_data, read_crew
from .episodes import episode_data, read_episode
from .invisible_names import find_invisible_names, replace_invisible_names
from .parties import PartyContents, party_data, read_party
from .party_memory import enemy_data
from .scenarios import read_scenario, scenario_data
from .ship_entries import Lookup
from .ships import read_ship, ship_data
from .table import REQUIRED, Table, normalize_key, quote_value, read_data, suggestion
from .tour_packs import combine_packs, pack_data, read_pack

Spec = ShipClass | Crew | Scenario | Episode | Party | TourPack
T = TypeVar("T")

# The keys that tell one kind of file from another.
_IDENTIFYING_KEYS = {
    "episode": {"scenes"},
    "party": {"party"},
    "tour": {"events", "refits", "captains", "hulls", "families", "knacks", "twists"},
    "scenario": {"title", "briefing", "ships", "rules", "objectives"},
    "crew": {"officers", "base", "values"},
    "ship": {"structure", "shields", "weapons", "initiative"},
}


def _bundled_folder(kind: str) -> Traversable:
    """Return the folder of the bundled files of one kind."""
    if kind in ("scenario", "episode", "tour"):
        scenarios = resources.files("bridge.scenarios")
        return scenarios if kind == "scenario" else scenarios / f"{kind}s"
    ships = resources.files("bridge.ships")
    return ships / "crews" if kind == "crew" else ships


def bundled(kind: str) -> dict[str, Traversable]:
    """Return the bundled files of one kind, by id."""
    if kind == "party":
        return {}
    found = sorted(_bundled_folder(kind).iterdir(), key=lambda file: file.name)
    return {file.name[:-5]: file for file in found if file.name.endswith(".toml")}


def user_files(kind: str) -> user_folder.UserFiles:
    """Return the user's files of one kind, by id, and why any others are left out."""
    return user_folder.list_files(kind, STOCK if kind == "crew" else ())


def _is_path(ref: str) -> bool:
    """Whether a reference is written as a path, and not as an id."""
    return ref.lower().endswith(".toml") or "/" in ref or "\\" in ref


def _with_article(kind: str) -> str:
    """Return a kind of file with its article, such as "an episode"."""
    return {"episode": "an episode", "tour": "a tour's file"}.get(kind, f"a {kind}")


def _kind_of(data: dict[str, Any], label: str) -> str:
    """Tell the kind of a file from its keys. Raises ContentError if it is of no kind."""
    keys = set(map(normalize_key, data))
    kind = (
        "episode"
        if "scenes" in keys
        else max(_IDENTIFYING_KEYS, key=lambda k: len(keys & _IDENTIFYING_KEYS[k]))
    )
    if not keys & _IDENTIFYING_KEYS[kind]:
        raise ContentError(
            f"{label}: not a ship (which has `structure`), a crew (`officers` or `base`)"
            ", a scenario (`title` and `ships`), an episode (`scenes`), a party (`party`)"
            " or a tour's file (`events`, `refits`, `captains` or `hulls`)"
        )
    return kind


def _read_as(kind: str, data: dict[str, Any], label: str, reader: Callable[[Table], T]) -> T:
    """Read data with the reader for one kind. Raises ContentError if it is of another kind."""
    keys = set(map(normalize_key, data))
    foreign = not keys & _IDENTIFYING_KEYS[kind] and any(
        keys & marks for marks in _IDENTIFYING_KEYS.values()
    )
    if foreign or (kind != "episode" and "scenes" in keys):
        raise ContentError(
            f"{label}: is {_with_article(_kind_of(data, label))}, not {_with_article(kind)}"
        )
    return read_data(data, label, reader)


@cache
def stock_crew(grade: str) -> Crew:
    """Return a stock crew. `regular` is written out in full, and the others build on it."""
    base = blank_crew() if grade == "regular" else stock_crew("regular")
    file = bundled("crew")[grade]
    return _read_as("crew", source.read(file), str(file), partial(read_crew, stock=lambda _: base))


def _read_crew(table: Table) -> Crew:
    """Read a crew that builds on the bundled stock crews."""
    return read_crew(table, stock_crew)


def _read_bundled_ship(table: Table) -> ShipClass:
    """Read a bundled class, whose own systems are idle until the house rule wakes them."""
    ship = read_ship(table)
    return evolve(ship, optional=True, idle=True) if ship.special else ship


def ship_from_text(text: str, label: str) -> ShipClass:
    """Read a ship class from a file's text. `label` names it in errors."""
    return _read_as("ship", source.parse(text, label), label, read_ship)


def crew_from_text(text: str, label: str) -> Crew:
    """Read a crew from a file's text. `label` names it in errors."""
    return _read_as("crew", source.parse(text, label), label, _read_crew)


def crew_in_party(text: str) -> Crew:
    """Read the crew that is written out in a party's text, whatever the rest of it holds."""
    return read_data(Table(source.parse(text, ""), "", []).raw("crew"), "", _read_crew)


class Library:
    """Finds and loads content by id or path. It lists each folder once, and reads each file
    once.
    """

    def __init__(self, own: Callable[[str], user_folder.UserFiles] = user_files) -> None:
        self.own = cache(own)
        self._ids = cache(self._list_ids)
        self._spec: Callable[..., Spec] = cache(self._read)

    def files(self, kind: str) -> dict[str, Traversable]:
        """Return the files of one kind by id. A user's file takes the place of a bundled one."""
        mine = self.own(kind).files
        taken = set(map(normalize_key, mine))
        return {
            **{key: f for key, f in bundled(kind).items() if normalize_key(key) not in taken},
            **mine,
        }

    def _list_ids(self, *kinds: str) -> dict[str, tuple[str, Traversable]]:
        """Return each id and its file, by the normalized id. Of two alike, the user's counts."""
        sources: list[Mapping[str, Traversable]] = [bundled(kind) for kind in kinds]
        sources += [self.own(kind).files for kind in kinds]
        return {
            normalize_key(key): (key, file)
            for source_files in sources
            for key, file in source_files.items()
        }

    def spelled(self, ref: str) -> str:
        """Return the id of a ship or a crew as its file's name spells it. A path stays as it is."""
        known = None if _is_path(ref) else self._ids("ship", "crew").get(normalize_key(ref))
        return known[0] if known else ref

    def locate(self, kind: str, ref: str | Path, beside: Traversable | None = None) -> Traversable:
        """Return the file that an id or a path means. A path in a file is relative to that file."""
        if isinstance(ref, Path):
            return ref
        known = self._ids("episode", kind) if kind == "scenario" else self._ids(kind)
        if not _is_path(ref) and normalize_key(ref) in known:
            return known[normalize_key(ref)][1]
        folder = beside.parent if isinstance(beside, Path) else Path()
        # A scenario written on Windows should open everywhere.
        path = folder / (ref.replace("\\", "/") if beside else ref)
        unknown = f"no {kind} is called {quote_value(ref)}"
        with suppress(OSError, ValueError):
            if _is_path(ref) or path.is_file():
                return path
            if (folder / f"{ref}.toml").is_file():
                raise ContentError(f"{unknown}; for the file, write {quote_value(f'{ref}.toml')}")
        ids = [*self.files(kind), *(self.files("episode") if kind == "scenario" else ())]
        raise ContentError(f"{unknown}; {suggestion(ref, ids)}")

    def load(self, kind: str, ref: str | Path, beside: Traversable | None = None) -> Any:
        """Load a "ship", "crew", "scenario", "episode", "party" or "tour", by id or by path."""
        if kind == "crew" and isinstance(ref, str) and normalize_key(ref) in STOCK:
            return stock_crew(normalize_key(ref))
        return self._spec(kind, self.locate(kind, ref, beside))

    def tour_pack(self) -> tuple[TourPack, dict[str, list[str]]]:
        """Return the bundled pack with the user's entries, and why any file is left out."""
        pack: TourPack = reduce(TourPack.plus, (BUNDLED.load("tour", k) for k in bundled("tour")))
        files, unnamed = self.own("tour")
        left_out = {str(file): [why] for file, why in unnamed.items()}
        for file in files.values():
            try:
                pack = combine_packs(pack, self.load("tour", file))
            except ContentError as error:
                left_out[str(file)] = [each.removeprefix(f"{file}: ") for each in error.problems]
        return pack, left_out

    def _read(self, kind: str, file: Traversable) -> Spec:
        """Read one file as content of this kind."""
        is_bundled = file == _bundled_folder(kind) / file.name
        beside = _FileLookup(BUNDLED if is_bundled else self, file)
        readers: dict[str, Callable[[Table], Spec]] = {
            "ship": _read_bundled_ship if is_bundled else read_ship,
            "crew": _read_crew,
            "scenario": lambda table: read_scenario(table, beside),
            "episode": lambda table: read_episode(table, beside),
            "party": lambda table: read_party(table, beside).party,
            "tour": lambda table: read_pack(table, beside),
        }
        replace_invisible_names(Path(file.name).stem, data := source.read(file))
        return _read_as(kind, data, str(file), readers[kind])


# What bundled files, the tutorial and the quick duel are made of, whatever the user's folder holds.
BUNDLED = Library(lambda _: user_folder.UserFiles({}, {}))


@frozen
class _FileLookup:
    """The `Lookup` for the references in one file, whose paths are relative to that file."""

    library: Library
    file: Traversable | None

    def ship_class(self, table: Table) -> tuple[ShipClass | None, str]:
        return self._entry(table, "class", "ship", read_ship)

    def crew(self, table: Table) -> tuple[Crew, str]:
        found, ref = self._entry(table, "crew", "crew", _read_crew, "regular")
        return found or stock_crew("regular"), ref

    def scenario(self, table: Table) -> Scenario | None:
        # The scene's own title is the one that is shown.
        inline = partial(read_scenario, lookup=self, title="Battle")
        return self._entry(table, "scenario", "scenario", inline)[0]

    def tour_pack(self) -> TourPack:
        return self.library.tour_pack()[0]

    def _entry(
        self, table: Table, key: str, kind: str, inline: Callable[[Table], T], usual: str = REQUIRED
    ) -> tuple[T | None, str]:
        """Read a key that holds an id, a path or a table. Returns the spec, and how it was
        named.
        """
        ref = table.raw(key, usual)
        if isinstance(ref, dict):
            return table.table(key).read(inline), ""
        ref = "" if ref is None else table.as_text(key, ref, limits.PROSE)
        try:
            found = self.library.load(kind, ref, self.file) if ref else None
        except ContentError as error:
            for problem in error.problems:
                table.complain(key, problem)
            return None, ref
        return found, self.library.spelled(ref)


def lookup(file: Traversable | None) -> Lookup:
    """Return a `Lookup` for the references in this file, or in none."""
    return _FileLookup(Library(), file)


def party_from_text(text: str, path: Path) -> PartyContents:
    """Read what a party's file would hold with this text. Its class and crew may lie beside it."""
    replace_invisible_names(path.stem, data := source.parse(text, str(path)))
    return _read_as("party", data, str(path), partial(read_party, lookup=lookup(path)))


def kind_of_text(text: str) -> str | None:
    """Return the kind of content that a text is, such as "a party", or None."""
    try:
        return _with_article(_kind_of(source.parse(text, ""), ""))
    except ContentError:
        return None


def files(kind: str) -> dict[str, Traversable]:
    """Return every file of a kind by id: the bundled, then the user's."""
    return Library().files(kind)


def _load(kind: str, ref: str | Path) -> Any:
    """Load content of one kind by id or by path, reading it afresh."""
    return Library().load(kind, ref)


# Each takes an id or a path.
load_ship: Callable[[str | Path], ShipClass] = partial(_load, "ship")
load_crew: Callable[[str | Path], Crew] = partial(_load, "crew")
load_scenario: Callable[[str | Path], Scenario] = partial(_load, "scenario")
load_episode: Callable[[str | Path], Episode] = partial(_load, "episode")
load_party: Callable[[str | Path], Party] = partial(_load, "party")


def load_playable(ref: str | Path) -> Scenario | Episode:
    """Load a scenario or an episode, whichever the id or the path names."""
    is_episode = "scenes" in map(normalize_key, source.read(Library().locate("scenario", ref)))
    return load_episode(ref) if is_episode else load_scenario(ref)


def load_any(path: Path) -> Spec:
    """Load a file of any kind, told by its keys. As `check` requires, every name must be
    visible.
    """
    data = source.read(path)
    problems = [
        f"{path}: {place}: has no visible character" for place in find_invisible_names(data)
    ]
    try:
        spec: Spec = _load(_kind_of(data, str(path)), path)
    except ContentError as error:
        problems += error.problems
    if problems:
        raise ContentError(*problems)
    return spec


def _bundled_id(kind: str, spec: ShipClass | Crew) -> str:
    """Return the id under which this very "ship" or "crew" is bundled and would be found, or ""."""
    mine = set(map(normalize_key, user_files(kind).files))
    free = (key for key in bundled(kind) if normalize_key(key) not in mine)
    return next((key for key in free if BUNDLED.load(kind, key) == spec), "")


def class_entry(ship: ShipClass) -> str | dict[str, Any]:
    """Return a class as a party's file names it: a bundled one's id, or else its data.

    A bundled class goes by its id so that its system still waits for the house rule.
    """
    key = _bundled_id("ship", evolve(ship, idle=ship.optional))
    return key or ship_data(evolve(ship, special=tuple(ship.own_systems.values())))


def enemy_entry(enemy: ShipSetup) -> dict[str, Any]:
    """Return an enemy who got away as a party's file has it."""
    crew = _bundled_id("crew", enemy.crew) or crew_data(enemy.crew)
    return enemy_data(enemy, class_entry(enemy.ship_class), crew)


def canonical_data(spec: Spec) -> dict[str, Any]:
    """Return any spec as a file's data, in the standard spelling of every key."""
    if isinstance(spec, TourPack):
        return pack_data(spec)
    if isinstance(spec, Party):
        enemies = [enemy_entry(each) for each in spec.memory.enemies]
        return party_data(spec, class_entry(spec.class_before_refits), enemies)
    if isinstance(spec, ShipClass):
        return ship_data(spec)
    if isinstance(spec, Episode):
        return episode_data(spec)
    return crew_data(spec) if isinstance(spec, Crew) else scenario_data(spec)
