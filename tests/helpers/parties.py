"""A party of four for tests, its file, and games with it."""

from bridge.battle import edits
from bridge.content import library
from bridge.content import party_file as party_files
from bridge.host.desk.command import Command
from bridge.host.launch import NewGame
from bridge.host.party_manager import PartyManager
from bridge.host.requests import Response
from bridge.parties.recorder import unrecorded_games
from bridge.present.questions import ChoiceQuestion
from tests.helpers.crews import FOUR

PETREL = '[party]\nname = "Petrel"\nclass = "cruiser"\n{}\n[crew]' + FOUR.replace(
    "[[officers]]", "[[crew.officers]]"
).replace("{", "{{").replace("}", "}}")


def party_file(folder, more="", name="petrel.toml"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(PETREL.format(more), "utf-8")
    return folder / name


def petrel(folder, more=""):
    return library.load_party(party_file(folder, more))


def converse(submit, order, *replies, manager=None):
    """Give a command and its replies. A reply to a list is some of the words of its option.

    Replies that are left over go to the `manager`'s next command.
    """
    response = Response(order)
    for reply in replies:
        question = submit(response).checked().question
        if manager and manager.next_command:
            response = Response(manager.next_command)
            question = submit(response).checked().question
        assert question is not None, f"nothing was asked for {reply!r} to answer"
        if isinstance(question, ChoiceQuestion):
            found = [str(at) for at, option in enumerate(question.options) if reply in option]
            assert found, f"{reply!r} is not offered by {question}"
            reply = found[0]
        response = response.then(reply)
    return submit(response)


def ask(path, command, *replies):
    """The receipt for a command on a party's file, which may hold another question."""
    manager = PartyManager()
    return converse(manager.submit, Command(command, str(path)), *replies, manager=manager)


def do(path, command, *replies):
    """Carry a command through, and return its news."""
    receipt = ask(path, command, *replies).checked()
    assert receipt.question is None, receipt.question
    return receipt.news


def start(path, scenario="duel"):
    """A saved game at the desk with this party, in its first turn."""
    setting = library.load_playable(scenario)
    host = NewGame(setting, None, {"red": "gm"}, desk=True, party=party_files.read(path)).start()
    host.game.answer(edits.Begin())
    return host


def play_game(path, *changes, scenario="duel", finished=True):
    """Play a game in which these figures are set, as ("health", 2, "helm"). Returns its save."""
    host = start(path, scenario)
    for change in changes:
        host.game.answer(edits.Set(host.game.progress.party.id, *change))
    if finished:
        host.game.answer(edits.EndBattle(("blue",)))
    host.close()
    return host.path


def unrecorded_saves(path):
    """List the saves that are offered for recording in this file."""
    return [game.save.path for game in unrecorded_games(party_files.read(path))]


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text, text
    path.write_text(text.replace(old, new, 1), "utf-8")


def officer(path, name):
    """An officer's sheet and state."""
    party = library.load_party(path)
    (key,) = [key for key, sheet in party.crew.sheets.items() if sheet.name == name]
    return party.crew.sheets[key], party.members[key]
