"""What a GM takes away from a fight: its log, its map, and its survivors."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

from attrs import evolve

from bridge.analysis.export import FORMATS, write_export
from bridge.battle.rules import engine
from bridge.battle.specs import Scenario, ShipSetup
from bridge.battle.state import Ship
from bridge.content.catalogue import Catalogue, unused_name
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.home import home, slug
from bridge.game.game import Game
from bridge.game.gm import EMPTY_MAP
from bridge.present.questions import Asking, Question, Which, Words
from bridge.scenes.carry import setup_of
from bridge.storage.saves import file

_FORMATS = {"md": "a captain's log in Markdown", "html": "a report in HTML", "json": "JSON"}
_SURVIVED = ("active", "withdrawn", "disabled")
_LONGEST_PATH = 1_000


def _written(text: str, usual: Path) -> Generator[Question, Any, str]:
    typed = yield Words("The file", str(usual), _LONGEST_PATH)
    try:
        path = Path(typed).expanduser()
        taken = path.exists()
    except (OSError, RuntimeError):
        raise Refused(f"{typed} cannot be a file's name") from None
    if taken and not (yield Which(f"{path} exists.", {False: "Keep it", True: "Replace it"})):
        return "nothing was written"
    write_export(path, text)
    return f"written to {path.absolute()}"


def export(game: Game) -> Asking:
    kind = yield Which("As what?", _FORMATS)
    players = yield Which(
        "For whom?", {False: "the GM: all of it", True: "the players: no secrets"}
    )
    name = f"{slug(game.title)}{'-players' * players}.{kind}"
    return (yield from _written(FORMATS[kind](game, players=players), Path(name)))


def save_scenario(game: Game) -> Asking:
    text = FORMATS["scenario"](game, players=False)
    return (yield from _written(text, home() / "scenarios" / f"{slug(game.state.title)}-map.toml"))


def _joining(scenario: Scenario, survivors: list[Ship]) -> tuple[Scenario, list[int]]:
    """Survivors take the places of the scenario's own players' ships. Returns their positions."""
    ships = list(scenario.ships)
    names = {}
    arriving = [ship.name for ship in survivors]
    for at, other in enumerate(ships):
        # Objectives and clues find a ship by its name, so a namesake gives way.
        if other.control != "human" and other.name.casefold() in map(str.casefold, arriving):
            names[other.name] = unused_name([*arriving, *(each.name for each in ships)])
            ships[at] = evolve(other, name=names[other.name])
    seats = [at for at, ship in enumerate(ships) if ship.control == "human"]
    like = ships[seats[0]] if seats else None
    taken = []
    for ship in survivors:
        at = seats.pop(0) if seats else len(ships)
        old: ShipSetup | None = ships[at] if at < len(ships) else like
        new = evolve(setup_of(ship), control="human", hidden=False, arrives=None)
        if old:
            new = evolve(new, side=old.side, band=old.band, facing=old.facing)
        if at < len(ships):
            names[ships[at].name] = new.name
        ships[at : at + 1] = [new]
        taken.append(at)
    if len(ships) > limits.SHIPS or len({ship.side for ship in ships}) > limits.SIDES:
        raise Refused(f"a battle has at most {limits.SHIPS} ships on {limits.SIDES} sides")
    clues = tuple(evolve(c, reveals=names.get(c.reveals, c.reveals)) for c in scenario.clues)
    goals = [evolve(g, ships=tuple(names.get(n, n) for n in g.ships)) for g in scenario.objectives]
    return evolve(scenario, ships=tuple(ships), objectives=tuple(goals), clues=clues), taken


def next_fight(game: Game) -> Asking:
    crewed = [s for s in game.state.present() if any(o.health for o in s.officers.values())]
    ships = [ship for ship in crewed if ship.status in _SURVIVED]
    if not ships:
        raise Refused("no ship has survived")
    sides = {ship.side: [other for other in ships if other.side == ship.side] for ship in ships}
    groups = {tuple(s.id for s in own): f"all of {side}" for side, own in sides.items() if own[1:]}
    groups |= {(s.id,): f"{s.name}, Structure {s.structure}/{s.spec.structure}" for s in ships}
    chosen = yield Which("Who goes on, with their damage and crew?", groups)
    scenarios = {"": evolve(EMPTY_MAP, rules=game.state.rules), **Catalogue().scenarios}
    titles = {key: scenario.title if key else "an empty map" for key, scenario in scenarios.items()}
    where = yield Which("Into what?", titles)
    scenario, places = _joining(scenarios[where], [game.state.ships[key] for key in chosen])
    following, ids = Game.new(scenario, desk=True), engine.ship_ids(scenario)
    if game.seating.typed:
        following.seating = following.seating.with_typed_dice()
    for key, at in zip(chosen, places, strict=True):
        following.reseat(ids[at], game.seating.of(key))
    file.save_at_home(following)
    return following
