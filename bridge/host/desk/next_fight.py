"""The command that takes a fight's survivors into the next."""

from attrs import evolve

from bridge.battle.rules import engine
from bridge.battle.specs import EMPTY_MAP, Scenario, ShipSetup
from bridge.content.catalogue import Catalogue, unused_name
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.game.flow import scene_events
from bridge.game.game import Game
from bridge.present.questions import Asking, which
from bridge.scenes.carry import carry, docked, survivor
from bridge.storage.saves import file

from .command import Done

_SURVIVED = ("active", "withdrawn", "disabled")


def _joining(scenario: Scenario, survivors: list[ShipSetup]) -> tuple[Scenario, list[int]]:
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
        new = evolve(ship, control="human")
        if at < len(ships):
            new, names[ships[at].name] = carry(ship, ships[at]), ship.name
        elif like:
            new = evolve(new, side=like.side, band=like.band, facing=like.facing)
        ships[at : at + 1] = [new]
        taken.append(at)
    if len(ships) > limits.SHIPS or len({ship.side for ship in ships}) > limits.SIDES:
        raise Refused(f"a battle has at most {limits.SHIPS} ships on {limits.SIDES} sides")
    clues = tuple(evolve(c, reveals=names.get(c.reveals, c.reveals)) for c in scenario.clues)
    goals = [evolve(g, ships=tuple(names.get(n, n) for n in g.ships)) for g in scenario.objectives]
    return evolve(scenario, ships=tuple(ships), objectives=tuple(goals), clues=clues), taken


def next_fight(game: Game, *, dock: bool = False) -> Asking[Done]:
    crewed = [s for s in game.state.present() if any(o.health for o in s.officers.values())]
    ships = [ship for ship in crewed if ship.status in _SURVIVED]
    if not ships:
        raise Refused("no ship has survived")
    sides = {ship.side: [other for other in ships if other.side == ship.side] for ship in ships}
    groups = {tuple(s.id for s in own): f"all of {side}" for side, own in sides.items() if own[1:]}
    left = {ship.id: survivor(ship, scene_events(game.played)) for ship in ships}
    left = {key: docked(ship) for key, ship in left.items()} if dock else left
    for ship in ships:
        structure = left[ship.id].wear.boxes.get("structure", ship.spec.structure)
        groups[ship.id,] = f"{ship.name}, Structure {structure}/{ship.spec.structure}"
    chosen = yield which(
        "Who docks?" if dock else "Who goes on, with their damage and crew?", groups
    )
    scenarios = {"": evolve(EMPTY_MAP, rules=game.state.rules), **Catalogue().scenarios}
    titles = {key: scenario.title if key else "an empty map" for key, scenario in scenarios.items()}
    where = yield which("Into what?", titles)
    scenario, places = _joining(scenarios[where], [left[key] for key in chosen])
    following, ids = Game.new(scenario, desk=True), engine.ship_ids(scenario)
    if game.seating.typed:
        following.seating = following.seating.with_typed_dice()
    for key, at in zip(chosen, places, strict=True):
        following.reseat(ids[at], game.seating.of(key))
    file.save_at_home(following)
    return following
