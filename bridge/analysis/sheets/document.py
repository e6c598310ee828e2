"""The sheets as one HTML document."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from bridge.battle.rules import (
    advancement,
    boosts,
    conditions,
    crew,
    damage,
    hail,
    initiative,
    intruders,
    movement,
    named_rolls,
    repair,
    scan,
    sides,
    speech,
    systems,
    treat,
)
from bridge.battle.specs import HouseRules
from bridge.content.house_rules import rules_summary
from bridge.core import dice, odds, terms
from bridge.game.game import Game
from bridge.present.battle import mission
from bridge.present.narration import descriptions, effects, line, names
from bridge.scenes.party import Party

from . import cards, handout, pools

# The templates read their figures and stock phrases from these, under the modules' own names.
_MODULES = (
    *(advancement, boosts, conditions, crew, damage, hail, initiative, intruders, movement),
    *(named_rolls, repair, scan, sides, speech, systems, treat),
    *(dice, odds, terms, descriptions, effects, mission, line, names, cards, pools),
)


@cache
def _templates() -> Environment:
    """Return the Jinja environment, with the modules and filters that the templates use."""
    templates = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals |= {module.__name__.rpartition(".")[2]: module for module in _MODULES}
    templates.filters["turns_to_spool"] = movement.turns_to_spool
    templates.filters["signed"] = lambda number: f"{number:+}".replace("-", "−")
    return templates


def _html(sheets: handout.Handout) -> str:
    """Render a handout as one HTML document."""
    rules = sheets.rules
    changed = "" if rules == HouseRules() else rules_summary(rules)
    page = _templates().get_template("sheets.html")
    return page.render(handout=sheets, rules=rules, house_rules=changed)


def sheets_of_file(ref: str, *, for_gm: bool = False) -> str:
    """Return the HTML sheets for a ship, crew or party, by path or id, or for a save's path."""
    return _html(handout.of_file(ref, for_gm=for_gm))


def sheets_of_party(party: Party) -> str:
    """Return the HTML sheets for a party's ship and crew."""
    return _html(handout.of_spec(party))


def sheets_of_game(game: Game, *, for_gm: bool = False) -> str:
    """Return the HTML sheets for every ship that players run, with nothing they may not see.

    The copy `for_gm` has one more page, with the scenario's triggers.
    """
    return _html(handout.of_game(game, for_gm=for_gm))
