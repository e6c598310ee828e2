"""The exact odds, against icepool's working of the rulebook and a published table."""

import pytest

from bridge.battle.rules import weapons
from bridge.battle.specs import Weapon
from bridge.core import odds
from tests.helpers.icepool_dice import successes

BEAM = Weapon("Beam", "beam", "fore", 3, 4, bonus=5)
MISSILE = Weapon("Tube", "missile", "fore", 4, 6, damage=4, salvos=2)


def close(value):
    return pytest.approx(value, abs=1e-10)


def chance(die, test):
    return sum(ways for outcome, ways in die.items() if test(outcome)) / die.denominator()


@pytest.mark.parametrize("pool", [-3, 0, 1, 2, 3, 6, 11, 20, 40])
def test_a_pool(pool):
    die = successes(pool)
    for count in range(-1, 45):
        assert odds.at_least(pool, count) == close(float(die.probability(">=", count)))
    for count, share in enumerate(odds.distribution(pool)):
        assert share == close(float(die.probability(count)))
    assert odds.mean(pool) == close(float(die.mean()))
    assert odds.expected(pool, lambda n: min(n, 2)) == close(float(die.clip(0, 2).mean()))


# From the Probability Math table of the nWoD fan wiki: for each pool, the percent chance of at
# least 1, 2, 3... successes, truncated to two decimals.
PUBLISHED = {
    1: "30.00 3.00 0.30 0.03 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00",
    2: "51.00 13.20 2.13 0.29 0.03 0.00 0.00 0.00 0.00 0.00 0.00 0.00",
    3: "65.70 26.01 6.73 1.30 0.21 0.03 0.00 0.00 0.00 0.00 0.00 0.00",
    4: "75.99 38.94 13.80 3.64 0.77 0.14 0.02 0.00 0.00 0.00 0.00 0.00",
    5: "83.19 50.77 22.53 7.56 2.02 0.45 0.09 0.01 0.00 0.00 0.00 0.00",
    6: "88.23 61.00 32.03 13.00 4.23 1.14 0.27 0.05 0.01 0.00 0.00 0.00",
    7: "91.76 69.52 41.57 19.66 7.53 2.40 0.65 0.15 0.03 0.00 0.00 0.00",
    8: "94.23 76.44 50.65 27.14 11.91 4.38 1.38 0.38 0.09 0.02 0.00 0.00",
    9: "95.96 81.95 58.94 35.02 17.27 7.17 2.56 0.79 0.22 0.05 0.01 0.00",
    10: "97.17 86.27 66.27 42.93 23.39 10.81 4.30 1.50 0.46 0.13 0.03 0.00",
    11: "98.02 89.63 72.61 50.57 30.01 15.25 6.70 2.58 0.88",
}


@pytest.mark.parametrize("pool", PUBLISHED)
def test_a_pool_agrees_with_the_published_table(pool):
    for count, figure in enumerate(map(float, PUBLISHED[pool].split()), 1):
        # Rounded first, so that an exact 51 is not read as 50.999...
        percent = round(100 * odds.at_least(pool, count), 9)
        assert figure <= percent < figure + 0.01


@pytest.mark.parametrize("most", [0, 2, 5])
def test_a_capped_distribution_keeps_its_tail_in_the_last_entry(most):
    capped = successes(6).clip(0, most)
    assert list(odds.distribution(6, most)) == close([float(p) for p in capped.probabilities()])


def test_the_largest_pool():
    assert sum(odds.distribution(100)) == close(1)
    assert odds.expected(100, float) == close(100 / 3)
    assert odds.at_least(100, 10_000) == 0


PAIRS = [(6, 5), (5, 6), (4, 4), (0, 1), (1, 0), (-2, 0), (0, 7), (12, 2)]


@pytest.mark.parametrize(("pool", "against"), PAIRS)
def test_margins(pool, against):
    net = (successes(pool) - successes(against)).clip(0, None)
    found = odds.margins(pool, against)
    assert list(found) == close([float(net.probability(n)) for n in range(len(found))])
    assert sum(found) == close(1)


@pytest.mark.parametrize(("pool", "against"), PAIRS)
def test_initiative(pool, against):
    net = successes(pool) - successes(against)
    mine, theirs = max(0, pool), max(0, against)
    share_of_ties = 0.5 if mine == theirs else mine > theirs
    expected = chance(net, lambda n: n > 0) + share_of_ties * chance(net, lambda n: n == 0)
    assert odds.higher_initiative(pool, against) == close(expected)


@pytest.mark.parametrize("weapon", [BEAM, MISSILE], ids=["beam", "missile"])
@pytest.mark.parametrize("pool", [-1, 1, 6, 14])
@pytest.mark.parametrize(("shield", "structure"), [(0, 1), (0, 12), (2, 2), (3, 5), (4, 12)])
def test_a_shot(weapon, pool, shield, structure):
    damage = successes(pool) if weapon is BEAM else successes(pool).map(lambda n: 4 if n else 0)
    assert weapons.shot_odds(weapon, pool, shield, structure)._asdict() == close(
        {
            "damage": float(damage.mean()),
            "through": chance(damage, lambda n: n > shield),
            "condition": chance(damage, lambda n: n - shield >= 2),
            "rocked": chance(damage, lambda n: n >= 3 and n > shield),
            "kill": chance(damage, lambda n: n - shield >= structure),
        }
    )
