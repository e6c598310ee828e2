"""Which of a ship's officers and resources an AI may use."""

from functools import lru_cache

from attrs import frozen

from bridge.battle.orders import Order, Power, Use
from bridge.battle.rules import courage, crew, repair, systems
from bridge.battle.state import Battle, Ship

_RISKY_EFFECTS = {"hides", "leap", "charge", "recoil"}


@frozen
class Authority:
    """The officers that an AI may order, and whether it shares the ship with players."""

    # Empty stands for all of them, until `for_ship` has named them.
    officers: tuple[str, ...] = ()
    sharing: bool = False
    speech_dice: bool = True

    def for_ship(self, ship: Ship) -> "Authority":
        """Return this authority with its officers named, if it stood for the whole crew."""
        return (
            self if self.officers else _named(tuple(ship.officers), self.sharing, self.speech_dice)
        )

    def usable_speech_dice(self, ship: Ship) -> int:
        """Return how many of the ship's Speech dice the AI may spend."""
        return len(ship.speech_dice) if self.speech_dice else 0

    def crew_actions(self, ship: Ship) -> int:
        """Return the crew actions that the AI may use, leaving one for each player yet to act."""
        left = crew.CREW_ACTIONS - len(ship.tally.acted)
        if not self.sharing:
            return left
        return left - len(self._players_to_act(ship))

    def maneuvers_kept(self, battle: Battle, ship: Ship) -> int:
        """Return the Maneuvers that the AI's helm leaves for the players' ship actions."""
        if not self.sharing:
            return 0
        if crew.holder(ship, "tactical") not in self.officers:
            return crew.ship_actions(battle, ship)
        return self.ship_actions_kept(ship)

    def maneuvers_kept_in_action(self, battle: Battle, ship: Ship) -> int:
        """Return the Maneuvers that the AI's Evade or Line up leaves for ship actions."""
        return crew.ship_actions_left(battle, ship) if self.sharing else 0

    def ship_actions_kept(self, ship: Ship) -> int:
        """Return the ship actions left to players: one, if a player could lift a repair's cap."""
        if not self.sharing or not any(map(ship.missing, ship.boxes)):
            return 0
        return int(
            any(repair.is_qualified(ship, officer) for officer in self._players_to_act(ship))
        )

    def allows(self, ship: Ship, order: Order) -> bool:
        """Return whether the AI may give an order.

        Among players it does not risk their ship's systems, or use a system to move or hide it.
        """
        if isinstance(order, Use) and order.boarder not in ("", *self.officers):
            return False
        if self.sharing and isinstance(order, Use):
            system = systems.system_of(ship, order)
            return not (system.ship_action or {*system.mark.by_kind} & _RISKY_EFFECTS)
        return not (self.sharing and isinstance(order, Power) and order.overload)

    def _players_to_act(self, ship: Ship) -> list[str]:
        """Return the players' officers who can still take a crew action, once on their feet."""

        def may_stand(player: str) -> bool:
            able = ship.officers[player].prone and player not in ship.tally.acted
            return able and not courage.why_no_courage(ship, player)

        players = [station for station in ship.officers if station not in self.officers]
        return [p for p in players if not crew.why_no_crew_action(ship, p) or may_stand(p)]


WHOLE_SHIP = Authority()
_named = lru_cache(maxsize=64)(Authority)
