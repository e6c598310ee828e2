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

from . import aftermath, builds, chart, dock, gains, knacks, officers, refits, scene_specs
from .specs import PLAYERS, ChoiceResult, Gains, Tour
from .state import TourState, TourTask, TourUpdate
from .strength import DIFFICULTIES

# What the ship and crew regain on the way to each stop.
GAINS_AT_EACH_STOP = Gains(courage=1, salvos=1)


def _fresh_party(tour: Tour, ship_class: ShipClass) -> Party:
    """Return the tour's crew aboard an undamaged ship of this class."""
    return new_party(tour.ship_name, ship_class, tour.crew, PLAYERS, tour.rules)


def _take_starting_ship(update: TourUpdate, key: str) -> None:
    """Put the crew aboard the starting ship with this id."""
    update.party = _fresh_party(update.tour, refits.starting_class(update.tour.pack.hulls[key]))
    update.change(hull=key)


def start_tour(tour: Tour, seed: int, party: Party | None = None) -> TourUpdate:
    """Start a tour: generate its chart and queue its first tasks.

    A given `party` keeps its own ship and damage. With no party and no ship, the crew chooses one
    before its first refit.
    """
    agenda: tuple[TourTask, ...] = () if party or tour.hull else (TourTask("commission"),)
    agenda += (TourTask("refit", "first"),)
    state = TourState(
        seed, chart.generate_chart(tour, seed), agenda, DIFFICULTIES[tour.difficulty].prize
    )
    if party:
        tour = evolve(tour, ship_name=party.name, crew=party.crew, hull="")
    update = TourUpdate(tour, state, _fresh_party(tour, tour.stock.freighter))
    if party:
        update.party = evolve(party, id=update.party.id, side=PLAYERS)
        officers.resolve_casualties(update)
        update.change(deeds={})
    elif tour.hull:
        _take_starting_ship(update, tour.hull)
    return update


def _travel_to_stop(update: TourUpdate, lane: int) -> None:
    """Move to the next stop in this lane, apply what it restores, and queue its scene."""
    state, pack = update.state, update.tour.pack
    stop = state.chart[state.leg][lane]
    update.change(route=(*state.route, lane), story=(*state.story, f"{stop.place}."), bought=())
    fittings = [pack.hulls[state.hull].fitting] if state.hull else []
    for each in (
        evolve(GAINS_AT_EACH_STOP, structure=DIFFICULTIES[update.tour.difficulty].mended),
        *(x.each_stop for x in (*fittings, *map(pack.refits.__getitem__, state.refits))),
    ):
        gains.apply_gains(update, each)
    if stop.kind == "dock":
        update.add_to_story("Put in to the yard.")
        update.queue_tasks(TourTask("dock"))
    elif stop.kind == "event":
        update.queue_tasks(TourTask("event"))
    else:
        talks = scene_specs.has_meeting(update, stop.subject)
        update.queue_tasks(TourTask("meeting" if talks else "battle", stop.subject))


def _apply_meeting_choice(update: TourUpdate, key: str, choice: str) -> None:
    """Act on the choice to fight, talk to or pay the captain with this id."""
    captain = update.captain(key)
    if choice == scene_specs.PAY:
        update.add_to_story(f"Paid {captain.name} to look the other way.")
        text = f"{captain.name} counts it twice, and stands aside."
        gains.announce_and_apply(update, text, Gains(prize=-(captain.toll or 0)))
    elif choice == scene_specs.TALK:
        gains.announce_and_apply(update, "The crew stands down.", scene_specs.COST_OF_TALKING)
        update.queue_tasks(TourTask("talk", key))
    else:
        update.queue_tasks(TourTask("battle", key))


def _apply_parley_result(update: TourUpdate, key: str, won: bool) -> None:
    """Act on a parley with a captain. A win avoids the battle, or else surprises a flagship."""
    captain = update.captain(key)
    if won:
        update.count("talked")
    if won and not captain.flagship:
        update.add_to_story(f"Talked {captain.name} out of a fight.")
        gains.announce_and_apply(
            update, f"The {captain.ship} closes her ports.", Gains(promotion=True)
        )
    else:
        update.queue_tasks(TourTask("battle", key, "surprise" if won else "ambush"))


def _apply_choice_result(update: TourUpdate, result: ChoiceResult) -> None:
    """Announce the result of an event's choice, and apply its gains and losses."""
    gains.announce_and_apply(update, result.text, result.gains)


def _apply_event_choice(update: TourUpdate, number: int) -> None:
    """Pay for the event's choice with this number, and queue its scene or else apply its result."""
    event = update.event
    choice = event.approaches[number]
    update.add_to_story(f'{event.title}: "{choice.text}"')
    update.change(prize=update.state.prize - choice.cost)
    if choice.detail:
        update.queue_tasks(TourTask("trial", str(number)))
    else:
        _apply_choice_result(update, choice.won)


def _apply_event_scene_result(update: TourUpdate, number: int, outcomes: Sequence[str]) -> None:
    """Apply the won or lost result of an event's check, parley or away mission."""
    choice = update.event.approaches[number]
    won = "won" in outcomes or SUCCESS in outcomes
    assert choice.lost is not None
    update.add_to_story("It went well." if won else "It went badly.")
    officers.resolve_casualties(
        update, routed=choice.kind == "away" and not won and WITHDREW not in outcomes
    )
    _apply_choice_result(update, choice.won if won else choice.lost)


def _apply_refit_choice(update: TourUpdate, task: TourTask, key: str) -> None:
    """Fit the refit with this id or, with none, sell the parts. The others have been refused."""
    builds.refuse(update, (x for x in scene_specs.refits_on_offer(update, task) if x != key))
    if key:
        builds.install_refit(update, key)
    else:
        gains.apply_gains(update, Gains(prize=scene_specs.PAY_FOR_SCRAP))


def _apply_menu_choice(update: TourUpdate, task: TourTask, choice: str) -> None:
    """Carry out the item that was chosen from this task's menu."""
    which = choice.partition("/")[2]
    match task.kind:
        case "commission":
            _take_starting_ship(update, which)
        case "chart":
            _travel_to_stop(update, int(which))
        case "meeting":
            _apply_meeting_choice(update, task.about, choice)
        case "prisoner":
            (aftermath.spare if choice == scene_specs.SPARE else aftermath.take_prize)(
                update, task.about
            )
        case "refit":
            _apply_refit_choice(update, task, which)
        case "promotion" if choice.startswith(scene_specs.KNACK):
            knacks.learn(update, which)
        case "promotion":
            officers.promote(update, which)
        case "event":
            _apply_event_choice(update, int(which))
        case "dock" if choice == dock.DEPART:
            dock.depart(update)
        case "dock":
            dock.buy(update, choice)
            update.queue_tasks(task)


def _is_empty_promotion(update: TourUpdate, task: TourTask) -> bool:
    """Whether a task is a promotion with nothing left to give."""
    return task.kind == "promotion" and not any(scene_specs.promotions_on_offer(update, task))


def apply_scene_result(
    update: TourUpdate, scene: Scene, outcomes: Sequence[str], after: Party
) -> None:
    """Take the finished scene's task off the agenda, apply its outcomes, and queue what follows.

    `after` is the party as the scene left it. With nothing else queued, the next task is to choose
    a stop, or the ending if the tour is over.
    """
    task, *rest = update.state.agenda
    before, update.party = update.party, after
    update.change(agenda=tuple(rest))
    if isinstance(scene, Battle):
        update.change(met=(*update.state.met, task.about))
        aftermath.apply_battle_result(update, task.about, scene, before)
    elif task.kind == "talk":
        officers.resolve_casualties(update)
        _apply_parley_result(update, task.about, "won" in outcomes)
    elif task.kind == "trial":
        _apply_event_scene_result(update, int(task.about), outcomes)
    else:
        _apply_menu_choice(update, task, outcomes[0])
    agenda = tuple(each for each in update.state.agenda if not _is_empty_promotion(update, each))
    update.change(
        agenda=(TourTask("home"),) if update.state.result else agenda or (TourTask("chart"),)
    )
