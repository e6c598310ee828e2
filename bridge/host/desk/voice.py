"""The GM's voice: speaking as any ship, to everybody or to one officer."""

from bridge.battle import edits as d
from bridge.battle.edit_events import Listener
from bridge.battle.rules import desk, shared_edits
from bridge.battle.state import Battle
from bridge.core import limits
from bridge.game.game import Game
from bridge.host.state.changes import GiveAnswers
from bridge.present.questions import QuestionSequence, ask_text, ask_which
from bridge.scenes.parley.rules import Parley

from .command import CommandResult
from .officers import crews

UNKNOWN_VOICE = "An unknown voice"


def _ask_for_speaker(game: Game) -> QuestionSequence[tuple[str, str]]:
    """Ask who speaks. Returns a ship that the players can see, or else a name of the GM's."""
    if isinstance(battle := game.scene, Battle):
        ships = shared_edits.unremoved_ships(battle)
        known = {ship.id for ship in ships if desk.is_known_to_players(battle, ship.id)}
        names = {s.id: s.name if s.id in known else f"{s.name} (unseen)" for s in ships}
        theirs = (s.id for s in ships if game.seating.of(s.id).control != "human")
        ship = yield ask_which("Who speaks?", names | {"": "Somebody else"}, next(theirs, ""))
        if ship in known:
            return ship, ""
    usual = game.scene.them.name if isinstance(game.scene, Parley) else UNKNOWN_VOICE
    return "", (yield ask_text("Whom do the players hear? They are told only this", usual))


def _listeners(game: Game) -> dict[Listener | None, str]:
    """Everybody, and each officer of the players' ships, with a label for each."""
    ours = [each for each in crews(game) if each.is_the_players]
    found: dict[Listener | None, str] = {None: "Everybody"}
    for each in ours:
        for key, sheet in each.crew.sheets.items():
            player = each.players.get(key, "")
            notes = ", ".join(filter(None, (sheet.post, each.name if ours[1:] else "", player)))
            found[Listener(each.ship, key, sheet.name, player)] = f"Only {sheet.name} ({notes})"
    return found


def speak(game: Game) -> QuestionSequence[CommandResult]:
    """Ask who speaks, to whom, and what they say."""
    ship, speaker = yield from _ask_for_speaker(game)
    listeners = _listeners(game)
    listener = (yield ask_which("To whom?", listeners)) if len(listeners) > 1 else None
    text = yield ask_text("What is said?", limit=limits.LINE)
    news = (
        f"only {listener.name}'s phone or joined terminal is told"
        if listener
        else "everybody is told"
    )
    return GiveAnswers([d.Voice(text, ship, speaker, listener)], news=news)
