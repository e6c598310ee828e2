"""Courage that the GM awards outside a battle."""

import pytest

from bridge.battle.edits import Award
from bridge.battle.orders import Boost
from bridge.content import library
from bridge.core.errors import Refused
from bridge.game import flow
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.scenes.check import MakeCheck
from tests.helpers.hosts import run
from tests.helpers.parties import petrel

EPISODE = """title = "T"
ship = { name = "S", class = "cruiser" }
[[scenes]]
id = "a"
kind = "check"
title = "The lock"
officer = "helm"
attribute = "wits"
skill = "science"
next = "b"
[[scenes]]
id = "b"
kind = "ending"
title = "Done"
"""


def test_an_award_in_a_check_is_told_and_can_be_spent_there(tmp_path):
    (tmp_path / "e.toml").write_text(EPISODE, "utf-8")
    party = petrel(tmp_path, "[party.officers.helm]\ncourage = 0")
    game = Game.new(library.load_episode(tmp_path / "e.toml"), 1, desk=True, party=party)
    host, insight = Host(game), MakeCheck(Boost(insight=True))
    assert game.waiting.why_not(insight)
    run(host, "Award Courage", "Grak", "Value")
    assert host.snapshot(host.keyboard).log[-1].text.endswith("and regains 1 Courage.")
    game.answer(insight)
    game.answer(Award(game.party.id, "helm", "nature"))
    grak = flow.party_now(game.played).members["helm"]
    assert (grak.courage, grak.nature_met) == (5, True)
    with pytest.raises(Refused, match="Courage is full"):
        game.answer(Award(game.party.id, "helm", "value"))
