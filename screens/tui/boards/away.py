"""An away mission's board: the team, the foes, the last roll and, given room, the scene's text."""

from bridge.present.narration.line import Span
from bridge.present.scenes.away import AwayBoard, Gauge
from bridge.present.scenes.stage import StageView

from ..kit.gauges import boxes, health_tone, pips
from ..kit.rows import Row, Text, beside, box, fit, joined, paragraphs, row, spread

# The widths of the team's columns after the name and the gauge.
_NUMBER, _ARMOUR, _SHOTS, _STATE = 3, 6, 5, 7


def _gauge(health: Gauge, cells: int) -> Row:
    tone = health_tone(*health)
    bar = fit(boxes(health.left, max(health), cells, tone), cells)
    return row(bar, Span(f"{health.left:{_NUMBER}}", tone))


def _team(board: AwayBoard, cells: int, roomy: bool) -> list[Row]:
    bar = 7 if cells < 60 else 9
    named = cells - 2 - bar - _NUMBER - _ARMOUR - _SHOTS - _STATE - 4

    def columns(mark: Text, name: Text, health: Text, *rest: Text) -> Row:
        sizes = named, bar + _NUMBER, _ARMOUR, _SHOTS, _STATE
        cut = (fit(text, size) for text, size in zip((name, health, *rest), sizes, strict=True))
        return row(fit(mark, 2), joined(cut, " "))

    rows = [columns("", "", *(Span(head, "dim") for head in ("Health", "Armour", "Shots", "")))]
    for officer in board.team:
        tone = "strong side0" if officer.up else "side0" if officer.health.left else "dim"
        rows.append(
            columns(
                Span("▸" if officer.up else "", "key"),
                Span(officer.name, tone),
                _gauge(officer.health, bar),
                Span(f"{officer.armour:4}", "" if officer.armour else "dim"),
                pips(*officer.shots, "◆◇", "accent", _SHOTS),
                officer.state,
            )
        )
        if roomy:
            rows.append(row("    ", Span(officer.facts, "dim")))
    for name, health in board.wards:
        rows.append(
            columns("", Span(name, "accent"), _gauge(health, bar), "", "", Span("ward", "dim"))
        )
    return rows


def _foes(board: AwayBoard, cells: int, roomy: bool) -> list[Row]:
    bar = min(7 if cells < 40 else 12, max(4, *(foe.health.most for foe in board.foes)))
    rows = [spread("", Span("Hit points", "dim"), cells)]
    for foe in board.foes:
        right = row(Span(foe.state, "dim")) if foe.state else _gauge(foe.health, bar)
        name = row(
            Span("▲ " if foe.mount else "", "warn"), Span(foe.name, "dim" if foe.state else "side1")
        )
        rows.append(spread(name, right, cells))
        if roomy:
            known = (*foe.facts, f"on {foe.mount}") if foe.mount else foe.facts
            facts = "" if foe.state else (", " if cells < 40 else " · ").join(known)
            rows.append(row("  ", Span(facts, "dim")))
    return rows


def away_rows(stage: StageView, cells: int, height: int) -> list[Row]:
    """It leaves the rows that it does not need."""
    board: AwayBoard = stage.board
    longest = max(len(board.team) + len(board.wards), len(board.foes))
    roomy = 2 * longest + 9 <= height
    tall = longest * (2 if roomy else 1) + 3
    tall = height if height - tall < 3 else tall
    wide = cells * 13 // 20 if cells < 100 else cells * 3 // 5
    team, foes = _team(board, wide - 4, roomy), _foes(board, cells - wide - 4, roomy)
    # The headings give way to a full team.
    team = team[1:] if len(team) > tall - 2 else team
    task = row(f"{board.task[0]} ", pips(*board.task[1], "●○", "good", 9)) if board.task else []
    kinds = {foe.facts for foe in board.foes if not foe.state}
    shared = Span(", ".join(kinds.pop()) if len(kinds) == 1 and not roomy else "", "dim")
    rows = beside(
        box(team, wide, tall, Span("Landing party", "title"), right=board.clock, foot=task),
        box(foes, cells - wide, tall, Span("Foes", "title"), foot=shared),
    )
    texts: list[Text] = [*stage.passages, *(Span(text, "dim") for text in board.descriptions)]
    told = paragraphs(texts, cells - 4)
    return rows + box(told, cells, len(told) + 2) if 0 < len(told) < height - tall - 4 else rows
