"""Away missions and games of quoits for tests, from the keys that a file would have."""

from attrs import evolve

from bridge.content import library
from bridge.content.scene_kinds import stage_format
from bridge.content.table import read_data
from bridge.core.dice import Dice, Throw
from bridge.game.game import Game
from bridge.scenes.episode import Episode, SceneSpec

CULTIST = {"foe": "relic-cultist"}
# It has the cultist's numbers, but takes a long time to fall.
POST = {"name": "Post", "hit_dice": 1, "hit_points": 40, "armour_class": 7, "attacks": "1d8"}
TASK = {"name": "Dig", "skill": "science", "attribute": "intelligence", "difficulty": 9}


def detail(kind, **keys):
    """Read a scene of this kind from these keys."""
    return read_data(keys, "scene", stage_format(kind).read)


def episode(kind, *, crew="", times=1, **keys):
    """That scene, so many times over. `crew` is TOML to add to the Resolute's last officer."""
    text = library.bundled("crew")["resolute"].read_text("utf-8") + crew
    scenes = [
        SceneSpec(f"s{n}", kind, "Trial", detail(kind, **keys), "A trial.", {"*": f"s{n + 1}"})
        for n in range(times)
    ]
    scenes[-1] = evolve(scenes[-1], next={})
    aboard = library.load_ship("cruiser"), library.crew_from_text(text, "crew")
    return Episode("Trial", "", "Resolute", *aboard, tuple(scenes))


def mission(*team, foes=(POST,), **keys):
    """Return an episode of one away mission, for the helm alone by default."""
    return episode("away", team=list(team or ["helm"]), foes=list(foes), **keys)


def match(**keys):
    """Return an episode of one game of quoits."""
    return episode("quoits", player="helm", rival="engineering", **keys)


def stage_of(setting):
    """Return a copy of an episode's first scene, at the desk."""
    return Game.new(setting, 1, desk=True).scene.copy()


def dice(*pools):
    """One face, or a tuple of faces, for each pool."""
    return Dice(tuple(Throw(each if isinstance(each, tuple) else (each,)) for each in pools))


def script(scene, *answers):
    """Orders and faces in turn, for a stage or a game. Returns the events."""
    give = scene.answer if isinstance(scene, Game) else scene.apply
    given = (dice(each) if isinstance(each, int | tuple) else each for each in answers)
    return [event for answer in given for event in give(answer)]
