"""The command that takes a fight's survivors into the next."""

from attrs import evolve

from bridge.analysis.export.party import party_after
from bridge.battle.rules import engine
from bridge.battle.scenario import EMPTY_MAP
from bridge.content.catalogue import Catalogue
from bridge.core.errors import Refused
from bridge.game import first_step
from bridge.game.flow import scene_events
from bridge.game.game import Game
from bridge.game.party_placement import with_survivors
from bridge.host.state.changes import NextGame
from bridge.parties.recorder import as_played
from bridge.present.questions import QuestionSequence, ask_which
from bridge.scenes.carry import setup_after_dock, survivor
from bridge.storage.saves import writing

from .command import CommandResult

_SURVIVED = ("active", "withdrawn", "disabled")


def next_fight(game: Game, *, dock: bool = False) -> QuestionSequence[CommandResult]:
    """Ask which survivors go on and where, and create that game.

    With `dock` they are repaired first.
    """
    crewed = [s for s in game.state.present() if any(o.health for o in s.officers.values())]
    ships = [ship for ship in crewed if ship.status in _SURVIVED]
    if not ships:
        raise Refused("no ship has survived")
    sides = {ship.side: [other for other in ships if other.side == ship.side] for ship in ships}
    groups = {tuple(s.id for s in own): f"all of {side}" for side, own in sides.items() if own[1:]}
    left = {ship.id: survivor(ship, scene_events(game.played)) for ship in ships}
    left = {key: setup_after_dock(ship) for key, ship in left.items()} if dock else left
    for ship in ships:
        structure = left[ship.id].wear.boxes.get("structure", ship.spec.structure)
        groups[ship.id,] = f"{ship.name}, Structure {structure}/{ship.spec.structure}"
    chosen = yield ask_which(
        "Who docks?" if dock else "Who goes on, with their damage and crew?", groups
    )
    scenarios = {"": evolve(EMPTY_MAP, rules=game.state.rules), **Catalogue().scenarios}
    titles = {key: scenario.title if key else "an empty map" for key, scenario in scenarios.items()}
    where = yield ask_which("Where is the next fight?", titles)
    scenario, places = with_survivors(scenarios[where], [left[key] for key in chosen])
    following, ids = Game.new(scenario, desk=True), engine.ship_ids(scenario)
    if game.seating.typed:
        following.seating = following.seating.with_typed_dice()
    for key, at in zip(chosen, places, strict=True):
        following.reseat(ids[at], game.seating.of(key))
    if game.progress and game.progress.lasting and (own := game.progress.party.id) in chosen:
        after = party_after(game)
        party = after.docked().with_history_line("Docked.") if dock else after
        first = first_step.with_lasting_party(
            following.steps[0], party, ids[places[chosen.index(own)]]
        )
        following.steps[0] = first
        if origin := game.party_origin:
            earlier = (*origin.earlier_fights, as_played(game, origin.start))
            following.party_origin = evolve(
                origin, start=after, earlier_fights=earlier, rematch=False
            )
    writing.save_at_home(following)
    return NextGame(following)
