"""A tour as a game: starting each of its scenes, and seating the ships that it brings."""

from collections.abc import Iterable

from attrs import evolve

from bridge.battle.state import Battle
from bridge.content.scene_kinds import KINDS, rules_of
from bridge.core.records import Event
from bridge.core.seating import Seat, Seating
from bridge.core.terms import Control
from bridge.scenes.episode import OPPOSITION, OPPOSITION_SEAT
from bridge.scenes.party import Party
from bridge.scenes.protocol import Scene
from bridge.scenes.stage import SceneBegan
from bridge.tour import scene_specs, transitions
from bridge.tour.menu import TourMenu
from bridge.tour.specs import PLAYERS, Tour
from bridge.tour.state import TourNews, TourUpdate

from .progress import Progress

StartedScene = tuple[Scene, Progress, list[Event]]


def tour_update_of(progress: Progress) -> TourUpdate:
    """Return a working copy of the tour that a game's progress holds."""
    assert progress.tour is not None
    assert progress.voyage is not None
    return TourUpdate(progress.tour, progress.voyage, progress.party)


def start_next_scene(update: TourUpdate, number: int) -> StartedScene:
    """Start the scene for the tour's first task. The last scene's news is shown with it."""
    spec = scene_specs.next_scene(update)
    text = "\n".join(filter(None, (" ".join(update.news), spec.text)))
    scene, log = KINDS[spec.kind].rules.start(evolve(spec, text=text), update.party, (), False)
    progress = Progress(
        update.party, scene=spec.id, number=number, tour=update.tour, voyage=update.state
    )
    began = SceneBegan(spec.id, spec.kind, spec.title, spec.text)
    return scene, progress, [*map(TourNews, update.news), began, *log]


def start(tour: Tour, seed: int, party: Party | None) -> StartedScene:
    """Start a tour, and its first scene."""
    return start_next_scene(transitions.start_tour(tour, seed, party), 0)


def go_on(scene: Scene, progress: Progress, party: Party) -> StartedScene:
    """Apply a finished scene's result to the tour, and start the scene that follows."""
    update = tour_update_of(progress)
    transitions.apply_scene_result(update, scene, rules_of(scene).outcomes(scene, party), party)
    if not (
        isinstance(scene, TourMenu) and progress.scene == update.state.agenda[0].kind == "dock"
    ):
        return start_next_scene(update, progress.number + 1)
    # A visit to a dock is one scene, so a purchase can be undone.
    again, progress, events = start_next_scene(update, progress.number)
    assert isinstance(again, TourMenu)
    again.answers = scene.answers
    return again, progress, [event for event in events if not isinstance(event, SceneBegan)]


def is_under_way(progress: Progress | None) -> bool:
    """Whether a game is a tour that has not ended."""
    return bool(progress and progress.voyage and not progress.voyage.result)


def first_seats(progress: Progress) -> dict[str, Seat]:
    """Return a new tour's two seats: the players' ship, and the opposition outside battles."""
    control, party = tour_update_of(progress).tour.control, progress.party
    return {
        party.id: Seat(control.get(PLAYERS, "human"), posts=tuple(party.crew.sheets)),
        OPPOSITION_SEAT: Seat(control.get(OPPOSITION, "commander")),
    }


def with_battle_seats(
    seating: Seating, scene: Scene, progress: Progress | None, events: Iterable[Event]
) -> Seating:
    """Return the seating with seats for the other ships, if a tour's battle has just begun."""
    if not (progress and progress.tour and isinstance(scene, Battle)):
        return seating
    if not any(isinstance(event, SceneBegan) for event in events):
        return seating
    seats = dict(seating.seats)
    for key, ship in scene.ships.items():
        enemys = progress.tour.control.get(ship.side, "commander")
        control: Control = "commander" if ship.side == PLAYERS else enemys
        if key != progress.party.id:
            seats[key] = Seat(control, typed=seating.typed and control == "human")
    return evolve(seating, seats=seats)
