import pytest

from tests.games import duel
from tests.screens.monkey import wander


@pytest.mark.parametrize("seed", range(3))
async def test_random_input_meets_no_crash_and_no_dead_end(seed):
    seen = await wander(seed, 150, duel(seed) if seed else None)
    assert len(seen) > 1
