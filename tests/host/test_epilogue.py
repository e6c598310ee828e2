"""What is told at the end of a battle or an episode."""

from collections import Counter

import pytest

from bridge.battle import orders as o
from bridge.battle.scenario import EpilogueSpec
from bridge.content.library import load_any, load_scenario
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.scenes.away.records import FoeHit, TaskAdvanced
from bridge.scenes.quoits.rules import Tossed
from tests.helpers.files import ROOT
from tests.helpers.games import game_of, go, roll
from tests.helpers.hosts import finish
from tests.helpers.table import BEAM, blue, red

WRITTEN = EpilogueSpec("blue", {"won": "{captain} brings {ship} home {sic}.", "lost": "All lost."})


def ended(winner, loser, **more):
    game = game_of(blue(fore=0, structure=2), red(fore=0, structure=2), **more)
    game.reseat("blue", Seat("human", {"tactical": "Sam"}))
    go(game, winner, "action").answer(o.Fire(winner, "tactical", loser, BEAM, "hull"))
    roll(game, 2)
    return Host(game).snapshot(TABLE).epilogue


def test_a_victory_is_told_in_the_files_words_and_credits_the_player_by_name():
    epilogue = ended("blue", "red", epilogue=WRITTEN)
    credits = {credit.station: credit.text for credit in epilogue.credits}
    assert epilogue.verdict == "VICTORY"
    assert epilogue.story == "The captain officer brings blue home {sic}."
    assert credits["tactical"].startswith("Sam, as The tactical officer, dealt 2 damage")
    assert credits["science"] == "The science officer kept their post."


def test_a_defeat_has_its_own_words():
    epilogue = ended("red", "blue", epilogue=WRITTEN)
    assert (epilogue.verdict, epilogue.story) == ("DEFEAT", "All lost.")


def test_the_other_crew_at_the_keyboard_is_not_told_the_first_ones_story():
    epilogue = ended("red", "blue", epilogue=WRITTEN, red="human")
    assert epilogue.verdict == "RED WINS"
    assert epilogue.story.splitlines() == [
        f"Victory for red. {ended('blue', 'red').story}",
        "Defeat for blue. All lost.",
    ]
    assert {credit.ship for credit in epilogue.credits} == {"blue", "red"}


def test_a_file_without_an_epilogue_gets_stock_words_for_each_outcome():
    stories = {ended(*pair).story for pair in (("blue", "red"), ("red", "blue"))}
    assert len(stories) == 2
    assert all(story and "{" not in story for story in stories)


@pytest.mark.parametrize("file", sorted((ROOT / "scenarios").glob("*.toml")), ids=lambda f: f.stem)
def test_every_bundled_scenario_has_an_epilogue_of_its_own(file):
    assert load_scenario(file.stem).epilogue.texts


def test_an_episode_ends_with_credits_for_the_whole_crew():
    episode = load_any(ROOT / "scenarios/episodes/salt-and-iron.toml")
    credits = finish(Host(Game.new(episode, 1))).snapshot(TABLE).epilogue.credits
    assert len(credits) == 6
    assert any("kept their post" not in credit.deeds for credit in credits)


def test_work_at_a_task_is_credited_once():
    host = Host(Game.new(load_scenario("nobody-home"), seed=1))
    finish(host)
    texts = [credit.text for credit in host.snapshot(TABLE).epilogue.credits]
    assert max(text.count("at the task") for text in texts) == 1


def test_rings_at_quoits_are_credited():
    host = Host(Game.new(load_any(ROOT / "scenarios/episodes/shore-leave.toml"), 1))
    credits = {each.officer: each.deeds for each in finish(host).snapshot(TABLE).epilogue.credits}
    tosses = [each for each in host.game.events() if isinstance(each, Tossed) and each.rung]
    ringers = {each.officer for each in tosses} & credits.keys()
    assert ringers
    assert all("kept their post" not in credits[name] for name in ringers)
    assert any("at quoits" in credits[name] for name in ringers)


def test_an_away_teams_hits_and_work_are_credited():
    host = Host(Game.new(load_any(ROOT / "scenarios/episodes/landing-party.toml"), 3))
    credits = {each.officer: each.deeds for each in finish(host).snapshot(TABLE).epilogue.credits}
    hits = Counter(x.officer for x in host.game.events() if isinstance(x, FoeHit) and x.damage)
    ((officer, most),) = hits.most_common(1)
    assert f"landed {most} hits with an away team" in credits[officer]
    advances = sum(isinstance(each, TaskAdvanced) for each in host.game.events())
    assert f"made {advances} successes at an away team's task" in credits["Dr. Sato"]
