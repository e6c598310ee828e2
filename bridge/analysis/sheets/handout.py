"""What goes on the sheets, taken from a file or a game. Only the GM's copy has secrets."""

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve, field, frozen

from bridge.analysis.export.party import party_now
from bridge.battle.effects import Mark
from bridge.battle.rules import arrivals, endings
from bridge.battle.scenario import ShipSetup, Wear
from bridge.battle.specs import Crew, HouseRules, ShipClass
from bridge.battle.state import Battle, Ship, TurnUsage
from bridge.content.library import Library, Spec, load_any, stock_crew
from bridge.content.scene_kinds import rules_of
from bridge.content.ship_entries import NO_CLASS
from bridge.content.table import normalize_key, quote_value, suggestion
from bridge.core.errors import GameError
from bridge.game import visibility
from bridge.game.awards import rules_in_force
from bridge.game.game import Game
from bridge.scenes.battles import party_of, with_partys_crew
from bridge.scenes.episode import Episode
from bridge.scenes.party import OfficerState, Party
from bridge.storage.saves import database, reading
from bridge.tour import encounters
from bridge.tour.specs import TourPack

_KINDS = ("party", "ship", "crew")
_WANTED = "a ship, a crew, a party or a save"


def _is_permanent(mark: Mark) -> bool:
    """Return whether a mark has no end: it neither runs out, nor is used up or repaired."""
    return mark.turns is None and mark.repair is None and not mark.once


@frozen
class CrewedShip:
    """A ship and crew to print. The rules need both, so a stand-in replaces one that is lacking."""

    ship: Ship
    rules: HouseRules
    members: Mapping[str, OfficerState] = field(factory=dict)
    has_ship: bool = True
    has_crew: bool = True

    def without_passing_effects(self) -> tuple[Battle, Ship]:
        """Return a battle that holds only this ship, and the ship, with nothing temporary on it."""
        lasting = tuple(mark for mark in self.ship.marks if _is_permanent(mark))
        ship = evolve(
            self.ship, conditions={}, marks=lasting, scans={}, rattled=None, tally=TurnUsage()
        )
        return Battle("", "", self.rules, {ship.id: ship}), ship


@frozen
class Handout:
    """All that one set of sheets shows: its ships, the house rules, and any battle in progress."""

    title: str
    rules: HouseRules
    subjects: tuple[CrewedShip, ...]
    # The battle that is being fought, as the players' display has it.
    battle: Battle | None = None
    # In the GM's copy only: the same battle with its secrets.
    whole_battle: Battle | None = None


def _build_ship(name: str, spec: ShipClass, crew: Crew, rules: HouseRules, wear: Wear) -> Ship:
    """Build an active ship outside any battle."""
    setup = ShipSetup(name, spec, crew, "", 1, "right", wear=wear)
    return evolve(arrivals.add_ship(Battle("", "", rules, {}), setup), status="active")


def _crewed_ship_of(party: Party, rules: HouseRules) -> CrewedShip:
    """Build the ship and crew to print for a party, with their damage and wounds."""
    members = party.members
    ship = _build_ship(party.name, party.ship_class, party.crew, rules, party.wear)
    ship.marks = party.marks
    for at, member in members.items():
        ship.officers[at].nature_met = member.nature_met
    return CrewedShip(ship, rules, members)


def _between_battles(game: Game, party: Party, rules: HouseRules) -> CrewedShip:
    """Build a game's party for printing. On a tour, its ship is as the next battle would find
    it.
    """
    subject = _crewed_ship_of(party, rules)
    if not game.tour:
        return subject
    setup = encounters.players_ship(party)
    return evolve(
        subject,
        ship=evolve(subject.ship, marks=(*party.marks, *setup.marks), warm_drive=setup.warm_drive),
    )


def of_spec(spec: ShipClass | Crew | Party) -> Handout:
    """Return the handout for a ship class, a crew or a party. Only a party has house rules."""
    rules = spec.memory.rules if isinstance(spec, Party) else HouseRules()
    if isinstance(spec, Party):
        subject = _crewed_ship_of(spec, rules)
    elif isinstance(spec, Crew):
        ship = _build_ship(spec.name, NO_CLASS, spec, rules, Wear())
        subject = CrewedShip(ship, rules, has_ship=False)
    else:
        ship = _build_ship(spec.name, spec, stock_crew("regular"), rules, Wear())
        subject = CrewedShip(ship, rules, has_crew=False)
    return Handout(spec.name, rules, (subject,))


def _current_battle(game: Game) -> Battle | None:
    """Return the scene if it is a battle, or the battle that a GM's own scene has interrupted."""
    scene, progress = game.scene, game.progress
    if isinstance(scene, Battle):
        return scene
    left = game.steps[progress.back_to].scene if progress and progress.back_to is not None else None
    return with_partys_crew(left, party_now(game)) if isinstance(left, Battle) else None


def _players_ships(game: Game, battle: Battle) -> list[Ship]:
    """Return the ships that people run, or else the first that the players' display shows in
    full.
    """
    seats = [(ship, game.seating.of(ship.id)) for ship in battle.present()]
    run = [ship for ship, seat in seats if seat.control == "human"]
    in_full = [ship for ship, seat in seats if seat.shown == "exact" and not ship.last_seen]
    if not run and not in_full:
        raise GameError("This game has no ship that players run, and so no sheets.")
    return run or in_full[:1]


def of_game(game: Game, *, for_gm: bool = False) -> Handout:
    """Return the handout for the players' ships as they stand in a game."""
    battle = _current_battle(game)
    if battle is None:
        rules = rules_in_force(game.played)
        return Handout(game.title, rules, (_between_battles(game, party_now(game), rules),))
    seen: Battle = visibility.scene_for(battle, game.seating, visibility.onlooker(game.human_sides))
    own = party_now(game) if game.progress else None
    subjects = []
    for ship in _players_ships(game, battle):
        party = own if own and own.id == ship.id else None
        if seen.outcome is None or ship.status in endings.LOST:
            subjects.append(CrewedShip(ship, battle.rules, party.members if party else {}))
        else:
            party = party or rules_of(battle).conclude(battle, party_of(ship), game.events())
            subjects.append(_between_battles(game, party, battle.rules))
    shown, whole = None if seen.outcome else seen, battle if for_gm else None
    return Handout(game.title, battle.rules, tuple(subjects), shown, whole)


def _load_by_id(ref: str) -> Spec:
    """Load the content with this id, whatever its kind, or raise GameError with a suggestion.

    The user's own comes first, and a party before the ship or the crew that it may be named after.
    """
    library = Library()
    own = [(kind, list(library.own(kind).files)) for kind in _KINDS]
    every = [(kind, list(library.files(kind))) for kind in (*_KINDS, "scenario", "episode")]
    for kind, keys in own + every:
        if normalize_key(ref) in map(normalize_key, keys):
            spec: Spec = library.load(kind, ref)
            return spec
    if Path(ref).suffix or Path(ref).name != ref:
        raise GameError(f"{ref} does not exist.")
    ids = [key for kind in _KINDS for key in library.files(kind)]
    raise GameError(
        f"No file, ship, crew or party is called {quote_value(ref)}; {suggestion(ref, ids)}"
    )


def of_file(ref: str, *, for_gm: bool = False) -> Handout:
    """Return the handout for a file's path, or else for the id of a ship, a crew or a party."""
    path = Path(ref)
    try:
        is_file = path.is_file()
        is_save = is_file and database.is_meant_as_save(path)
        if not is_file and Path(ref).name != ref and ref and path.is_dir():
            raise GameError(f"{ref} is a folder, not {_WANTED}.")
    except OSError as error:
        raise GameError(f"Cannot read {ref}: {(error.strerror or '').lower()}.") from None
    if is_save:
        return of_game(reading.read(path), for_gm=for_gm)
    spec = load_any(path) if is_file else _load_by_id(ref)
    if isinstance(spec, ShipClass | Crew | Party):
        return of_spec(spec)
    if isinstance(spec, TourPack):
        raise GameError(f"{ref} is a tour's file, not {_WANTED}. Start a tour, and give its save.")
    kind = "an episode" if isinstance(spec, Episode) else "a scenario"
    raise GameError(f"{ref} is {kind}, not {_WANTED}. Start a game of it, and give its save.")
