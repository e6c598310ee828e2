"""The consequences of a tour's battle: rewards, wounds, prisoners and enemies who will return."""

from bridge.battle.rules.endings import LOST
from bridge.battle.state import Battle, Ship
from bridge.scenes.party import Party

from . import encounters, gains, officers
from .specs import ENEMY, PLAYERS, Gains
from .voyage import Cruise, Grudge, TourTask

# The prize money for a win, what a harder mission adds, and what a ship taken whole fetches.
BOUNTY, BONUS, PRIZE = 1, 1, 2
MERCY = Gains(courage=2)
_TIP_OFF = Gains(flagship=-2)
_LEGS_TO_RETURN = 2


def _bears_a_grudge(cruise: Cruise, key: str) -> None:
    """Make this captain a returning enemy, who may join a battle two stops from now or later."""
    grudge = Grudge(key, cruise.voyage.leg + _LEGS_TO_RETURN)
    cruise.change(grudges=(*cruise.voyage.grudges, grudge))


def _ship_of(captain: str, ships: list[Ship]) -> Ship:
    """Return the ship whose captain has this name."""
    return next(ship for ship in ships if ship.crew.sheets["captain"].name == captain)


def _settle_old_score(cruise: Cruise, enemies: list[Ship], won: bool) -> None:
    """Stop the returning enemy who joined this battle from coming again, if the crew won it."""
    voyage = cruise.voyage
    if not won or not (grudge := encounters.returning(cruise, voyage.leg, voyage.stop)):
        return
    cruise.change(grudges=tuple(each for each in voyage.grudges if each != grudge))
    name = cruise.captain(grudge.captain).name
    if _ship_of(name, enemies).status in LOST:
        cruise.count("rematches")
        cruise.log(f"Settled with {name}.")


def _rewards(cruise: Cruise, key: str, foe: Ship) -> None:
    """Reward a win over this captain: pay prize money, and queue a refit and a promotion.

    A peril earns a second refit. A beaten ship that is still whole first brings the choice of
    taking it as a prize.
    """
    stop, name = cruise.voyage.stop, cruise.captain(key).name
    told = {
        "destroyed": f"Destroyed the {foe.name}, with {name} aboard.",
        "withdrawn": f"Drove off {name}.",
        "active": f"Held out against {name}.",
    }
    cruise.log(told.get(foe.status, f"Beat {name}."))
    cruise.count("won")
    bonus = BONUS * (stop.mission in ("convoy", "chase", "take"))
    gains.announce(cruise, "The Admiralty is pleased.", Gains(prize=BOUNTY + bonus))
    cruise.next_up(TourTask("refit"), TourTask("promotion"))
    if stop.kind == "peril":
        cruise.next_up(TourTask("refit", "peril"))
    if foe.status in LOST and foe.status != "destroyed":
        cruise.next_up(TourTask("prisoner", key))


def after_battle(cruise: Cruise, key: str, battle: Battle, before: Party) -> None:
    """Apply all that follows from a finished battle against the captain with this id.

    The update already holds the party as the battle left it, and `before` is the party that went
    in. Losing the ship, or any result against the flagship, ends the tour.
    """
    assert battle.outcome is not None
    own, name = battle.ships[cruise.party.id], cruise.captain(key).name
    enemies = [ship for ship in battle.ships.values() if ship.side == ENEMY]
    foe = _ship_of(name, enemies)
    won = PLAYERS in battle.outcome.winners and own.active
    if own.status in LOST:
        cruise.log(f"{own.status.capitalize()} in battle with {name}.")
        cruise.change(result="lost")
        return
    if cruise.voyage.stop.kind == "flagship":
        cruise.log(f"Beat {name}." if won else f"Broke off from {name}, and ran for home.")
        cruise.change(result="won" if won else "draw")
    elif won:
        _rewards(cruise, key, foe)
    elif own.status == "withdrawn":
        cruise.count("withdrew")
        cruise.log(f"Withdrew from {name}.")
        cruise.news.append("You earn nothing for withdrawing, but the ship is still yours.")
    else:
        cruise.log(f"Fought {name}, and had nothing to show for it.")
        cruise.news.append("The Admiralty's orders were not carried out. There is no refit.")
    _settle_old_score(cruise, enemies, won)
    if foe.status not in LOST and not cruise.voyage.result:
        _bears_a_grudge(cruise, key)
        cruise.news.append(f"{name} is still out there, and will remember you.")
    if patches := own.structure - cruise.party.structure:
        cruise.news.append(f"Repairs made in the battle do not last. (-{patches} Structure)")
    officers.muster(cruise)
    damage = max(0, before.structure - cruise.party.structure)
    officers.wound(cruise, damage // officers.DAMAGE_A_WOUND, "battle")


def take_prize(cruise: Cruise, key: str) -> None:
    """Take a beaten captain's ship for prize money."""
    cruise.count("prizes")
    cruise.log("Took her as a prize.")
    told = f"A prize crew takes the {cruise.captain(key).ship} home."
    gains.announce(cruise, told, Gains(prize=PRIZE))


def spare(cruise: Cruise, key: str) -> None:
    """Let a beaten captain go, which gives every officer Courage.

    A vengeful captain returns as an enemy. The first grateful one joins the last battle, and any
    other weakens the flagship.
    """
    captain = cruise.captain(key)
    cruise.count("spared")
    cruise.log("Let them go.")
    gains.announce(cruise, f"The {captain.ship} limps away, and the crew stands taller.", MERCY)
    if captain.temper == "vengeful":
        _bears_a_grudge(cruise, key)
        cruise.news.append(f"{captain.name} does not thank you.")
    elif cruise.voyage.friend:
        told = f"{captain.name} tells you where the {cruise.flagship.ship} is weak."
        gains.announce(cruise, told, _TIP_OFF)
    else:
        cruise.change(friend=key)
        cruise.news.append(f"{captain.name} swears to be there when you need a friend.")
