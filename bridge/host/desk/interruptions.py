"""The commands that take officers away from a fight: to another place, or into another scene."""

from collections.abc import Iterator
from functools import partial

from bridge.battle import edits as d
from bridge.battle.rules import crew, leaving
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.core.terms import SYSTEMS
from bridge.game import flow
from bridge.game.game import Game
from bridge.present.narration.line import listed
from bridge.present.narration.names import ships_system_name
from bridge.present.questions import QuestionSequence, ask_which
from bridge.scenes.battles import spec_of

from .actions import with_outcomes
from .command import CommandEntry, CommandResult
from .side_scenes import ask_for_scene, ask_who_goes

_SCENES = {"parley": "Open a parley", "check": "Open a check", "away": "Open an away mission"}


def _whose_crew(game: Game) -> QuestionSequence[Ship]:
    """Ask whose crew has a scene, unless only one of the players' ships can."""
    battle = game.state
    able = [
        ship
        for ship in battle.present()
        if flow.may_have_a_scene(game.progress, ship.id)
        and (ship.active or not battle.is_under_way)
    ]
    ships = [ship for ship in able if game.seating.of(ship.id).control == "human"] or able
    if not ships:
        raise Refused("no ship here has a crew that can play it; add one first")
    names = {ship.id: ship.name for ship in ships}
    return battle.ships[(yield ask_which("Whose crew?", names))] if ships[1:] else ships[0]


def _open_scene(game: Game, kind: str) -> QuestionSequence[CommandResult]:
    """Ask for a scene and open it. In a fight, ask too what follows from each outcome."""
    ship = yield from _whose_crew(game)
    scene = yield from ask_for_scene(game.state, ship, kind)
    if not game.state.is_under_way:
        return flow.OpenScene(ship.id, spec_of(scene))
    return d.Act((yield from with_outcomes(game.state, Action("scene", ship=ship.id), scene, "")))


def _send_away(battle: Battle, ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask who leaves the bridge, for where, and whether to sabotage it."""
    able = {at: crew.name(ship, at) for at, each in ship.officers.items() if each.health}
    going = yield from ask_who_goes(able)
    places = {
        each.id: f"Aboard {each.name}"
        for each in battle.ships.values()
        if leaving.can_be_boarded(each) and each is not ship
    }
    details = {"to": (yield ask_which("Where to?", places | {"": "Out in a shuttle"}))}
    host = battle.ships.get(details["to"])
    if host and host in battle.enemies(ship):
        aims = {at: f"Sabotage its {ships_system_name(host, at)}, as intruders" for at in SYSTEMS}
        plans = {"": "Whatever the story needs: you call for the rolls"} | aims
        details["sabotage"] = yield ask_which("What do they do there?", plans)
    given = tuple(each for each in details.items() if each[1])
    edits: list[Answer] = [
        d.Act(Action("leave", text=key, ship=ship.id, details=given)) for key in going
    ]
    return edits


def _bring_back(ship: Ship, gone: dict[str, str]) -> QuestionSequence[CommandResult]:
    """Ask which of the officers who are away comes back."""
    everybody = {leaving.EVERYBODY: "All of them"} if len(gone) > 1 else {}
    key = yield ask_which("Who comes back?", everybody | gone)
    return d.Act(Action("come_back", text=key, ship=ship.id))


def scene_openers(game: Game) -> Iterator[CommandEntry]:
    """The commands that open a scene from a battle's map."""
    note = "and the fight goes on from its outcome" if game.state.is_under_way else ""
    for kind, label in _SCENES.items():
        yield CommandEntry(kind, label, partial(_open_scene, game, kind), note)


def absence_commands(battle: Battle, ship: Ship) -> Iterator[CommandEntry]:
    """The commands that take a ship's officers off its bridge during a fight, and back."""
    if not (ship.active and battle.is_under_way):
        return
    send = partial(_send_away, battle, ship)
    label, note = f"{ship.name}: Leave the bridge", "board a ship or an object, or take a shuttle"
    yield CommandEntry("leave", label, send, note, ship.id)
    if gone := {at: crew.name(ship, at) for at, x in ship.officers.items() if x.away and x.health}:
        back, label = partial(_bring_back, ship, gone), f"{ship.name}: Come back to the bridge"
        yield CommandEntry("come_back", label, back, listed([*gone.values()]), ship.id)
