"""How long it takes to list a party's unrecorded games among 200 saves, 20 of them whole tours."""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from bridge.content import party_file
from bridge.content.library import load_scenario
from bridge.content.tours import new_tour
from bridge.host.launch import NewGame
from bridge.parties.recorder import unrecorded_games
from bridge.storage.saves import save_list

TOURS, OWN_GAMES, SAVES, RUNS = 20, 20, 200, 9


def _played(new: NewGame) -> Path:
    host = new.start()
    with host.one_save():
        while host.advance():
            pass
    host.close()
    assert host.path is not None
    return host.path


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["EIGHTBELLS_HOME"] = home
        path = party_file.create("Petrel", '[party]\nname = "Petrel"\nclass = "cruiser"\n')
        by_the_ai, duel = {"blue": "commander"}, load_scenario("duel")
        for seed in range(OWN_GAMES):
            _played(NewGame(duel, seed, by_the_ai, party=party_file.read(path)))
        tour, other = (
            _played(NewGame(new_tour(), 1, by_the_ai)),
            _played(NewGame(duel, 1, by_the_ai)),
        )
        for number in range(SAVES - OWN_GAMES - 2):
            shutil.copy(
                tour if number < TOURS - 1 else other, save_list.folder() / f"{number}.bells"
            )
        seconds = []
        for _ in range(RUNS):
            started = time.perf_counter()
            games = unrecorded_games(party_file.read(path))
            seconds.append(time.perf_counter() - started)
        print(
            f"{len(games)} games found among {len(save_list.newest_first())} saves:"
            f" median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s"
        )
