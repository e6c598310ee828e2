"""Backgrounds, training packages and skills that a crew file writes for itself."""

import pytest
import tomlkit

from bridge.content import library
from bridge.core.errors import ContentError, Refused
from bridge.game import flow
from bridge.game.game import Game
from bridge.scenes.away.records import Act, TakeOption, Train
from bridge.scenes.stage import Adjust
from bridge.storage.saves import reading, writing
from tests.helpers.away_missions import TASK, mission, script, stage_of
from tests.helpers.boards import presenter
from tests.helpers.games import story

OWN = """[officers.away]
class = "expert"
specialty = "Stealth"
modifiers = { intelligence = 1, presence = 0 }
[officers.away.background]
name = "Street child"
skills = ["Stealth", "Streetwise", "perception", "Gambling", "athletics", "persuasion"]
[officers.away.training]
name = "Smuggler"
skills = ["Stealth", "Streetwise", "perception", "Lock picking", "combat", "Haggling"]
"""
IN_ONE = ("gambling", "athletics", "persuasion", "lock_picking", "combat", "haggling")
BONUS = 'feature = { name = "Dead shot", helps = ["volley"], bonus = 2 }'


def promoted():
    game = Game.new(mission("comms", crew=OWN), 1, desk=True)
    before = game.scene.copy().ground.team[0]
    script(game, Adjust("comms/experience", 1), Adjust("foe0/health", 0))
    return game, before


def test_an_expert_advances_from_a_users_own_packages():
    game, before = promoted()
    levels = {key: level for key in before.skill_keys if (level := before.skill(key)) >= 0}
    assert levels == {"stealth": 2, "streetwise": 1, "perception": 1} | dict.fromkeys(IN_ONE, 0)
    officer = game.scene.ground.team[0]
    assert (officer.level, officer.pips) == (2, 4)
    with pytest.raises(Refused, match="cannot go above 2"):
        game.answer(Train("stealth"))
    script(game, *map(Train, IN_ONE[:4]))
    officer = game.scene.ground.team[0]
    assert [officer.skill(key) for key in IN_ONE] == [1, 1, 1, 1, 0, 0]
    assert (officer.skill("stealth"), officer.pips, game.scene.outcome) == (2, 0, "won")
    assert "Lt. Quill now has Lock Picking at level 1." in story(game)


def test_they_survive_a_save_and_a_party_file(tmp_path):
    game, _ = promoted()
    script(game, Train("lock_picking"), Train())
    writing.save_as(game, tmp_path / "game")
    game.close()
    party = flow.party_now(reading.read(tmp_path / "game").played)
    path = tmp_path / "party.toml"
    path.write_text(tomlkit.dumps(library.canonical_data(party)), "utf-8")
    back = library.load_party(path)
    assert back.crew == party.crew
    officer = Game.new(mission("comms"), 1, party=back).scene.ground.team[0]
    assert (officer.skill("lock_picking"), officer.skill("stealth"), officer.pips) == (1, 2, 3)


@pytest.mark.parametrize("feature", ["", BONUS, 'feature = "evade"'])
def test_they_read_back_from_their_canonical_keys(feature):
    crew = mission(crew=OWN + feature).crew
    assert library.crew_from_text(tomlkit.dumps(library.canonical_data(crew)), "") == crew


def test_a_task_may_call_for_an_own_skill_or_another_from_the_sheet():
    task = TASK | {"skill": "Animal ken", "difficulty": 7, "attribute": "strength"}
    for crew, level in (
        ("[officers.other_skills]\n'Animal Ken' = 3", 2),
        ("[officers.away]\nskills = { 'animal ken' = 1 }", 1),
        ("", -1),
    ):
        (tried, *_) = script(stage_of(mission("comms", crew=crew, task=task)), Act("task"), (3, 3))
        assert tried.parts == (("Animal Ken", level),)


def test_a_package_gives_another_classs_feature():
    stage = stage_of(mission("comms", crew=OWN + 'feature = "evade"', task=TASK))
    script(stage, Act("task"), (1, 1))
    assert stage.prompt().kind == "move"
    script(stage, next(stage.orders()), 8)
    assert TakeOption("evade") in stage.prompt().legal()


def test_a_package_gives_a_bonus_of_its_own():
    def shot(stage):
        return presenter(stage).offers(stage)[0]

    plain, keen = (stage_of(mission("comms", crew=OWN + more)) for more in ("", BONUS))
    assert shot(plain).odds == "40% success · 35% at a cost · 25% failure"
    assert shot(keen).odds == "50% success · 35% at a cost · 15% failure"
    assert "+2 for Dead shot" in shot(keen).note
    assert [stage.ground.team[0].can("reroll") for stage in (plain, keen)] == [True, False]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('training = { name = "A", skills = ["percepton"] }', "did you mean `perception`"),
        ('training = { name = "A", skills = ["wits"] }', "Wits is one of the rulebook's"),
        ('training = { name = "A", skills = ["a+b"] }', "letters, digits and spaces"),
        ('training = { name = "A" }', "skills: needs at least one"),
        ('training = { skills = "combat" }', "name: is missing"),
        ('training = { name = "A", skills = "combat", feature = "evad" }', "did you mean `evade`"),
        ('training = { name = "A", skills = "combat", feature = { name = "B" } }', "helps: needs"),
        ('background = { name = "A", skills = "combat", feature = "mind" }', "only for a training"),
        ('background = "pirate"', "is not known"),
        ("skills = { sciense = 1 }", "did you mean `science`"),
    ],
)
def test_a_mistake_is_named(keys, message):
    with pytest.raises(ContentError, match=message):
        mission(crew=f"[officers.away]\n{keys}")
