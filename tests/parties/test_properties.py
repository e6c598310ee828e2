"""Games, retries, hand edits, copies, renames, docks and recordings, in any order.

Three parties have one ship name. Each game teaches Grak a Skill of its own and gives him a point
of experience, so his sheet shows exactly which games a file has had, and how often.
"""

import random
import shutil
import sys
from contextlib import contextmanager
from itertools import count

import pytest
from attrs import define, evolve, field

from bridge.battle import edits as d
from bridge.content import library, party_file
from bridge.core import files
from bridge.host import launch, party_manager
from bridge.host.desk.command import Command
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER
from bridge.host.requests import Response
from bridge.parties.recorder import unrecorded_games
from bridge.present.questions import YES, ConfirmQuestion, NumberQuestion
from tests.helpers import parties
from tests.helpers.parties import edit, officer

STEPS = 40


@define
class Expected:
    """What one file should hold."""

    path: object
    has_id: bool = False
    comments: list = field(factory=list)
    science: int = 2
    engineer: str = "Tolliver"
    recruits: list = field(factory=list)
    recorded: list = field(factory=list)
    # The Skill that each unrecorded game teaches, by the game's id.
    waiting: dict = field(factory=dict)


@contextmanager
def whole_at_every_line(path):
    """A kill at any line of the writing would leave the old file or the new one."""
    seen = {path.read_bytes()}

    def look(frame, *_):
        if frame.f_code.co_filename != files.__file__:
            return None
        seen.add(path.read_bytes())
        return look

    before, tracer = path.read_bytes(), sys.gettrace()
    sys.settrace(look)
    try:
        yield
    finally:
        sys.settrace(tracer)
    assert seen == {before, path.read_bytes()}


class Table:
    def __init__(self, folder, seed):
        self.chance, self.numbers, self.saves = random.Random(seed), count(1), []
        self.files = [Expected(parties.party_file(folder, name=f"{n}.toml")) for n in "abc"]

    def new_path(self, file):
        return file.path.with_name(f"party-{next(self.numbers)}.toml")

    def teach(self, game):
        skill, ship = f"Lore {next(self.numbers)}", game.state.ships["petrel"]
        grak = next(sheet for sheet in ship.crew.sheets.values() if sheet.name == "Grak")
        taught = evolve(
            grak, other_skills=grak.other_skills | {skill: 1}, experience=grak.experience + 1
        )
        game.answer(d.Rewrite("petrel", taught, "taught"))
        return skill

    def play(self, file):
        host = parties.start(file.path)
        file.waiting[host.game.id] = self.teach(host.game)
        host.game.answer(d.Set("petrel", "structure", self.chance.randint(1, 14)))
        if self.chance.random() < 0.7:
            host.game.answer(d.EndBattle(("blue",)))
        host.close()
        self.saves.append(host.path)

    def retry(self, _):
        if self.saves:
            host = Host(
                launch.read(self.chance.choice(self.saves)).review(GAME_MASTER).try_again(1)
            )
            for _ in range(6):
                self.teach(host.game)
            host.close()

    def copy_a_save(self, _):
        if self.saves:
            save = self.chance.choice(self.saves)
            shutil.copy(save, save.with_stem(f"copy-{next(self.numbers)}"))

    def comment(self, file):
        lines = file.path.read_text("utf-8").splitlines()
        file.comments.append(f"# note {next(self.numbers)}.")
        lines[self.chance.randrange(len(lines))] += f" {file.comments[-1]}"
        file.path.write_text("\n".join([*lines, ""]), "utf-8")

    def raise_a_skill(self, file):
        was, file.science = file.science, self.chance.choice([0, 1, 2, 4, 5])
        edit(file.path, f"skills = {{ science = {was}", f"skills = {{ science = {file.science}")

    def rename_an_officer(self, file):
        was, file.engineer = file.engineer, f"Chief {next(self.numbers)}"
        before, name, after = file.path.read_text("utf-8").rpartition(f'name = "{was}"')
        assert name
        file.path.write_text(f'{before}name = "{file.engineer}"{after}', "utf-8")

    def add_an_officer(self, file):
        if len(file.recruits) < 4:
            file.recruits.append(name := f"Hand {next(self.numbers)}")
            entry = f'\n[[crew.officers]]\nname = "{name}"\nrole = "hand"\n'
            file.path.write_text(file.path.read_text("utf-8") + entry, "utf-8")

    def copy(self, file):
        if len(self.files) < 5:
            twin = Expected(self.new_path(file), file.has_id, [*file.comments], file.science)
            twin.engineer, twin.recruits = file.engineer, [*file.recruits]
            twin.recorded = [*file.recorded]
            shutil.copy(file.path, twin.path)
            self.files.append(twin)

    def rename(self, file):
        # Until it has an id a file is known by its path alone.
        if file.has_id:
            file.path = file.path.rename(self.new_path(file))

    def converse(self, file, command, *wishes):
        """Each question gets the first of the wishes that it offers."""
        parties, response = party_manager.PartyManager(), Response(Command(command, str(file.path)))
        with whole_at_every_line(file.path):
            while question := parties.submit(response).checked().question:
                if isinstance(question, ConfirmQuestion):
                    response = response.then(YES)
                elif isinstance(question, NumberQuestion):
                    response = response.then("")
                elif question.prompt == "Which game?":
                    response = response.then(wishes[0])
                else:
                    options = [*enumerate(question.options)]
                    found = (at for wish in wishes[1:] for at, text in options if wish in text)
                    response = response.then(str(next(found)))
        file.has_id = True

    def dock(self, file):
        self.converse(file, "dock", "", "Go on without it")

    def record(self, file):
        if file.waiting:
            game_id = self.chance.choice(sorted(file.waiting, key=file.waiting.get))
            offered = [game.save.game_id for game in unrecorded_games(party_file.read(file.path))]
            self.converse(file, "record", str(offered.index(game_id)), "both", "Record it")
            file.recorded.append(file.waiting.pop(game_id))

    def check(self, file):
        text, party = file.path.read_text("utf-8"), library.load_party(file.path)
        grak = officer(file.path, "Grak")[0]
        assert [each for each in file.comments if each not in text] == []
        assert grak.dots["science"] == file.science
        assert {file.engineer, *file.recruits} <= {s.name for s in party.crew.sheets.values()}
        assert {skill for skill in grak.other_skills if "Lore" in skill} == set(file.recorded)
        games = [line for line in party.history if line.startswith("Border Duel")]
        assert (grak.experience, len(games)) == (len(file.recorded),) * 2
        offered = {g.save.game_id: g.doubt for g in unrecorded_games(party_file.read(file.path))}
        # Another party's game is never offered without a question.
        assert {key for key, doubt in offered.items() if not doubt} <= {*file.waiting} <= {*offered}


ACTIONS = {
    Table.play: 4,
    Table.record: 4,
    Table.retry: 1,
    Table.copy_a_save: 1,
    Table.comment: 2,
    Table.raise_a_skill: 1,
    Table.rename_an_officer: 1,
    Table.add_an_officer: 1,
    Table.copy: 1,
    Table.rename: 2,
    Table.dock: 1,
}


@pytest.mark.sampled(13)
@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_and_no_game_is_recorded_twice_or_in_the_wrong_party(home, seed):
    table = Table(home / "parties", seed)
    for action in table.chance.choices([*ACTIONS], [*ACTIONS.values()], k=STEPS):
        action(table, file := table.chance.choice(table.files))
        table.check(file)
    for file in table.files:
        while file.waiting:
            table.record(file)
    for file in table.files:
        table.check(file)
    assert sorted((home / "parties").iterdir()) == sorted(file.path for file in table.files)
