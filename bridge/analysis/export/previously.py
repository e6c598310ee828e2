"""The recap called "Previously": a game in a few lines, from only what its players were shown."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from html import escape

from bridge.battle import edit_events, events, trigger_events
from bridge.core import limits
from bridge.core.records import Event
from bridge.game.game import Game
from bridge.game.visibility import onlooker
from bridge.present.log import Log
from bridge.present.narration.line import listed
from bridge.present.status import is_over
from bridge.scenes import stage, story
from bridge.scenes.parley import events as parley
from bridge.scenes.party import Party

# A line, and its weight: where there are too many, the lightest and then the earliest go.
Told = tuple[int, str]
_RESULT, _FATE, _TURNING_POINT, _WORDS = 4, 3, 2, 1
_WEIGHTS: dict[type[Event], int] = {
    **dict.fromkeys((events.BattleEnded, stage.SceneEnded), _RESULT),
    **dict.fromkeys((events.ShipOut, edit_events.SideChanged, parley.Died), _FATE),
    **dict.fromkeys((events.ClueFound, trigger_events.TaskEnded), _TURNING_POINT),
    **dict.fromkeys((trigger_events.Decided, story.Chose, parley.Prevailed), _TURNING_POINT),
    trigger_events.Said: _WORDS,
}
# A line should be read aloud in one breath.
_LONGEST_LINE = 200


def _one_line(text: str) -> str:
    """Return a text as one line, cut short if it is long."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_LINE else f"{text[: _LONGEST_LINE - 1].rstrip()}…"


def _retold(event: Event, logged: str, title: str, names: Mapping[str, str]) -> str:
    """Return an event in words that stand alone, given the log's and its scene's title."""
    match event:
        case events.ShipOut():
            fate = {"withdrawn": "got away", "surrendered": "surrendered"}.get(event.status)
            return f"{names[event.ship]} {fate or f'was {event.status}'}."
        case story.Chose():
            return f'{title}: the crew chose "{event.text}"'
        case stage.SceneEnded():
            return f"{event.title}: {logged}"
        case events.BattleEnded():
            return f"{title}: {logged}"
    return logged


def _is_worth_retelling(event: Event, game: Game) -> bool:
    """Whether an event belongs in a recap. A tour's many choices, and going on, do not."""
    is_routine = isinstance(event, story.Chose) and bool(game.tour or event.text == story.GO_ON)
    return type(event) in _WEIGHTS and not is_routine


def _events_told(game: Game, party: Party) -> Iterator[Told]:
    """Yield the lines of the players' log that are worth retelling."""
    log, title = Log(onlooker(game.human_sides)).catch_up(game), game.title
    names: dict[str, str] = {}
    for logged in log.events_by_step:
        entries = (each for each, _ in logged if isinstance(each, events.ShipEntered))
        if met := [each.name for each in entries if each.ship != party.id]:
            yield _TURNING_POINT, f"{party.name} met {listed(met)}."
        for event, lines in logged:
            if isinstance(event, events.ShipEntered | edit_events.Renamed):
                names[event.ship] = event.name
            elif isinstance(event, stage.SceneBegan) and event.scene:
                title = event.title
            elif lines and _is_worth_retelling(event, game):
                text = " ".join(each.text for each in lines)
                yield _WEIGHTS[type(event)], _retold(event, text, title, names)
    if not is_over(game, log.viewer):
        yield _RESULT, f"{game.title} is not over."


def _weightiest(told: Sequence[Told], room: int) -> list[Told]:
    """Return as many of the lines as there is room for, in their order."""
    kept = sorted(range(len(told)), key=lambda at: (told[at][0], at), reverse=True)[:room]
    return [told[at] for at in sorted(kept)]


def story_of(game: Game, party: Party) -> tuple[Told, ...]:
    """Return what is most worth retelling of one game."""
    told = dict.fromkeys((weight, _one_line(text)) for weight, text in _events_told(game, party))
    return tuple(_weightiest([*told], limits.PREVIOUSLY))


def _how_they_stood(party: Party) -> Iterator[str]:
    """Yield a line on the ship's damage, and one each on what lasts and on who is hurt."""
    yield f"{party.name} was left with Structure {party.structure} of {party.ship_class.structure}."
    if party.lasting_names:
        yield f"It came away with: {', '.join(party.lasting_names)}."
    sheets = party.crew.sheets
    hurt = [sheets[k].name for k in party.living if party.members[k].health < sheets[k].health]
    if hurt:
        yield f"{listed(hurt)} {'were' if hurt[1:] else 'was'} hurt."


def previously(told: Sequence[Told], party: Party) -> tuple[str, ...]:
    """Return the recap of an evening with this story, which left the party like this."""
    closing = [*map(_one_line, _how_they_stood(party))]
    return (*(text for _, text in _weightiest(told, limits.PREVIOUSLY - len(closing))), *closing)


def recap_digest(lines: Sequence[str]) -> str:
    """Return a short hash of a recap."""
    return blake2b("\n".join(lines).encode(), digest_size=4).hexdigest()


def as_page(party: Party) -> str:
    """Return a party's recap as an HTML page to print."""
    heading = escape(f"{party.name}: Previously")
    lines = "".join(f"<p>{escape(text)}</p>\n" for text in party.memory.previously)
    style = "body { font: 14pt/1.4 Georgia, serif; max-width: 40em; margin: 2em auto; }"
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{heading}</title>\n'
        f"<style>{style}</style>\n<h1>{heading}</h1>\n{lines}</html>\n"
    )
