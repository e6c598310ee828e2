"""The real process, killed after a random number of lines, or in the first save after them."""

import os
import random
import select
import signal
import subprocess
from itertools import count

import pytest

from bridge.content.tours import new_tour
from bridge.game.game import Game
from bridge.screens.plain.session import RECAP
from bridge.storage.saves import reading
from tests.helpers.games import COMMAND, duel, play, record, story
from tests.helpers.platforms import needs_sigkill

RUNS, KILLS = 5, 20
PROMPT = b"\n> "


def killed(args, path, chance):
    """All that the game printed, and whether it was still running when it was killed."""
    answers, lines, mid_save = chance.randint(1, 3), chance.randrange(20), chance.random() < 0.5
    journal = path.with_name(f"{path.name}-journal")
    with subprocess.Popen(
        [*COMMAND, *args, path, "--plain"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
    ) as process:
        process.stdin.write(b"\n" * answers)
        output = b""
        # The prompt after the last answer is as far as it can get.
        while output.count(PROMPT) <= answers:
            due = PROMPT in output and output.partition(PROMPT)[2].count(b"\n") >= lines
            if due and (not mid_save or journal.exists()):
                break
            if due and not select.select([process.stdout], [], [], 0)[0]:
                continue
            if not (chunk := process.stdout.read(1 << 16)):
                break
            output += chunk
        process.kill()
        output += process.stdout.read()
    return output.decode(errors="replace").splitlines(), process.returncode == -signal.SIGKILL


def told(lines, expected):
    """How many of the expected lines were printed, in their order."""
    found = 0
    for line in lines:
        found += expected[found : found + 1] == [line]
    return found


@pytest.mark.thorough
@needs_sigkill
@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.sampled(RUNS)
def test_kills_lose_no_finished_answer(run, tmp_path):
    chance, kills = random.Random(run), 0
    for seed in count(run, RUNS):
        unbroken, path = play(duel(seed)), tmp_path / f"{seed}.bells"
        whole_story, whole_steps = story(unbroken), record(unbroken)[-1]
        args, game = ["play", "duel", "--seed", str(seed), "--save"], duel(seed)
        while not game.over and kills < KILLS:
            head, before = game.head, story(game)
            lines, died = killed(args, path, chance)
            args, game, kills = ["resume"], reading.read(path), kills + died

            assert died or game.over, lines
            assert game.head >= head
            steps = [(s.answer, s.events, s.state, s.by, s.side) for s in game.steps[head:]]
            assert steps == whole_steps[head : game.head + 1]
            opening = 1 + len(before[-RECAP:] if head else before)
            news = told(lines[opening:], whole_story[len(before) :])
            assert len(before) + news <= len(story(game)), "it told of an answer that it lost"

        resumed = reading.resume(path)
        play(resumed).close()
        assert record(reading.read(path)) == record(unbroken)
        if kills == KILLS:
            break


@needs_sigkill
def test_a_killed_tour_resumes_as_it_was(tmp_path):
    chance, path = random.Random(9), tmp_path / "tour.bells"
    unbroken = play(Game.new(new_tour(), 41), 60)
    for args in (["tour", "--seed", "41", "--save"], ["resume"], ["resume"], ["resume"]):
        assert killed(args, path, chance)[1]
        game = reading.read(path)
        then = unbroken.steps[game.head]
        assert (game.scene, game.progress) == (then.scene, then.progress)
    assert game.progress.number > 1
