"""Rolls by name, changes to sheets, and the desk's other commands for a real crew."""

import pytest
import tomlkit
from attrs import evolve

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.content import library
from bridge.core.errors import Refused
from bridge.game.flow import party_now
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.requests import Request, Response
from bridge.screens.cli import main as cli
from tests.helpers.crews import four
from tests.helpers.desks import begun, mustered
from tests.helpers.games import go, story
from tests.helpers.games import run as command
from tests.helpers.hosts import run, submit
from tests.helpers.parties import party_file, petrel
from tests.helpers.table import blue


def desk(**more):
    return Host(begun(blue(crew=four()), **more))


def last_roll(host):
    return host.game.steps[host.game.head].events[0].rolled.pool


@pytest.mark.parametrize(
    ("text", "officer", "dice", "again", "rote"),
    [
        ("grak intelligence + science", "helm", 5, 10, False),
        ("GRAK int+sci+xeno-2, 9-again", "helm", 4, 9, False),
        ("tactical wits + firearms + pistols rote", "helm", 6, 10, True),
        ("grak animal ken + presence 8 again", "helm", 3, 8, False),
        ("science intelligence + science", "doctor", 7, 10, False),
        ("Dr. Wen dexterity + firearms", "doctor", 1, 10, False),
        ("tolliver wits + medicine − 1", "engineering", -1, 10, False),
        ("captain resolve + composure", "captain", 5, 10, False),
        ("grak 6", "helm", 6, 10, False),
        ("red helm wits + helm control", "helm", 6, 10, False),
    ],
)
def test_a_roll_by_name(text, officer, dice, again, rote):
    run(host := desk(), "Roll any pool", text, "No Courage")
    pool = last_roll(host)
    assert (pool.officer, pool.size, pool.again, pool.rote) == (officer, dice, again, rote)
    told = [line.text for line in host.snapshot(ONLOOKER).log if " rolls " in line.text]
    assert len(told) == (pool.owner == "blue")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("zed wits + science", "no officer is called zed"),
        ("grak com + science", "com is not an Attribute or a Skill"),
        ("grak wits + com", "com is not an Attribute, a Skill or a specialty"),
        ("grak wits + combat + xenobiology", "xenobiology is no"),
        ("officer wits + science", "that could be"),
        ("grak", "type a pool"),
        ("grak wits +", "nothing is no"),
        ("rote", "a pool is 0 to 100"),
        ("101", "a pool is 0 to 100"),
        ("grak wits + 99", "at most 100"),
    ],
)
def test_a_roll_that_cannot_be_read_says_why_and_can_be_mended(text, words):
    host = desk()
    roll = next(each for each in host.commands(host.keyboard) if each.kind == "roll")
    receipt = submit(host, Response(roll.order, (text,)))
    assert (words in receipt.refusal, receipt.again) == (True, True)


def test_it_spends_an_aspect_and_speech_dice_by_the_rules_and_can_be_undone():
    host = desk()
    submit(host, d.Set("blue", "speech_dice", 3)).checked()
    run(host, "Roll any pool", "grak wits + science", "Raised by machines", "2")
    ship = host.game.state.ships["blue"]
    assert (last_roll(host).size, len(ship.speech_dice)) == (3 + 2 + 5 + 2, 1)
    assert (ship.officers["helm"].courage, ship.officers["helm"].aspects_used) == (4, (0,))
    # No more Courage this turn, so it asks only about the Speech die.
    run(host, "Roll any pool", "grak wits + science", "0")
    for _ in range(2):
        submit(host, Request.UNDO).checked()
    assert host.game.state.ships["blue"].officers["helm"].courage == 5


def test_before_the_fight_only_the_courage_itself_is_counted_and_real_dice_are_asked_for():
    host = Host(mustered(blue(crew=four())))
    host.game.seating = host.game.seating.with_typed_dice()
    for _ in range(2):
        run(host, "Roll any pool", "grak wits + athletics", "Raised", "5s")
    assert host.game.state.ships["blue"].officers["helm"].courage == 3
    assert story(host.game)[-1].endswith("10 dice: 5 successes, exceptional")


def test_on_an_away_mission_a_d10_pool_takes_courage_and_a_sheet_can_change(tmp_path):
    episode = library.load_episode("landing-party")
    away = next(scene for scene in episode.scenes if scene.kind == "away")
    episode = evolve(episode, scenes=(away, *episode.scenes))
    host = Host(Game.new(episode, 1, desk=True, party=petrel(tmp_path)))
    run(host, "Roll any pool", "grak 4", "Insight")
    assert last_roll(host).size == 7
    run(host, "Petrel: Edit a sheet", "Grak", "Firearms", "4")
    party = party_now(host.game.played)
    assert (party.members["helm"].courage, party.crew.sheets["helm"].other_skills["Firearms"]) == (
        4,
        4,
    )
    assert host.snapshot(host.keyboard, host.revision - 2).frames


@pytest.mark.parametrize(
    ("replies", "shown"),
    [
        (("Stamina", "+1"), "Health 9 of 9"),
        (("A new Skill", "deep diving", "2"), "Deep Diving 2"),
        (("A new specialty", "Combat", "[b]Knives"), "Combat 1 ([b]Knives)"),
        (("Drop a specialty", "Xeno"), "Science 2, "),
        (("A new Aspect", "Owes a debt", "hail"), '"Owes a debt" +hail'),
        (("Values", "Duty; Cake"), "Values: Duty, Cake"),
        (("Nature", "Healer"), "Nature: Healer"),
    ],
)
def test_a_sheet_is_edited_and_shown_whole(replies, shown):
    run(host := desk(), "blue: Edit a sheet", "Grak", *replies)
    heading, lines = run(host, "blue: Show a sheet", "Grak").reading
    assert (heading, shown in "\n".join(lines)) == ("Grak, helm and tactical", True)


def test_a_changed_sheet_rolls_its_new_dice_under_its_new_name():
    run(host := desk(), "blue: Edit a sheet", "Grak", "Tactics", "5")
    run(host, "blue: Edit a sheet", "Grak", "Name", "Grakk")
    go(host.game, "blue", "action").answer(o.Fire("blue", "helm", "red", 0, "hull"))
    assert host.game.prompt.pools[0].size == 3 + 5 + 5
    host.game.advance()
    assert any(text.startswith("Grakk rolls 13 dice") for text in story(host.game))


def test_a_personal_value_takes_the_place_of_the_crews():
    crew = evolve(four(), values=("Curiosity",))
    game = go(begun(blue(crew=crew, courage={"captain": 1})), "blue", "action")
    assert o.Claim("blue", "captain", "value") in game.prompt.legal()
    assert crew.values_of("doctor") == ("Curiosity",)


def test_a_ship_changes_sides():
    run(host := desk(), "red: Change its side", "blue", "Fight on")
    assert "red goes over to blue." in story(host.game)
    assert host.game.state.enemies(host.game.state.ships["blue"]) == []
    run(host, "red: Change its side", "green")
    assert host.snapshot(ONLOOKER).scene.ships["red"].side == "green"


def test_a_lucky_break_with_a_clue_made_up_on_the_spot():
    run(host := desk(), "blue: Lucky Break", "Wen", "The pilot is left-handed")
    assert any("left-handed" in line.text for line in host.snapshot(ONLOOKER).log)
    assert host.game.state.ships["blue"].officers["doctor"].courage == 4
    with pytest.raises(Refused, match="already spent"):
        host.game.answer(d.MakeClue("blue", "doctor", "Another"))


def test_a_class_shows_its_figures_before_it_is_added():
    host = desk()
    add = next(each for each in host.commands(host.keyboard) if each.kind == "add")
    asked = submit(host, Response(add.order)).question
    assert asked.details[asked.default][0].startswith("Structure 14, shields 4 fore and 4 aft")


@pytest.mark.parametrize(("at_desk", "control"), [(True, "gm"), (False, "commander")])
def test_a_scenario_can_give_a_ship_to_the_gm(tmp_path, at_desk, control):
    ships = [
        {"name": side, "class": "cruiser", "side": side, "band": 1, "facing": "left"}
        for side in "ab"
    ]
    data = {"title": "Ours", "ships": [ships[0], ships[1] | {"control": "gm"}]}
    (path := tmp_path / "ours.toml").write_text(tomlkit.dumps(data), "utf-8")
    assert Game.new(library.load_scenario(path), desk=at_desk).seating.of("b").control == control
    assert cli.main(["sim", str(path), "--fights", "1", "--jobs", "1"]) == 0


def test_in_a_browser_an_export_is_downloaded_and_not_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (host := desk()).send_exports_to_browser()
    name, text = run(host, "Export the log", "Markdown", "the GM").download
    assert (name, "Test" in text, [*tmp_path.iterdir()]) == ("test.md", True, [])


def test_plain_mode_takes_a_roll_after_gm(tmp_path):
    typed = "gm grak intelligence + science\n1\nquit\n"
    done = command("gm", "duel", "--party", party_file(tmp_path), "--plain", typed=typed)
    assert "Grak rolls Intelligence 3 + Science 2, 5 dice" in done.stdout
