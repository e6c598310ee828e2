from bridge.core.memo import Memo


def test_a_memo_starts_afresh_when_it_is_full():
    memo = Memo(3)
    assert [memo.keep(n, -n) for n in range(4)] == [0, -1, -2, -3]
    assert memo == {3: -3}
