"""The rules of episodes, their files, and the bundled ones."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from bridge.battle import edits as d
from bridge.battle.events import Repaired
from bridge.battle.rules.stats import STATUSES
from bridge.battle.state import Battle
from bridge.battle.trigger_events import Affected
from bridge.battle.triggers import Action
from bridge.content import library
from bridge.content.from_battle import as_toml
from bridge.core.dice import Dice, Throw
from bridge.core.errors import ContentError
from bridge.core.prompts import Roll
from bridge.core.seating import Seat
from bridge.core.terms import NO_SIDE, STATIONS
from bridge.game import flow
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.scenes import battles
from bridge.scenes.away.records import Act
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.episode import ANY_OUTCOME
from bridge.scenes.parley.orders import Escalate, GiveIn
from bridge.scenes.parley.scene import FINER
from bridge.scenes.stage import Adjust, EndScene
from bridge.screens.tui.kit.rows import paragraphs
from bridge.storage.saves import reading, writing
from tests.helpers.files import write
from tests.helpers.games import play, step, story
from tests.helpers.mutations import mutate_bytes, mutate_keys, mutate_lines, mutate_values
from tests.helpers.parleys import THREAT, episode, opened, parley, scene, write_episode

BUNDLED = sorted(library.bundled("episode"))
PAGE = (Path(__file__).parents[2] / "docs/episode-files.md").read_text(encoding="utf-8")
EXAMPLE, *FRAGMENTS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
RETREAT = Act("retreat")
DUEL = 'scenario = "duel"'


def after_a_hard_fight(home, *between):
    first = scene("a", "battle", '"rest"' if between else '"b"', DUEL)
    game = episode(home, first, *between, scene("b", "battle", '"end"', DUEL), desk=True)
    game.answer(d.Begin())
    ship = game.state.ships["resolute"]
    ship.boxes.update(fore=0, structure=5)
    ship.salvos[1], ship.officers["helm"].health, ship.officers["comms"].health = 1, 3, 0
    ship.officers["helm"].courage, ship.officers["helm"].nature_met = 2, True
    game.answer(d.Set("resolute", "condition", 1, "engines"))
    game.answer(d.EndBattle(("blue",)))
    while game.progress.scene != "b":
        game.answer(GoOn())
    return game.state.ships["resolute"]


def test_damage_salvos_health_and_courage_carry_over_and_a_nature_is_met_once(home):
    ship = after_a_hard_fight(home)
    helm = ship.officers["helm"]
    assert (ship.structure, ship.salvos[1], helm.health, helm.courage) == (5, 1, 3, 2)
    assert (ship.boxes["fore"], list(ship.conditions)) == (ship.spec.fore, [])
    assert (helm.nature_met, ship.officers["comms"].health) == (True, 1)


def test_a_dock_restores_structure_salvos_and_health_but_not_courage(home):
    ship = after_a_hard_fight(home, scene("rest", "dock", '"b"'))
    assert (ship.structure, ship.salvos[1]) == (ship.spec.structure, ship.spec.weapons[1].salvos)
    assert (ship.officers["helm"].health, ship.officers["helm"].courage) == (7, 2)


def test_a_battles_own_wear_conditions_and_intruders_reach_the_players_ship(home):
    text = """title = "Boarded"
        [[ships]]
        name = "Resolute"
        class = "cruiser"
        side = "blue"
        band = 1
        facing = "right"
        control = "human"
        wear = { structure = 6, aft = 1, conditions = ["engines"], health = { helm = 2 } }
        intruders = [{ name = "Raiders", side = "red", pool = 5, defence = 1, health = 4 }]
        [[ships]]
        name = "Harrow"
        class = "cruiser"
        side = "red"
        band = 7
        facing = "left"
        """
    write(home, text, "scenarios/boarded.toml")
    ship = episode(home, scene("a", "battle", '"end"', 'scenario = "boarded"')).state.ships[
        "resolute"
    ]
    assert (ship.structure, ship.boxes["aft"], ship.officers["helm"].health) == (6, 1, 2)
    assert (list(ship.conditions), [each.name for each in ship.intruders]) == (
        ["engines"],
        ["Raiders"],
    )


PATCHES = pytest.mark.parametrize(("patched", "left"), [(2, 3), (9, 1)])


@PATCHES
def test_structure_that_a_trigger_gave_was_only_a_patch(home, patched, left):
    game = episode(home, scene("a", "battle", '"end"', DUEL))
    game.state.ships["resolute"].boxes["structure"] = 5
    events = [Affected(ship="resolute", action=Action("structure", n)) for n in (patched, -1)]
    assert battles.BattleRules().conclude(game.state, game.progress.party, events).structure == left


@PATCHES
def test_repairs_in_battle_were_only_patches(home, patched, left):
    game = episode(home, scene("a", "battle", '"end"', DUEL))
    game.state.ships["resolute"].boxes["structure"] = 5
    repairs = [
        Repaired(ship=ship, officer="engineering", track=track, boxes=patched)
        for ship, track in (
            ("resolute", "structure"),
            ("resolute", "fore"),
            ("harrow", "structure"),
        )
    ]
    assert (
        battles.BattleRules().conclude(game.state, game.progress.party, repairs).structure == left
    )


@pytest.mark.parametrize(("ours", "changed"), [((5, 5), True), ((2, 2), False)])
def test_an_outcome_changes_a_later_battle(home, ours, changed):
    change = '[[scenes.changes]]\nafter = "talk.won"\ntext = "Shaken."\nship = "Harrow"\nmorale = 1'
    game = episode(home, parley(then='"a"'), scene("a", "battle", '"end"', f"{DUEL}\n{change}"))
    opened(game, ours=ours).answer(GiveIn())
    game.answer(GoOn())
    assert (game.state.ships["harrow"].morale == 1, "Shaken." in story(game)) == (changed, changed)


@pytest.mark.parametrize(
    ("scenes", "problem"),
    [
        ([parley(then='"ned"')], 'scenes[1].next: "ned" is not known; did you mean `end`?'),
        ([parley(then='{ won = "end" }')], "scenes[1].next.lost: is missing"),
        ([parley(), scene("lost", "dock", '"end"')], '"lost" is unreachable'),
        (
            [parley(then='{ won = "end", lost = "a" }'), scene("a", "dock", '"a"')],
            '"a" is in a loop with no way out',
        ),
        ([parley(them="traits = { duty = 7 }")], "must be d4, d6, d8, d10 or d12, not 7"),
        ([parley(them='threat = [{ name = "A", die = 6 }]')], "needs exactly two traits"),
        ([parley(them=f"{THREAT}\nruthless = true")], "is for a person"),
    ],
)
def test_check_names_the_fault(home, scenes, problem):
    with pytest.raises(ContentError, match=re.escape(problem)):
        library.load_any(write_episode(home, *scenes))


@pytest.mark.parametrize(
    "first", [parley(), scene("a", "story", '"end"')], ids=["speaker", "story"]
)
def test_a_captain_who_is_left_to_the_ai_takes_no_choice_from_the_players(home, first):
    game = episode(home, first)
    game.reseat("resolute", Seat("human", delegated=("captain",)))
    assert game.programs_answer() is None
    game.reseat("resolute", Seat("human", delegated=STATIONS))
    assert game.programs_answer() == game.suggestion()


def test_the_manuals_examples_load(home):
    assert library.load_episode(write(home, EXAMPLE, "toll.toml")).scenes[0].id == "gate"
    toll = next(text for text in FRAGMENTS if 'kind = "parley"' in text)
    longer = EXAMPLE.replace('pay = "poorer"', 'pay = "toll"') + toll
    assert library.load_episode(write(home, longer, "toll.toml")).scene("toll").kind == "parley"


@pytest.mark.parametrize("mutate", [mutate_bytes, mutate_lines, mutate_keys, mutate_values])
@pytest.mark.sampled(4)
def test_a_mutated_episode_plays_or_is_refused_by_name(home, mutate):
    ends = Counter()
    for seed in range(45):
        source = library.bundled("episode")[BUNDLED[seed % len(BUNDLED)]].read_text("utf-8")
        path = write(home, mutate(source, random.Random(seed)), "typed.toml")
        try:
            loaded = library.load_episode(path)
        except ContentError as error:
            problems = error.problems
        else:
            ends["loaded"] += bool(story(play(Game.new(loaded, seed), 6)))
            continue
        ends["refused"] += 1
        assert all(p.startswith(f"{path}: ") and "\x1b" not in p for p in problems), seed
    assert ends["refused"]
    assert ends.total() == 45


def end_battle(game, outcome):
    game.answer(d.Begin())
    own = game.progress.party
    foe = next(iter(game.state.enemies(game.state.ships[own.id])), None)
    if foe is None:
        game.answer(d.EndBattle({"won": (own.side,), "lost": (NO_SIDE,), "draw": ()}[outcome]))
        return
    if leaving := {"surrender": (foe.id, "surrendered"), "withdrew": (own.id, "withdrawn")}.get(
        outcome
    ):
        game.answer(d.Set(leaving[0], "status", STATUSES.index(leaving[1])))
    if game.state.outcome is None:
        plain = battles.PLAIN_OUTCOMES.get(outcome, outcome)
        game.answer(d.EndBattle({"won": (own.side,), "lost": (foe.side,), "draw": ()}[plain]))


def end_parley(game, outcome):
    """The crew has the worse of the opening, and gives in or draws a weapon."""
    while game.scene.phase != "raise":
        step(game)
    game.answer(Adjust("crew.total", 0))
    game.answer(Adjust("opposition.total", 1))
    if outcome == "gave_in":
        game.answer(GiveIn())
        return
    game.answer(Escalate("security", 8))
    game.answer(best_dice(game))
    game.answer(next(o for o in game.prompt.legal() if isinstance(o, Escalate)))
    game.answer(Dice(tuple(Throw((1,)) for _ in game.prompt.pools)))


def best_dice(game):
    return Dice(tuple(Throw((pool.sides,) * pool.dice) for pool in game.prompt.pools))


def end_stage(game, outcome):
    while outcome == WITHDREW and not game.scene.outcome:
        if isinstance(game.prompt, Roll):
            game.answer(best_dice(game))
        else:
            game.answer(game.suggestion() if game.prompt.why_not(RETREAT) else RETREAT)
    if not game.scene.outcome:
        game.answer(EndScene(game.scene.outcomes()[0] if outcome == ANY_OUTCOME else outcome))


def explore(game, seen):
    """Depth first through every outcome that an episode tells apart, as its GM."""
    seen.add(game.progress.scene)
    start, spec = game.head, game.episode.scene(game.progress.scene)
    if spec.kind == "ending":
        assert play(game).over
    for outcome, following in spec.next.items():
        game.go_to(start)
        if isinstance(game.scene, Battle):
            end_battle(game, "won" if outcome == ANY_OUTCOME else outcome)
        elif outcome in FINER:
            end_parley(game, outcome)
        else:
            end_stage(game, outcome)
        game.answer(GoOn())
        assert game.progress.scene == following
        if following not in seen:
            explore(game, seen)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_episode_can_be_played_to_every_scene_and_ending(name):
    game, seen = Game.new(library.load_episode(name), 1, desk=True), set()
    explore(game, seen)
    assert seen == {spec.id for spec in game.episode.scenes}


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.sampled(4)
def test_a_bundled_episode_resumes_from_any_step(name, tmp_path):
    game, path = Game.new(library.load_episode(name), 2), tmp_path / "game"
    writing.save_as(play(game), path)
    game.close()
    saved = reading.read(path)
    assert story(saved) == story(game)
    for head, following in enumerate(game.steps[1:]):
        moved = flow.apply(saved.steps[: head + 1], following.answer)
        assert moved == (following.scene, following.progress, list(following.events))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_episode_is_written_back_as_it_was_read_and_fits_the_screen(name, home):
    loaded = library.load_episode(name)
    again = library.load_episode(write(home, as_toml(loaded), "again.toml"))
    assert library.canonical_data(again) == library.canonical_data(loaded)
    for spec in loaded.scenes:
        opening = [loaded.briefing] if spec is loaded.scenes[0] else []
        lines = paragraphs([*opening, *spec.text.splitlines()], 74)
        assert len(lines) <= (8 if spec.kind == "parley" else 10), spec.id
