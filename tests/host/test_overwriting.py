"""No command replaces a user's file with another kind, or without keeping a copy."""

import subprocess
import sys

import pytest

from bridge.content import library, party_file
from bridge.screens.cli import main as cli
from tests.helpers import parties
from tests.helpers.hosts import submit
from tests.helpers.parties import converse, play_game, start

CONTENT = {
    "a party": parties.PETREL.format(""),
    "a ship": library.bundled("ship")["cutter"].read_text("utf-8"),
    "a crew": library.bundled("crew")["magpie"].read_text("utf-8"),
    "a scenario": library.bundled("scenario")["convoy"].read_text("utf-8"),
    "an episode": next(iter(library.bundled("episode").values())).read_text("utf-8"),
}
KILLED_WHILE_WRITING = """
import os, sys
from pathlib import Path
from bridge.core.files import write_atomically
os.fsync = lambda _: os._exit(9)
write_atomically(Path(sys.argv[1]), "half")
"""


@pytest.fixture
def save(tmp_path):
    return str(play_game(parties.party_file(tmp_path / "other"), finished=False))


@pytest.mark.parametrize("name", ["mine.toml", "mine.txt"])
@pytest.mark.parametrize("kind", CONTENT)
@pytest.mark.parametrize("form", ["md", "html", "json", "scenario", "party", "sheet"])
def test_only_like_replaces_like_and_a_copy_is_kept(tmp_path, save, capsys, form, kind, name):
    (path := tmp_path / name).write_text(CONTENT[kind], "utf-8")
    command = ["sheet", save] if form == "sheet" else ["export", save, "--format", form]
    status, said = cli.main([*command, "--output", str(path)]), capsys.readouterr().err
    if kind == f"a {form}":
        kept = path.with_name(f"{name}.1.old")
        assert (status, kept.read_text("utf-8"), str(kept) in said) == (0, CONTENT[kind], True)
    else:
        assert (status, path.read_text("utf-8"), f"is {kind}," in said) == (2, CONTENT[kind], True)


def test_forgetting_the_format_or_printing_over_a_party_is_refused(home, save):
    before = (path := parties.party_file(home / "parties")).read_text("utf-8")
    assert cli.main(["export", save, "--output", str(path)]) == 2
    assert cli.main(["sheet", "petrel", "--output", str(path)]) == 2
    assert path.read_text("utf-8") == before


@pytest.mark.parametrize(("name", "text"), [("p.toml", "[party\n"), ("settings.json", "{}")])
def test_a_broken_file_and_the_games_own_are_not_replaced(home, save, name, text):
    (home / name).write_text(text, "utf-8")
    assert cli.main(["export", save, "--output", str(home / name)]) == 2
    assert (home / name).read_text("utf-8") == text


def test_a_log_that_was_written_in_is_kept_but_an_unchanged_one_is_not_copied(tmp_path, save):
    command = ["export", save, "--output", str(log := tmp_path / "log.md")]
    assert (cli.main(command), cli.main(command), [*tmp_path.glob("*.old")]) == (0, 0, [])
    log.write_text("My notes", "utf-8")
    assert (cli.main(command), (tmp_path / "log.md.1.old").read_text("utf-8")) == (0, "My notes")


def test_the_desk_refuses_before_it_offers_to_replace(tmp_path):
    host = start(path := parties.party_file(tmp_path))
    (command,) = [each for each in host.commands(host.keyboard) if each.kind == "save_map"]
    receipt = converse(lambda response: submit(host, response), command.order, str(path))
    host.close()
    assert "is a party, and will not be overwritten with a scenario" in receipt.refusal


def test_what_a_killed_write_left_is_gone_once_the_party_is_opened(home):
    before = (path := parties.party_file(home / "parties")).read_text("utf-8")
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path]).returncode == 9
    party_file.read(path)
    assert (path.read_text("utf-8"), [*path.parent.iterdir()]) == (before, [path])
