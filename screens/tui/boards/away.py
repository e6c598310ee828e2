"""An away mission's board: the team, the foes, the last roll and, given room, the scene's text."""

from bridge.present.narration.away import tried_spans
from bridge.present.narration.line import Span, count
from bridge.scenes.away.ground import Foe, Ground
from bridge.scenes.away.mission import Away
from bridge.scenes.away.specs import FoeKind
from bridge.scenes.away.troopers import Trooper

from ..kit.gauges import boxes, health_tone, pips
from ..kit.rows import Row, Text, beside, box, fit, joined, paragraphs, row, spread

_KNACKS = {"evade": "can evade", "reroll": "can reroll", "mind": "mind strike"}
# The widths of the team's columns after the name and the gauge.
_NUMBER, _ARMOUR, _SHOTS, _STATE = 3, 6, 5, 7


def officer_state(officer: Trooper) -> Span:
    if not officer.health:
        return Span("DOWN", "alarm")
    if officer.guard:
        return Span(f"guard {officer.guard}", "good")
    if officer.in_cover:
        return Span("cover", "good")
    return Span(officer.footing, "warn")


def foe_state(foe: Foe) -> str:
    return "fled" if foe.fled else "" if foe.health else "down"


def foe_facts(kind: FoeKind, between: str = " · ") -> str:
    hug = [f"hug {kind.hug}"] * bool(kind.hug)
    return between.join(
        (f"AC {kind.armour_class}", str(kind.damage), *hug, f"Morale {kind.morale}")
    )


def _gauge(left: int, most: int, cells: int) -> Row:
    tone = health_tone(left, most)
    return row(
        fit(boxes(left, max(left, most), cells, tone), cells), Span(f"{left:{_NUMBER}}", tone)
    )


def _team(ground: Ground, up: int | None, cells: int, roomy: bool) -> list[Row]:
    bar = 7 if cells < 60 else 9
    named = cells - 2 - bar - _NUMBER - _ARMOUR - _SHOTS - _STATE - 4

    def columns(mark: Text, name: Text, health: Text, *rest: Text) -> Row:
        sizes = named, bar + _NUMBER, _ARMOUR, _SHOTS, _STATE
        cut = (fit(text, size) for text, size in zip((name, health, *rest), sizes, strict=True))
        return row(fit(mark, 2), joined(cut, " "))

    rows = [columns("", "", *(Span(head, "dim") for head in ("Health", "Armour", "Shots", "")))]
    for at, officer in enumerate(ground.team):
        tone = "strong side0" if at == up else "side0" if officer.health else "dim"
        rows.append(
            columns(
                Span("▸" * (at == up), "key"),
                Span(officer.name, tone),
                _gauge(officer.health, officer.most_health, bar),
                Span(f"{officer.armour:4}", "" if officer.armour else "dim"),
                pips(officer.ammunition, officer.kit.ammunition, "◆◇", "accent", _SHOTS),
                officer_state(officer),
            )
        )
        facts = (
            f"Level {officer.level} {officer.calling.name}",
            f"AC {officer.kit.armour_class}",
            f"experience {officer.experience}/{officer.next_level_at}",
            count(officer.pips, "pip") * bool(officer.pips),
            _KNACKS[officer.calling.knack] * officer.knack_ready,
        )
        rows += [row("    ", Span(" · ".join(filter(None, facts)), "dim"))] * roomy
    return rows


def _foes(ground: Ground, cells: int, roomy: bool) -> list[Row]:
    bar = min(7 if cells < 40 else 12, max(4, *(foe.kind.hit_points for foe in ground.foes)))
    rows = [spread("", Span("Hit points", "dim"), cells)]
    for foe in ground.foes:
        state = Span(foe_state(foe), "dim")
        right = _gauge(foe.health, foe.kind.hit_points, bar) if foe.standing else row(state)
        rows.append(spread(Span(foe.name, "side1" if foe.standing else "dim"), right, cells))
        facts = foe_facts(foe.kind, ", ") if cells < 40 else foe_facts(foe.kind)
        rows += [row("  ", Span(facts * foe.standing, "dim"))] * roomy
    return rows


def _task(ground: Ground) -> Row:
    if ground.task is None:
        return []
    return row(
        f"{ground.task.name} ", pips(ground.progress, ground.task.successes, "●○", "good", 9)
    )


def board(stage: Away, cells: int, height: int) -> list[Row]:
    ground = stage.ground
    longest = max(len(ground.team), len(ground.foes))
    roomy = 2 * longest + 6 <= height
    tall = longest * (1 + roomy) + 3
    tall = height if height - tall < 3 else tall
    wide = cells * 13 // 20 if cells < 100 else cells * 3 // 5
    up = ground.beat.who if ground.agenda and not stage.outcome else None
    clock = f"Round {ground.round} of {ground.rounds}" if ground.round else "Ambush!"
    team = _team(ground, up, wide - 4, roomy)
    title = Span("Landing party", "title")
    kinds = {ground.foes[at].kind for at in ground.enemies}
    shared = Span(foe_facts(kinds.pop(), ", ") if len(kinds) == 1 and not roomy else "", "dim")
    foes = _foes(ground, cells - wide - 4, roomy)
    rows = beside(
        box(team, wide, tall, title, right=clock, foot=_task(ground)),
        box(foes, cells - wide, tall, Span("Foes", "title"), foot=shared),
    )
    return rows + (_below(stage, cells, height - tall) if tall < height else [])


def _below(stage: Away, cells: int, height: int) -> list[Row]:
    """The latest roll comes before the scene's text, and the text before older rolls."""
    kinds = dict.fromkeys(foe.kind for foe in stage.ground.foes)
    texts: list[Text] = [*stage.passages]
    texts += [Span(f"{kind.name}: {kind.description}", "dim") for kind in kinds if kind.description]
    told, rolls = paragraphs(texts, cells - 4), map(tried_spans, stage.ground.recent)
    room = height - 2
    if stage.ground.recent and len(told) >= room:
        told = []
    return box([*told, *list(rolls)[len(told) - room :]], cells, height)
