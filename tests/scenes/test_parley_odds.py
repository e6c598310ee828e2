"""A parley's odds against icepool's, its AI, and what holds in every parley."""

import random
from itertools import combinations_with_replacement

import icepool
import pytest

from bridge.core.dice import Dice, Throw
from bridge.core.errors import Refused
from bridge.core.prompts import Over, Roll
from bridge.core.seeded import Stream
from bridge.scenes.parley import ai, odds
from bridge.scenes.parley.orders import Escalate, GiveIn, Hinder, MeetFate, Open, StepForward
from bridge.scenes.parley.traits import SIZES
from bridge.screens.tui.kit.glyphs import _TABLE
from bridge.screens.tui.kit.rows import width
from tests.helpers import boards
from tests.helpers.boards import presenter
from tests.helpers.desks import text
from tests.helpers.parleys import PERSON, THREAT, episode, opened, parley, throw

PAIRS = list(combinations_with_replacement(SIZES, 2))
OPENINGS = [*PAIRS, *((*pair, 4) for pair in PAIRS)]
STRAYS = [
    *(StepForward("cook"), Open("duty", "duty"), Open("", ""), Hinder("duty"), GiveIn()),
    *(Escalate("weapon"), Escalate("weapon", 7), Escalate("duty"), Escalate("security", 10)),
    *(MeetFate(dies=True), Dice(()), Dice((Throw((13,)),))),
]


def die(sides):
    return icepool.d(sides).map({1: 0})


def opening(sizes):
    return icepool.Pool([die(sides) for sides in sizes]).highest(2).sum()


def chance(event):
    return pytest.approx(float(event.probability(True)), abs=1e-12)


def test_opening_odds_equal_icepools():
    for sizes in OPENINGS:
        ours = opening(sizes)
        for stakes in range(25):
            assert odds.chance_to_beat(sizes, stakes, True) == chance(ours > stakes)
        for theirs in PAIRS[::3]:
            assert odds.chance_to_hold(sizes, theirs) == chance(ours >= opening(theirs))


def test_the_odds_of_each_raise_equal_icepools():
    for sides in SIZES:
        for more in ((), (6,), (8,), (10,), (6, 6), (6, 8), (6, 10)):
            thrown = sum(map(die, more), die(sides))
            for gap in range(29):
                assert odds.chance_to_beat((sides, *more), gap) == chance(thrown > gap)


def test_an_offers_odds_are_those_of_its_dice(home):
    game = episode(home)
    game.answer(StepForward("captain"))
    assert game.scene.chance(Open("duty", "ingenuity")) == chance(
        opening((8, 6)) >= opening((8, 12))
    )
    throw(game, Open("duty", "bravado"), 7, 7)
    game.answer(Hinder("distinction1"))
    assert game.scene.chance(Open("duty", "bravado")) == chance(opening((8, 10, 4)) > 14)
    throw(game, Open("duty", "bravado"), 3, 3, 2)
    assert game.scene.chance(Escalate("operations")) == chance(die(8) + die(6) > 8)


def test_the_ai_fights_on_when_close_and_gives_in_when_it_is_hopeless(home):
    assert isinstance(opened(episode(home), (4, 4), (4, 5)).suggestion(), Escalate)
    assert opened(episode(home), (2, 2), (8, 10)).suggestion() == GiveIn()


@pytest.mark.parametrize(("setting", "gives_in"), [(6, False), (10, True)])
def test_the_ai_takes_a_risk_unless_it_would_be_fatal(home, setting, gives_in):
    game = opened(episode(home), ours=(5, 5))
    throw(game, Escalate("security", setting), 5, 5)
    assert (game.suggestion() == GiveIn()) == gives_in


def answer_for(stage, luck):
    prompt = stage.prompt()
    if isinstance(prompt, Roll):
        return Dice(tuple(Throw((luck.randint(1, pool.sides),)) for pool in prompt.pools))
    legal, chosen = list(prompt.legal()), ai.choose(stage, Stream(luck.getrandbits(32), ""))
    offered = [offer.order for offer in presenter(stage).offers(stage) if not offer.why_not]
    assert chosen in legal
    assert all(order in offered for order in legal)
    return luck.choice([chosen, luck.choice(legal)])


@pytest.mark.parametrize("them", [PERSON, THREAT], ids=["person", "threat"])
@pytest.mark.parametrize("attacker", ["crew", "opposition"])
@pytest.mark.sampled(4)
def test_every_parley_ends_and_a_refusal_changes_nothing(home, them, attacker):
    start = episode(home, parley(keys=f'attacker = "{attacker}"', them=them)).scene
    outcomes = set()
    for seed in range(30):
        stage, luck = start.copy(), random.Random(seed)
        for _ in range(80):
            if isinstance(stage.prompt(), Over):
                break
            before, stray = stage.copy(), luck.choice(STRAYS)
            if stage.waiting or stage.why_not(stray):
                with pytest.raises(Refused):
                    stage.apply(stray)
                assert stage == before
            stage.apply(answer_for(stage, luck))
            assert stage.crew.plot_points >= 0
        outcomes.add(stage.outcome)
        cells, height = luck.randint(80, 200), luck.randint(12, 27)
        for shown in (start, before, stage):
            board = boards.board(shown, cells, height)
            assert [width(line) for line in board] == [cells] * height
            assert text(board).translate(_TABLE).isascii()
    assert outcomes == {"won", "lost"}
