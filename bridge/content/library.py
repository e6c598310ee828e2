"""Finding content by id or by path, and loading it."""

from collections.abc import Callable
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, TypeVar

from bridge.battle.specs import Crew, Scenario, ShipClass
from bridge.core import limits
from bridge.core.errors import ContentError
from bridge.scenes.episode import Episode

from . import source, user_folder
from .crews import STOCK, blank_crew, crew_data, read_crew
from .episodes import episode_data, read_episode
from .scenarios import Lookup, read_scenario, scenario_data
from .ships import read_ship, ship_data
from .table import MOST_PROBLEMS, Table, shown, suggestion, word

Spec = ShipClass | Crew | Scenario | Episode
T = TypeVar("T")

# The keys that tell one kind of file from another.
_MARKS = {
    "episode": {"scenes"},
    "scenario": {"title", "briefing", "ships", "rules", "objectives"},
    "crew": {"officers", "base", "values"},
    "ship": {"structure", "shields", "weapons", "initiative"},
}


def _bundled_folder(kind: str) -> Traversable:
    if kind in ("scenario", "episode"):
        scenarios = resources.files("bridge.scenarios")
        return scenarios / "episodes" if kind == "episode" else scenarios
    ships = resources.files("bridge.ships")
    return ships / "crews" if kind == "crew" else ships


def bundled(kind: str) -> dict[str, Traversable]:
    found = sorted(_bundled_folder(kind).iterdir(), key=lambda file: file.name)
    return {file.name[:-5]: file for file in found if file.name.endswith(".toml")}


def own(kind: str) -> user_folder.Shelf:
    """The user's files of a kind. None of them takes a bundled id."""
    return user_folder.shelf(kind, bundled(kind))


def files(kind: str) -> dict[str, Traversable]:
    """Every "ship", "crew", "scenario" or "episode" with an id: the bundled, then the user's."""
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
    ids = [*files(kind), *(files("episode") if kind == "scenario" else ())]
    raise ContentError(f"no {kind} is called {shown(ref)}; {suggestion(ref, ids)}")


def kind_of(data: dict[str, Any], label: str) -> str:
    keys = set(map(word, data))
    kind = "episode" if "scenes" in keys else max(_MARKS, key=lambda k: len(keys & _MARKS[k]))
    if not keys & _MARKS[kind]:
        raise ContentError(
            f"{label}: not a ship (which has `structure`), a crew (`officers` or `base`)"
            ", a scenario (`title` and `ships`) or an episode (`scenes`)"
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


def _a(kind: str) -> str:
    return f"an {kind}" if kind == "episode" else f"a {kind}"


def _from_text(kind: str, text: str, label: str, read: Callable[[Table], T]) -> T:
    data = source.parse(text, label)
    keys = set(map(word, data))
    foreign = not keys & _MARKS[kind] and any(keys & marks for marks in _MARKS.values())
    if foreign or (kind != "episode" and "scenes" in keys):
        raise ContentError(f"{label}: is {_a(kind_of(data, label))}, not {_a(kind)}")
    return read_data(data, label, read)


@cache
def stock_crew(grade: str) -> Crew:
    """A stock crew. `regular` is written out in full, and the others build on it."""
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


def load_scenario(ref: str | Path, beside: Traversable | None = None) -> Scenario:
    """A scenario, by id or by path."""
    file = _playable(ref, beside)
    return _load("scenario", file, lambda table: read_scenario(table, lookup(file)))


def load_episode(ref: str | Path) -> Episode:
    """An episode, by id or by path."""
    file = locate("episode", ref)

    def inline(table: Table) -> Scenario:
        # The scene's own title is the one that is shown.
        return read_scenario(table, lookup(file), "Battle")

    def scenario(table: Table) -> Scenario | None:
        return _entry(file, table, "scenario", table.raw("scenario"), inline, load_scenario)[0]

    return _load("episode", file, lambda table: read_episode(table, lookup(file), scenario))


def _playable(ref: str | Path, beside: Traversable | None = None) -> Traversable:
    if isinstance(ref, str) and not _is_path(ref):
        for key, file in (files("episode") | files("scenario")).items():
            if word(key) == word(ref):
                return file
    return locate("scenario", ref, beside)


def load_playable(ref: str | Path) -> Scenario | Episode:
    file = _playable(ref)
    is_episode = "scenes" in map(word, source.parse(source.read_text(file), str(file)))
    return load_episode(ref) if is_episode else load_scenario(ref)


def _entry(
    file: Traversable | None,
    table: Table,
    key: str,
    ref: Any,
    read: Callable[[Table], T],
    load: Callable[..., T],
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


def lookup(file: Traversable | None) -> Lookup:
    def ship_class(table: Table) -> tuple[ShipClass | None, str]:
        return _entry(file, table, "class", table.raw("class"), read_ship, load_ship)

    def crew(table: Table) -> tuple[Crew, str]:
        found, ref = _entry(
            file, table, "crew", table.raw("crew", "regular"), _read_crew, load_crew
        )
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
        "episode": load_episode,
    }
    return loaders[kind](path)


def canonical(spec: Spec) -> dict[str, Any]:
    if isinstance(spec, ShipClass):
        return ship_data(spec)
    if isinstance(spec, Episode):
        return episode_data(spec)
    return crew_data(spec) if isinstance(spec, Crew) else scenario_data(spec)
