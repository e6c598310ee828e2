"""A parley's board: each contestant's traits and dice, and the stakes between them."""

from bridge.present.board import (
    Board,
    Checklist,
    ChecklistItem,
    Fact,
    Gauge,
    ItemState,
    Panel,
    Paragraph,
    Roster,
    RosterRow,
    SceneText,
    Section,
    Throws,
    TugOfWar,
)
from bridge.present.narration.line import Span, count, listed
from bridge.present.narration.parley import face_span
from bridge.scenes.parley import pools
from bridge.scenes.parley.contestants import (
    COVER,
    OPENERS,
    SETTINGS,
    SPECIALTY,
    Contestant,
    HeldTrait,
)
from bridge.scenes.parley.rules import Parley

from .parley_words import complication_texts, has_specialty, opponents_words

# The groups that every officer has.
_CORE_GROUPS = ("value", "attribute", "department")
# The bars of the stakes are full at this total, unless one is higher.
_HIGH_TOTAL = 30


def _trait_item(who: Contestant, trait: HeldTrait) -> ChecklistItem:
    """Return a trait as the board lists it. Once the opening is rolled, its like are of no use."""
    name = f"Exploit: {trait.name}" if trait.group == "complication" else trait.name
    dice = f"d{trait.sides}+d{SPECIALTY}" if has_specialty(trait) else f"d{trait.sides}"
    dice = "reroll" if trait.group == "talent" else dice
    is_used = trait.key in who.used
    is_idle = bool(who.throws) and trait.group in (*OPENERS, "threat") and not is_used
    if trait.group == "value" and trait.name in who.challenged:
        return ChecklistItem(name, dice, "challenged", minor=is_idle)
    state: ItemState = "used" if is_used else "unavailable" if is_idle else "ready"
    return ChecklistItem(name, dice, state, minor=is_idle)


def _tone(who: Contestant) -> str:
    """Return the colour of the crew's side, or of the opposition."""
    return "side0" if who.station else "side1"


def _intent(who: Contestant) -> Paragraph:
    """Return what a contestant wants, as a paragraph of their panel."""
    return Paragraph((Span(who.intent, "accent"),), label="intent")


def _contestant_panel(stage: Parley, who: Contestant, *, with_intent: bool = True) -> Panel:
    """Return the panel of one party to the parley: their intent, their traits and their dice."""
    tone, traits = _tone(who), who.cards.values()
    core = tuple(_trait_item(who, each) for each in traits if each.group in _CORE_GROUPS)
    rest = tuple(_trait_item(who, each) for each in traits if each.group not in _CORE_GROUPS)
    statements = (each.note for each in who.held("value") if each.key in who.used and each.note)
    throws = tuple(
        tuple(Fact(f"{die.label} d{die.sides}", face_span(die)) for die in throw)
        for throw in who.throws
    )
    weapon = SETTINGS.get(who.setting, "")
    foot = (
        Span(count(who.plot_points, "Plot Point") if who.person else "", "courage"),
        Span(f"weapon set to {weapon}" if who.setting > COVER else weapon, "alarm"),
    )
    return Panel(
        (
            *([_intent(who)] if with_intent else []),
            Checklist("traits", core, tone),
            *(
                Paragraph((Span(f'"{text}"', "speech"),), label="statement", minor=True)
                for text in statements
            ),
            Checklist("special traits" if core else "traits", rest, tone),
            Throws(throws, who.total, tone),
        ),
        Span(who.name, f"{tone} strong"),
        corner="dead" if who.dead else "attacker" if stage.attacks(who) else "defender",
        foot=tuple(Fact("", each) for each in foot if each.text),
        tone=tone,
        active=who is stage.up and not stage.outcome,
    )


def _speakers_panel(stage: Parley, *, with_intent: bool) -> Panel:
    """Return the panel of the officers who could speak, each with their best opening dice."""
    rows = []
    for who in stage.speakers:
        best = pools.opening_dice(who, pools.strongest_opening(who))
        dice = Fact("Best opening dice", Span(" + ".join(f"d{x.sides}" for x in best), "strong"))
        names = listed([each.name for each in best])
        notes = names, count(who.plot_points, "Plot Point"), *complication_texts(who)
        rows.append(RosterRow(Span(who.name), (dice,), notes))
    intent = [_intent(stage.crew)] if with_intent else []
    return Panel((*intent, Roster(tuple(rows))), Span("The crew", "side0 strong"), tone="side0")


def _stakes(stage: Parley) -> TugOfWar:
    """Return the two parties' totals, on either side of the stakes or of who has won."""
    crew, them = stage.crew, stage.them
    high = max(crew.total, them.total)
    caption = f"Stakes {high}" if crew.throws or them.throws else "No stakes yet"
    if stage.outcome:
        caption = f"{(crew if stage.outcome == 'won' else them).name} wins"
    left, right = (
        Gauge(x.name, x.total, max(high, _HIGH_TOTAL), tone)
        for x, tone in ((crew, "side0"), (them, "side1"))
    )
    return TugOfWar(left, caption, right)


def _opening_sections(stage: Parley) -> tuple[Section, ...]:
    """Return the top of the board while a speaker is chosen, when the scene's text comes first."""
    intents = (
        (Span("Your intent: ", "side0 strong"), Span(stage.crew.intent, "accent")),
        (Span("Their intent: ", "side1 strong"), Span(stage.them.intent, "accent")),
    )
    text = Panel((SceneText(following=intents),), Span(stage.title, "title"))
    parties = (
        _speakers_panel(stage, with_intent=False),
        _contestant_panel(stage, stage.them, with_intent=False),
    )
    return (
        Section((text,), priority=1, stretches=True),
        Section(parties, priority=2, optional=True, stretches=True, for_reference=True),
    )


def _contest_sections(stage: Parley) -> tuple[Section, ...]:
    """Return the two parties face to face over the stakes, under the scene's text if it fits."""
    text = Panel((SceneText(),), Span(stage.title, "title"))
    is_choosing = stage.phase == "speaker"
    crew = (
        _speakers_panel(stage, with_intent=True)
        if is_choosing
        else _contestant_panel(stage, stage.crew)
    )
    return (
        *([Section((text,), priority=2, optional=True)] if stage.passages else []),
        Section((crew, _contestant_panel(stage, stage.them)), priority=1, stretches=True),
        *([] if is_choosing else [Section((Panel((_stakes(stage),), framed=False),))]),
    )


def parley_board(stage: Parley) -> Board:
    """Return a parley's board, with the opponent's latest words at its foot."""
    is_opening = stage.phase == "speaker" and stage.passages
    sections = _opening_sections(stage) if is_opening else _contest_sections(stage)
    if said := opponents_words(stage):
        spans = Span(f"{stage.them.name}: ", "side1 strong"), Span(said, "speech")
        sections += (Section((Panel((Paragraph(spans, centred=True),), framed=False),)),)
    return Board(sections)
