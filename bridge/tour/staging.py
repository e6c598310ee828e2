"""Building the scene for each kind of task on a tour's agenda."""

from collections.abc import Callable, Iterable, Iterator

from bridge.core import odds
from bridge.core.terms import TRAIT_NAMES
from bridge.scenes import check
from bridge.scenes.episode import BattleScene, SceneSpec
from bridge.scenes.parley.scene import ParleyScene

from . import aftermath, dock, encounters, gains, homecoming, intelligence, officers, refits
from .chart import LEGS
from .menu import MenuItem, MenuScene
from .specs import Approach
from .voyage import Cruise, TaskKind, TourTask

FIGHT, TALK, PAY, TAKE, SPARE, SELL = "fight", "talk", "pay", "take", "spare", "sell"
# The prize money for a refit that is not wanted.
SCRAP = 2
# The longest label that surely fits its row of a menu.
_BRIEF = 54
_TRIALS = {"parley": "a parley", "away": "an away mission"}
_FOOTINGS = {"surprise": "The enemy is surprised.", "ambush": "Your shields are lowered."}


def _menu(
    cruise: Cruise,
    title: str,
    text: str,
    question: str,
    items: Iterable[MenuItem],
    picture: str = "",
) -> SceneSpec:
    """Return a menu scene for the current task, with this question and these items."""
    purpose = cruise.voyage.agenda[0].kind
    detail = MenuScene(purpose, question, tuple(items), intelligence.plot(cruise))
    return SceneSpec(purpose, "tour", title, detail, text, picture=picture)


def _commission(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew chooses its starting ship."""
    items = [
        MenuItem(
            f"hull/{key}", each.fitting.name, note=each.fitting.text, ship=refits.commissioned(each)
        )
        for key, each in cruise.tour.pack.hulls.items()
    ]
    flagship = cruise.flagship
    text = f"Cross the Marches in {LEGS} stops, and beat {flagship.name}. {flagship.manner}"
    return _menu(
        cruise, "Choose your ship", text, f"What class of ship is {cruise.party.name}?", items
    )


def _chart(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew chooses the next stop."""
    voyage = cruise.voyage
    ahead = {lane: voyage.chart[voyage.leg][lane] for lane in voyage.lanes_ahead}
    items = [
        MenuItem(
            f"lane/{lane}",
            stop.place,
            intelligence.headline(cruise, stop),
            intelligence.report(cruise, voyage.leg + 1, stop),
        )
        for lane, stop in ahead.items()
    ]
    return _menu(
        cruise, f"Choose stop {voyage.leg + 1} of {LEGS}", "", "Where do you go next?", items
    )


def _meeting(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu before a battle: fight the captain, talk to them or pay them."""
    captain, stop = cruise.captain(task.about), cruise.voyage.stop
    orders = (
        "Defeat the flagship to win the tour."
        if captain.flagship
        else intelligence.ORDERS[stop.mission]
    )
    known = intelligence.enemy(cruise, cruise.voyage.leg, stop, task.about)
    items = [MenuItem(FIGHT, "Fight", "a battle", f"{orders} {known}")]
    if captain.parley:
        won = (
            "the flagship loses its first Action"
            if captain.flagship
            else "there is no fight, and an officer is promoted"
        )
        note = f"If you win, {won}. If you lose, you begin the battle with your shields lowered."
        items.append(MenuItem(TALK, f"Talk to {captain.name}", "a parley", note))
    if captain.toll:
        note = "There is no fight, and no refit."
        items.append(
            MenuItem(PAY, "Pay to pass", note=note).costing(captain.toll, cruise.voyage.prize)
        )
    return _menu(cruise, stop.place, captain.text, "What do you do?", items, "envoy")


def _talk(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the parley with the captain whom the task names."""
    captain = cruise.captain(task.about)
    assert captain.parley is not None
    intent = "Keep them talking while you close" if captain.flagship else "Pass without a fight"
    detail = ParleyScene(intent, captain.parley, weapons=False)
    return SceneSpec("talk", "parley", f"A word with {captain.name}", detail, captain.manner)


def _battle(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the battle against the captain whom the task names, with its briefing."""
    voyage, captain = cruise.voyage, cruise.captain(task.about)
    scenario = encounters.scenario_for(cruise, task.about, task.footing)
    seen = (
        ""
        if voyage.stop.subject == task.about and has_a_meeting(cruise, task.about)
        else captain.text
    )
    orders = intelligence.ORDERS[voyage.stop.mission], _FOOTINGS.get(task.footing, "")
    texts = (
        seen,
        intelligence.enemy(cruise, voyage.leg, voyage.stop, task.about),
        " ".join(orders).strip(),
    )
    text = "\n".join(filter(None, texts))
    return SceneSpec(
        "battle", "battle", f"Battle at {voyage.stop.place}", BattleScene(scenario), text
    )


def has_a_meeting(cruise: Cruise, key: str) -> bool:
    """Whether this captain can be talked to or paid before the battle. One who is running
    cannot.
    """
    captain = cruise.captain(key)
    return bool(captain.parley or captain.toll) and cruise.voyage.stop.mission != "chase"


def _prisoner(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew takes a beaten ship as a prize or lets it go."""
    captain, mercy = cruise.captain(task.about), aftermath.MERCY.courage
    note = "A captain whom you spare may come back, as a friend or as an enemy."
    items = [
        MenuItem(TAKE, f"Take the {captain.ship} as a prize", f"+{aftermath.PRIZE} prize money"),
        MenuItem(SPARE, "Let them go", f"+{mercy} Courage each", note),
    ]
    bearing = {
        "grateful": "asks only that the wounded be seen to first",
        "vengeful": "looks slowly at each of you, learning the faces",
    }
    text = f"{captain.name} comes on the screen, through smoke, and {bearing[captain.temper]}."
    return _menu(cruise, "The beaten ship", text, "What do you do with their ship?", items, "wreck")


def _refit(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew picks one of the refits on offer, or takes money
    instead.
    """
    offered = {
        key: cruise.tour.pack.refits[key] for key in refits.on_offer(cruise, f"refit/{task.about}")
    }
    items = [MenuItem(f"refit/{key}", x.name, note=x.text, refit=x) for key, x in offered.items()]
    items.append(MenuItem(SELL, "Take no refit, and sell the parts", f"+{SCRAP} prize money"))
    return _menu(cruise, "Refit", "", "Which refit do you take?", items, "dock")


def _promotion(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu in which the crew picks an officer to promote."""
    sheets = cruise.party.crew.sheets
    items = [
        MenuItem(
            f"officer/{key}",
            f"{sheets[key].name}, {sheets[key].post}",
            officers.next_rating(sheets[key]),
        )
        for key in officers.candidates(cruise, f"promotion/{task.about}")
    ]
    return _menu(
        cruise, "Promotion", "", "Promote whom? They gain a dot in that Skill.", items, "bell"
    )


def _best_chance(cruise: Cruise, detail: check.CheckScene) -> float:
    """Return the chance that the best officer for a check passes it, without Courage."""
    stage = check.start(detail, cruise.party, title="", briefing="", seat="", side="")
    pools = (stage.pool_for(check.CallOn(key)) for key in stage.candidates)
    return max(sum(odds.of_pool(pool)[1:]) for pool in pools)


def _stakes(approach: Approach) -> str:
    """Say in a word or two what an event's choice leads to: a Skill's check, a parley or a
    fight.
    """
    if isinstance(detail := approach.detail, check.CheckScene):
        skill = detail.called.traits[-1]
        return TRAIT_NAMES.get(skill, skill)
    return _TRIALS.get(approach.kind, "a battle" if approach.won.gains.fight else "")


def _prospects(approach: Approach) -> str:
    """Say what an event's choice would bring, both if it goes well and if it does not."""
    won = gains.in_words(approach.won.gains)
    if approach.lost is None:
        return f"{won[0].upper()}{won[1:]}."
    return f"If it goes well, {won}. If not, {gains.in_words(approach.lost.gains)}."


def _approaches(cruise: Cruise) -> Iterator[MenuItem]:
    """Yield a menu item for each choice of the present stop's event, with its chance and cost."""
    for at, each in enumerate(cruise.incident.approaches):
        rolled = each.detail if isinstance(each.detail, check.CheckScene) else None
        chance = _best_chance(cruise, rolled) if rolled else None
        # A long choice may not fit its row, so it is given again in full.
        note = f"{each.text} {_prospects(each)}" if len(each.text) > _BRIEF else _prospects(each)
        item = MenuItem(f"approach/{at}", each.text, _stakes(each), note, chance=chance)
        yield item.costing(each.cost, cruise.voyage.prize)


def _event(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu that tells the present stop's event and offers its choices."""
    event = cruise.incident
    return _menu(
        cruise, event.title, event.text, "What do you do?", _approaches(cruise), event.picture
    )


def _trial(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the check, parley or away mission that the chosen option of an event calls for."""
    event = cruise.incident
    approach = event.approaches[int(task.about)]
    assert approach.detail is not None
    text = approach.opening or approach.text
    return SceneSpec(
        "trial", approach.kind, event.title, approach.detail, text, picture=event.picture
    )


def _dock(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the menu of what the dock at this stop sells."""
    place = cruise.voyage.stop.place
    text = "" if cruise.voyage.bought else "There is a berth for you, and a price for everything."
    return _menu(
        cruise, f"The dock at {place}", text, "What do you buy?", dock.items(cruise), "dock"
    )


def _home(cruise: Cruise, task: TourTask) -> SceneSpec:
    """Return the tour's last scene, which has its summary and no choices."""
    detail = MenuScene("home", "", (), intelligence.plot(cruise), homecoming.homecoming(cruise))
    picture = "wreck" if cruise.voyage.result == "lost" else "bell"
    title, text = homecoming.headline(cruise), homecoming.last_words(cruise)
    return SceneSpec("home", "tour", title, detail, text, picture=picture)


_SCENES: dict[TaskKind, Callable[[Cruise, TourTask], SceneSpec]] = {
    "commission": _commission,
    "chart": _chart,
    "meeting": _meeting,
    "talk": _talk,
    "battle": _battle,
    "prisoner": _prisoner,
    "refit": _refit,
    "promotion": _promotion,
    "event": _event,
    "trial": _trial,
    "dock": _dock,
    "home": _home,
}


def scene_for(cruise: Cruise) -> SceneSpec:
    """Return the scene for the first task on the tour's agenda."""
    task = cruise.voyage.agenda[0]
    return _SCENES[task.kind](cruise, task)
