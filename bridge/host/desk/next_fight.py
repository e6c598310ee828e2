"""The command that takes a fight's survivors into the next."""

from attrs import evolve

from bridge.analysis.export.party import party_after
from bridge.analysis.export.previously import story_of
from bridge.battle.rules import engine
from bridge.battle.scenario import EMPTY_MAP, Scenario, ShipSetup
from bridge.content.catalogue import Catalogue
from bridge.core.errors import Refused
from bridge.game import first_step
from bridge.game.flow import scene_events
from bridge.game.game import Game
from bridge.game.party_placement import under_party_rules, with_survivors
from bridge.host.state.changes import NextGame
from bridge.parties.recorder import as_played
from bridge.present.questions import QuestionSequence, ask_which
from bridge.scenes.battles import party_in_place
from bridge.scenes.carry import setup_after_dock, survivor
from bridge.scenes.party import Party
from bridge.storage.saves import writing

from .command import CommandResult
from .dock_days import ask_for_days

_SURVIVED = ("active", "withdrawn", "disabled")


def _ask_where(game: Game) -> QuestionSequence[Scenario]:
    """Ask for the next fight's scenario, or an empty map."""
    scenarios = {"": evolve(EMPTY_MAP, rules=game.state.rules), **Catalogue().scenarios}
    titles = {key: scenario.title if key else "an empty map" for key, scenario in scenarios.items()}
    return scenarios[(yield ask_which("Where is the next fight?", titles))]


def _lasts(game: Game) -> bool:
    """Whether the game's party came from an earlier game, or the GM has made damage last."""
    return bool(game.progress and (game.progress.lasting or game.progress.party.lasting_names))


def _with_what_lasts(ship: ShipSetup, party: Party, *, docked: bool) -> ShipSetup:
    """The party's ship with all that lasts on it, and with what its days in dock have left."""
    conditions = tuple(dict.fromkeys((*ship.wear.conditions, *party.conditions)))
    wear = party_in_place(ship, party).wear if docked else evolve(ship.wear, conditions=conditions)
    marks = {mark.name: mark for mark in (*ship.marks, *party.marks)}
    return evolve(ship, wear=wear, marks=tuple(marks.values()))


def next_fight(
    game: Game, *, dock: bool = False, only: str = "", into: Scenario | None = None
) -> QuestionSequence[CommandResult]:
    """Ask which survivors go on and where, and create that game.

    With `dock` they are repaired first, which takes a party's ship some days. It does not ask who
    if it is told the `only` ship, or where if it is told the scenario to go `into`.
    """
    crewed = [s for s in game.state.present() if any(o.health for o in s.officers.values())]
    ships = [ship for ship in crewed if ship.status in _SURVIVED and only in ("", ship.id)]
    if not ships:
        raise Refused("no ship has survived")
    sides = {ship.side: [other for other in ships if other.side == ship.side] for ship in ships}
    groups = {tuple(s.id for s in own): f"all of {side}" for side, own in sides.items() if own[1:]}
    left = {ship.id: survivor(ship, scene_events(game.played)) for ship in ships}
    left = {key: setup_after_dock(ship) for key, ship in left.items()} if dock else left
    for ship in ships:
        structure = left[ship.id].wear.boxes.get("structure", ship.spec.structure)
        takes_days = dock and _lasts(game) and game.party and game.party.id == ship.id
        state = "for some days" if takes_days else f"Structure {structure}/{ship.spec.structure}"
        groups[ship.id,] = f"{ship.name}, {state}"
    who = "Who docks?" if dock else "Who goes on, with their damage and crew?"
    chosen = (only,) if only else (yield ask_which(who, groups))
    own = game.party.id if game.party and game.party.id in chosen and _lasts(game) else ""
    after = party = party_after(game) if own else None
    if party:
        party = (yield from ask_for_days(party)) if dock else party
        left[own] = _with_what_lasts(left[own], party, docked=dock)
    where = into or (yield from _ask_where(game))
    where = under_party_rules(where, party) if party else where
    scenario, places = with_survivors(where, [left[key] for key in chosen])
    following, ids = Game.new(scenario, desk=True), engine.ship_ids(scenario)
    if game.seating.typed:
        following.seating = following.seating.with_typed_dice()
    for key, at in zip(chosen, places, strict=True):
        following.reseat(ids[at], game.seating.of(key))
    if party and after:
        first = first_step.with_lasting_party(
            following.steps[0], party, ids[places[chosen.index(own)]]
        )
        following.steps[0] = first
        if origin := game.party_origin:
            played = evolve(as_played(game, origin.start), story=story_of(game, after))
            earlier = (*origin.earlier_fights, played)
            following.party_origin = evolve(
                origin, start=after, earlier_fights=earlier, rematch=False
            )
    writing.save_at_home(following)
    return NextGame(following)
