"""The consequences of a tour's battle: rewards, wounds, prisoners and enemies who will return."""

from attrs import evolve

from bridge.battle.rules.endings import LOST
from bridge.battle.state import Battle, Ship
from bridge.scenes.party import Party

from . import encounters, gains, officers, twists
from .specs import ENEMY, PLAYERS, Gains
from .state import ReturningEnemy, TourTask, TourUpdate

# The prize money for a win, what a harder mission adds, and what a ship taken whole fetches.
PAY_FOR_WIN, PAY_FOR_MISSION, PAY_FOR_PRIZE = 1, 1, 2
GAINS_FOR_SPARING = Gains(courage=2)
_FLAGSHIP_WEAKENED = Gains(flagship=-2)
_LEGS_TO_RETURN = 2
# What the crew gains by lying up after a withdrawal, besides a whole ship.
_RESTED = Gains(courage=2, promotion=True)


def _schedule_return(update: TourUpdate, key: str) -> None:
    """Make this captain a returning enemy, who may join a battle two stops from now or later."""
    returning_enemy = ReturningEnemy(key, update.state.leg + _LEGS_TO_RETURN)
    update.change(grudges=(*update.state.grudges, returning_enemy))


def _ship_of_captain(captain: str, ships: list[Ship]) -> Ship:
    """Return the ship whose captain has this name."""
    return next(ship for ship in ships if ship.crew.sheets["captain"].name == captain)


def _clear_returning_enemy(update: TourUpdate, enemies: list[Ship], won: bool) -> None:
    """Stop the returning enemy who joined this battle from coming again, if the crew won it."""
    state = update.state
    if not won or not (
        returning_enemy := encounters.returning_enemy_at(update, state.leg, state.stop)
    ):
        return
    update.change(grudges=tuple(each for each in state.grudges if each != returning_enemy))
    name = update.captain(returning_enemy.captain).name
    if _ship_of_captain(name, enemies).status in LOST:
        update.count("rematches")
        update.add_to_story(f"Settled with {name}.")


def _give_rewards(update: TourUpdate, key: str, foe: Ship) -> None:
    """Reward a win over this captain: pay prize money, and queue a refit and a promotion.

    A peril earns a second refit. A beaten ship that is still whole first brings the choice of
    taking it as a prize.
    """
    stop, name = update.state.stop, update.captain(key).name
    text = {
        "destroyed": f"Destroyed the {foe.name}, with {name} aboard.",
        "withdrawn": f"Drove off {name}.",
        "active": f"Carried out the orders, in spite of {name}.",
    }
    update.add_to_story(text.get(foe.status, f"Beat {name}."))
    update.count("won")
    bonus = PAY_FOR_MISSION * (stop.mission in ("convoy", "chase", "take"))
    gains.announce_and_apply(update, "The Admiralty is pleased.", Gains(prize=PAY_FOR_WIN + bonus))
    update.queue_tasks(TourTask("refit"), TourTask("promotion"))
    if stop.kind == "peril":
        update.queue_tasks(TourTask("refit", "peril"))
    if foe.status in LOST and foe.status != "destroyed":
        update.queue_tasks(TourTask("prisoner", key))


def _lie_up(update: TourUpdate) -> None:
    """Mend a ship that has withdrawn, rest its crew, and promote an officer for the lesson."""
    missing = update.party.ship_class.structure - update.party.structure
    text = "There is no refit for withdrawing, but there is time to mend, and to learn from it."
    gains.announce_and_apply(update, text, evolve(_RESTED, structure=missing))


def apply_battle_result(update: TourUpdate, key: str, battle: Battle, before: Party) -> None:
    """Apply all that follows from a finished battle against the captain with this id.

    The update already holds the party as the battle left it, and `before` is the party that went
    in. Losing the ship, or any result against the flagship, ends the tour.
    """
    assert battle.outcome is not None
    own, name = battle.ships[update.party.id], update.captain(key).name
    enemies = [x for x in battle.ships.values() if x.side == ENEMY and not x.is_object]
    foe = _ship_of_captain(name, enemies)
    won = PLAYERS in battle.outcome.winners and own.active
    if own.status in LOST:
        update.add_to_story(f"{own.status.capitalize()} in battle with {name}.")
        update.change(result="lost")
        return
    if update.state.stop.kind == "flagship":
        update.add_to_story(f"Beat {name}." if won else f"Broke off from {name}, and ran for home.")
        update.change(result="won" if won else "draw")
    elif won:
        _give_rewards(update, key, foe)
        twists.give_reward(update, battle)
    elif own.status == "withdrawn":
        update.count("withdrew")
        update.add_to_story(f"Withdrew from {name}.")
    else:
        update.add_to_story(f"Fought {name}, and had nothing to show for it.")
        update.news.append("The Admiralty's orders were not carried out. There is no refit.")
    _clear_returning_enemy(update, enemies, won)
    # A captain who has driven the crew off has nothing to avenge.
    if foe.status not in LOST and own.status != "withdrawn" and not update.state.result:
        _schedule_return(update, key)
        update.news.append(f"{name} is still out there, and will remember you.")
    if patches := own.structure - update.party.structure:
        update.news.append(f"Repairs made in the battle do not last. (-{patches} Structure)")
    if own.status == "withdrawn" and not update.state.result:
        _lie_up(update)
    officers.resolve_casualties(update)
    damage = max(0, before.structure - update.party.structure)
    officers.wound_officers(update, damage // officers.DAMAGE_PER_WOUND, "battle")


def take_prize(update: TourUpdate, key: str) -> None:
    """Take a beaten captain's ship for prize money."""
    update.count("prizes")
    update.add_to_story("Took her as a prize.")
    text = f"A prize crew takes the {update.captain(key).ship} home."
    gains.announce_and_apply(update, text, Gains(prize=PAY_FOR_PRIZE))


def spare(update: TourUpdate, key: str) -> None:
    """Let a beaten captain go, which gives every officer Courage.

    A vengeful captain returns as an enemy. The first grateful one joins the last battle, and any
    other weakens the flagship.
    """
    captain = update.captain(key)
    update.count("spared")
    update.add_to_story("Let them go.")
    gains.announce_and_apply(
        update, f"The {captain.ship} limps away, and the crew stands taller.", GAINS_FOR_SPARING
    )
    if captain.temper == "vengeful":
        _schedule_return(update, key)
        update.news.append(f"{captain.name} does not thank you.")
    elif update.state.friend:
        text = f"{captain.name} tells you where the {update.flagship.ship} is weak."
        gains.announce_and_apply(update, text, _FLAGSHIP_WEAKENED)
    else:
        update.change(friend=key)
        update.news.append(f"{captain.name} swears to be there when you need a friend.")
