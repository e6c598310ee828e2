"""Warnings and the tasks' clocks, which stay in view with the map, and a waiting choice."""

from collections.abc import Callable, Sequence

from bridge.present.battle.mission import ChoiceView, TaskView, WarningView
from bridge.present.battle.view import BattleView, TerrainView
from bridge.present.narration.answers import AnswerView
from bridge.present.narration.line import Span, as_sentence, count
from bridge.present.narration.names import upper_first
from bridge.present.narration.triggers import landing_text

from ..kit.gauges import boxes
from ..kit.rows import DOT, Row, Text, clickable, clip, first_that_fits, fit, joined, row, width

_LEAST_WORDS, _LONGEST_GAUGE = 8, 12


def warned_ground(battle: BattleView) -> tuple[TerrainView, ...]:
    """The bands of each warning, as pieces of terrain for the map to draw."""
    pieces = []
    for warning in battle.warnings:
        firsts = (band for band in warning.bands if band - 1 not in warning.bands)
        lasts = (band for band in warning.bands if band + 1 not in warning.bands)
        name = f"DANGER turn {warning.turn}"
        spans = zip(firsts, lasts, strict=True)
        pieces += [TerrainView(name, first, last, "!", "red", "") for first, last in spans]
    return tuple(dict.fromkeys(pieces))


def _warning_row(warning: WarningView, own: str, cells: int) -> Row:
    """A warning in the fullest form that fits, for the crew of the ship `own`.

    Its words give way before its time and place, and its effects before `own` being clear of it.
    """
    sign, words = Span("! ", "alarm"), as_sentence(warning.words)
    # Its words have been in the recap, and the helm now needs to know how much it will hurt.
    when = upper_first(landing_text(warning.turn, warning.at_start).removeprefix("at the "))
    harms = [
        row(sign, Span(f"{when}: ", "alarm"), Span(text, "warn"))
        for text in filter(None, (warning.effects, *warning.brief_effects))
    ]
    landing = Span(f" {upper_first(warning.landing.replace('at the ', ''))}", "alarm")
    if name := dict(warning.clear).get(own):
        clear = Span(f"{name} is clear where it is", "good")
        harms = [row(harm, ". ", x) for harm in harms for x in (clear, Span("Clear here", "good"))]
        return first_that_fits(cells, *harms, row(sign, clear, ".", landing))
    room = max(_LEAST_WORDS, cells - width(sign) - width(landing))
    brief = row(sign, clip(Span(words, "warn"), room), landing)
    if harms and warning.answers:
        # An answer is weighed against the harm, so that is worth more than the words.
        harm = Span(warning.brief_effects[-1], "warn")
        brief = row(sign, Span(f"Turn {warning.turn}: ", "alarm"), harm)
    return first_that_fits(cells, row(sign, Span(warning.threat, "warn")), *harms, brief)


def _answers_row(warning: WarningView, cells: int) -> Row:
    """A warning's answers in the fullest form that fits."""

    def listing(words: Callable[[AnswerView], str], answers: Sequence[AnswerView]) -> Row:
        each = (row(Span(a.station, "accent"), words(a).removeprefix(a.station)) for a in answers)
        return joined(each, DOT)

    heading, every = Span("  Answers: ", "strong"), warning.answers
    rolls = listing(lambda answer: answer.brief, [each for each in every if each.terms])
    return first_that_fits(
        cells,
        row(heading, listing(lambda answer: answer.text, every)),
        row(heading, listing(lambda answer: answer.brief, every)),
        row(heading, listing(lambda answer: answer.shortest, every)),
        row(heading, rolls),
        row("  ", rolls),
        row(heading, listing(lambda answer: answer.tag, every)),
    )


def _task_row(task: TaskView, cells: int) -> Row:
    """A task's clock in the fullest form that fits. Its name gives way before its figures."""
    name, progress = Span(task.name, "strong"), Span(task.progress, "accent")
    brief = progress._replace(text=task.progress.replace(" of ", "/"))
    time = Span(task.time, "alarm" if task.turns_left == 1 else "warn")
    deadline = time._replace(text=task.deadline)
    place, bands = Span(task.place, "good"), Span(task.place.removeprefix("from "), "good")
    made, *rivals = task.made.values()
    gauge = [] if rivals else boxes(made, task.needed, _LONGEST_GAUGE, "accent")
    forms = [
        joined([joined([name, gauge, progress], " "), deadline, place], DOT),
        joined([joined([name, gauge, progress], " "), time, place], DOT),
        joined([row(name, " ", brief), time, place], DOT),
    ]
    for figures in ([brief, time, bands], [brief, time], [brief]):
        rest = joined(figures, DOT)
        forms.append(row(clip(name, max(_LEAST_WORDS, cells - width(rest) - 1)), " ", rest))
    return first_that_fits(cells, *forms)


def tasks_in_a_row(battle: BattleView, cells: int) -> Row:
    """The clocks of all the open tasks, side by side."""
    tasks = battle.open_tasks
    each = (cells + 3) // max(1, len(tasks)) - 3
    return clickable(joined((_task_row(task, each) for task in tasks), " | "), "inspect")


def warning_rows(battle: BattleView, own: str, cells: int, room: int) -> list[Row]:
    """A row for each warning, and one for the first answers. The last counts any left out.

    Warnings that would fall on the ship `own` come first. One that has no `room` is given a row
    all the same, in place of the answers.
    """
    warnings = sorted(battle.warnings, key=lambda each: own not in dict(each.caught))
    is_crowded = any(own in dict(each.caught) for each in warnings[room:])
    shown, rest = warnings[: room + is_crowded], len(warnings[room + is_crowded :])
    more = Span(f" (+{count(rest, 'warning')})" if rest else "", "warn")
    rows = [_warning_row(each, own, cells - 2) for each in shown[:-1]]
    rows += [row(_warning_row(each, own, cells - 2 - width(more)), more) for each in shown[-1:]]
    at = next((n for n, each in enumerate(shown) if each.answers), None)
    if at is not None and not is_crowded:
        rows.insert(at + 1, _answers_row(shown[at], cells - 2))
    return [clickable(fit(row(" ", line), cells), "inspect") for line in rows]


def task_rows(battle: BattleView, cells: int) -> list[Row]:
    """A row for each open task."""
    rows = (row(" ", _task_row(task, cells - 2)) for task in battle.open_tasks)
    return [clickable(fit(line, cells), "inspect") for line in rows]


def task_paragraphs(battle: BattleView) -> list[Text]:
    """The tasks in full."""
    return [row(Span(task.text, "accent"), f" {task.terms}") for task in battle.tasks]


def choice_paragraphs(choice: ChoiceView) -> list[Text]:
    """A choice's question and its options, for those who wait for it."""
    options = (
        row(Span(label, "strong"), Span(note and f": {note}", "dim"))
        for label, note in choice.options
    )
    return [*(Span(text, "speech") for text in choice.question.splitlines()), *options]
