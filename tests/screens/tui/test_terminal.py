"""The real program in a pseudo-terminal."""

import os

from bridge.battle.edits import Note
from bridge.storage.saves import reading
from tests.helpers.platforms import needs_pty

pytestmark = needs_pty


def test_keys_written_in_one_burst_act_in_order(tmp_path):
    from benchmarks.terminal import COMMAND, running

    path = tmp_path / "game.bells"
    burst = ":struct harrow\r7\r" + "nfirst\r" + "nwrong\x15\x1b[200~pasted\x1b[201~ too\r" + "\x11"
    with running([*COMMAND, "gm", "duel", "--save", str(path)]) as terminal:
        terminal.wait_for("Begin")
        os.write(terminal.descriptor, burst.encode())
        terminal.wait_for("The game is saved")
    game = reading.read(path)
    assert game.state.ships["harrow"].structure == 7
    assert [step.answer for step in game.played[-2:]] == [Note("first"), Note("pasted too")]
