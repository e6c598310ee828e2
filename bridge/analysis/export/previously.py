"""The recap called "Previously": a game in a few lines, from only what its players were shown."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from html import escape

from attrs import evolve

from bridge.core import limits
from bridge.game.game import Game
from bridge.game.visibility import onlooker
from bridge.present.log import Log
from bridge.present.narration.line import listed
from bridge.present.status import is_over
from bridge.scenes.party import Party

from .retelling import Retelling, Told

# A line should be read aloud in one breath.
_LONGEST_LINE = 200


def _one_line(text: str) -> str:
    """Return a text as one line, cut short if it is long."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_LINE else f"{text[: _LONGEST_LINE - 1].rstrip()}…"


def _events_told(game: Game, party: Party) -> list[Told]:
    """List what is worth retelling of the players' log."""
    log = Log(onlooker(game.human_sides)).catch_up(game)
    retelling = Retelling(party, is_a_tour=bool(game.tour))
    for logged in log.events_by_step:
        for event, _ in logged:
            retelling.add(event)
    return (
        retelling.told if is_over(game, log.viewer) else [*retelling.told, retelling.unfinished()]
    )


def _weightiest(told: Sequence[Told], room: int) -> list[Told]:
    """Return as many of the lines as there is room for, in their order."""
    kept = sorted(range(len(told)), key=lambda at: (told[at][0], at), reverse=True)[:room]
    return [told[at] for at in sorted(kept)]


def story_of(game: Game, party: Party) -> tuple[Told, ...]:
    """Return what is most worth retelling of one game."""
    told = [(weight, _one_line(text)) for weight, text in _events_told(game, party)]
    return tuple(_weightiest(told, limits.PREVIOUSLY))


def _how_they_stood(party: Party) -> Iterator[str]:
    """Yield a line on the ship's damage, and one each on what lasts and on who is hurt."""
    left, whole = party.structure, party.ship_class.structure
    if left == whole:
        yield f"{party.name} came away with its Structure whole."
    else:
        how = "limped" if left * 2 <= whole else "came"
        yield f"{party.name} {how} away with {left} of its {whole} Structure."
    systems = map(evolve(party.ship_class, idle=False).system_name, party.conditions)
    lasting = [f"needed repairs to its {listed([*systems])}"] if party.conditions else []
    if marks := [f'"{mark.name}"' for mark in party.marks]:
        lasting.append(f"had {listed(marks)} in force")
    if lasting:
        yield f"It still {', and '.join(lasting)}."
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
