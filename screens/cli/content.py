"""`eightbells check`, `eightbells list` and `eightbells new`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from secrets import randbelow
from typing import Any

from attrs import asdict

from bridge.battle.scenario import Scenario
from bridge.battle.specs import ShipClass
from bridge.content import library, stunts, tour_packs, tours, user_folder
from bridge.content.catalogue import Catalogue
from bridge.content.ship_analysis import design_warnings
from bridge.content.table import normalize_key
from bridge.content.trigger_checks import left_to_the_gm
from bridge.core import limits
from bridge.core.errors import ContentError, GameError
from bridge.core.files import real_path
from bridge.core.home import home
from bridge.scenes.episode import Episode
from bridge.tour.specs import TourPack

from .progress import progress_bar

# A seed that is picked for the user is short enough to type again.
_SHORT_SEEDS = 1_000_000
_LEFT_TO_THE_DESK = "The desk checks their rolls, and the ships, sides and tasks that they name."


def _kind(spec: library.Spec) -> str:
    """The word for a content file's kind, such as "ship"."""
    return {ShipClass: "ship", TourPack: "tour"}.get(type(spec), type(spec).__name__.lower())


def _name(spec: library.Spec) -> str:
    """A content file's name or title, or for a tour's file a count of what it holds."""
    if isinstance(spec, TourPack):
        parts = asdict(spec, recurse=False).items()
        return ", ".join(f"{key}: {len(entries)}" for key, entries in parts if entries)
    return spec.title if isinstance(spec, Scenario | Episode) else spec.name


def _warn(text: str) -> None:
    """Print a warning on standard error."""
    print(limits.printable(text), file=sys.stderr)


def _misplaced(path: Path, kind: str) -> Iterator[str]:
    """Warnings for a file in the user folder that the menus leave out, or that hides another."""
    for folder_kind in ("ship", "crew", "scenario", "episode", "party", "tour"):
        folder = user_folder.folder(folder_kind)
        if real_path(path.parent) != real_path(folder):
            continue
        own = library.user_files(folder_kind)
        why = own.left_out.get(folder / path.name)
        if folder_kind != kind:
            why = f"this {kind} belongs in {user_folder.folder(kind)}"
        elif not why and folder / path.name not in own.files.values():
            why = "its name must end in .toml, and not start with a dot"
        if why:
            yield f"warning: left out of the menus: {why}"
        elif kind != "tour" and normalize_key(path.stem) in map(
            normalize_key, library.bundled(kind)
        ):
            yield f"warning: hides the bundled {kind} of this id, except from other bundled files"


def _warnings(path: Path, spec: library.Spec) -> Iterator[str]:
    """The warnings for a valid file: on where it lies, what stays hidden, and its ships' design."""
    yield from _misplaced(path, _kind(spec))
    if isinstance(spec, ShipClass):
        yield from map(str, design_warnings(spec))
    elif isinstance(spec, Scenario):
        yield from left_to_the_gm(spec)
        # A class that has a file of its own is warned of when that file is checked.
        for number, ship in enumerate(spec.ships, 1):
            if not ship.class_ref:
                yield from (f"ships[{number}].class: {c}" for c in design_warnings(ship.ship_class))


def _tour_problems(path: Path, pack: TourPack) -> list[str]:
    """Why a tour would leave out a file that is valid by itself."""
    own = [
        file
        for file in library.user_files("tour").files.values()
        if real_path(file) == real_path(path)
    ]
    if own:
        return tours.pack_with_user_files()[1].get(str(own[0]), [])
    try:
        tour_packs.combine_packs(tours.bundled_pack(), pack)
    except ContentError as error:
        return list(error.problems)
    return []


def check(args: Namespace) -> int:
    """Run `eightbells check`: read content files, and report their errors and warnings."""
    understood, problems = list[dict[str, Any]](), list[str]()
    for path in args.files:
        try:
            if (kept := stunts.read_without_a_battle(path)) is not None:
                understood.append({"stunts": [*map(stunts.stunt_data, kept)]})
                if not args.json:
                    print(limits.printable(f"{path}: ok, stunts: {len(kept)}. {_LEFT_TO_THE_DESK}"))
                continue
            spec = library.load_any(path)
        except ContentError as error:
            problems += error.problems
            continue
        if isinstance(spec, TourPack) and (left_out := _tour_problems(path, spec)):
            problems += (f"{path}: {why}" for why in left_out)
            continue
        understood.append(library.canonical_data(spec))
        if not args.json:
            what = f'the {_kind(spec)} "{_name(spec)}"'
            what = f"for a tour ({_name(spec)})" if isinstance(spec, TourPack) else what
            print(limits.printable(f"{path}: ok, {what}"), flush=True)
        for warning in _warnings(path, spec):
            _warn(f"{path}: {warning}")
    if problems:
        raise ContentError(*problems)
    if args.json:
        print(json.dumps(understood, indent=2))
    return 0


def list_content(args: Namespace) -> int:
    """Run `eightbells list`: print the ids of the scenarios, episodes, ships and crews."""
    catalogue = Catalogue()
    by_kind: dict[str, dict[str, library.Spec]] = {
        "ship": {**catalogue.ships},
        "crew": {**catalogue.crews},
        "scenario": {**catalogue.scenarios},
        "episode": {**catalogue.episodes},
    }
    if args.json:
        ids = {f"{kind}s": list(specs) for kind, specs in by_kind.items()}
        print(json.dumps(ids))
    else:
        for kind in ("scenario", "episode", "ship", "crew"):
            print(f"{kind.title()}s")
            for key, spec in by_kind[kind].items():
                whose = " (yours)" if key in catalogue.own[kind] else ""
                print(f"  {key:16} {_name(spec)}{whose}")
        print(
            limits.printable(
                f"Your own go in ships/, crews/, scenarios/ and episodes/ under {home()}"
            )
        )
    sys.stdout.flush()
    for problem in catalogue.problems:
        _warn(problem)
    return 0


def _write_encounter(args: Namespace) -> None:
    """Find an encounter for a party, with a bar for its trial fights, and write its file."""
    from bridge.analysis import encounters

    from .party import chosen_party

    party, level = chosen_party(args.party).party, args.difficulty or "fair"
    seed = randbelow(_SHORT_SEEDS) if args.seed is None else args.seed
    with progress_bar("Trial fights", 1) as show:
        found = encounters.find(party, level, seed, lambda progress: show(progress.share))
    user_folder.write_new(args.file, found.file_text)
    for text in (found.summary, found.verdict, f"Wrote {args.file}, from seed {seed}."):
        print(limits.printable(text))


def _write_template(kind: str, path: Path) -> None:
    """Write a kind of content's commented template."""
    template = resources.files("bridge.content") / "templates" / f"{kind}.toml"
    user_folder.write_new(path, template.read_text(encoding="utf-8"))
    print(limits.printable(f"Wrote {path}. Edit it, and then run `eightbells check` on it."))


def new(args: Namespace) -> int:
    """Run `eightbells new`: write a commented template, or an encounter, to a new file."""
    kind, path = args.kind, args.file
    if args.party is not None and kind != "scenario":
        raise GameError("--party goes only with `new scenario`")
    if args.party is None and (args.difficulty or args.seed is not None):
        raise GameError("--difficulty and --seed need --party, whom the encounter is for")
    if os.path.lexists(path):
        raise GameError(f"{path}: already exists, and `new` never overwrites")
    if args.party is None:
        _write_template(kind, path)
    else:
        _write_encounter(args)
    folder = f"The menus offer each {kind} in the user folder: {user_folder.folder(kind)}"
    print(limits.printable(folder), flush=True)
    for warning in _misplaced(path, kind):
        _warn(f"{path}: {warning}")
    return 0
