"""Devices whose messages are repeated, delayed and dropped."""

import random
from collections import Counter

import pytest
from attrs import evolve

from bridge.battle import orders as o
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.requests import Receipt
from bridge.host.together import wire
from tests.helpers.games import duel
from tests.helpers.rooms import buttons, devices, serving, settled, submission, usual

SEATS = {"Ana": ["captain", "helm"], "Sam": ["tactical"], "Jo": ["science", "engineering"]}


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    monkeypatch.setattr("bridge.screens.together.devices.rate_limits.RATE", 100_000)


class Post:
    """Each message arrives from none to three times, and perhaps after later ones."""

    def __init__(self, seed):
        self.chance, self.bag, self.sent = random.Random(seed), [], 0

    def send(self, name, message):
        self.sent += 1
        self.bag += [(self.sent, name, message)] * self.chance.choice([0, 1, 1, 2, 3])

    def arrivals(self):
        while self.bag and self.chance.random() < 0.75:
            yield self.bag.pop(self.chance.randrange(len(self.bag)))


def is_counted(order):
    """A course becomes several orders, and ending a phase may be none."""
    return isinstance(order, o.RollOrder | o.Trade)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.sampled(2)
async def test_terminals_lose_no_accepted_order_and_give_none_twice(seed):
    post, accepted, refused = Post(seed), {}, 0
    with serving(game := duel(seed)) as server:
        async with devices(server) as connect:
            seats = {name: await connect(name=name, stations=own) for name, own in SEATS.items()}
            tokens = {name: device.token for name, device in seats.items()}
            server.room.begin()
            while not game.over:
                await settled(server.room, *seats.values())
                for name, device in seats.items():
                    if device.now.lobby.yours:
                        post.send(name, (device.now.revision, usual(device.now)))
                for number, name, (revision, order) in post.arrivals():
                    if post.chance.random() < 0.05:
                        await seats[name].socket.close()
                        seats[name] = await connect(token=tokens[name], returning=True)
                    await settled(server.room)
                    reply = await seats[name].ask(**submission(revision, order))
                    receipt = wire.from_json(reply["result"], Receipt)
                    if receipt.refusal or receipt.question:
                        refused += 1
                    else:
                        assert number not in accepted
                        accepted[number] = order
    played = {station for own in SEATS.values() for station in own}
    given = [step.answer for step in game.steps if is_counted(step.answer)]
    own = [order for order in given if order.ship == "resolute" and order.officer in played]
    assert own == [order for order in accepted.values() if is_counted(order)]
    assert len(own) > 5
    assert refused > 5


def some_tap(chance, html):
    taps = [each for each in buttons(html) if each["do"] not in ("hint", "seats", "undo", "tab")]
    confirms = [each for each in taps if each["do"] in ("confirm", "agree")]
    return chance.choice(confirms if confirms and chance.random() < 0.7 else taps or [None])


@pytest.mark.parametrize(("name", "full_bridge"), [("duel", False), ("the-drain", True)])
@pytest.mark.sampled(2)
async def test_a_phones_confirm_counts_once_and_no_other_tap_gives_an_order(name, full_bridge):
    scenario = load_scenario(name)
    scenario = evolve(scenario, rules=evolve(scenario.rules, full_bridge=full_bridge))
    post, confirmed = Post(name), Counter()
    with serving(game := Game.new(scenario, 1)) as server:
        async with devices(server) as connect:
            ship = server.room.lobby(server.room.keyboard).ships[0].ship
            seats = {
                name: await connect.phone(name, *(f"{ship}/{station}" for station in own))
                for name, own in SEATS.items()
            }
            server.room.begin()
            while not game.over and post.sent < 300:
                await settled(server.room, *seats.values())
                for name, device in seats.items():
                    if tap := some_tap(post.chance, device.html):
                        post.send(name, tap)
                for _, name, tap in post.arrivals():
                    await settled(server.room)
                    head, reply = game.head, await seats[name].ask(**tap)
                    if game.head != head:
                        assert (tap["do"], reply.get("refusal")) == ("confirm", None)
                        confirmed[name, tap["value"]] += 1
    assert set(confirmed.values()) == {1}
    assert len(confirmed) > 5
