"""Finding content by id or by path, and loading it."""

from collections.abc import Callable
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, TypeVar

from .. import limits
from ..errors import ContentError
from ..specs import Crew, Scenario, ShipClass
from . import source, user_folder
from .crews import STOCK, blank_crew, crew_data, read_crew
from .scenarios import Lookup, read_scenario, scenario_data
from .ships import read_ship, ship_data
from .table import MOST_PROBLEMS, Table, shown, suggestion, word

Spec = ShipClass | Crew | Scenario
T = TypeVar("T")

# The keys that tell one kind of file from another.
_MARKS = {
    "scenario": {"title", "briefing", "ships", "rules", "objectives"},
    "crew": {"officers", "base", "values"},
    "ship": {"structure", "shields", "weapons", "initiative"},
}


def _bundled_folder(kind: str) -> Traversable:
    if kind == "scenario":
        return resources.files("bridge.scenarios")
    ships = resources.files("bridge.ships")
    return ships / "crews" if kind == "crew" else ships


def bundled(kind: str) -> dict[str, Traversable]:
    found = sorted(_bundled_folder(kind).iterdir(), key=lambda file: file.name)
    return {file.name[:-5]: file for file in found if file.name.endswith(".toml")}


def own(kind: str) -> user_folder.Shelf:
    """The user's files of a kind. None of them takes a bundled id."""
    return user_folder.shelf(kind, bundled(kind))


def files(kind: str) -> dict[str, Traversable]:
    """Every "ship", "crew" or "scenario" that has an id: the bundled ones, then the user's."""
    shipped = bundled(kind)
    return {**shipped, **user_folder.shelf(kind, shipped).files}


def _is_path(ref: str) -> bool:
    return ref.lower().endswith(".toml") or "/" in ref or "\\" in ref


def locate(kind: str, ref: str | Path, beside: Traversable | None = None) -> Traversable:
    """The file that an id or a path means. A path in a file is relative to that file."""
    if isinstance(ref, Path):
        return ref
    known = {word(key): file for key, file in files(kind).items()}
    if not _is_path(ref) and word(ref) in known:
        return known[word(ref)]
    folder = beside.parent if isinstance(beside, Path) else Path()
    # A scenario written on Windows should open everywhere.
    path = folder / (ref.replace("\\", "/") if beside else ref)
    try:
        if _is_path(ref) or path.is_file():
            return path
    except (OSError, ValueError):
        pass
    raise ContentError(f"no {kind} is called {shown(ref)}; {suggestion(ref, files(kind))}")


def kind_of(data: dict[str, Any], label: str) -> str:
    keys = set(map(word, data))
    kind = max(_MARKS, key=lambda kind: len(keys & _MARKS[kind]))
    if not keys & _MARKS[kind]:
        raise ContentError(
            f"{label}: not a ship (which has `structure`), a crew (`officers` or `base`)"
            " or a scenario (`title` and `ships`)"
        )
    return kind


def read_data(data: dict[str, Any], label: str, read: Callable[[Table], T]) -> T:
    problems: list[str] = []
    spec = read(Table(data, label, problems))
    problems = list(dict.fromkeys(problems))
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [f"{label}: and {len(problems) - MOST_PROBLEMS} more"]
    if problems:
        raise ContentError(*problems)
    return spec


def _load(kind: str, file: Traversable, read: Callable[[Table], T]) -> T:
    return _from_text(kind, source.read_text(file), str(file), read)


def _from_text(kind: str, text: str, label: str, read: Callable[[Table], T]) -> T:
    data = source.parse(text, label)
    keys = set(map(word, data))
    if not keys & _MARKS[kind] and any(keys & marks for marks in _MARKS.values()):
        raise ContentError(f"{label}: is a {kind_of(data, label)}, not a {kind}")
    return read_data(data, label, read)


@cache
def stock_crew(grade: str) -> Crew:
    """`regular` is written out in full, and the other stock crews build on it."""
    base = blank_crew() if grade == "regular" else stock_crew("regular")
    return _load("crew", bundled("crew")[grade], lambda table: read_crew(table, lambda _: base))


def _read_crew(table: Table) -> Crew:
    return read_crew(table, stock_crew)


def ship_from_text(text: str, label: str) -> ShipClass:
    return _from_text("ship", text, label, read_ship)


def crew_from_text(text: str, label: str) -> Crew:
    return _from_text("crew", text, label, _read_crew)


def load_ship(ref: str | Path, beside: Traversable | None = None) -> ShipClass:
    """A ship class, by id or by path."""
    return _load("ship", locate("ship", ref, beside), read_ship)


def load_crew(ref: str | Path, beside: Traversable | None = None) -> Crew:
    """A crew, by id or by path."""
    if isinstance(ref, str) and word(ref) in STOCK:
        return stock_crew(word(ref))
    return _load("crew", locate("crew", ref, beside), _read_crew)


def load_scenario(ref: str | Path) -> Scenario:
    """A scenario, by id or by path."""
    file = locate("scenario", ref)
    return _load("scenario", file, lambda table: read_scenario(table, lookup(file)))


def lookup(file: Traversable | None) -> Lookup:
    def entry(
        table: Table, key: str, ref: Any, read: Callable[[Table], T], load: Callable[..., T]
    ) -> tuple[T | None, str]:
        if isinstance(ref, dict):
            return read(table.table(key)), ""
        ref = "" if ref is None else table.as_text(key, ref, limits.PROSE)
        try:
            return (load(ref, file) if ref else None), ref if _is_path(ref) else _id(ref)
        except ContentError as error:
            for problem in error.problems:
                table.complain(key, problem)
            return None, ref

    def ship_class(table: Table) -> tuple[ShipClass | None, str]:
        return entry(table, "class", table.raw("class"), read_ship, load_ship)

    def crew(table: Table) -> tuple[Crew, str]:
        found, ref = entry(table, "crew", table.raw("crew", "regular"), _read_crew, load_crew)
        return found or stock_crew("regular"), ref

    return Lookup(ship_class, crew)


def _id(ref: str) -> str:
    known = (*files("ship"), *files("crew"))
    return next((key for key in known if word(key) == word(ref)), ref)


def load_any(path: Path) -> Spec:
    """A file of any kind, told by its keys."""
    kind = kind_of(source.parse(source.read_text(path), str(path)), str(path))
    loaders: dict[str, Callable[[Path], Spec]] = {
        "ship": load_ship,
        "crew": load_crew,
        "scenario": load_scenario,
    }
    return loaders[kind](path)


def canonical(spec: Spec) -> dict[str, Any]:
    if isinstance(spec, ShipClass):
        return ship_data(spec)
    return crew_data(spec) if isinstance(spec, Crew) else scenario_data(spec)
