"""Which of a ship's officers and resources an AI may use."""

from attrs import frozen

from bridge.battle.rules import crew, repair
from bridge.battle.state import Battle, Ship
from bridge.core.terms import STATIONS


@frozen
class Authority:
    """The officers that an AI may order, and whether it shares the ship with players."""

    officers: tuple[str, ...] = STATIONS
    sharing: bool = False
    speech_dice: bool = True

    def dice(self, ship: Ship) -> int:
        return len(ship.speech_dice) if self.speech_dice else 0

    def crew_actions(self, ship: Ship) -> int:
        """The crew actions that the AI may use, leaving one for each player who has yet to act."""
        left = crew.CREW_ACTIONS - len(ship.tally.acted)
        if not self.sharing:
            return left
        return left - len(self._players_to_act(ship))

    def maneuvers_kept(self, battle: Battle, ship: Ship) -> int:
        """The Maneuvers that the helm leaves for the players' ship actions."""
        if not self.sharing:
            return 0
        if crew.holder(ship, "tactical") not in self.officers:
            return battle.rules.action_limit
        return self.ship_actions_kept(ship)

    def ship_actions_kept(self, ship: Ship) -> int:
        """The ship actions left to players: one, if one of them could lift a repair's cap."""
        if not self.sharing or not any(map(ship.missing, ship.boxes)):
            return 0
        return int(any(repair.qualified(ship, officer) for officer in self._players_to_act(ship)))

    def _players_to_act(self, ship: Ship) -> list[str]:
        players = [station for station in STATIONS if station not in self.officers]
        return [player for player in players if not crew.why_no_crew_action(ship, player)]


WHOLE_SHIP = Authority()
