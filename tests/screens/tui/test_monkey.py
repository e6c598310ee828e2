import pytest

from tests.helpers.monkey import STARTS, wander


@pytest.mark.sampled(15)
@pytest.mark.parametrize("seed", range(len(STARTS)))
async def test_random_input_meets_no_crash_and_no_dead_end(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (await wander(seed, 60)).total() == 60
