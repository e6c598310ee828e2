"""Building the scene for each kind of task on a tour's agenda."""

from collections.abc import Callable, Iterable, Iterator

from bridge.core import odds
from bridge.core.records import SceneDetail
from bridge.core.terms import TRAIT_NAMES
from bridge.scenes import check
from bridge.scenes.episode import BattleScene, SceneSpec
from bridge.scenes.parley import ai as parley_ai
from bridge.scenes.parley import rules as parley
from bridge.scenes.parley.scene import ParleyScene

from . import aftermath, builds, dock, encounters, ending, gains, knacks, officers, refits, reports
from .captains import Captain
from .chart import LEGS
from .menu import MenuItem, MenuScene
from .specs import EventChoice, Gains
from .state import TaskKind, TourTask, TourUpdate

FIGHT, TALK, PAY, TAKE, SPARE, SELL = "fight", "talk", "pay", "take", "spare", "sell"
KNACK = "knack"
# The prize money for a refit that is not wanted.
PAY_FOR_SCRAP = 2
COST_OF_TALKING = Gains(courage=-1)
# The longest label that surely fits its row of a menu.
_LONGEST_LABEL = 54
_PARLEY = "a parley"
_SCENE_KIND_TEXTS = {"parley": _PARLEY, "away": "an away mission"}
_BATTLE_START_TEXTS = {"surprise": "The enemy is surprised.", "ambush": "Your shields are lowered."}


def _menu_scene(
    update: TourUpdate,
    title: str,
    text: str,
    question: str,
    items: Iterable[MenuItem],
    picture: str = "",
) -> SceneSpec:
    """Return a menu scene for the current task, with this question and these items."""
    purpose = update.state.agenda[0].kind
    detail = MenuScene(purpose, question, tuple(items), reports.tour_overview(update))
    return SceneSpec(purpose, "tour", title, detail, text, picture=picture)


def _starting_ship_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew chooses its starting ship."""
    items = [
        MenuItem(
            f"hull/{key}",
            each.fitting.name,
            note=each.fitting.text,
            ship=refits.starting_class(each),
        )
        for key, each in update.tour.pack.hulls.items()
    ]
    flagship = update.flagship
    text = f"Cross the Marches in {LEGS} stops, and beat {flagship.name}, in the"
    text += f" {flagship.ship}. {flagship.manner}"
    return _menu_scene(
        update, "Choose your ship", text, f"What class of ship is {update.party.name}?", items
    )


def _next_stop_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew chooses the next stop."""
    state = update.state
    ahead = {lane: state.chart[state.leg][lane] for lane in state.lanes_ahead}
    items = [
        MenuItem(
            f"lane/{lane}",
            stop.place,
            reports.stop_summary(update, stop),
            reports.describe_stop(update, state.leg + 1, stop),
        )
        for lane, stop in ahead.items()
    ]
    return _menu_scene(
        update, f"Choose stop {state.leg + 1} of {LEGS}", "", "Where do you go next?", items
    )


def _meeting_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu before a battle: fight the captain, talk to them or pay them."""
    captain, stop = update.captain(task.about), update.state.stop
    orders = reports.orders_at(update, stop)
    known = reports.describe_enemy(update, update.state.leg, stop, task.about)
    items = [MenuItem(FIGHT, "Fight", "a battle", f"{orders} {known}")]
    if captain.parley:
        won = (
            "the flagship loses its first Action"
            if captain.flagship
            else "there is no fight and no refit, and an officer is promoted"
        )
        note = (
            f"The crew stands down, and each officer loses {-COST_OF_TALKING.courage} Courage."
            f" If you win, {won}. If you lose, you begin the battle with your shields lowered."
        )
        chance = _best_chance(update, _parley_with(captain))
        items.append(MenuItem(TALK, f"Talk to {captain.name}", _PARLEY, note, chance=chance))
    if captain.toll:
        note = "There is no fight, and no refit."
        items.append(
            MenuItem(PAY, "Pay to pass", note=note).with_price(captain.toll, update.state.prize)
        )
    return _menu_scene(update, stop.place, captain.text, "What do you do?", items, "envoy")


def _parley_with(captain: Captain) -> ParleyScene:
    """Return the setup of the parley with a captain who will talk."""
    assert captain.parley is not None
    intent = "Keep them talking while you close" if captain.flagship else "Pass without a fight"
    return ParleyScene(intent, captain.parley, weapons=False, negotiation=True)


def _parley_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the parley with the captain whom the task names."""
    captain = update.captain(task.about)
    title = f"A word with {captain.name}"
    return SceneSpec("talk", "parley", title, _parley_with(captain), captain.manner)


def _battle_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the battle against the captain whom the task names, with its briefing."""
    state, captain = update.state, update.captain(task.about)
    scenario = encounters.scenario_for(update, task.about, task.footing)
    seen = (
        "" if state.stop.subject == task.about and has_meeting(update, task.about) else captain.text
    )
    orders = (
        reports.orders_at(update, state.stop),
        _BATTLE_START_TEXTS.get(task.footing, ""),
    )
    texts = (
        seen,
        reports.describe_enemy(update, state.leg, state.stop, task.about),
        " ".join(orders).strip(),
    )
    text = "\n".join(filter(None, texts))
    return SceneSpec(
        "battle", "battle", f"Battle at {state.stop.place}", BattleScene(scenario), text
    )


def has_meeting(update: TourUpdate, key: str) -> bool:
    """Whether this captain can be talked to or paid before the battle. One who is running
    cannot.
    """
    captain = update.captain(key)
    return bool(captain.parley or captain.toll) and update.state.stop.mission != "chase"


def _beaten_ship_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew takes a beaten ship as a prize or lets it go."""
    captain, mercy = update.captain(task.about), aftermath.GAINS_FOR_SPARING.courage
    note = "A captain whom you spare may come back, as a friend or as an enemy."
    items = [
        MenuItem(
            TAKE,
            f"Take the {captain.ship} as a prize",
            f"+{aftermath.PAY_FOR_PRIZE} prize money",
            "You will not meet this captain again.",
        ),
        MenuItem(SPARE, "Let them go", f"+{mercy} Courage each", note),
    ]
    bearing = {"grateful": "seems to bear you no grudge", "vengeful": "will not forget this"}
    text = f"The {captain.ship} is at your mercy. {captain.name} {bearing[captain.temper]}."
    return _menu_scene(
        update, "The beaten ship", text, "What do you do with their ship?", items, "wreck"
    )


def refits_on_offer(update: TourUpdate, task: TourTask) -> list[str]:
    """List the ids of the refits among which this task has the crew choose."""
    return builds.offered_refits(update, f"refit/{task.about}")


def _refit_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew picks one of the refits on offer, or takes money."""
    offered = {key: update.tour.pack.refits[key] for key in refits_on_offer(update, task)}
    items = [
        MenuItem(
            f"refit/{key}", x.name, note=x.text, refit=x, family=builds.progress_with(update, x)
        )
        for key, x in offered.items()
    ]
    items.append(
        MenuItem(SELL, "Take no refit, and sell the parts", f"+{PAY_FOR_SCRAP} prize money")
    )
    if update.state.leg:
        return _menu_scene(update, "Refit", "", "Which refit do you take?", items, "dock")
    text = "The yard can fit one thing before you sail."
    if update.tour.pack.families:
        text += f" Any {builds.FAMILY_SIZE} refits of one family bring its bonus as well."
    return _menu_scene(update, "Your first refit", text, "Which refit do you take?", items, "dock")


def promotions_on_offer(update: TourUpdate, task: TourTask) -> Iterator[MenuItem]:
    """Yield the dots and the knacks among which this task has the crew choose."""
    party, purpose = update.party, f"promotion/{task.about}"

    def label(officer: str) -> str:
        return f"{party.crew.sheets[officer].name}, {party.crew.sheets[officer].post}"

    for key in officers.promotion_candidates(update, purpose):
        sheet = party.crew.sheets[key]
        rating, note = officers.next_rating_text(sheet), officers.dot_text(sheet)
        yield MenuItem(f"officer/{key}", label(key), rating, note)
    for key in knacks.offered_knacks(update, purpose):
        knack = update.tour.pack.knacks[key]
        who = label(knacks.officer_for(party, knack))
        yield MenuItem(f"{KNACK}/{key}", who, f"knack: {knack.name}", knack.text, knack=knack)


def _promotion_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew picks an officer to promote."""
    question = "Promote whom? They gain a dot in that Skill, or that knack."
    return _menu_scene(update, "Promotion", "", question, promotions_on_offer(update, task), "bell")


def _best_chance(update: TourUpdate, detail: SceneDetail | None) -> float | None:
    """Return the best officer's chance in a check, without Courage, or in a parley; or None."""
    unset = {"title": "", "briefing": "", "seat": "", "side": ""}
    if isinstance(detail, ParleyScene):
        talk = parley.start(detail, update.party, **unset)
        return max(parley_ai.speaker_win_chance(talk, each) for each in talk.speakers)
    if isinstance(detail, check.CheckScene):
        stage = check.start(detail, update.party, **unset)
        pools = (stage.pool_for(check.CallOn(key)) for key in stage.candidates)
        return max(sum(odds.pool_distribution(pool)[1:]) for pool in pools)
    return None


def _choice_kind_text(choice: EventChoice) -> str:
    """Say briefly what an event's choice leads to: a Skill's check, a parley or a fight."""
    if isinstance(detail := choice.detail, check.CheckScene):
        skill = detail.called.traits[-1]
        return TRAIT_NAMES.get(skill, skill)
    return _SCENE_KIND_TEXTS.get(choice.kind, "a battle" if choice.won.gains.fight else "")


def _choice_results_text(choice: EventChoice) -> str:
    """Say what an event's choice would bring, both if it goes well and if it does not."""
    won = gains.describe_gains(choice.won.gains)
    if choice.lost is None:
        return f"{won[0].upper()}{won[1:]}."
    return f"If it goes well, {won}. If not, {gains.describe_gains(choice.lost.gains)}."


def _event_items(update: TourUpdate) -> Iterator[MenuItem]:
    """Yield a menu item for each choice of the present stop's event, with its chance and cost."""
    for at, each in enumerate(update.event.approaches):
        chance = _best_chance(update, each.detail)
        # A long choice may not fit its row, so it is given again in full.
        note = (
            f"{each.text} {_choice_results_text(each)}"
            if len(each.text) > _LONGEST_LABEL
            else _choice_results_text(each)
        )
        item = MenuItem(f"approach/{at}", each.text, _choice_kind_text(each), note, chance=chance)
        yield item.with_price(each.cost, update.state.prize)


def _event_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu that tells the present stop's event and offers its choices."""
    event = update.event
    return _menu_scene(
        update, event.title, event.text, "What do you do?", _event_items(update), event.picture
    )


def _event_test_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the check, parley or away mission that the chosen option of an event calls for."""
    event = update.event
    choice = event.approaches[int(task.about)]
    assert choice.detail is not None
    text = choice.opening or choice.text
    return SceneSpec("trial", choice.kind, event.title, choice.detail, text, picture=event.picture)


def _dock_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the menu of what the dock at this stop sells."""
    place = update.state.stop.place
    text = "" if update.state.bought else "There is a berth for you, and a price for everything."
    return _menu_scene(
        update, f"The dock at {place}", text, "What do you buy?", dock.menu_items(update), "dock"
    )


def _ending_scene(update: TourUpdate, task: TourTask) -> SceneSpec:
    """Return the tour's last scene, which has its summary and no choices."""
    detail = MenuScene("home", "", (), reports.tour_overview(update), ending.tour_ending(update))
    picture = "wreck" if update.state.result == "lost" else "bell"
    title, text = ending.ending_title(update), ending.ending_text(update)
    return SceneSpec("home", "tour", title, detail, text, picture=picture)


_SCENES: dict[TaskKind, Callable[[TourUpdate, TourTask], SceneSpec]] = {
    "commission": _starting_ship_scene,
    "chart": _next_stop_scene,
    "meeting": _meeting_scene,
    "talk": _parley_scene,
    "battle": _battle_scene,
    "prisoner": _beaten_ship_scene,
    "refit": _refit_scene,
    "promotion": _promotion_scene,
    "event": _event_scene,
    "trial": _event_test_scene,
    "dock": _dock_scene,
    "home": _ending_scene,
}


def next_scene(update: TourUpdate) -> SceneSpec:
    """Return the scene for the first task on the tour's agenda."""
    task = update.state.agenda[0]
    return _SCENES[task.kind](update, task)
