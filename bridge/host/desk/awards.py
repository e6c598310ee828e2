"""The command that awards Courage, in a battle or in any other scene."""

from collections.abc import Callable, Mapping

from bridge.battle.edits import Award
from bridge.battle.rules import desk
from bridge.battle.specs import Crew
from bridge.battle.state import Battle, Ship
from bridge.core.errors import Refused
from bridge.game import awards, flow
from bridge.game.game import Game
from bridge.present.questions import QuestionSequence, ask_which

from .command import CommandResult

NOTE = "for a Value, Nature or Aspect"


def _ask(
    ship: str, crew: Crew, courage: Mapping[str, int], why_not: Callable[[Award], str | None]
) -> QuestionSequence[CommandResult]:
    """Ask which officer regains Courage, and for which Value, Nature or Aspect."""
    officers = {k: f"{s.name} ({s.post}), Courage {courage[k]}" for k, s in crew.sheets.items()}
    wanting = (key for key in officers if not why_not(Award(ship, key, "value")))
    officer = yield ask_which("To whom?", officers, next(wanting, None))
    if reason := why_not(Award(ship, officer, "value")):
        raise Refused(reason)
    sheet, values = crew.sheets[officer], crew.values_of(officer) or ("",)
    reasons = {("value", value): f"Value: {value or 'any'} (+1)" for value in values}
    reasons["nature", sheet.nature] = f"Nature: {sheet.nature or 'their own'} (all Courage)"
    for text in [aspect.text for aspect in sheet.aspects] or ["an Aspect"]:
        reasons["aspect", text] = f"An Aspect worked against them: {text} (+1)"
    source, text = yield ask_which("For what?", reasons)
    return Award(ship, officer, source, text)


def award_in_battle(battle: Battle, ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask for an award to one of a ship's officers."""
    courage = {key: officer.courage for key, officer in ship.officers.items()}
    return _ask(ship.id, ship.crew, courage, lambda edit: desk.why_not(battle, edit))


def award_in_scene(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for an award to one of the party's officers, outside a battle."""
    party = flow.party_now(game.played)
    courage = {key: member.courage for key, member in party.members.items()}
    return _ask(
        party.id, party.crew, courage, lambda edit: awards.why_not(game.played, party, edit)
    )
