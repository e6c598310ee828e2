"""The GM's commands for what a party remembers: its recap, its notes, and what lasts."""

from collections.abc import Iterator
from functools import partial

from bridge.analysis.export.party import party_now
from bridge.battle.rules import shared_edits
from bridge.battle.scenario import ShipSetup
from bridge.core.errors import Refused
from bridge.game.game import Game
from bridge.game.party_edits import SetLasting, ShowPreviously, is_previously_shown
from bridge.parties.lasting import ask_what_lasts, could_last
from bridge.present.questions import QuestionSequence
from bridge.scenes.party import Party

from .command import CommandEntry, CommandResult, News, TextToShow


def _set_lasting(game: Game) -> QuestionSequence[CommandResult]:
    """Ask which of the Conditions and marks on the party's ship will last."""
    party = party_now(game)
    others = could_last(game, party)
    if not (others or party.lasting_names):
        raise Refused(f"{party.name} has no Condition or named effect")
    after = yield from ask_what_lasts(party, others)
    if after == party:
        return News("nothing was changed")
    return SetLasting(party.id, after.conditions, after.marks)


def read_notes(party: Party) -> TextToShow:
    """The GM's notes, to read on the screen."""
    return TextToShow("The party's notes", tuple(party.memory.notes.expandtabs(4).split("\n")))


def enemies_at_large(game: Game) -> list[ShipSetup]:
    """The enemies who got away from the party in earlier games, and are not on the map now."""
    here = {ship.name.casefold() for ship in shared_edits.unremoved_ships(game.state)}
    enemies = game.party.memory.enemies if game.party else ()
    return [enemy for enemy in reversed(enemies) if enemy.name.casefold() not in here]


def party_commands(game: Game) -> Iterator[CommandEntry]:
    """The GM's commands for the party, in any scene."""
    party = game.party
    if party and party.memory.previously:
        show = not is_previously_shown(game.played)
        label = f"{'Show' if show else 'Hide'} Previously"
        yield CommandEntry("previously", label, ShowPreviously(show), "the recap, for the players")
    if party and party.memory.notes:
        yield CommandEntry("party_notes", "Read the party's notes", partial(read_notes, party))
    yield CommandEntry(
        "lasting", "Choose what lasts", partial(_set_lasting, game), "Conditions, named effects"
    )
