"""Seating the players whom a party's file names."""

from bridge.content.party_file import PartyFile
from bridge.core.seating import Seat


def seats_of(file: PartyFile | None) -> list[Seat]:
    """List the seat of the party's ship, with its players; or nothing if none is named."""
    if file is None:
        return []
    sheets = file.party.crew.sheets.items()
    players = {key: file.players[each.name] for key, each in sheets if each.name in file.players}
    return [Seat("human", players)] if players else []
