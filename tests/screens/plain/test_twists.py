"""Warnings, tasks, choices and blind fire in plain mode."""

import re

from bridge.battle import orders as o
from bridge.content.library import load_ship
from bridge.game.game import Game
from tests.helpers import twisted_games as games
from tests.helpers.captains import duel_with


def number_of(words, printed):
    (number,) = re.findall(rf"^ +(\d+)\. .*{words}", printed, re.MULTILINE)
    return number


def test_the_helm_hears_of_warnings_and_tasks_and_the_action_follows(typing):
    (movement, *_) = typing(game := games.rescue())
    _, action, *_ = typing(game, number_of("End Movement", movement))
    assert "At the start of turn 2, every ship in bands 1-4 takes 3 damage." in movement
    assert '"Beam them off": 0 of 6, 3 turns to do it or lose, from bands 4-6.' in movement
    assert "Holding position: ends in a warned band: The star is about to flare." in movement
    assert "Trader (green, neutral): band 2" in movement
    assert "Halcyon (object): band 5; Structure 6 of 6." in movement
    assert "Turn 1, blue: Action." in action


def test_a_choice_lists_its_options_and_the_last_words_are_in_the_epilogue(typing):
    asked, ended, *_ = typing(games.terms(), "1")
    assert "3. Bluff (5 dice, 51% chance). Comms needs 2 successes on Wits + Persuasion." in asked
    assert '"Good night."' in ended.partition("Draw.")[2]


def test_a_blind_shot_is_listed_once_a_weapon_and_takes_its_band_as_a_word(typing):
    game = games.blind_hunt()
    number = number_of("Fire Beam blind", typing(game)[0])
    _, refused, *_ = typing(game, f"{number} band 1", f"{number} band 6")
    assert "that weapon can fire into band 3, 4, 5, 6, 7 or 8" in refused
    assert o.FireBlind("blue", "tactical", "red", 0, 6) in [step.answer for step in game.played]


def test_the_gm_can_hold_a_trigger_back(typing):
    game = games.asking_the_gm()
    asked, *_ = typing(game, "2")
    assert "The mine is about to fire" in asked
    assert not game.state.pending
    assert not game.state.ships["blue"].missing("fore") + game.state.ships["blue"].missing("aft")


def test_a_move_is_told_once_a_battle_and_again_by_look(typing):
    game = Game.new(duel_with("hale", load_ship("cruiser")), 1)
    *played, looked, _ = typing(game, *[""] * 20, "look")
    assert "Turn 2, Resolute" in "".join(played)
    assert ("".join(played).count("'s move."), looked.count("'s move.")) == (1, 1)
