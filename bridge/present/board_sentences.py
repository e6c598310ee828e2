"""Any board in sentences, for plain mode and for the terminal's page of details.

Each sentence names what it is about, since plain mode says only those that have changed.
"""

from collections.abc import Iterable, Iterator
from typing import assert_never

from .board import (
    Board,
    Checklist,
    Definitions,
    Element,
    Figures,
    Gauge,
    Meter,
    Panel,
    Paragraph,
    Reading,
    Roster,
    SceneText,
    Spans,
    Throws,
    TourChart,
    TugOfWar,
)
from .narration.line import as_sentence, listed


def _text(spans: Spans) -> str:
    """Return the words of some spans, without their tones."""
    return "".join(span.text for span in spans).strip()


def _texts(readings: Iterable[Reading]) -> Iterator[str]:
    """Yield each reading in words."""
    return (reading.text for reading in readings)


def _about(subject: str, facts: Iterable[str]) -> str:
    """Return a sentence such as "Vale: Health 3 of 7, in cover.", or "" if there are no facts."""
    text = ", ".join(filter(None, facts))
    return text and as_sentence(f"{subject}: {text}" if subject else text)


def _paragraph_sentence(paragraph: Paragraph, owner: str) -> str:
    """Return a paragraph's words, after whose they are and what they are if it has a label."""
    return _about(paragraph.label and f"{owner}'s {paragraph.label}", [_text(paragraph.spans)])


def _chart_sentences(chart: TourChart) -> Iterator[str]:
    """Yield a sentence for each leg ahead: its stops that can be reached, and where each leads."""
    legs = chart.plot.legs
    for number, lanes in chart.ahead.items():
        # Every way leads to the last stop, which goes without saying.
        following = legs[number + 1] if number + 2 < len(legs) else ()
        stops = []
        for stop in (legs[number][lane] for lane in sorted(lanes)):
            onward = listed([following[lane].place for lane in stop.onward if following], "or")
            known = stop.known.replace(" · ", ", ")
            stops.append(f"{stop.place} ({known}){onward and f', then {onward}'}")
        yield f"Stop {number + 1}: {'; '.join(stops)}."


def _main_sentences(element: Element, owner: str) -> Iterable[str]:
    """Return what a player needs to know of an element. `owner` is the title of its panel."""
    match element:
        case Paragraph():
            return [] if element.minor else [_paragraph_sentence(element, owner)]
        case SceneText():
            return (as_sentence(_text(spans)) for spans in element.following)
        case Roster():
            return (
                _about(row.name.text, (*_texts(row.readings), *row.notes)) for row in element.rows
            )
        case Meter():
            readings = _texts((element.gauge, *element.facts))
            return [_about(element.name.text, readings)]
        case Checklist():
            ready = (f"{x.name} {x.value}" for x in element.items if x.state == "ready")
            return [_about(f"{owner}'s unused {element.label}", ready)]
        case Throws():
            return [f"{owner} has a total of {element.total}."] if element.throws else []
        case TugOfWar():
            return [as_sentence(element.caption)]
        case Definitions():
            return (_about(term.text, [meaning]) for term, meaning in element.entries)
        case Figures():
            return (figure.description for figure in element.figures)
        case TourChart():
            return []
    assert_never(element)


def _minor_sentences(element: Element, owner: str) -> Iterable[str]:
    """Return the rest of what an element shows, which is said only when it is asked for."""
    match element:
        case Paragraph(minor=True):
            return [_paragraph_sentence(element, owner)]
        case Meter():
            return (_about(element.name.text, [_text(note)]) for note in element.notes)
        case Checklist():
            rest = (f"{x.name} {x.value} ({x.state})" for x in element.items if x.state != "ready")
            return [_about(f"{owner}'s other {element.label}", rest)]
        case Throws():
            dice = (die for throw in element.throws for die in throw)
            return [_about(f"{owner}'s dice", _texts(dice))]
        case TourChart():
            return _chart_sentences(element)
    return []


def _panel_sentences(panel: Panel) -> Iterator[str]:
    """Yield what a player needs to know of a panel: what its frame says, and then its elements."""
    # A gauge, or a fact that is a sentence already, does not join the list.
    apart = [x for x in panel.foot if isinstance(x, Gauge) or x.text.endswith(".")]
    facts = panel.corner.replace(" · ", ", "), *_texts(x for x in panel.foot if x not in apart)
    yield _about(panel.title.text, facts)
    yield from map(as_sentence, _texts(apart))
    for element in panel.elements:
        yield from _main_sentences(element, panel.title.text)


def situation_sentences(board: Board) -> tuple[str, ...]:
    """Return how things stand: all that a player needs for their next decision."""
    panels = (panel for each in board.sections if not each.for_reference for panel in each.panels)
    return tuple(text for panel in panels for text in _panel_sentences(panel) if text)


def reference_sentences(board: Board) -> tuple[str, ...]:
    """Return all of a board that `situation_sentences` leaves out."""
    found: list[str] = []
    for section in board.sections:
        for panel in section.panels:
            found += _panel_sentences(panel) if section.for_reference else ()
            for element in panel.elements:
                found += _minor_sentences(element, panel.title.text)
    return tuple(filter(None, found))
