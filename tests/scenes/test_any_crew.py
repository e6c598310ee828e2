"""Parleys, away missions and quoits with one to eight officers."""

import random

import pytest
from attrs import evolve

from bridge.content import library
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.requests import Response
from bridge.present.scenes.stage import StageView
from bridge.scenes.parley.orders import Escalate, Open, StepForward
from bridge.screens.tui.boards.scene_layout import scene_rows
from bridge.screens.tui.kit.rows import width
from tests.helpers import away_missions
from tests.helpers.crews import any_crew, four
from tests.helpers.desks import text
from tests.helpers.hosts import submit
from tests.helpers.parleys import throw

PARLEY = {"intent": "Pass", "opposition": {"name": "Vex", "intent": "Bar the way"}}


def hands(count):
    """The first has every station."""
    posts = [["captain", "helm", "tactical", "engineering", "science", "comms"], *[[]] * 7]
    entries = (f'[[officers]]\nname = "Hand {n}"\nstation = {posts[n]}\n' for n in range(count))
    return library.crew_from_text("".join(entries), "hands.toml")


def with_crew(crew, kind, **keys):
    return Game.new(
        evolve(away_missions.episode(kind, **keys), crew=crew), 1, {"opposition": "human"}
    )


def painted(now, cells=80, height=23):
    """A screen of 80x24 keeps its last row for the keys."""
    rows = scene_rows(now.title, now.scene, (), None, "", cells, height)
    assert (len(rows), {width(row) for row in rows}) == (height, {cells})
    return text(rows)


def test_a_station_leads_to_its_officer():
    for station, name in (("comms", "Capt. Ibarra"), ("science", "Dr. Wen")):
        stage = with_crew(four(), "parley", speaker=station, **PARLEY).scene
        assert [voice.name for voice in stage.speakers] == [name]
    keys = {"team": ["tactical", "helm", "science"], "foes": [away_missions.POST]}
    team = with_crew(four(), "away", **keys).scene.ground.team
    assert [officer.name for officer in team] == ["Grak", "Dr. Wen"]


def test_an_officer_with_no_station_goes_down_with_the_rest():
    *_, last = with_crew(four(), "away", foes=[away_missions.POST]).scene.ground.team
    assert (last.name, last.calling.name, last.specialty) == ("Dr. Wen", "expert", "medicine")


def test_personal_values_take_the_place_of_the_crews():
    game = with_crew(evolve(four(), values=("Curiosity",)), "parley", **PARLEY)
    captain, grak, *_ = game.scene.speakers
    assert [captain.cards[key].sides for key in ("duty", "curiosity")] == [8, 6]
    assert [grak.cards[key].sides for key in ("duty", "curiosity")] == [6, 8]
    game.answer(StepForward("captain"))
    throw(game, Open("duty", "bravado"), 6, 6)
    throw(game, Open("personal1", "bravado"), 2, 2)
    die = game.scene.crew.throws[0][0]
    assert (die.label, die.sides) == ("Never leave a hand behind", 8)
    assert game.prompt.why_not(Escalate("personal1"))


@pytest.mark.parametrize(("count", "rival"), [(1, "A deckhand"), (2, "Hand 1")])
def test_nobody_plays_quoits_against_themself(count, rival):
    stage = with_crew(hands(count), "quoits", player="helm", rival="comms").scene
    assert [thrower.name for thrower in stage.throwers] == ["Hand 0", rival]


@pytest.mark.parametrize("kind", ["parley", "away"])
def test_eight_officers_fit_a_small_screen(kind):
    wards = [{"name": "The relay"}, {"name": "The door"}]
    keys = {"foes": [away_missions.CULTIST | {"count": 8}], "wards": wards}
    if kind == "parley":
        keys = PARLEY | {"opposition": PARLEY["opposition"] | {"lines": {"greeting": "So. " * 30}}}
    setting = evolve(away_missions.episode(kind, **keys), crew=hands(8))
    host = Host(Game.new(evolve(setting, scenes=(evolve(setting.scenes[0], text=""),)), 1))
    seen = painted(host.snapshot(host.keyboard))
    more = ["Pass"] if kind == "parley" else ["The relay", "The door", "Cultist 8"]
    assert [name for name in (*(f"Hand {n}" for n in range(8)), *more) if name not in seen] == []


@pytest.mark.parametrize("name", library.files("episode"))
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sampled(5)
def test_any_crew_plays_every_episode_to_its_end(name, seed):
    chance = random.Random(f"{name}{seed}")
    crew = (hands(1), hands(8), four(), any_crew(chance.randrange(1000)))[seed]
    host = Host(Game.new(evolve(library.load_episode(name), crew=crew), seed))
    while (now := host.snapshot(host.keyboard)).waiting != "over":
        if host.advance():
            continue
        order = now.decision.suggested.order
        if not isinstance(now.scene, StageView) or not now.decision.offers:
            submit(host, order).checked()
            continue
        assert now.scene.name.upper() in painted(now, *chance.choice([(80, 23), (140, 44)]))
        if chance.random() < 0.3:
            order = chance.choice([o for o in now.decision.offers if not o.why_not]).order
        response = Response(order)
        while question := submit(host, response).checked().question:
            response = response.then("" if hasattr(question, "options") else "So be it.")
    assert now.epilogue
