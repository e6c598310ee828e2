"""Recording a game in its party's file: once, and without undoing anything typed there since."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from bridge.analysis.export.party import digest, party_after, party_now
from bridge.analysis.export.previously import previously, recap_digest, story_of
from bridge.battle.edits import Begin, ChangeCrew
from bridge.content import party_file
from bridge.content.parties import RecordedGame
from bridge.content.party_file import PartyFile
from bridge.core import limits
from bridge.core.errors import ContentError, GameError, SaveError
from bridge.game.game import Game
from bridge.game.history import PERSON
from bridge.game.party_edits import ShowPreviously
from bridge.game.party_origin import PlayedGame
from bridge.present.questions import (
    ChoiceQuestion,
    Interview,
    PendingQuestion,
    QuestionSequence,
    ask_to_confirm,
    ask_which,
)
from bridge.scenes.party import Party
from bridge.storage.saves import index, reading
from bridge.storage.saves.index import SaveFacts

from . import game_matcher
from .changes import party_changes
from .game_matcher import PartyGame
from .lasting import Fault, ask_what_lasts, could_last, with_faults
from .merge import Versions, merge

_MOST_LINES_SHOWN = 9


class RecordedParty(NamedTuple):
    """What a party's file will hold once a game is recorded: the party, and its list of games."""

    party: Party
    recorded: dict[str, RecordedGame]


def _party_at(game: Game, step: int) -> Party:
    """Return the party as the game would have left it at this step."""
    return party_after(Game(game.seed, game.steps, game.seating, min(step, game.head)))


def as_played(game: Game, start: Party) -> PlayedGame:
    """Summarize a game so far as the party before and after it, given the party at its start."""
    end, removed = party_after(game), list[str]()
    for before, step in pairwise(game.played):
        if isinstance(change := step.answer, ChangeCrew) and change.ship == end.id:
            sheets = before.state.ships[end.id].crew.sheets
            removed += (sheet.name for key, sheet in sheets.items() if key not in change.new_keys)
    return PlayedGame(game.id, game.title, game.head, start, end, tuple(removed))


def _games_to_merge(game: Game, file: PartyFile) -> Iterator[PlayedGame]:
    """Yield the fights that led straight to this game, and then the game, as far as they are new.

    One that the file has had in part begins where that recording ended, if that can still be told.
    """
    origin, first = game.party_origin, game.steps[0].progress
    start = origin.start if origin else first.party if first else None
    entry = file.recorded.get(game.id)
    if entry and entry.check:
        with suppress(GameError):
            if digest(then := _party_at(game, entry.step)) == entry.check or start is None:
                start = evolve(then, history=then.history[:-1])
    own = as_played(game, start or file.party)
    for played in (*(origin.earlier_fights if origin else ()), own):
        entry = file.recorded.get(played.game_id)
        if entry and played is not own and entry.step >= played.step:
            continue
        if entry and entry.check == digest(played.end):
            yield evolve(played, start=evolve(played.end, history=played.end.history[:-1]))
        elif entry and entry.check == digest(file.party):
            yield evolve(played, start=evolve(file.party, history=played.start.history))
        else:
            yield played


def _new_history_lines(played: PlayedGame) -> tuple[str, ...]:
    """Return the lines that a game added to the history, even if old ones were dropped."""
    old, new = played.start.history, played.end.history
    kept = next(old[at:] for at in range(len(old) + 1) if new[:-1][: len(old) - at] == old[at:])
    return new[len(kept) :]


def _with_history(
    party: Party, played: PlayedGame, entry: RecordedGame | None
) -> tuple[Party, int]:
    """Return the party with a game's lines in its history, and the game's own line's number."""
    history = list(party.history)
    if (
        entry
        and 0 < entry.line <= len(history)
        and history[entry.line - 1].startswith(played.title)
    ):
        history[entry.line - 1] = played.end.history[-1]
        return evolve(party, history=tuple(history)), entry.line
    history = [*history, *_new_history_lines(played)][-limits.HISTORY :]
    return evolve(party, history=tuple(history)), len(history)


def _with_recap(recording: RecordedParty, game: Game) -> RecordedParty:
    """Give a recording the recap of its game, and of the fights that led straight to that."""
    earlier = game.party_origin.earlier_fights if game.party_origin else ()
    told = [
        *(line for played in earlier for line in played.story),
        *story_of(game, party_now(game)),
    ]
    lines, recorded = previously(told, recording.party), recording.recorded
    entry = recorded[game.id]._replace(recap=recap_digest(lines))
    return RecordedParty(recording.party.remembering(previously=lines), recorded | {game.id: entry})


def _keeps_its_recap(file: PartyFile, game: Game) -> QuestionSequence[bool]:
    """Ask whether to keep the file's recap, if the GM has rewritten it since the game began."""
    lines, first = file.party.memory.previously, game.steps[0].progress
    made = {entry.recap for entry in file.recorded.values()}
    if (
        not lines
        or recap_digest(lines) in made
        or (first and first.party.memory.previously == lines)
    ):
        return False
    choices = {True: "Keep the file's", False: "Write a new one from the game"}
    keeps: bool = yield ask_which('"Previously" was edited after this game began.', choices)
    return keeps


def merge_game(file: PartyFile, game: Game) -> QuestionSequence[RecordedParty]:
    """Return what the file would hold with this game recorded. It asks about any conflicts."""
    party, recorded = file.party, dict(file.recorded)
    for played in _games_to_merge(game, file):
        party = yield from merge(Versions(played.start, party, played.end), played.removed)
        party, line = _with_history(party, played, recorded.get(played.game_id))
        recorded[played.game_id] = RecordedGame(played.step, digest(played.end), line)
    if (yield from _keeps_its_recap(file, game)):
        return RecordedParty(party, recorded)
    return _with_recap(RecordedParty(party, recorded), game)


def is_recorded(file: PartyFile, game: Game) -> bool:
    """Whether the file has all that the game has done to the party, or was told to leave it out."""
    entry = file.recorded.get(game.id)
    if entry is None or not entry.check:
        return entry is not None and entry.step >= game.head
    end = party_after(game)
    return entry.check == digest(end) and (
        entry.step >= game.head or end.history[-1] in file.party.history
    )


def _is_a_false_start(game: Game) -> bool:
    """Whether a game was left before anybody gave an order or made an edit."""
    given = (step.answer for step in game.played if step.by == PERSON)
    has_earlier_fights = bool(game.party_origin and game.party_origin.earlier_fights)
    is_untouched = all(isinstance(answer, Begin | ShowPreviously) for answer in given)
    return is_untouched and not (game.over or has_earlier_fights)


def unrecorded_games(file: PartyFile, every_save: list[SaveFacts] | None = None) -> list[PartyGame]:
    """List the games that the file has not had, or has had only in part. Finished ones are
    first.
    """

    def has_news(game: PartyGame) -> bool:
        try:
            if game.save.game_id in file.recorded:
                return not is_recorded(file, reading.read(game.save.path))
            return game.save.over or not _is_a_false_start(reading.read(game.save.path))
        except SaveError:
            return False

    return list(filter(has_news, game_matcher.games_of(file, every_save)))


def game_label(save: SaveFacts) -> str:
    """Return a saved game's line in a list: its date, title and result."""
    status = save.status.rstrip(".") + ("" if save.over else " (unfinished)")
    return f"{save.saved:%d %b %H:%M}, {save.title}{' (rematch)' if save.rematch else ''}: {status}"


def _crew_note(file: PartyFile, party: Party) -> str:
    """Return a sentence saying that the crew will now be written out in the file, or ""."""
    if not file.crew_ref or party.crew == file.party.crew:
        return ""
    return f"The crew's sheets are now kept in {file.path.name}, apart from {file.crew_ref}."


def write(file: PartyFile, recording: RecordedParty, news: str) -> str:
    """Write the party's file. Returns `news`, with anything else that has happened to the file."""
    copy = party_file.update(file, recording.party, recording.recorded)
    kept = f"The file as you wrote it is kept as {copy.name}." if copy else ""
    return " ".join(filter(None, (news, _crew_note(file, recording.party), kept)))


def _preview(file: PartyFile, party: Party, summary: str) -> str:
    """Return the text that shows the user what recording would change in the file."""
    lines = list(party_changes(file.party, party)) or [
        "Nothing changes but its history and its recap."
    ]
    if len(lines) > _MOST_LINES_SHOWN:
        more = len(lines) - _MOST_LINES_SHOWN + 1
        lines[_MOST_LINES_SHOWN - 1 :] = [f"And changes to {more} more officers."]
    return "\n".join(filter(None, (summary, *lines, _crew_note(file, party))))


def _passing(game: Game, party: Party) -> list[Fault]:
    """List the Conditions and marks that end with a game, unless the GM makes them last."""
    systems = evolve(party.ship_class, idle=False).systems
    faults = could_last(game, evolve(party, id=party_now(game).id))
    return [each for each in faults if not isinstance(each, str) or each in systems]


def _ask_to_record(file: PartyFile, game: Game, party: Party) -> PendingQuestion:
    """Ask whether to record a game, showing how it would leave the party."""
    summary = party_after(game).history[-1].removeprefix(f"{game.title}: ")
    prompt = f"Record {game.title} in {file.path.name}?\n{_preview(file, party, summary)}"
    choices = {"record": "Record it", "later": "Not now"}
    if game.id not in file.recorded or not file.recorded[game.id].check:
        choices["never"] = "Never record it: it was only a trial"
    if passing := _passing(game, party):
        names = with_faults(party, passing).lasting_names
        # The preview has told of any that used to last.
        if new := [name for name in names if name not in file.party.lasting_names]:
            prompt += f"\nNot lasting: {', '.join(new)}."
        choices["lasting"] = "Choose what lasts"
    return ask_which(prompt, choices)


def record(file: PartyFile, game: Game, doubt: str = "") -> QuestionSequence[str]:
    """Show what a game would change, and record it if the user agrees. Returns what was done."""
    name = file.path.name
    if doubt:
        party = party_after(game)
        who = f"{party.name}, a {party.ship_class.name}, with {party.crew.name}"
        yield ask_to_confirm(f"{doubt} Its ship is {who}. Is that {name}?", "it is this party's")
    recording = yield from merge_game(file, game)
    while (choice := (yield _ask_to_record(file, game, recording.party))) == "lasting":
        party = yield from ask_what_lasts(recording.party, _passing(game, recording.party))
        recording = recording._replace(party=party)
        if recording.recorded[game.id].recap:
            recording = _with_recap(recording, game)
    if choice == "later":
        return f"{name} is unchanged."
    if choice == "record":
        return write(file, recording, f"{game.title} is recorded in {name}.")
    left_out = file.recorded | {game.id: RecordedGame(game.head)}
    return write(file, RecordedParty(file.party, left_out), f"{game.title} is left out of {name}.")


def record_one_of(file: PartyFile) -> QuestionSequence[str]:
    """Have the user choose one of the file's unrecorded games, and record it."""
    games = unrecorded_games(file)
    if not games:
        raise GameError(f"every game that was played with {file.path.name} is already recorded")
    labels = {game: game_label(game.save) for game in games}
    chosen: PartyGame = yield ask_which("Which game?", labels)
    return (yield from record(file, reading.read(chosen.save.path), chosen.doubt))


class MatchedFile(NamedTuple):
    """The party's file that a game belongs in, with any doubt about it."""

    file: PartyFile
    # Why it may be the wrong one. Empty if it is certain.
    doubt: str = ""


def find_party_file(game: Game, save: Path | None) -> MatchedFile | None:
    """Find the party's file that a game began from, or else the one that was made from it."""
    facts = save and index.facts_of(save)
    if game.party_origin:
        file = game_matcher.file_of(game.party_origin)
        match = game_matcher.GameMatcher(file).match(facts) if file and facts else None
        return MatchedFile(file, match.doubt if match else "") if file else None
    files = party_file.own_parties()[0]
    found = [MatchedFile(file) for file in files if game.id in file.recorded]
    if facts and not found:
        matches = ((file, game_matcher.GameMatcher(file).match(facts)) for file in files)
        found = [MatchedFile(file, match.doubt) for file, match in matches if match]
    return found[0] if len(found) == 1 else None


def record_if_matched(path: Path, save: Path) -> str | None:
    """Record a saved game, with no questions, if the file at this path is its party's.

    Returns what was done, or None if the file is not that party's. A conflict is refused.
    """
    try:
        file, facts = party_file.read(path), index.facts_of(save)
    except ContentError:
        return None
    match = facts and game_matcher.GameMatcher(file).match(facts)
    if not match or match.doubt:
        return None
    game = reading.read(save)
    interview = Interview(merge_game(file, game))
    if interview.asked and isinstance(question := interview.asked.question, ChoiceQuestion):
        raise GameError(
            f"{path} was left alone. {question.prompt} Settle it with `eightbells party`."
        )
    return write(file, interview.result, f"{game.title} is recorded in {path}.")
