"""Tours that are begun at any stop, and battles that end as a test wants."""

from attrs import evolve

from bridge.battle.events import BattleEnded
from bridge.content.tours import new_tour
from bridge.game import tour_flow
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.scenes.story import Choose
from bridge.tour.chart import LEGS
from bridge.tour.state import Stop, TourTask


def tour(seed=1, hull="cruiser", **more):
    """Start a tour in this starting ship, and skip the first refit."""
    game = Game.new(new_tour(hull=hull, **more), seed)
    return past_the_first_refit(game) if hull else game


def past_the_first_refit(game):
    return amend(game, agenda=(TourTask("chart"),))


def tour_state(game):
    """Return the state of a game's tour."""
    return game.progress.voyage


def party(game):
    return game.progress.party


def amend(game, ship=None, **changes):
    """Change fields of the party (`ship`) or of the tour's state, and start the scene again."""
    update = tour_flow.tour_update_of(game.progress)
    update.party = evolve(update.party, **(ship or {}))
    update.change(**changes)
    scene, progress, events = tour_flow.start_next_scene(update, game.progress.number + 1)
    game.steps[game.head] = Step(None, events, (scene, progress))
    return game


def travel_to(game, kind, subject="", **more):
    """Make the first stop ahead one of this kind, and go there."""
    was = tour_state(game)
    lane, chart = was.lanes_ahead[0], [list(leg) for leg in was.chart]
    chart[was.leg][lane] = Stop(kind, "Hereabouts", chart[was.leg][lane].onward, subject, **more)
    return choose(amend(game, chart=tuple(map(tuple, chart))), f"lane/{lane}")


def before_the_flagship(game):
    """Skip to the choice of the last stop."""
    return amend(game, route=(0,) * (LEGS - 1), story=("Somewhere.",) * (LEGS - 1))


def choose(game, key):
    game.answer(Choose(key))
    return game


def items(game):
    return {item.key: item for item in game.scene.menu.items}


def current_task(game):
    """Return the kind of the tour's current task."""
    return tour_state(game).agenda[0].kind


def to_battle(game):
    return choose(game, "fight") if current_task(game) == "meeting" else game


def end_battle(game, winners=("blue",), own="active", foes="disabled", damage=0):
    """End the battle with these winners, fates and damage, and go on."""
    battle = to_battle(game).state
    for ship in battle.ships.values():
        ship.status = foes if ship.side == "red" else "active"
    ship = battle.ships[party(game).id]
    ship.status = own
    ship.boxes["structure"] -= damage
    battle.pending = ()
    battle.outcome = BattleEnded(winners, "last_side")
    game.answer(GoOn())
    return game


def to_the_chart(game):
    """Choose past a win's rewards until the next stop is to be chosen."""
    while current_task(game) != "chart":
        choose(game, [*items(game)][-1 if current_task(game) != "prisoner" else 0])
    return game


def finished(seed=1, **more):
    """Return a tour that has been won, at the first attempt on the flagship."""
    return end_battle(choose(before_the_flagship(tour(seed, **more)), "lane/0"), damage=3)
