"""How often the players would win from here, found by playing it out."""

from collections.abc import Iterator

from bridge.ai.levels.index import LEVELS
from bridge.ai.playouts.trials import play_trial, trial_start
from bridge.ai.routine.objectives import has_twists
from bridge.battle.state import Battle
from bridge.core.seating import Seating

FIGHTS = 200
_FIGHTS_PER_ESTIMATE = 10


def ratings(battle: Battle, seating: Seating) -> Iterator[str]:
    """Yield the players' win rate as a sentence, each time from more trial fights.

    The commander plays the people's ships.
    """
    ships = [s for s in battle.ships.values() if (s.active or s.arrives) and not s.is_object]
    has_enemies = any(battle.opposed(a.side, b.side) for a in ships for b in ships)
    has_mission = has_twists(battle) and any(not goal.optional for goal in battle.objectives)
    if battle.outcome or not (ships and (has_enemies or has_mission)):
        return
    people = [ship.side for ship in ships if seating.of(ship.id).control == "human"]
    side = (people or [ships[0].side])[0]
    who = "The players win" if len(set(people)) == 1 else f"{side.title()} wins"
    if battle.phase == "muster" and not any(ship.active for ship in ships):
        return
    start = trial_start(battle)
    crewed = (key for key, ship in start.ships.items() if not ship.is_object)
    levels = {key: LEVELS.get(seating.of(key).control, LEVELS["commander"]) for key in crewed}
    wins = 0
    for fights in range(1, FIGHTS + 1):
        trial = start.copy()
        for _ in play_trial(trial, fights, levels.__getitem__):
            pass
        wins += trial.outcome is not None and side in trial.outcome.winners
        if fights % _FIGHTS_PER_ESTIMATE == 0:
            yield f"{who} about {round(20 * wins / fights) * 5}% ({fights} trial fights)"
