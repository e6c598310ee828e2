"""Parsing a roll as a GM types it: `6 9-again`, or `grak wits + science - 2 vs 5`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from bridge.battle.rules.named_rolls import SheetRoll
from bridge.battle.specs import Crew, Sheet
from bridge.core import limits
from bridge.core.dice import AGAIN
from bridge.core.errors import Refused
from bridge.core.terms import TRAIT_NAMES
from bridge.present.narration.line import listed

EXAMPLE = "a pool such as 6 or 6 9-again, or an officer's, such as captain wits + science - 2"
_OWN_EXAMPLE = "a pool such as 6, or two traits, such as wits + science - 2"
_AGAIN = re.compile(r",?\s*\b(8|9|10)[\s-]*again\b")
_ROTE = re.compile(r",?\s*\brote\b")
# A hyphen inside a name is no minus.
_SIGN = re.compile(r"(\+|[-−–](?=\s*\d))")
_VERSUS = re.compile(r",?(?:^|\s)(?:vs\.?|versus|against)(?:\s|$)", re.IGNORECASE)
_LEAST_LETTERS = 3


class ShipCrew(NamedTuple):
    """A ship's crew, whose officers a roll can name. `players` has their players' names."""

    ship: str
    name: str
    crew: Crew
    players: Mapping[str, str]
    is_the_players: bool


class ParsedRoll(NamedTuple):
    """A roll that the GM has typed: its traits and modifier, and the officer who makes it."""

    sheet_roll: SheetRoll
    # Neither, for a pool that is nobody's.
    ship_crew: ShipCrew | None = None
    sheet: Sheet | None = None
    # A Skill in the roll that nobody aboard has, and which may be a slip of the keys.
    unknown: str = ""


def _words(text: str) -> list[str]:
    """A text's words, without case, accents or apostrophes."""
    return re.findall(r"\w+", re.sub("['’]", "", limits.fold_for_search(text)).replace("_", " "))


def _matching_key(text: str, names: Mapping[str, str]) -> str | None:
    """The key of the name that matches a text exactly, or else of the only one that begins with
    it.
    """
    sought = " ".join(_words(text))
    spelled = {key: " ".join(_words(name)) for key, name in names.items()}
    found = [key for key, name in spelled.items() if name == sought]
    if not found and len(sought) >= _LEAST_LETTERS:
        found = [key for key, name in spelled.items() if name.startswith(sought)]
    return found[0] if len(found) == 1 else None


def _officers(text: str, crews: Iterable[ShipCrew]) -> list[tuple[ShipCrew, Sheet]]:
    """The officers whom a text best names, by name, station, player or ship.

    A whole word counts for more than a beginning, and the players' ships come before others.
    """
    sought, ranked = _words(text), dict[tuple[bool, bool], list[tuple[ShipCrew, Sheet]]]()
    for ship_crew in crews:
        for key, sheet in ship_crew.crew.sheets.items():
            held = " ".join(at for at, officer in ship_crew.crew.posts.items() if officer == key)
            own = _words(f"{sheet.name} {key} {held} {ship_crew.players.get(key, '')}")
            every = [*own, *_words(ship_crew.name)]
            if limits.begin_words(sought, every):
                rank = {*sought} <= {*every}, ship_crew.is_the_players
                ranked.setdefault(rank, []).append((ship_crew, sheet))
    return ranked[max(ranked)] if ranked and sought else []


def _traits(crew: Crew) -> dict[str, str]:
    """The names of the traits that a crew can roll, with any extra Skill that one of them has."""
    return TRAIT_NAMES | {
        name: name for sheet in crew.sheets.values() for name in sheet.other_skills
    }


def _new_skill(term: str, crew: Crew) -> str:
    """A term as the name of a Skill that nobody aboard has, or "" if it cannot be one."""
    name = " ".join(term.strip("+- ").split())
    begins = any(limits.fold_for_search(known).startswith(name) for known in _traits(crew).values())
    is_a_name = re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ '’-])*", name)
    return name.title() if is_a_name and len(name) <= limits.NAME and not begins else ""


def close_trait(name: str, crew: Crew) -> str:
    """The known trait that a mistyped name is most like, or ""."""
    return next(iter(get_close_matches(name, list(_traits(crew).values()), 1, 0.75)), "")


def _dice(term: str) -> int | None:
    """The signed number of dice in a term such as "-2" or "6d10", or None if it is not one."""
    found = re.fullmatch(r"([+-]?)\s*(\d{1,9})\s*(?:d10|dice|die|d)?", term.strip())
    return int(found[1] + found[2]) if found else None


def _split_officer(first: str, crews: Sequence[ShipCrew]) -> tuple[ShipCrew, Sheet, str]:
    """Split a roll's first term into the officer that it names and the trait that follows."""
    words, trouble = first.split(), f"type {EXAMPLE}"
    unskilled = None
    for at in range(1, len(words)):
        found, rest = _officers(" ".join(words[:at]), crews), " ".join(words[at:])
        if not found and at == 1:
            trouble = f"no officer is called {words[0]}"
        elif found and (_dice(rest) is not None or _matching_key(rest, _traits(found[0][0].crew))):
            if not found[1:]:
                return (*found[0], rest)
            names = [f"{sheet.name} of {ship_crew.name}" for ship_crew, sheet in found[:3]]
            trouble = f"that could be {listed(names, 'or')}"
        elif found and not trouble.startswith("that could"):
            trouble = f"{rest} is not an Attribute or a Skill"
            if not found[1:] and _new_skill(rest, found[0][0].crew):
                unskilled = (*found[0], rest)
    if unskilled is None or trouble.startswith("that could"):
        raise Refused(trouble)
    return unskilled


def _without_roller(first: str, ship_crew: ShipCrew, sheet: Sheet) -> str:
    """A roll's first term without the name of its roller, if that was typed though it is known."""
    with suppress(Refused):
        _, named, rest = _split_officer(first, [ship_crew])
        if named == sheet and not _matching_key(first, _traits(ship_crew.crew)):
            return rest
    return first


def parse_roll(
    text: str, crews: Sequence[ShipCrew], roller: tuple[ShipCrew, Sheet] | None = None
) -> ParsedRoll:
    """Parse a typed roll, which names no officer if its `roller` is known.

    Raises Refused, naming the part that cannot be read.
    """
    text = limits.fold_for_search(text)
    agains, rote = [int(face) for face in _AGAIN.findall(text)], bool(_ROTE.search(text))
    first, *rest = _SIGN.split(_ROTE.sub("", _AGAIN.sub("", text)))
    signs = ("+" if sign == "+" else "-" for sign in rest[::2])
    terms = [sign + term for sign, term in zip(signs, rest[1::2], strict=True)]
    ship_crew, sheet = roller or (None, None)
    if roller is None and first.strip() and _dice(first) is None:
        ship_crew, sheet, first = _split_officer(first, crews)
    elif roller:
        first = _without_roller(first, *roller)
    traits, modifier, specialty, unknown = list[str](), 0, "", ""
    for term in filter(str.strip, (first, *terms)):
        own = {n: n for key in traits for n in sheet.specialties.get(key, ())} if sheet else {}
        if (dice := _dice(term)) is not None:
            modifier += dice
        elif ship_crew and (trait := _matching_key(term, _traits(ship_crew.crew))):
            traits.append(trait)
        elif not specialty and (specialty := _matching_key(term, own) or ""):
            continue
        elif (
            ship_crew
            and not (unknown or traits[1:])
            and (unknown := _new_skill(term, ship_crew.crew))
        ):
            traits.append(unknown)
        else:
            wrong = term.strip("+- ") or "nothing"
            example = _OWN_EXAMPLE if roller else EXAMPLE
            raise Refused(
                f"{wrong} is not an Attribute, a Skill or a specialty of that roll; type {example}"
            )
    if abs(modifier) > limits.POOL or not (first.strip() or terms):
        raise Refused(f"a pool is 0 to {limits.POOL} dice")
    called = SheetRoll((*traits,), modifier, specialty, min(agains, default=AGAIN), rote)
    return ParsedRoll(called, ship_crew, sheet, unknown)


class ParsedContest(NamedTuple):
    """A typed roll, with the roll that opposes it if it is contested."""

    own: ParsedRoll
    against: ParsedRoll | None = None


def _parse_opposition(text: str, crews: Sequence[ShipCrew], own: ParsedRoll) -> ParsedRoll:
    """Parse the other side of a contest. An officer is sought on the other ships first."""
    with suppress(Refused):
        found = parse_roll(text, [each for each in crews if each != own.ship_crew])
        if not found.unknown:
            return found
    # The players' ships would win a doubt, and "captain" would be the roller's own.
    return parse_roll(text, [each._replace(is_the_players=False) for each in crews])


def parse_contest(
    text: str, crews: Sequence[ShipCrew], roller: tuple[ShipCrew, Sheet] | None = None
) -> ParsedContest:
    """Parse a roll that may have "vs" and another after it. Raises Refused as `parse_roll` does."""
    first, *rest = _VERSUS.split(text)
    if rest[1:]:
        raise Refused("a contest has two sides")
    own = parse_roll(first, crews, roller)
    if not rest:
        return ParsedContest(own)
    against = _parse_opposition(rest[0], crews, own)
    if found := against.ship_crew:
        against = against._replace(ship_crew=next(e for e in crews if e.ship == found.ship))
    return ParsedContest(own, against)
