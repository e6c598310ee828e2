"""Two evenings of a campaign, run by the GM's commands alone. Its figures are worked by hand."""

from bridge.content import library, party_file
from bridge.game.flow import GoOn
from bridge.host import party_manager
from bridge.host.launch import NewGame
from bridge.host.players import ONLOOKER
from tests.helpers.games import go
from tests.helpers.hosts import run, settle, submit
from tests.helpers.parties import converse, do

OFFICERS = (
    *("Ibarra", "Captain", "Ann"),
    *("Grak", "Helm", "Bo"),
    *("Tolliver", "Engineering", ""),
    *("Wen", "Science", ""),
)


def an_evening(path):
    duel = library.load_playable("duel")
    return NewGame(duel, 1, {"red": "gm"}, desk=True, party=party_file.read(path)).start()


def ships(host):
    return host.game.state.ships


def takes(structure, ship):
    return "Give or take Structure", ship, f"=-{structure}", "That is all"


def test_a_stunt_a_boarding_terms_five_days_in_dock_and_the_recap():
    entered = "cruiser", "Our own officers", "Petrel", "4", *OFFICERS, "Grak", "Ibarra"
    converse(party_manager.PartyManager().submit, party_manager.NEW, *entered).checked()
    path = party_file.read("petrel").path

    host = an_evening(path)
    run(host, "Begin the fight")
    go(host.game, "petrel", "action")
    run(host, "Typed dice", "every ship")
    assert (ships(host)["petrel"].structure, ships(host)["harrow"].structure) == (14, 14)

    # The stunt fails, 1 against 2. It costs 11 of the 14 Structure, and 1 of Tolliver's 5 Courage.
    stunt = "Tolliver", "Vent the core", "wits + engineering vs 4"
    run(
        host,
        "Try a stunt",
        *stunt,
        *takes(5, "Harrow"),
        *takes(11, "Petrel"),
        "Insight",
        "1s",
        "2s",
    )
    assert (ships(host)["petrel"].structure, ships(host)["harrow"].structure) == (3, 14)
    run(host, "Make something happen", "Knock out", "Petrel", "warp", "Now")
    run(host, "Choose what lasts", "Make it last", "Done")

    run(host, "Petrel: Leave the bridge", "Grak", "Nobody else", "Harrow", "story")
    offers = host.snapshot(host.keyboard).decision.offers
    assert not [each for each in offers if each.kind == "fire" and not each.why_not]

    parley = "Capt. Rook", "capable", "Go home", "Fight on", "the crew, from afar"
    withdraws = "Take a ship away", "Harrow", "That is all"
    run(host, "Open a parley", *parley, *withdraws, "Nothing")
    settle(host)
    run(host, "End the scene", "by force")
    submit(host, GoOn()).checked()
    assert (host.game.over, ships(host)["harrow"].status) == (True, "withdrawn")
    host.close()

    do(path, "record", "Border Duel", "Record it")
    party = library.load_party(path)
    assert (party.structure, party.conditions) == (3, ("warp",))
    assert party.members["engineering"].courage == 4
    assert [each.name for each in party.memory.enemies] == ["Harrow"]

    # Five days at 2 a day make 3 into 13, and the third of them mends the warp drive.
    do(path, "dock", "5", "yes")
    host = an_evening(path)
    own = host.game.state.ships["petrel"]
    assert (own.structure, own.conditions, own.officers["helm"].away) == (13, {}, 0)
    run(host, "Show Previously")
    recap = host.snapshot(ONLOOKER).previously
    assert recap == (
        "Petrel met Harrow.",
        'Tolliver tried a stunt, "Vent the core", but it failed.',
        "Petrel took damage to its warp drive.",
        "Grak left the bridge and went aboard Harrow.",
        "In the middle of the fight, the crew parleyed with Capt. Rook, and won.",
        "Harrow got away.",
        "Petrel won the fight against Harrow.",
        "Petrel limped away with 3 of its 14 Structure.",
        "It still needed repairs to its warp drive.",
    )
    host.close()
