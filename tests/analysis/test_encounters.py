"""Encounters that are made for a party, and their trial fights."""

import pytest
from attrs import evolve

from bridge.analysis import encounters
from bridge.battle.rules import engine
from bridge.battle.specs import HouseRules
from bridge.content import library, party_file, party_text
from bridge.core.errors import GameError
from bridge.core.terms import DIFFICULTIES, ENCOUNTER_LEVELS
from bridge.game.game import Game
from bridge.host.desk import encounters as questions
from bridge.host.desk.command import Command
from bridge.host.host import Host
from bridge.host.party_manager import PartyManager
from bridge.host.requests import Response
from bridge.present.questions import ProgressReport
from bridge.scenes.battles import new_party
from tests.helpers.files import write
from tests.helpers.hosts import submit


def petrel(**changes):
    cruiser, crew = library.load_ship("cruiser"), library.stock_crew("regular")
    return evolve(new_party("Petrel", cruiser, crew, "blue", HouseRules()), **changes)


def saved_petrel():
    return party_file.create("Petrel", party_text.new_text(petrel(), party_file.new_id(), {}))


def chance_against(scenario):
    """A made-up chance, which falls by 7 points for each box of the enemy's Structure."""
    return 1.8 - 0.07 * scenario.ships[1].ship_class.structure


@pytest.fixture
def fights(monkeypatch):
    """Trial fights that take no time, whose wins are spread evenly. Lists their scenarios."""
    fought = []

    def is_won(scenario, number):
        fought.append(scenario)
        return number * 0.618 % 1 < chance_against(scenario)

    monkeypatch.setattr(encounters, "_is_won", is_won)
    monkeypatch.setattr(questions, "_FOUND", type(questions._FOUND)(16))
    return fought


def find(party, level, seed=1):
    return encounters.find(party, level, seed, lambda _: None)


@pytest.mark.parametrize("level", ENCOUNTER_LEVELS)
def test_the_search_ends_at_a_strength_that_has_the_difficulty(fights, level):
    found, (least, most) = find(petrel(), level), DIFFICULTIES[level]
    assert least <= min(1, chance_against(found.scenario)) <= most
    assert (found.scenario.difficulty, found.fights) == (level, encounters.FIGHTS)


@pytest.mark.parametrize("seed", range(6))
def test_the_file_is_the_scenario_that_was_fought_with_the_party_as_it_stands(fights, home, seed):
    found = find(petrel(structure=9), "fair", seed)
    scenario = library.load_scenario(write(home, found.file_text, "fight.toml"))
    assert scenario == fights[-1]
    own = next(iter(engine.start(scenario)[0].ships.values()))
    assert (own.name, own.structure, scenario.ships[0].control) == ("Petrel", 9, "human")


def test_a_party_that_can_never_win_is_told_so(monkeypatch):
    monkeypatch.setattr(encounters, "_is_won", lambda *_: False)
    with pytest.raises(GameError, match="could be made easy for Petrel"):
        find(petrel(), "easy")


def test_a_real_trial_fight_can_go_either_way(fights, monkeypatch):
    scenario = find(petrel(), "fair").scenario
    monkeypatch.undo()
    assert {encounters._is_won(scenario, number) for number in range(12)} == {True, False}


def test_the_command_line_repeats_with_a_seed(fights, tmp_path, eightbells):
    party, files = saved_petrel(), [tmp_path / name for name in ("a.toml", "b.toml")]
    for file in files:
        result = eightbells(
            "new", "scenario", file, "--party", party, "--difficulty", "HARD", "--seed", "4"
        )
        assert "It is hard: Petrel won" in result.out
    assert files[0].read_text("utf-8") == files[1].read_text("utf-8")
    assert eightbells("check", files[0]).status == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("scenario", "--difficulty", "fair"), "need --party"),
        (("ship", "--party", "petrel"), "only with `new scenario`"),
        (("scenario", "--party", "petrel", "--difficulty", "hopeless"), "desperate"),
    ],
)
def test_the_command_line_refuses_what_it_cannot_make(tmp_path, eightbells, arguments, words):
    result = eightbells("new", arguments[0], tmp_path / "x.toml", *arguments[1:])
    assert (result.status, words in result.err, (tmp_path / "x.toml").exists()) == (2, True, False)


def answered(send, response, *labels):
    """Pick these options in turn, waiting out any work. Returns the last response and receipt."""
    receipt = send(response)
    for label in labels:
        at = next(at for at, text in enumerate(receipt.question.options) if label in text)
        receipt = send(response := response.then(str(at)))
        while isinstance(receipt.question, ProgressReport):
            receipt = send(response)
    return response, receipt.checked()


def test_the_partys_page_offers_a_harder_one_and_keeps_it(fights):
    first = Response(Command("encounter", str(saved_petrel())))
    _, receipt = answered(PartyManager().submit, first, "Fair", "harder", "Keep it")
    (kept,) = library.user_files("scenario").files
    assert (library.load_scenario(kept).difficulty, kept in receipt.news) == ("hard", True)


def test_going_back_shows_the_last_encounter_again_with_no_more_fights(fights):
    send, first = PartyManager().submit, Response(Command("encounter", str(saved_petrel())))
    _, fair = answered(send, first, "Fair")
    response, another = answered(send, first, "Fair", "Another")
    fought = len(fights)
    assert send(response.back()).question == fair.question != another.question
    assert len(fights) == fought


def test_the_desk_starts_the_fight_with_the_same_party(fights):
    party = petrel(structure=9)
    host = Host(Game.new(library.load_scenario("duel"), 1, desk=True, party=party))
    answered(lambda each: submit(host, each), Response(Command("encounter")), "Easy", "Start")
    own = host.game.state.ships[host.game.party.id]
    assert (host.game.title, own.name, own.structure) == (fights[-1].title, "Petrel", 9)


@pytest.mark.parametrize("level", ENCOUNTER_LEVELS)
def test_the_progress_never_falls(fights, level):
    told = []
    encounters.find(petrel(), level, 1, told.append)
    shares = [each.share for each in told]
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.1 < 0.8 < shares[-1] <= 1
