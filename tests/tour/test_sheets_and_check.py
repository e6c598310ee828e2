"""A tour's sheets, its status lines and `check` say what the tour does."""

import pytest

from bridge.analysis.sheets import handout, pools, sheets_of_game
from bridge.battle import orders as o
from bridge.battle.rules import engine
from bridge.battle.scenario import Objective
from bridge.content import user_folder
from bridge.content.tours import bundled_pack, pack_with_user_files
from bridge.present.battle.view import battle_view
from bridge.screens.cli.main import main
from tests.helpers import tours
from tests.helpers.games import duel
from tests.helpers.table import Table, blue


def wounded_tour():
    game = tours.before_the_flagship(tours.tour())
    return tours.amend(game, {"members": tours.party(game).with_member("helm", health=2).members})


def printed_initiative(game):
    (subject,) = handout.of_game(game).subjects
    return pools.of_order(subject, o.Trade(subject.ship.id, "captain", 0))


def test_the_sheets_count_a_wound_as_the_battle_does():
    between, fighting = wounded_tour(), tours.to_battle(tours.choose(wounded_tour(), "lane/0"))
    rolled = engine.pool_size(fighting.state, o.Trade(tours.party(fighting).id, "captain", 0))
    for game in (between, fighting):
        assert printed_initiative(game).size == rolled
        assert "Wounded helm" in printed_initiative(game).parts
        assert handout.of_game(game).rules == fighting.state.rules


def test_the_sheets_give_the_withdrawal_rule_of_their_own_ship():
    for game in (wounded_tour(), tours.to_battle(tours.choose(wounded_tour(), "lane/0"))):
        html = sheets_of_game(game)
        assert "turns running" not in html
        assert "spool for a Maneuver, and end that turn with no enemy" in html
        assert "Spool once, then jump" in html
    assert "in two turns running, and end the second with" in sheets_of_game(duel())


def test_a_warm_drive_is_never_spooled_one_of_two():
    t = Table(blue(band=6, warm_drive=True), objectives=(Objective("blue", "escape"),))
    assert battle_view(t.battle, {}).goals[0].progress == "1 turn to spool"
    view = battle_view(t.go("blue", "movement").do(o.Spool, "helm").end_turn().battle, {})
    assert view.goals[0].progress == "1 turn to spool"
    assert not any("spooled" in note for note in view.ships["blue"].notes)


HULL = '[[hulls]]\nid = "big"\nname = "Big"\nclass = "destroyer"\n'
SYSTEMS = ("cloak", "armour", "thrusters", "ink")
GUN = '{{ name = "Gun {}", kind = "beam", arc = "fore", range = "1-2", bonus = 3 }}'
FLAGSHIPS = [key for key, captain in bundled_pack().captains.items() if captain.flagship]


def systems(kinds):
    return HULL + "".join(f'[[hulls.systems]]\nkind = "{kind}"\n' for kind in kinds)


def armed(own, added):
    guns = [GUN.format(number) for number in range(own + added)]
    ship = 'name = "Gunboat", structure = 9, shields = { fore = 3, aft = 3 }'
    ship += f", weapons = [{', '.join(guns[:own])}]"
    return HULL.replace('"destroyer"', f"{{ {ship} }}") + f"weapons = [{', '.join(guns[own:])}]"


def captains(keys):
    entry = '[[captains]]\nid = "{0}"\nname = "{0}"\nship = "S"\nclass = ["raider"]\nmanner = "M"\n'
    return "".join(map(entry.format, keys))


def checked(path, text, capsys):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return main(["check", str(path)]), "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (systems(SYSTEMS), "room for 4, and its class already has 1"),
        (armed(10, 3), "room for 12, and its class already has 10"),
        (armed(10, 2), ""),
        (systems(SYSTEMS[:3]), ""),
        (captains(FLAGSHIPS), "a tour needs a flagship"),
        (captains(FLAGSHIPS[1:]), ""),
    ],
)
def test_check_says_of_a_tours_file_what_the_game_says(text, why, tmp_path, capsys):
    installed = user_folder.folder("tour") / "mine.toml"
    for path in (tmp_path / "mine.toml", installed):
        status, said = checked(path, text, capsys)
        assert (bool(status), ": ok" in said) == (bool(why), not why)
        assert why in said
    left_out = pack_with_user_files()[1].get(str(installed), [])
    assert bool(left_out) == bool(why)
    assert all(each in said for each in left_out)


def test_check_counts_the_users_other_files(capsys):
    folder = user_folder.folder("tour")
    assert checked(folder / "a.toml", captains(FLAGSHIPS[1:]), capsys)[0] == 0
    assert (
        "a tour needs a flagship" in checked(folder / "b.toml", captains(FLAGSHIPS[:1]), capsys)[1]
    )
