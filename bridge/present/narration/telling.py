"""Narration's shared parts: the names seen so far, and the function that tells each event."""

from collections.abc import Callable
from typing import Any, TypeVar

from bridge.battle import events as e
from bridge.core.records import Event

from .line import Line
from .names import system_name
from .phrases import Phrases

Told = Line | list[Line] | None
Teller = TypeVar("Teller", bound=Callable[..., Told])
TELLERS: dict[type, Callable[["Cast", Any], Told]] = {}


class Cast:
    def __init__(self) -> None:
        self.turn = 0
        self.cast: dict[str, e.ShipEntered] = {}
        self.names: dict[str, str] = {}
        self.intruders: dict[tuple[str, int], str] = {}
        self.phrases = Phrases()
        self.last_faces: tuple[int, ...] = ()

    def officer(self, ship: str, station: str) -> str:
        """An officer's name, with the ship's if another ship has an officer of that name."""
        name = self.cast[ship].officers[station]
        if sum(other.officers[station] == name for other in self.cast.values()) == 1:
            return name
        role = name.removeprefix("The ")
        return f"{self.names[ship]}'s {role if role.islower() else name}"

    def system(self, ship: str, system: str) -> str:
        return system_name(system, self.cast[ship].weapons)


def tells(event: type[Event]) -> Callable[[Teller], Teller]:
    def register(teller: Teller) -> Teller:
        TELLERS[event] = teller
        return teller

    return register
