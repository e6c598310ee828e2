"""What holds in every battle with random triggers, objects, neutrals and tasks."""

import tomllib
from random import Random

import pytest
from attrs import evolve

from bridge.battle.rules import engine, secrets, sight
from bridge.battle.state import Battle
from bridge.battle.triggers import Action, Trigger
from bridge.content import from_battle, library
from bridge.content.scenarios import read_scenario
from bridge.content.table import read_data
from bridge.core.dice import Dice
from bridge.core.prompts import Over, Roll
from bridge.core.records import EVERYONE, GM
from bridge.core.seeded import seeded_throw
from bridge.present.narration.narrator import Narrator
from bridge.storage.saves import codec
from tests.helpers.random_battles import any_legal_order, check_boxes
from tests.helpers.table import REGULARS
from tests.helpers.twists import any_twisted_scenario, why_not_a_scenario

SEEDS = range(40)
MOST_ANSWERS = 3000
VIEWERS = ("blue", "red", EVERYONE)


def played(scenario, seed, desk=False):
    """Yield the battle, the answer and its events at each step, to the end of turn 4."""
    rng, (battle, events) = Random(seed), engine.start(scenario, at_desk=desk)
    yield battle, None, events
    for _ in range(MOST_ANSWERS):
        prompt = engine.prompt(battle)
        if isinstance(prompt, Over) or (desk and battle.turn > 4):
            return
        if isinstance(prompt, Roll):
            answer = Dice(tuple(seeded_throw(seed, pool) for pool in prompt.pools))
        else:
            answer = any_legal_order(rng, prompt)
        yield battle, answer, engine.apply(battle, answer)
    raise AssertionError("the battle does not end")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.sampled(4)
def test_every_battle_ends_and_every_viewer_can_be_told_of_it(seed):
    narrators = {viewer: Narrator() for viewer in (*VIEWERS, GM)}
    for battle, _, events in played(any_twisted_scenario(Random(seed)), seed, desk=seed % 3 == 0):
        check_boxes(battle, has_effects=True)
        for viewer, narrator in narrators.items():
            lines = [
                line for event in sight.seen_by(events, viewer) for line in narrator.narrate(event)
            ]
            assert all(line.text for line in lines)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.sampled(4)
def test_a_copy_and_a_saved_state_give_the_same_events_as_the_battle_itself(seed):
    made, copies = codec.plain_converter(), []
    for step, (battle, answer, events) in enumerate(
        played(any_twisted_scenario(Random(seed)), seed, seed % 3 == 0)
    ):
        assert [engine.apply(copy, answer) for copy in copies] == [events] * len(copies)
        if step % 25 == 0:
            copies = [battle.copy(), made.structure(made.unstructure(battle), Battle)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.sampled(4)
def test_a_trigger_that_has_not_fired_changes_nothing_that_a_side_is_given(seed):
    scenario = any_twisted_scenario(Random(seed))
    dormant = (
        evolve(each, flag="never") for each in any_twisted_scenario(Random(-seed), 3).triggers
    )
    waiting = Trigger(
        "turn", (Action("reveal", text="Lurker"),), turns=(9, 9), warning="Late", uses=1
    )
    secret = evolve(scenario, triggers=(*dormant, waiting, *scenario.triggers))
    for (one, _, events), (other, _, others) in zip(
        played(scenario, seed), played(secret, seed), strict=True
    ):
        assert events == others
        assert [secrets.view(one, viewer) for viewer in VIEWERS] == [
            secrets.view(other, viewer) for viewer in VIEWERS
        ]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.sampled(4)
def test_no_view_names_a_ship_that_is_still_hidden(seed):
    for battle, _, _ in played(any_twisted_scenario(Random(seed)), seed):
        hidden = [ship.name.lower() for ship in battle.ships.values() if ship.status == "hidden"]
        seen = (
            repr(secrets.view(battle, "blue")).lower() if battle.delayed or battle.pending else ""
        )
        assert [name for name in hidden if name in seen] == []


def reread(scenario):
    data = tomllib.loads(from_battle.as_toml(scenario))
    return read_data(data, "again", lambda table: read_scenario(table, library.lookup(None)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.sampled(4)
def test_a_scenario_is_written_as_it_was_read(seed):
    scenario = any_twisted_scenario(Random(seed))
    again = reread(scenario)
    # The test crew is not one that a file can give back unchanged.
    crewed = (evolve(each, crew=REGULARS) for each in again.ships)
    assert evolve(again, ships=tuple(crewed)) == scenario


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.sampled(8)
def test_a_map_with_something_left_to_do_can_be_saved_as_a_scenario_at_any_moment(seed):
    steps = played(any_twisted_scenario(Random(seed)), seed, desk=True)
    reasons = {
        why_not_a_scenario(battle) for at, (battle, _, _) in enumerate(steps) if at % 40 == 0
    }
    assert reasons == {""}
