"""`eightbells check` and `eightbells list`."""

import json
from argparse import Namespace

from bridge import limits
from bridge.content import library
from bridge.errors import ContentError
from bridge.specs import Crew, Scenario


def _what(spec: library.Spec) -> str:
    if isinstance(spec, Scenario):
        return f'the scenario "{spec.title}"'
    return f'the {"crew" if isinstance(spec, Crew) else "ship"} "{spec.name}"'


def check(args: Namespace) -> int:
    understood, problems = [], list[str]()
    for path in args.files:
        try:
            spec = library.load_any(path)
        except ContentError as error:
            problems += error.problems
            continue
        understood.append(library.canonical(spec))
        if not args.json:
            print(limits.printable(f"{path}: ok, {_what(spec)}"))
    if problems:
        raise ContentError(*problems)
    if args.json:
        print(json.dumps(understood, indent=2))
    return 0


def list_content(args: Namespace) -> int:
    if args.json:
        ids = {f"{kind}s": list(library.files(kind)) for kind in ("ship", "crew", "scenario")}
        print(json.dumps(ids | {"episodes": []}))
        return 0
    shelves = {
        "Scenarios": {key: library.load_scenario(key).title for key in library.files("scenario")},
        "Ships": {key: library.load_ship(key).name for key in library.files("ship")},
        "Crews": {key: library.load_crew(key).name for key in library.files("crew")},
    }
    for heading, names in shelves.items():
        print(heading)
        for key, name in names.items():
            print(f"  {key:16} {name}")
    return 0
