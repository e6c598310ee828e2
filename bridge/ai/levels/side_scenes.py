"""Playing a scene that interrupts a battle with nobody watching, as a simulated fight must."""

from bridge.battle.rules import side_scenes
from bridge.battle.state import Battle
from bridge.battle.triggers import SceneOver
from bridge.content.scene_kinds import KINDS
from bridge.core.dice import Dice
from bridge.core.prompts import Decision, Over
from bridge.core.seeded import Stream, fight_seed, seeded_throw
from bridge.scenes.battles import party_of, spec_of


def play_unseen(battle: Battle, seed: int) -> SceneOver:
    """Have the AI play both sides of the scene that a battle waits for, and return how it ends."""
    waiting = side_scenes.waiting_scene(battle)
    assert waiting is not None
    setup, party = side_scenes.setup_of(waiting), party_of(battle.ships[waiting.ship])
    rules, choose = KINDS[setup.kind].rules, KINDS[setup.kind].ai
    assert not isinstance(choose, str)
    scene, _ = rules.start(spec_of(setup), party, (), False)
    seed = fight_seed(seed, battle.turn, f"scene/{setup.title}")
    while not isinstance(prompt := rules.prompt(scene), Over):
        if isinstance(prompt, Decision):
            rules.apply(scene, choose(scene, Stream(seed, f"ai/{prompt.key}")))
        else:
            rules.apply(scene, Dice(tuple(seeded_throw(seed, pool) for pool in prompt.pools)))
    return side_scenes.ending_for(battle, rules.outcomes(scene, party))
