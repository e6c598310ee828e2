"""Section 18: triggers."""

import pytest
from attrs import evolve

from bridge.battle import edits as d
from bridge.battle import events as e
from bridge.battle import trigger_events as t
from bridge.battle.orders import (
    Boost,
    Decide,
    DecideByRoll,
    EndPhase,
    Fire,
    Hail,
    Move,
    Repair,
    Scan,
    Speak,
    Use,
)
from bridge.battle.rules import engine, secrets
from bridge.battle.rules.action_kind import ActionKind
from bridge.battle.rules.actions import ACTIONS
from bridge.battle.rules.ship_actions import tell
from bridge.battle.triggers import Action
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.records import GM
from bridge.core.terms import NO_SIDE
from bridge.present.narration.narrator import Narrator
from tests.helpers.table import BEAM, TUBE
from tests.helpers.twists import table_with

ROOK = '[[ships]]\nname = "Rook"\nside = "red"\nband = 1\nfacing = "right"\nhidden = true\n'
SAY = '[{ narrate = "Now" }]'


def trigger(keys, do=SAY):
    return f"[[triggers]]\n{keys}\ndo = {do}\n"


def fired(table):
    return len(table.events(t.Said))


def told(table, viewer="blue"):
    narrator = Narrator()
    seen = (event for event in table.log if event.seen_by(viewer))
    return [line.text for event in seen for line in narrator.narrate(event)]


def at_once(do, more="", **ships):
    """The table after red's trigger has done these actions as turn 1 began."""
    return table_with(more + trigger('when = "turn"\nship = "red"', do), **ships)


def test_18_the_designs_first_example_speaks_and_reveals_at_half_structure():
    do = '[{ say = "Enough." }, { reveal = "Rook" }]'
    table = table_with(
        ROOK + trigger('when = "structure"\nship = "red"\nat_most = 7', do),
        red="wear = { fore = 0 }",
    )
    table.go("blue", "action").fire(2)
    assert table["Rook"].status == "hidden"
    table.fire(3)
    assert table["Rook"].active
    assert table.events(t.Said) == [t.Said("Enough.", "red")]
    assert "† Red has 7 or less Structure." in told(table)


def test_18_the_designs_second_example_warns_a_turn_before_and_lands_before_initiative():
    keys = 'when = "turn"\nturn = 3\nwarning = "The star is about to flare."'
    table = table_with(trigger(keys, '[{ damage = 5, bands = "1-4" }]'))
    assert not table.events(t.Warned)
    table.end_turn()
    assert table.events(t.Warned) == [
        t.Warned("The star is about to flare.", 3, True, (1, 2, 3, 4))
    ]
    assert not table.events(e.Hit)
    table.end_turn()
    assert (table.blue.boxes, table.red.missing("aft")) == (
        {"fore": 4, "aft": 0, "structure": 10},
        0,
    )
    assert (table.waiting, table.blue.conditions) == (("blue", "initiative"), {})
    assert len(table.end_turn().events(e.Hit)) == 1


def test_18_the_designs_third_example_patches_a_hull_until_its_system_is_out():
    system = (
        '{ name = "Living hull", station = "engineering", '
        'triggers = [{ when = "turn_end", do = [{ structure = 2 }] }] }'
    )
    table = table_with("", red=f"wear = {{ structure = 5 }}\nclass = {{ systems = [{system}] }}")
    assert table.end_turn().end_turn().red.structure == 9
    table.red.conditions["system1"] = 0
    assert table.end_turn().red.structure == 9
    del table.red.conditions["system1"]
    assert table.end_turn().end_turn().red.structure == 12
    assert told(table)[-3:-1] == ["† Living hull.", "red gains 1 Structure."]


def shoot(successes, **more):
    return lambda table: table.go("blue", "action").fire(successes, **more)


def order(phase, kind, *fields, **named):
    return lambda table: table.go("blue", phase).do(kind, *fields, **named)


PUSH = order("movement", Move, "helm", "red", -1)
MOMENTS = {
    "turn_end": ("blue", lambda table: table.end_turn()),
    "enters": ("red", PUSH),
    "enter": ("red", PUSH),
    "pushed": ("red", PUSH),
    "pushes": ("blue", PUSH),
    "fires": ("blue", shoot(0)),
    "fired_on": ("red", shoot(0)),
    "hits": ("blue", shoot(1)),
    "hit": ("red", shoot(1)),
    "shield": ("red", shoot(4)),
    "rocked": ("red", shoot(5)),
    "condition": ("red", shoot(6)),
    "out": ("red", shoot(16)),
    "scans": ("blue", order("action", Scan, "science", "red", roll=1)),
    "scanned": ("red", order("action", Scan, "science", "red", roll=1)),
    "hails": ("blue", order("action", Hail, "comms", "red", roll=(0, 1))),
    "hailed": ("red", order("action", Hail, "comms", "red", roll=(0, 1))),
    "repairs": ("blue", order("action", Repair, "engineering", "structure", roll=1)),
    "speaks": ("blue", order("action", Speak, "captain", points=2)),
}


@pytest.mark.parametrize("when", MOMENTS)
def test_18_1_each_moment_fires_for_its_own_ship_and_for_no_other(when):
    ship, bring_about = MOMENTS[when]
    other = "blue" if ship == "red" else "red"
    wrong = (
        ""
        if when == "turn_end"
        else trigger(f'when = "{when}"\nship = "{other}"', '[{ narrate = "Wrong" }]')
    )
    table = table_with(
        trigger(f'when = "{when}"\nship = "{ship}"') + wrong, blue="wear = { structure = 9 }"
    )
    assert not fired(table)
    bring_about(table)
    assert table.events(t.Said) == [t.Said("Now")]


@pytest.mark.parametrize(
    ("keys", "fires"),
    [
        ('weapon = "beam"', True),
        ('weapon = "missile"', False),
        ('weapon = "weapon1"', True),
        ('weapon = "stern BEAM"', False),
        ('system = "engines"', True),
        ('system = "shield generator"', False),
        ('other = "blue"', True),
        ('other = "red"', False),
        ('side = "red"', True),
        ('side = "blue"', False),
        ('range = "4-5"', True),
        ("range = 3", False),
        ("band = 7", True),
        ('bands = "1-6"', False),
        ("turn = 1", True),
        ('turn = "2-3"', False),
        ('flag = "armed"', True),
        ('unless = "Armed"', False),
    ],
)
def test_18_1_a_moment_can_be_narrowed(keys, fires):
    table = table_with("flags = { armed = true }\n" + trigger(f'when = "hit"\n{keys}'))
    assert fired(table.go("blue", "action").fire(1, "engines")) == fires


def test_18_1_a_failed_scan_is_no_moment_and_a_hail_can_need_winning():
    table = table_with(trigger('when = "scanned"') + trigger('when = "hailed"\nresult = "won"'))
    table.go("blue", "action").do(Scan, "science", "red", roll=0).do(
        Hail, "comms", "red", roll=(1, 1)
    )
    assert not fired(table)
    assert fired(table.do(Hail, "captain", "red", roll=(2, 1))) == 1


def test_18_1_morale_falls_to_a_figure():
    table = table_with(
        trigger('when = "morale"\nat_most = 2'), red="morale = 3\nwear = { structure = 5 }"
    )
    assert fired(table.go("blue", "action").do(Hail, "comms", "red", "surrender", roll=(1, 0))) == 1


def test_18_1_a_figure_must_rise_before_it_can_fall_again():
    table = table_with(trigger('when = "structure"\nat_most = 9\nrepeat = true'), desk=True)
    for structure, times in ((9, 1), (8, 1), (10, 1), (7, 2)):
        assert fired(table.answer(d.Set("red", "structure", structure))) == times


def test_18_1_a_blow_that_skips_the_figure_still_fires_it_before_the_battle_is_judged():
    table = table_with(ROOK + trigger('when = "structure"\nat_most = 7', '[{ reveal = "Rook" }]'))
    table.go("blue", "action").fire(16)
    assert (table.red.status, table.battle.outcome) == ("destroyed", None)


@pytest.mark.parametrize(
    ("keys", "times"),
    [("", 1), ("repeat = true", 4), ("uses = 3", 3), ("once_a_turn = true", 2), ("every = 2", 2)],
)
def test_18_2_how_often_a_scenarios_trigger_fires(keys, times):
    table = table_with(trigger(f'when = "fires"\n{keys}'))
    for _ in range(2):
        table.go("blue", "action").fire(0).fire(0).end_turn()
    assert fired(table) == times


def test_18_2_a_ships_trigger_fires_every_time_and_can_watch_its_enemies():
    held = (
        'class = { triggers = [{ when = "fires", ship = "enemy", '
        'do = [{ damage = 1, ship = "other" }] }] }'
    )
    table = table_with("", red=held).go("blue", "action").fire(0).fire(0)
    assert (table.blue.boxes["aft"], table.red.boxes["aft"]) == (1, 3)


def test_18_2_a_trigger_does_not_set_itself_off_even_through_another():
    back = 'class = { triggers = [{ when = "hit", do = [{ damage = 1, ship = "enemies" }] }] }'
    table = table_with("", blue=back, red=back).go("blue", "action").fire(1)
    assert [event.ship for event in table.events(e.Hit)] == ["red", "blue", "red"]


def test_18_2_a_chain_stops_at_its_limit_and_the_gm_is_told():
    links = (
        trigger(f'when = "structure"\nship = "red"\nat_most = {11 - n}', "[{ structure = -1 }]")
        for n in range(limits.CHAIN + 2)
    )
    table = table_with("".join(links), desk=True).answer(d.Set("red", "structure", 11))
    assert table.red.structure == 11 - limits.CHAIN
    assert "Reminder: A chain of triggers was stopped after 8." in told(table, GM)


def test_18_2_one_trigger_fires_only_so_often_in_a_turn():
    table = table_with(trigger('when = "enters"\nrepeat = true', "[{ maneuvers = 1 }]")).go(
        "blue", "movement"
    )
    moves = 0
    while table.blue.maneuvers:
        table.do(Move, "helm", "blue", (1, -1)[moves % 2])
        moves += 1
    assert moves == 2 + limits.FIRINGS


def test_18_2_a_marks_trigger_ends_with_it_and_uses_up_one_that_is_for_once():
    mark = (
        '{ name = "Thorns", once = true, triggers = [{ when = "hit", '
        'do = [{ damage = 2, ship = "other" }] }] }'
    )
    table = table_with("", red=f"marks = [{mark}]").go("blue", "action").fire(1).fire(1)
    assert (table.blue.boxes["aft"], table.red.marks) == (1, ())


def test_18_2_terrains_trigger_is_for_the_ships_in_it_that_it_does_not_spare():
    terrain = (
        '[[terrain]]\nname = "Spores"\nbands = "{}"\n{}\n'
        'triggers = [{{ when = "turn_end", do = [{{ structure = -1 }}] }}]\n'
    )
    table = table_with(terrain.format("1-4", "") + terrain.format("2-3", "")).end_turn()
    assert (table.blue.structure, table.red.structure) == (11, 12)
    table = table_with(terrain.format("1-8", 'spares = "blue"')).end_turn()
    assert (table.blue.structure, table.red.structure) == (12, 11)


def test_18_2_a_weapons_effects_fall_on_what_that_weapon_hits():
    weapon = '{ name = "%s", kind = "beam", arc = "fore", range = 4, bonus = 1%s }'
    weapons = weapon % ("Ion", ', on_hit = [{ inflict = "engines" }]'), weapon % ("Plain", "")
    table = table_with("", blue=f"class = {{ weapons = [{', '.join(weapons)}] }}").go(
        "blue", "action"
    )
    assert table.fire(1, weapon=1).fire(0, weapon=0).red.conditions == {}
    assert table.end_turn().go("blue", "action").fire(1, weapon=0).red.conditions == {"engines": 0}


WORN = (
    "morale = 3\nwear = { structure = 6, fore = 1, aft = 1, salvos = { weapon2 = 0 }, "
    "courage = { helm = 1 }, conditions = ['warp', 'comms'] }"
)
CHANGES = {
    "structure = 9": (lambda s: s.structure, 12),
    "structure = -6": (lambda s: s.status, "destroyed"),
    "shields = 2": (lambda s: (s.boxes["fore"], s.boxes["aft"]), (3, 3)),
    'shields = -2, arc = "aft"': (lambda s: (s.boxes["fore"], s.boxes["aft"]), (1, 0)),
    'damage = 3, arc = "aft"': (
        lambda s: (s.boxes["aft"], s.structure, len(s.conditions)),
        (0, 4, 2),
    ),
    'damage = 3, shot = "engines"': (lambda s: "engines" in s.conditions, True),
    "maneuvers = -5": (lambda s: s.maneuvers, 0),
    "speech_dice = 2": (lambda s: s.speech_dice, ("captain", "captain")),
    "courage = 2": (lambda s: (s.officers["helm"].courage, s.officers["comms"].courage), (3, 5)),
    'courage = -1, station = "comms"': (
        lambda s: (s.officers["helm"].courage, s.officers["comms"].courage),
        (1, 4),
    ),
    "salvos = 1": (lambda s: s.salvos, [0, 1, 0]),
    "morale = -3": (lambda s: s.status, "surrendered"),
    'inflict = "Tube"': (lambda s: "weapon2" in s.conditions, True),
    'clear = "warp"': (lambda s: list(s.conditions), ["comms"]),
    "clear = true": (lambda s: s.conditions, {}),
    'mark = "surprised"': (lambda s: [mark.name for mark in s.marks], ["Surprise"]),
    "move = -2": (lambda s: s.band, 5),
    "move = 3": (lambda s: s.band, 8),
    'move = 7, toward = "blue"': (lambda s: s.band, 3),
    "move_to = 1": (lambda s: s.band, 1),
    "turn_around = true": (lambda s: s.facing, "right"),
    'stance = "cautious"': (lambda s: s.stance, "cautious"),
    "flee = true": (lambda s: s.recalled, True),
    "withdraw = true": (lambda s: s.status, "withdrawn"),
    "surrender = true": (lambda s: s.status, "surrendered"),
    'joins = "blue"': (lambda s: s.side, "blue"),
    'board = { name = "Rat", side = "blue", pool = 1, defence = 0, health = 1 }': (
        lambda s: len(s.intruders),
        1,
    ),
}


@pytest.mark.parametrize("action", CHANGES)
def test_18_3_an_action_changes_its_ship_and_the_log_can_say_so(action):
    table, (figure, expected) = at_once(f"[{{ {action} }}]", red=WORN), CHANGES[action]
    assert figure(table.red) == expected
    assert told(table)[told(table).index("† A turn begins.") + 1]


@pytest.mark.parametrize(
    ("whom", "hit"),
    [
        ("", ["red"]),
        ('ship = "blue"', ["blue"]),
        ('ship = "other"', ["blue"]),
        ('ship = "enemies"', ["blue"]),
        ('ship = "allies"', ["Pal"]),
        ('ship = "all"', ["Pal", "Wreck", "blue", "red"]),
        ('side = "red"', ["Pal", "red"]),
        ('bands = "3-6"', ["Wreck", "blue"]),
        ('range = "0-1"', ["Pal", "Wreck"]),
    ],
)
def test_18_3_whom_an_action_is_done_to(whom, hit):
    more = ROOK + '[[ships]]\nname = "Pal"\nside = "red"\nband = 8\nfacing = "left"\n'
    more += '[[objects]]\nname = "Wreck"\nband = 6\nstructure = 5\nside = "red"\n'
    table = at_once(f"[{{ damage = 1{', ' * bool(whom)}{whom} }}]", more)
    assert sorted(table.battle.ships[event.ship].name for event in table.events(e.Hit)) == hit


def test_18_3_a_ship_that_is_revealed_before_initiative_takes_part_in_the_turn():
    table = at_once('[{ reveal = "Rook" }]', ROOK)
    assert table.go("Rook", "action").battle.turn == 1


def test_18_3_speech_dice_that_come_after_the_action_are_for_next_turn():
    table = table_with(
        trigger('when = "turn_end"\nship = "red"', "[{ speech_dice = 2 }]")
    ).end_turn()
    assert len(table.red.speech_dice) == 2


def test_18_3_a_shots_damage_at_the_turns_end_waits_for_its_rocked_checks():
    table = table_with(trigger('when = "turn_end"\nship = "red"', "[{ damage = 6, shot = true }]"))
    table.go("red", "action").do(EndPhase, "captain")
    assert (table.waiting, table.battle.turn) == ("rocked", 1)
    assert (table.fall("helm").battle.turn, table.prone("red")) == (2, ["helm"])


def test_18_3_objectives_and_terrain_come_and_go():
    goal = (
        '{ objective = { side = "blue", kind = "survive", '
        'turn = 3 } }, { drop_objective = "defeat" }'
    )
    more = '[[objectives]]\nside = "blue"\nkind = "defeat"\n[[terrain]]\nkind = "mines"\n'
    table = at_once(
        f'[{goal}, {{ clear_terrain = "mines" }}, {{ terrain = "nebula", aimed = true }}]', more
    )
    assert [goal.kind for goal in table.battle.objectives] == ["survive"]
    assert [(piece.name, piece.first, piece.last) for piece in table.battle.terrain] == [
        ("Nebula", 7, 7)
    ]


@pytest.mark.parametrize(
    ("result", "winners"), [("won", ("blue",)), ("lost", ("red",)), ("draw", ())]
)
def test_18_3_an_ending_has_its_name_and_nothing_follows_it(result, winners):
    table = at_once(f'[{{ end = "Terms", result = "{result}" }}, {{ damage = 3 }}]')
    assert table.log[-1] == e.BattleEnded(winners, "trigger", name="terms")


def test_18_3_a_loss_to_no_enemy_is_no_draw():
    more = (
        '[[tasks]]\nname = "Dig"\nside = "blue"\nsuccesses = 3\n'
        '[[objectives]]\nside = "blue"\nkind = "task"\ntask = "Dig"\n'
    )
    table = table_with(more + trigger('when = "turn"', '[{ end = "lost" }]'), alone=True)
    assert table.battle.outcome.winners == (NO_SIDE,)


def test_18_3_a_new_kind_of_action_is_one_entry(monkeypatch):
    def stun(doing):
        doing.ship.modifier = -doing.action.amount
        tell(doing, doing.action.amount)

    entry = ActionKind(
        "Stun", "number", "{ship} loses {amount:die/dice}", stun, price=-0.3, span=(1, 5)
    )
    monkeypatch.setitem(ACTIONS, "stun", entry)
    table = at_once("[{ stun = 2 }]")
    assert (table.red.modifier, told(table)[-1]) == (-2, "red loses 2 dice.")


LANCE = """
[[class.systems]]
name = "Lance"
station = "engineering"
target = "enemy"

[[class.systems.triggers]]
when = "uses"
do = [{ damage = 5, ship = "other", aimed = true, warning = "It charges" }]
"""


def charged():
    table = (
        table_with("", red=LANCE)
        .go("red", "action")
        .do(Use, "engineering", "system1", "blue", roll=1)
    )
    assert table.events(t.Warned) == [t.Warned("It charges", 2, False, (3,))]
    return table.end_turn()


def test_18_4_an_aimed_strike_lands_on_the_band_after_one_whole_turn():
    table = charged()
    assert not table.events(e.Hit)
    assert [(event.ship, event.cause) for event in table.end_turn().events(e.Hit)] == [
        ("blue", "Lance")
    ]


def test_18_4_it_can_be_dodged_and_spares_the_ship_that_aimed_it():
    table = charged().go("blue", "movement").do(Move, "helm", "blue", -1)
    table.red.band = 3
    assert not table.end_turn().events(e.Hit)
    assert table.events(t.DelayEnded) == [t.DelayEnded("Lance", "It charges", True)]


def test_18_4_it_is_called_off_when_its_system_is_knocked_out():
    table = charged().go("blue", "action").fire(6, "system1")
    assert (table.battle.delayed, told(table)[-1]) == ((), "† Called off: It charges.")


def test_18_4_a_warned_trigger_is_called_off_by_its_flag():
    flare = trigger('when = "turn_end"\nturn = 2\nnotice = 2\nunless = "safe"\nwarning = "Soon"')
    table = table_with(flare + trigger('when = "fires"', '[{ flag = "safe" }]'))
    assert len(table.battle.delayed) == 1
    assert not fired(table.go("blue", "action").fire(0).end_turn().end_turn())


def test_18_4_a_repeating_warning_is_given_once_for_each_of_its_turns():
    table = table_with(trigger('when = "turn"\nturn = 2\nevery = 2\nwarning = "Soon"'))
    for _ in range(4):
        table.end_turn()
    assert ([event.turn for event in table.events(t.Warned)], fired(table)) == ([2, 4, 6], 2)


TERMS = """[{ ask = "Terms?", options = [
  { label = "Yes", do = [{ end = "truce", result = "draw" }] },
  { label = "Bluff", roll = { station = "comms", attribute = "presence", successes = 2 }, do = [
    { surrender = true },
  ], fail = [
    { reveal = "Rook" }, { shields = -1, ship = "blue" }, { maneuvers = 1, secret = true },
  ] },
] }]"""


def test_18_5_a_choice_stops_the_battle_until_the_players_answer():
    table = at_once(TERMS, ROOK)
    assert table.waiting == ("blue", "choice")
    assert list(table.prompt.legal()) == [
        Decide("blue", "captain", 0),
        DecideByRoll("blue", "comms", 1),
    ]
    table.refuses("no such option", Decide, "captain", 2)
    table.refuses("needs a roll", Decide, "captain", 1)
    table.refuses("only The comms officer", DecideByRoll, "helm", 1)
    assert table.do(Decide, "captain", 0).battle.outcome.name == "truce"


def test_18_5_an_options_roll_takes_courage_and_decides_what_follows():
    table = at_once(TERMS, ROOK)
    assert table.pool(DecideByRoll, "comms", 1, boost=Boost(insight=True)) == 3 + 3 + 3
    assert table.do(DecideByRoll, "comms", 1, roll=2).red.status == "surrendered"
    table = at_once(TERMS, ROOK).do(DecideByRoll, "comms", 1, roll=1)
    assert (table["Rook"].active, table.waiting) == (True, ("~rook", "initiative"))


def test_18_6_a_choice_tells_nothing_that_is_hidden_or_secret():
    seen = engine.as_known_to_side(at_once(TERMS, ROOK).prompt).battle
    assert [action.kind for action in seen.pending[0].ask.options[1].fail] == ["shields"]
    assert "rook" not in repr(seen).lower()


def test_18_6_a_warning_tells_what_will_land_but_not_what_will_be_said_or_revealed():
    do = (
        '[{ damage = 3, bands = 2 }, { narrate = "Boo" }, '
        '{ reveal = "Rook" }, { damage = 1, ship = "Rook" }]'
    )
    table = table_with(ROOK + trigger('when = "turn"\nturn = 2\nwarning = "Soon"', do))
    (delayed,) = secrets.view(table.battle, "blue").delayed
    assert delayed.do == (Action("damage", 3, bands=(2, 2)),)


def test_18_6_a_trigger_is_known_once_it_has_fired_unless_it_only_set_a_flag():
    text = trigger('when = "out"') + trigger('when = "fires"\nrepeat = true', '[{ flag = "x" }]')
    table = table_with(
        text + trigger('when = "hit"\nuses = 3', '[{ shields = 1 }, { say = "Ha" }]')
    )
    assert secrets.view(table.battle, "blue").triggers == ()
    seen = secrets.view(table.go("blue", "action").fire(2, weapon=BEAM).battle, "blue")
    assert (seen.flags, [(each.when, len(each.do)) for each in seen.triggers]) == ((), [("hit", 1)])
    assert list(seen.trigger_uses) == ["/0"]
    assert [event.secret for event in table.events(t.Triggered)] == [True, False]


def test_18_7_a_trigger_that_asks_waits_for_the_gm_and_keeps_its_use_if_held_back():
    table = table_with(trigger('when = "fires"\nasks_gm = true'), desk=True).go("blue", "action")
    table.fire(0, weapon=TUBE)
    assert table.waiting == ("", "firing")
    assert "Now" not in repr(secrets.view(table.battle, "blue"))
    assert not fired(table.answer(d.AllowFiring(False)))
    assert fired(table.fire(0).answer(d.AllowFiring(True))) == 1
    with pytest.raises(Refused, match="no trigger is asking"):
        table.answer(d.AllowFiring(True))


def test_18_7_away_from_the_desk_nobody_is_asked():
    assert fired(table_with(trigger('when = "turn"\nasks_gm = true'))) == 1


def test_18_7_the_gm_fires_disarms_and_calls_off():
    text = (
        trigger('when = "gm"')
        + trigger('when = "turn_end"')
        + trigger('when = "turn"\nturn = 2\nwarning = "Soon"')
    )
    table = (
        table_with(text, desk=True)
        .answer(d.SetTrigger(1, armed=False, asks_gm=False))
        .answer(d.CallOff(0))
    )
    assert not fired(table.end_turn())
    assert fired(table.answer(d.FireTrigger("/0"))) == 1


def test_18_7_the_gm_does_any_action_and_it_sets_triggers_off():
    table = table_with(trigger('when = "hit"'), desk=True)
    assert fired(table.answer(d.Act(Action("damage", 2, ship="red")))) == 1
    with pytest.raises(Refused, match="no ship in the fight"):
        table.answer(d.Act(Action("damage", 2, bands=(1, 1))))


def test_18_7_removing_a_ship_takes_what_was_only_about_it():
    text = trigger('when = "hit"\nship = "Rook"') + trigger(
        'when = "hit"', '[{ reveal = "Rook" }, { narrate = "Now" }]'
    )
    table = table_with(ROOK + text, desk=True).answer(d.RemoveShip("~rook"))
    assert [len(each.do) for each in table.battle.triggers] == [0, 1]


def test_18_7_new_house_rules_bind_the_ships_at_once():
    table = table_with("", desk=True)
    table.answer(d.SetRules(evolve(table.battle.rules, courage=2, action_limit=1)))
    table.go("blue", "action").fire(0)
    assert {officer.courage for officer in table.blue.officers.values()} == {2}
    table.refuses("no ship actions left", Fire, "tactical", "red", BEAM, "hull")
