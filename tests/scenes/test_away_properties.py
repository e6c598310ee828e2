"""Away missions and quoits under random orders and edits, and their odds against icepool."""

import random

import icepool
import pytest

from bridge.content.scene_kinds import KINDS
from bridge.core.dice import Dice, throw
from bridge.core.errors import Refused
from bridge.core.prompts import Roll
from bridge.core.seeded import Stream
from bridge.core.terms import STATIONS
from bridge.present.narration.narrator import Narrator
from bridge.scenes.away import checks
from bridge.scenes.away.records import Act, GmMove, TakeOption, Train
from bridge.scenes.away.specs import DamageDice
from bridge.scenes.quoits.rules import Toss
from bridge.scenes.stage import Adjust
from bridge.screens.tui.kit.glyphs import _TABLE
from bridge.screens.tui.kit.rows import width
from bridge.storage.saves import codec
from tests.helpers import boards
from tests.helpers.away_missions import TASK, dice, match, mission, stage_of
from tests.helpers.boards import presenter
from tests.helpers.games import told

FOES = ("relic-cultist", "polar-raider", "polar-elite", "war-beast")
STRAYS = (
    Act("volley", 9),
    Act("dance"),
    TakeOption("opening", -2),
    GmMove("attack"),
    Train("x"),
    Toss(7),
    dice(0),
)


def any_mission(chance):
    foes = [{"foe": chance.choice(FOES)} for _ in range(chance.randint(1, 8))]
    keys = chance.choice([{}, {"ambush": 8}, {"task": TASK, "moves": ["danger", "ammunition"]}])
    return mission(*chance.sample(STATIONS, chance.randint(1, 6)), foes=foes, rounds=4, **keys)


def any_match(chance):
    return match(target=chance.choice([5, 30]))


def check_board(stage, chance):
    cells, height = chance.choice([(80, 10), (80, 12), (100, 15), (140, 20), (140, 24)])
    rows = boards.board(stage, cells, height)
    assert {width(row) for row in rows} == {cells}
    assert len(rows) <= height
    assert all(span.text.translate(_TABLE).isascii() for row in rows for span in row)


def an_order(stage, chance):
    shows, legal = presenter(stage), list(stage.prompt().legal())
    assert [offer.order for offer in shows.offers(stage) if not offer.why_not] == legal != []
    best = KINDS[stage.KIND].ai(stage, Stream(chance.getrandbits(32), ""))
    assert best in legal
    assert all(
        (shows.question(stage), shows.view(stage, {}).situation, shows.hint_text(stage, best))
    )
    return chance.choice([best, chance.choice(legal)])


@pytest.mark.parametrize("edits", [0, 15], ids=["alone", "with_a_gm"])
@pytest.mark.parametrize("setting", [any_mission, any_match])
@pytest.mark.parametrize("seed", range(12))
def test_every_scene_ends_and_a_refusal_changes_nothing(setting, seed, edits):
    chance, narrator = random.Random(seed), Narrator()
    stage = stage_of(setting(chance))
    for _ in range(2000):
        if stage.outcome:
            break
        if chance.random() < 0.1:
            check_board(stage, chance)
            before, knob = stage.copy(), chance.choice(list(stage.stats()))
            for stray in (*STRAYS, Adjust(knob.key, knob.high + 1)):
                with pytest.raises(Refused):
                    stage.apply(stray)
            assert (
                stage
                == before
                == codec.plain_converter().structure(
                    codec.plain_converter().unstructure(stage), type(stage)
                )
            )
        if edits and chance.random() < 0.2:
            edits, knob = edits - 1, chance.choice(list(stage.stats()))
            answer = Adjust(knob.key, chance.choice([knob.low, min(knob.high, knob.low + 12)]))
        elif isinstance(prompt := stage.prompt(), Roll):
            answer = Dice(
                tuple(throw(pool, lambda n: chance.randint(1, n)) for pool in prompt.pools)
            )
        else:
            answer = an_order(stage, chance)
        assert all(line.text for line in told(stage.apply(answer), narrator))
    assert stage.outcome in ("won", "lost")
    check_board(stage, chance)


@pytest.mark.parametrize(
    ("shape", "clean", "costly"), [(checks.D20, 20, 13), (checks.TWO_D6, 10, 7)]
)
def test_the_odds_of_a_roll_agree_with_icepool(shape, clean, costly):
    for bonus in range(-9, 21):
        total = shape[0] @ icepool.d(shape[1]) + bonus
        success, miss = total.probability(">=", clean), total.probability("<", costly)
        exact = tuple(map(float, (success, 1 - success - miss, miss)))
        assert checks.Check(shape, (("", bonus),)).chances == pytest.approx(exact)


@pytest.mark.parametrize("halves", [1, 2, 3])
def test_the_odds_of_felling_a_foe_agree_with_icepool(halves):
    damage = ((2 @ icepool.d6 - 2) * halves // 2).map(lambda dealt: max(1, dealt))
    for health in range(1, 17):
        exact = float(damage.probability(">=", health))
        assert checks.chance_to_fell(DamageDice(2, 6, -2), health, halves) == pytest.approx(exact)
