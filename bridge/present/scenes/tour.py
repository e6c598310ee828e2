"""The presenter of a tour's own scenes: the chart, the choices between battles, and the ending."""

from attrs import evolve

from bridge.battle.specs import ShipClass, Weapon
from bridge.present.battle.sentences import weapon_text
from bridge.present.board import (
    Board,
    Definitions,
    Fact,
    Gauge,
    Meter,
    Panel,
    Paragraph,
    SceneText,
    Section,
    TourChart,
)
from bridge.present.narration.descriptions import held_triggers_text, system_text
from bridge.present.narration.line import Span, as_sentence, count, listed, percent
from bridge.present.narration.names import upper_first
from bridge.present.offers import Offer
from bridge.scenes.story import Choose
from bridge.tour import gains
from bridge.tour.builds import FAMILY_SIZE
from bridge.tour.ending import MEDALS, ROUTE_KEY
from bridge.tour.menu import FamilyProgress, MenuItem, MenuScene, TourEnding, TourMenu, TourOverview
from bridge.tour.specs import Refit, Tuning

from .stage import StagePresenter

# The parts of the board in the order in which they are given room, by the purpose of the scene.
_PRIORITIES = {
    "chart": ("chart", "text", "ship"),
    "commission": ("text", "ship", "chart"),
    "refit": ("text", "ship", "chart"),
    "dock": ("text", "ship", "chart"),
    "home": ("text", "story", "chart", "medals", "ship"),
}
# In any other scene the text matters most, and has its picture.
_USUAL_PRIORITIES = ("text", "chart", "ship")


def _weapon_text(weapon: Weapon, salvos_left: int | None = None) -> str:
    """Describe a weapon, with how many salvos it carries and perhaps how many are left."""
    if not weapon.salvos:
        return weapon_text(weapon)
    salvos = count(weapon.salvos, "salvo")
    left = salvos if salvos_left is None else f"{salvos_left} of {salvos} left"
    figures, and_then, on_hit = weapon_text(weapon).partition("; ")
    return f"{figures}, {left}{and_then}{on_hit}"


def _tuning_text(tuning: Tuning) -> str:
    """Return how a refit changes some weapons, such as "fore beams get +2 dice"."""
    if tuning.power and not tuning.kind:
        beams, missiles = evolve(tuning, kind="beam", salvos=0), evolve(tuning, kind="missile")
        return f"{_tuning_text(beams)}, and {_tuning_text(missiles)}"
    power = "dice" if tuning.kind == "beam" else "damage"
    changes = {
        "die" if power == "dice" and abs(tuning.power) == 1 else power: tuning.power,
        "salvo" if abs(tuning.salvos) == 1 else "salvos": tuning.salvos,
        "to their shortest ideal range": tuning.near,
        "to their longest ideal range": tuning.far,
    }
    amounts = listed([f"{amount:+} {what}" for what, amount in changes.items() if amount])
    return f"{tuning.arc} {tuning.kind or 'weapon'}s get {amounts}".strip()


def refit_text(refit: Refit) -> str:
    """Return all that a refit does, in words made from its figures."""
    numbers = {
        "Structure": refit.structure,
        "Initiative": refit.initiative,
        "fore shield": refit.fore,
        "aft shield": refit.aft,
    }
    each_stop = ", ".join(gains.signed_amounts(refit.each_stop))
    parts = [
        *(f"a new {_weapon_text(weapon)}" for weapon in refit.weapons),
        *map(_tuning_text, refit.tunings),
        *map(system_text, refit.systems),
        held_triggers_text(refit.triggers),
        *(f"{amount:+} {what}" for what, amount in numbers.items() if amount),
        *([f"{each_stop} at each stop"] if each_stop else []),
    ]
    return "; ".join(filter(None, parts))


def _family_text(progress: FamilyProgress | None) -> str:
    """Return a sentence on a family's bonus, unless the ship has it already."""
    if progress is None or progress.fitted > FAMILY_SIZE:
        return ""
    bonus = progress.family.bonus
    how = "It also brings" if progress.fitted == FAMILY_SIZE else f"Any {FAMILY_SIZE} bring"
    return f"{how} the bonus {bonus.name}: {refit_text(bonus)}"


def _refit_kind_text(refit: Refit, progress: FamilyProgress | None) -> str:
    """Say in a few words what sort of refit this is: its family, or else what it improves."""
    if progress:
        so_far = f", {progress.fitted} of {FAMILY_SIZE}" if progress.fitted <= FAMILY_SIZE else ""
        return f"{progress.family.name} family{so_far}"
    if refit.systems:
        return f"a new system for {refit.systems[0].station}"
    return "improves the weapons" if refit.weapons or refit.tunings else "improves the ship"


def _odds_text(item: MenuItem) -> str:
    """Return the words beside an item: "80% with Science" for a check, "80% to win a parley"."""
    if item.chance is None:
        return item.aside
    is_a_scene = item.aside.startswith(("a ", "an "))
    return f"{percent(item.chance)} {'to win' if is_a_scene else 'with'} {item.aside}"


def _offer(item: MenuItem) -> Offer:
    """Return the offer for an item of a tour's menu, describing any refit, knack or ship in it."""
    odds, texts = _odds_text(item), [item.note]
    if refit := item.refit:
        texts = [refit_text(refit), _family_text(item.family), item.note]
        odds = " · ".join(filter(None, (_refit_kind_text(refit, item.family), odds)))
    if knack := item.knack:
        texts = [held_triggers_text(knack.triggers), item.note]
    if ship := item.ship:
        odds = f"Structure {ship.structure} · shields {ship.fore} fore, {ship.aft} aft"
    note = "\n".join(as_sentence(upper_first(text)) for text in texts if text)
    return Offer(item.label, Choose(item.key), odds, note, item.why_not or None)


def _ship_panel(ship: ShipClass, salvos: tuple[int, ...] = ()) -> Panel:
    """Return the panel of a class of ship. `salvos` are those that each weapon has left."""
    left = dict(enumerate(salvos))
    weapons = (
        (Span(each.name, "strong"), _weapon_text(each, left.get(at)))
        for at, each in enumerate(ship.weapons)
    )
    systems = ((Span(each.name, "side0"), system_text(each)) for each in ship.special)
    reactions = (
        (Span(each.name or "Trigger", "accent"), text)
        for each in ship.triggers
        if (text := held_triggers_text([each]))
    )
    return Panel(
        (Definitions((*weapons, *systems, *reactions), ship.silhouette),),
        Span(ship.name, "title"),
        corner=f"shields {ship.fore} fore, {ship.aft} aft · Initiative {ship.initiative:+}",
    )


def _status_panel(overview: TourOverview, ship: ShipClass) -> Panel:
    """Return the line at the top of the board: Structure, prize money, Courage and wounds."""
    facts = (
        Fact("Prize money", Span(str(overview.prize), "title")),
        Fact("Crew's Courage", Span(str(overview.courage), "courage")),
        *([Fact("", Span(f"{len(overview.wounded)} wounded", "bad"))] if overview.wounded else []),
    )
    structure = Gauge("Structure", overview.structure, ship.structure)
    return Panel((Meter(Span(overview.name, "side0 strong"), structure, facts),), framed=False)


def _chart_panel(menu: MenuScene) -> Panel:
    """Return the panel of the chart, with where the flagship waits and who else is coming."""
    is_choosing = menu.purpose == "chart"
    lanes = tuple(int(item.key.partition("/")[2]) for item in menu.items if is_choosing)
    flagship, *others = menu.plot.rumours
    news = [Paragraph((Span(" ".join(others), "warn"),))] if others and not menu.end else []
    return Panel(
        (TourChart(menu.plot, bool(menu.end), lanes), *news),
        Span("The Marches", "title"),
        corner=f"{menu.plot.difficulty} difficulty",
        foot=() if menu.end else (Fact("", Span(flagship, "dim")),),
    )


def _ending_panels(end: TourEnding) -> dict[str, tuple[Panel, ...]]:
    """Return the panels of a finished tour's story and of its medals, if it has any."""
    stops = tuple((Span(f"Stop {n}", "dim"), text) for n, text in enumerate(end.story, 1))
    earned = tuple((Span(name, "title"), f"for {deed}") for name, deed in end.medals.items())
    parts = {"story": (stops, "The ship's story"), "medals": (earned, "Medals")}
    return {
        key: (Panel((Definitions(entries),), Span(title, "title")),)
        for key, (entries, title) in parts.items()
        if entries
    }


def medals() -> dict[str, str]:
    """Return every medal that a tour can award, each with what it is for."""
    return {name: medal.given_for for name, medal in MEDALS.items()}


def tour_ending_lines(end: TourEnding) -> list[str]:
    """Return a finished tour's story, its medals and its line to share, as lines of text."""
    medals = [f"Medal: {name}, for {deed}." for name, deed in end.medals.items()]
    story = [f"{n}. {text}" for n, text in enumerate(end.story, 1)]
    return [*story, *medals, f"The route's letters: {ROUTE_KEY}.", end.share]


class TourPresenter(StagePresenter):
    """Presents a tour's own scenes, each of which is a menu beside the chart and the ship."""

    name, topic = "Tour", "tour of duty"
    is_menu = True

    def question(self, stage: TourMenu) -> str:
        return stage.menu.question

    def offers(self, stage: TourMenu) -> list[Offer]:
        return [_offer(item) for item in stage.menu.items]

    def footnotes(self, stage: TourMenu) -> list[str]:
        lists = {"Refits": stage.menu.plot.refits, "Wounded": stage.menu.plot.wounded}
        return [f"{label}: {listed(list(names))}." for label, names in lists.items() if names]

    def afterword(self, stage: TourMenu) -> list[Span]:
        if (end := stage.menu.end) is None:
            return []
        earned = [Span("  ".join(f"✦ {name}" for name in end.medals), "title")]
        return [*(earned if end.medals else []), Span(end.share), Span(ROUTE_KEY, "dim")]

    def closing_lines(self, stage: TourMenu) -> list[str]:
        return tour_ending_lines(stage.menu.end) if stage.menu.end else []

    def board(self, stage: TourMenu) -> Board:
        menu, overview = stage.menu, stage.menu.plot
        priorities = _PRIORITIES.get(menu.purpose, _USUAL_PRIORITIES)
        offered = tuple(_ship_panel(item.ship) for item in menu.items if item.ship)
        own = (_ship_panel(overview.ship, overview.salvos),) if overview.ship else ()
        text = Panel((SceneText(with_picture=priorities == _USUAL_PRIORITIES),))
        parts = {
            "chart": (_chart_panel(menu),),
            "ship": offered or own,
            "text": (text,) if stage.passages else (),
            **(_ending_panels(menu.end) if menu.end else {}),
        }
        is_planning = menu.purpose in ("chart", "commission")
        sections = [
            Section(
                panels,
                priority=1 + priorities.index(key),
                optional=key == "medals",
                for_reference=key == "ship" or (key == "chart" and not is_planning),
                by_offer=key == "ship" and bool(offered),
            )
            for key, panels in parts.items()
            if panels
        ]
        if overview.ship and not menu.end:
            sections.insert(0, Section((_status_panel(overview, overview.ship),)))
        return Board(tuple(sections), has_log=False)
