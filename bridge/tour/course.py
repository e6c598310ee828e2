"""Starting a tour, and moving it on from each finished scene to the next task."""

from collections.abc import Sequence

from attrs import evolve

from bridge.battle.specs import ShipClass
from bridge.battle.state import Battle
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.battles import new_party
from bridge.scenes.check import SUCCESS
from bridge.scenes.party import Party
from bridge.scenes.protocol import Scene

from . import aftermath, chart, dock, gains, officers, refits, staging
from .encounters import LEVELS
from .specs import PLAYERS, Gains, Tour, Upshot
from .voyage import Cruise, TourTask, Voyage

# What the ship and crew regain on the way to each stop.
PASSAGE = Gains(courage=1, salvos=1)


def _mustered(tour: Tour, ship_class: ShipClass) -> Party:
    """Return the tour's crew aboard an undamaged ship of this class."""
    return new_party(tour.ship_name, ship_class, tour.crew, PLAYERS, tour.rules)


def _commission(cruise: Cruise, key: str) -> None:
    """Put the crew aboard the starting ship with this id."""
    cruise.party = _mustered(cruise.tour, refits.commissioned(cruise.tour.pack.hulls[key]))
    cruise.change(hull=key)


def begin(tour: Tour, seed: int, party: Party | None = None) -> Cruise:
    """Start a tour: generate its chart and queue its first task.

    A given `party` keeps its own ship and damage. With no party and no ship, the first task is to
    choose one.
    """
    first = TourTask("chart" if party or tour.hull else "commission")
    voyage = Voyage(seed, chart.draw(tour, seed), (first,), LEVELS[tour.difficulty].prize)
    if party:
        tour = evolve(tour, ship_name=party.name, crew=party.crew, hull="")
    cruise = Cruise(tour, voyage, _mustered(tour, tour.stock.freighter))
    if party:
        cruise.party = evolve(party, id=cruise.party.id, side=PLAYERS)
        officers.muster(cruise)
        cruise.change(deeds={})
    elif tour.hull:
        _commission(cruise, tour.hull)
    return cruise


def _sail(cruise: Cruise, lane: int) -> None:
    """Move to the next stop in this lane, apply what each new stop restores, and queue its
    scene.
    """
    voyage, pack = cruise.voyage, cruise.tour.pack
    stop = voyage.chart[voyage.leg][lane]
    cruise.change(route=(*voyage.route, lane), story=(*voyage.story, f"{stop.place}."), bought=())
    fittings = [pack.hulls[voyage.hull].fitting] if voyage.hull else []
    for each in (
        PASSAGE,
        *(x.each_stop for x in (*fittings, *map(pack.refits.__getitem__, voyage.refits))),
    ):
        gains.take(cruise, each)
    if stop.kind == "dock":
        cruise.log("Put in to the yard.")
        cruise.next_up(TourTask("dock"))
    elif stop.kind == "event":
        cruise.next_up(TourTask("event"))
    else:
        talks = staging.has_a_meeting(cruise, stop.subject)
        cruise.next_up(TourTask("meeting" if talks else "battle", stop.subject))


def _meet(cruise: Cruise, key: str, choice: str) -> None:
    """Act on the choice to fight, talk to or pay the captain with this id."""
    captain = cruise.captain(key)
    if choice == staging.PAY:
        cruise.log(f"Paid {captain.name} to look the other way.")
        told = f"{captain.name} counts it twice, and stands aside."
        gains.announce(cruise, told, Gains(prize=-(captain.toll or 0)))
    else:
        cruise.next_up(TourTask("talk" if choice == staging.TALK else "battle", key))


def _after_talk(cruise: Cruise, key: str, won: bool) -> None:
    """Act on a parley with a captain. A win avoids the battle, or else surprises a flagship."""
    captain = cruise.captain(key)
    if won:
        cruise.count("talked")
    if won and not captain.flagship:
        cruise.log(f"Talked {captain.name} out of a fight.")
        gains.announce(cruise, f"The {captain.ship} closes her ports.", Gains(promotion=True))
    else:
        cruise.next_up(TourTask("battle", key, "surprise" if won else "ambush"))


def _conclude(cruise: Cruise, upshot: Upshot) -> None:
    """Announce the result of an event's choice, and apply its gains and losses."""
    gains.announce(cruise, upshot.text, upshot.gains)


def _approach(cruise: Cruise, number: int) -> None:
    """Pay for the event's choice with this number, and queue its scene or else apply its result."""
    event = cruise.incident
    approach = event.approaches[number]
    cruise.log(f'{event.title}: "{approach.text}"')
    cruise.change(prize=cruise.voyage.prize - approach.cost)
    if approach.detail:
        cruise.next_up(TourTask("trial", str(number)))
    else:
        _conclude(cruise, approach.won)


def _after_trial(cruise: Cruise, number: int, outcomes: Sequence[str]) -> None:
    """Apply the won or lost result of an event's check, parley or away mission."""
    approach = cruise.incident.approaches[number]
    won = "won" in outcomes or SUCCESS in outcomes
    assert approach.lost is not None
    cruise.log("It went well." if won else "It went badly.")
    officers.muster(cruise, routed=approach.kind == "away" and not won and WITHDREW not in outcomes)
    _conclude(cruise, approach.won if won else approach.lost)


def _chosen(cruise: Cruise, task: TourTask, choice: str) -> None:
    """Carry out the item that was chosen from this task's menu."""
    which = choice.partition("/")[2]
    match task.kind:
        case "commission":
            _commission(cruise, which)
        case "chart":
            _sail(cruise, int(which))
        case "meeting":
            _meet(cruise, task.about, choice)
        case "prisoner":
            (aftermath.spare if choice == staging.SPARE else aftermath.take_prize)(
                cruise, task.about
            )
        case "refit" if choice == staging.SELL:
            gains.take(cruise, Gains(prize=staging.SCRAP))
        case "refit":
            refits.fit(cruise, which)
        case "promotion":
            officers.promote(cruise, which)
        case "event":
            _approach(cruise, int(which))
        case "dock" if choice != dock.SAIL:
            dock.buy(cruise, choice)
            cruise.next_up(task)


def _is_idle(cruise: Cruise, task: TourTask) -> bool:
    """Whether a task is a promotion for which no officer is eligible."""
    return task.kind == "promotion" and not officers.candidates(cruise, "any")


def go_on(cruise: Cruise, scene: Scene, outcomes: Sequence[str], after: Party) -> None:
    """Take the finished scene's task off the agenda, apply its outcomes, and queue what follows.

    `after` is the party as the scene left it. With nothing else queued, the next task is to choose
    a stop, or the ending if the tour is over.
    """
    task, *rest = cruise.voyage.agenda
    before, cruise.party = cruise.party, after
    cruise.change(agenda=tuple(rest))
    if isinstance(scene, Battle):
        cruise.change(met=(*cruise.voyage.met, task.about))
        aftermath.after_battle(cruise, task.about, scene, before)
    elif task.kind == "talk":
        officers.muster(cruise)
        _after_talk(cruise, task.about, "won" in outcomes)
    elif task.kind == "trial":
        _after_trial(cruise, int(task.about), outcomes)
    else:
        _chosen(cruise, task, outcomes[0])
    agenda = tuple(each for each in cruise.voyage.agenda if not _is_idle(cruise, each))
    cruise.change(
        agenda=(TourTask("home"),) if cruise.voyage.result else agenda or (TourTask("chart"),)
    )
