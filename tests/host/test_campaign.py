"""A party that lasts from game to game."""

import json

import pytest

from bridge.analysis.export import FORMATS
from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.content import library
from bridge.core.errors import ContentError
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.scenes.check import MakeCheck
from bridge.scenes.days_in_dock import after_days
from bridge.screens.cli import main as cli
from bridge.storage.saves import reading, writing
from tests.helpers.games import AWKWARD_NAMES, go, play, roll
from tests.helpers.games import run as command
from tests.helpers.hosts import run
from tests.helpers.parties import party_file, petrel

EPISODE = """
title = "Spores"
ship = { name = "Resolute", class = "cutter", crew = "green" }
[[scenes]]
id = "vents"
kind = "check"
title = "The Vents"
officer = "tactical"
attribute = "intelligence"
skill = "science"
specialty = "xenobiology"
next = { exceptional = "fight", success = "home", failure = "home" }
[[scenes]]
id = "fight"
kind = "battle"
title = "The Gap"
scenario = "duel"
next = "home"
[[scenes]]
id = "home"
kind = "ending"
title = "Home"
"""


def at_the_desk(setting, party):
    return Game.new(library.load_playable(setting), 1, {"red": "gm"}, desk=True, party=party)


def exported(game, path):
    """Through a save, the command and a file, as a GM would."""
    writing.save_as(game, save := path.with_suffix(".bells"))
    game.close()
    kept = [(step.scene, step.progress) for step in reading.read(save).steps]
    assert kept == [(step.scene, step.progress) for step in game.steps]
    assert cli.main(["export", str(save), "--format", "party", "--output", str(path)]) == 0
    return library.load_party(path)


def figures(people):
    return {key: (each.health, each.courage) for key, each in people.items()}


def test_four_officers_go_through_a_fight_an_episode_and_another_fight(tmp_path):
    game = at_the_desk("duel", petrel(tmp_path))
    game.answer(d.Begin())
    go(game, "petrel", "action")
    game.answer(d.Set("petrel", "structure", 9))
    game.answer(d.Set("petrel", "health", 5, "helm"))
    game.answer(d.Set("petrel", "health", 0, "captain"))
    # Grak flies and fires: Intelligence 3, Tactics 3 and Insight 3, for one of four salvos.
    game.answer(o.Fire("petrel", "helm", "harrow", 1, "hull", boost=o.Boost(insight=True)))
    assert game.prompt.pools[0].size == 9
    roll(game, 0)
    game.answer(o.Repair("petrel", "engineering", "structure"))
    roll(game, 2)
    host = Host(game)
    run(host, "Roll any pool", "wen intelligence + medicine", "Insight")
    run(host, "Petrel: Give experience", "Grak", "10")
    run(host, "Petrel: Spend experience", "Grak", "Science 3, for 9")
    game.answer(d.EndBattle(("blue",)))
    assert game.state.ships["petrel"].structure == 11

    # The two boxes were only patched.
    party = exported(game, tmp_path / "first.toml")
    assert (party.structure, party.salvos) == (9, (0, 3, 0, 2))
    carried = {"captain": (0, 5), "helm": (5, 4), "engineering": (7, 5), "doctor": (7, 4)}
    assert figures(party.members) == carried

    (tmp_path / "spores.toml").write_text(EPISODE, "utf-8")
    game = at_the_desk(tmp_path / "spores.toml", party)
    game.answer(MakeCheck(o.Boost(aspect=0)))
    # Intelligence 3, the raised Science 3, the specialty 1 and the Aspect 5.
    assert game.prompt.pools[0].size == 12
    roll(game, 5)
    game.answer(GoOn())
    game.answer(d.Begin())
    # The captain is back on their feet, and Grak has spent a second point.
    carried |= {"captain": (1, 5), "helm": (5, 3)}
    assert figures(game.state.ships["petrel"].officers) == carried
    # Four on the shield and 1 through.
    game.answer(d.Hazard("petrel", 4, "fore"))
    game.answer(d.Hazard("petrel", 1, "fore"))
    game.answer(d.EndBattle(("blue",)))
    game.answer(GoOn())
    party = exported(game, second := tmp_path / "second.toml")
    assert [text.partition(":")[0] for text in party.history] == ["Border Duel", "Spores"]

    done = command("gm", "convoy", "--party", second, "--plain", "--save", tmp_path / "c.bells")
    assert done.returncode == 0
    ship = reading.read(tmp_path / "c.bells").state.ships["petrel"]
    assert (ship.boxes, ship.salvos) == ({"fore": 4, "aft": 4, "structure": 8}, [0, 3, 0, 2])
    assert figures(ship.officers) == carried
    grak = ship.crew.sheets["helm"]
    assert (grak.dots["science"], grak.experience, grak.stations) == (3, 1, ("helm", "tactical"))


@pytest.mark.parametrize("name", [*library.files("scenario"), *library.files("episode")])
def test_a_party_takes_the_first_human_ships_place_anywhere(tmp_path, name):
    # It is the enemy's name in several.
    party_file(tmp_path).write_text(
        party_file(tmp_path).read_text("utf-8").replace("Petrel", "Harrow"), "utf-8"
    )
    party, setting = library.load_party(tmp_path / "petrel.toml"), library.load_playable(name)
    game = Game.new(setting, 1, party=party)
    assert (game.progress.party.id, game.seating.of("harrow").control) == ("harrow", "human")
    if not game.episode:
        was = Game.new(setting, 1)
        old = next(key for key, seat in was.seating.seats.items() if seat.control == "human")
        named = [[old in goal.ships for goal in was.state.objectives]]
        assert [["harrow" in goal.ships for goal in game.state.objectives]] == named
        assert game.state.ships["harrow"].crew == party.crew


@pytest.mark.parametrize(("status", "left"), [(1, 1), (2, 1), (3, 3), (4, 3)])
def test_a_lost_ship_keeps_its_damage_until_it_has_been_in_dock(tmp_path, status, left):
    worn = "structure = 3\nsalvos.weapon2 = 0\nofficers.helm = { health = 2, courage = 1 }"
    game = at_the_desk("duel", petrel(tmp_path, worn))
    game.answer(d.Begin())
    game.answer(d.Set("petrel", "status", status))
    party = exported(game, tmp_path / "after.toml")
    assert (party.structure, party.salvos[1], figures(party.members)["helm"]) == (left, 0, (2, 1))
    party = after_days(party, 5)
    assert (party.structure, party.salvos[1], figures(party.members)["helm"]) == (
        left + 10,
        4,
        (7, 1),
    )


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_party_reads_as_it_was_written(tmp_path, name, capsys):
    more = f"""history = [{json.dumps(name)}]
[party.officers.doctor]
nature_met = true
challenged = ["duty"]
complications = [{{ name = {json.dumps(name)}, die = "d8", wound = true }}]
away = {{ level = 2, experience = 1, bought = {{ combat = 1 }} }}"""
    game = at_the_desk("duel", party := petrel(tmp_path, more))
    after = exported(game, tmp_path / "after.toml")
    assert (after.crew, after.members, after.history[0]) == (party.crew, party.members, name)
    assert cli.main(["check", str(tmp_path / "after.toml")]) == 0
    assert 'ok, the party "Petrel"' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("structure = 15", "party.structure: must be a whole number from 1 to 14"),
        ("officers.tactical.health = 1", "party.officers.tactical: unknown key"),
        ("officers.helm.health = 9", "from 0 to 8"),
        ("salvos.weapon1 = 1", "weapon1: unknown key"),
    ],
)
def test_a_wrong_party_says_where(tmp_path, more, words):
    with pytest.raises(ContentError, match=words):
        petrel(tmp_path, more)


def test_a_game_without_a_party_makes_one_of_the_players_ship(tmp_path):
    game = play(Game.new(library.load_scenario("duel"), 1), 9)
    (path := tmp_path / "new.toml").write_text(FORMATS["party"](game), "utf-8")
    party = library.load_party(path)
    assert (party.name, party.crew) == ("Resolute", library.load_crew("resolute"))
    assert party.ship_class == library.load_ship("cruiser")
    assert party.history[0].startswith("Border Duel: Turn 1")


def test_the_next_fight_at_the_desk_keeps_the_party(tmp_path):
    host = Host(at_the_desk("duel", petrel(tmp_path, "officers.helm.plot_points = 4")))
    run(host, "Start the next fight", "Petrel", "an empty map")
    run(host, "Save the party", str(tmp_path / "after.toml"))
    party = library.load_party(tmp_path / "after.toml")
    assert (party.members["helm"].plot_points, len(party.history)) == (4, 2)
    host.close()
