"""A game's ship and crew, as they stand, as a party file."""

import json
from hashlib import blake2b

from attrs import evolve

from bridge.battle.rules.endings import LOST
from bridge.battle.state import Battle
from bridge.content import party_file, party_text
from bridge.content.from_battle import as_toml
from bridge.content.library import canonical_data
from bridge.content.parties import RecordedGame
from bridge.content.scene_kinds import rules_of
from bridge.core.errors import GameError
from bridge.game import flow
from bridge.game.game import Game
from bridge.game.visibility import onlooker
from bridge.present.status import game_status
from bridge.scenes.battles import party_of
from bridge.scenes.party import Memory, Party

from .enemies import enemies_after
from .previously import previously, recap_digest, story_of


def party_now(game: Game) -> Party:
    """Return a game's own party as it is now, or else one made of the players' first ship."""
    progress = game.progress
    if progress is not None and progress.scene == "commission" and game.tour:
        raise GameError("This tour has no ship yet, and so no party.")
    if progress is not None:
        return flow.party_now(game.played)
    battle = game.state
    ships = sorted(battle.present(), key=lambda ship: game.seating.of(ship.id).control != "human")
    if not ships:
        raise GameError("This game has no ship yet, and so no party.")
    return rules_of(battle).conclude(battle, party_of(ships[0]), game.events())


def _lost_as(game: Game, party: Party) -> str:
    """Return how the ship was lost in the last battle, or "" if it was not or has docked since."""
    for step in reversed(game.played):
        if isinstance(step.scene, Battle) or step.scene.KIND == "dock":
            ship = step.scene.ships.get(party.id) if isinstance(step.scene, Battle) else None
            return ship.status if ship and ship.status in LOST else ""
    return ""


def party_after(game: Game) -> Party:
    """Return the party with this game added to its history, and the enemies who got away."""
    party = party_now(game)
    party = party.remembering(enemies=enemies_after(game, party))
    status = game_status(game, onlooker(game.human_sides)).rstrip(".") + (
        "" if game.over else " (unfinished)"
    )
    fate = f"The ship was {lost}. " if (lost := _lost_as(game, party)) else ""
    structure = f"Structure {party.structure} of {party.ship_class.structure}"
    return party.with_history_line(f"{game.title}: {status}. {fate}{structure}.")


def digest(party: Party) -> str:
    """Return a short hash of a party's ship and crew, without its history and its memory."""
    data = canonical_data(evolve(party, history=(), memory=Memory()))
    return blake2b(json.dumps(data, sort_keys=True).encode(), digest_size=4).hexdigest()


def as_party(game: Game, *, players: bool = False) -> str:
    """Return the text of a new party file, for the ship and crew that this game leaves."""
    party = party_after(game)
    party = party.remembering(previously=previously(story_of(game, party), party))
    if players:
        # The note of the game has its number of steps, and some of those are the GM's secrets.
        return as_toml(party.remembering(notes="", enemies=()))
    recap = recap_digest(party.memory.previously)
    entry = RecordedGame(game.head, digest(party), len(party.history), recap)
    return party_text.new_text(party, party_file.new_id(), {game.id: entry})
