"""Random triggers, objects and tasks, played through the host and shown by every front end."""

from random import Random

import pytest
from attrs import evolve

from bridge.battle.triggers import Action, Trigger
from bridge.game.game import Game
from bridge.storage.saves import reading, writing
from tests.helpers.front_ends import play_at_random, written_out
from tests.helpers.rooms import game_in, seated
from tests.helpers.twists import any_twisted_scenario, twist

CREW = {"Ana": "captain helm science", "Bo": "tactical engineering comms"}
SECRET = Trigger(
    "structure",
    (Action("say", text="Xyzzy"), Action("damage", 3, bands=(1, 8))),
    name="Plugh",
    level=(0, 99),
    flag="never set",
    warning="Plover",
)


def shared(scenario, seed, desk):
    room, *_ = seated(Game.new(scenario, seed, {"blue": "human"}, desk=desk), "blue", **CREW)
    return room


@pytest.mark.sampled(7)
@pytest.mark.parametrize("seed", range(6))
def test_every_front_end_shows_a_twisted_game_which_undo_and_its_save_repeat(seed, tmp_path):
    rng = Random(seed)
    room = shared(any_twisted_scenario(rng), seed, desk=seed % 2 == 1)
    game = game_in(room)
    writing.save_as(game, tmp_path / "twists.db")
    for step, _ in enumerate(play_at_random(room, rng)):
        if step % 20 == 1:
            written_out(game, players=step % 40 == 1)
    exported, played = written_out(game, players=False), game.played
    room.close()

    resumed = reading.resume(tmp_path / "twists.db")
    assert written_out(resumed, players=False) == exported
    resumed.go_to(back := rng.randrange(game.head))
    for step in played[back + 1 :]:
        assert resumed.record(step.answer, step.by) == step.events
    resumed.store.close()


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(4))
def test_a_secret_trigger_that_never_fires_changes_no_byte_that_players_get(seed):
    def all_that_is_sent(scenario):
        room = shared(scenario, seed, desk=seed % 3 == 1)
        game = game_in(room)
        for sent in play_at_random(room, Random(seed)):
            yield from sent
            yield repr(game.view("red"))
            if not game.scene.desk:
                yield repr(game.prompt)
        yield from written_out(game, players=True)

    plain = any_twisted_scenario(Random(seed)) if seed else twist("turn_limit = 2")
    twisted = evolve(plain, triggers=(SECRET, *plain.triggers))
    for without, with_it in zip(all_that_is_sent(plain), all_that_is_sent(twisted), strict=True):
        assert with_it == without


def test_only_the_gms_copies_list_the_scenarios_triggers():
    game = Game.new(evolve(twist(""), triggers=(SECRET,)), 1)
    assert ["Xyzzy" in text for text in written_out(game, players=False)] == [True] * 5
    assert ["Xyzzy" in text for text in written_out(game, players=True)] == [False] * 5
