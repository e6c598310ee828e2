"""Shared games for tests: a room with guests, and a server on a free port of 127.0.0.1."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, contextmanager
from html import unescape

import aiohttp

from bridge.core.version import installed_version
from bridge.host.requests import Receipt, Request, Response
from bridge.host.together import wire
from bridge.host.together.room import Room
from bridge.screens.together import versions
from bridge.screens.together.server import RoomServer


def seated(game, ship="", **stations):
    """A room that has begun, and its guests: `Ana="captain helm"`, or `Bo="red/helm"`."""
    room = Room(game)
    for name, own in stations.items():
        where, _, own = own.rpartition("/")
        room.admit(name, where or ship, own.split())
    room.begin()
    run_on(room)
    return room, *(guest.player for guest in room.guests)


def game_in(room):
    """The game behind a room's lock, which no front end can reach."""
    with room._locked() as guarded:
        return guarded.host.game


def set_code(room, code):
    with room._locked() as guarded:
        guarded.edit_roster(lambda roster, _: setattr(roster, "code", code))


def over_the_wire(view, kind=None):
    """A view as a guest's terminal gets it."""
    return wire.from_json(json.loads(json.dumps(wire.to_json(view, kind))), kind or type(view))


def run_on(room):
    while room.take_programs_turn():
        pass


def give(room, player, answer, revision=None):
    receipt = room.submit(player, revision or room.revision, answer)
    run_on(room)
    return receipt


def offer(room, player, label):
    return next(each for each in room.snapshot(player).decision.offers if label in each.label)


def awaited(room):
    return [each.name for each in room.lobby(room.keyboard).awaited]


def usual(now):
    """What an empty line gives. A stunt that waits for the GM is turned down."""
    if now.called and now.desk:
        return Request.UNDO
    return (
        Response(Request.TYPE_DICE, ("",) * len(now.dice))
        if now.dice
        else now.decision.suggested.order
    )


@contextmanager
def serving(game, port=0, **options):
    server = RoomServer(Room(game), port, **options)
    server.start()
    try:
        yield server
    finally:
        server.close()
        server.room.close()


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


async def settled(room, *sockets):
    """Until the program has played its part, and each of these has been sent the result."""

    def is_at_rest():
        with room._locked():
            return game_in(room).over or room.lobby(room.keyboard).text

    await until(is_at_rest)
    for each in sockets:
        # Any message but a ping is answered after the latest picture.
        await each.ask(call="remark", do="look")


def buttons(html):
    """The message that each button of a console would send."""
    taps = re.findall(r'<button type="button"[^>]* name="(\w+)" value="([^"]*)"', html)
    forms = re.findall(r'name="do" value="(confirm)"><input [^>]* value="(\w+)"', html)
    plain = [{"do": name, "value": unescape(value)} for name, value in taps]
    replies = ["yes" if 'value="yes"' in html else ""] * html.count('name="reply"')
    return plain + [{"do": name, "value": mark, "reply": replies} for name, mark in forms]


class Socket:
    """A device that is played by the test. `heard` has every message that it was sent."""

    def __init__(self, socket):
        self.socket, self.heard, self.answers = socket, [], {}
        self.now = self.html = self.token = self.closed = None
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            self.heard.append(frame.data)
            message = json.loads(frame.data)
            if "snapshot" in message:
                self.now = wire.from_json(message["snapshot"], wire.SeatSnapshot).snapshot
            if "id" in message:
                self.answers[message["id"]] = message
            for name in ("html", "token", "closed"):
                setattr(self, name, message.get(name, getattr(self, name)))
            if isinstance(message.get("result"), dict):
                self.token = message["result"].get("token", self.token)

    @property
    def has_ended(self):
        return self._reader.done()

    async def ask(self, **message):
        key = str(len(self.answers) + 1)
        await self.socket.send_json({"id": key, **message})
        # A reader that has failed raises its error here.
        return await until(
            lambda: self.answers.get(key) or (self.has_ended and self._reader.result())
        )

    async def submit(self, answer, revision=None):
        message = submission(revision or self.now.revision, answer)
        reply = await self.ask(**message)
        return reply.get("refusal") or wire.from_json(reply["result"], Receipt).refusal


def submission(revision, answer):
    order = answer.order if isinstance(answer, Response) else answer
    replies = {"replies": answer.replies} if isinstance(answer, Response) else {}
    return {"call": "submit", "revision": revision, "order": wire.order_to_json(order), **replies}


@asynccontextmanager
async def devices(server):
    """Yields a function that connects one, and waits for its first picture or its refusal."""
    async with aiohttp.ClientSession(f"http://127.0.0.1:{server.address.port}") as session:
        opened = []

        async def connect(kind="terminal", **hello):
            opened.append(device := Socket(await session.ws_connect("/ws", max_msg_size=0)))
            kind = versions.JOIN if kind == "terminal" else kind
            usual = {"hello": kind, "version": installed_version(), "code": server.room.code}
            await device.socket.send_json(usual | hello)
            await until(lambda: device.now or device.html or device.closed)
            return device

        async def phone(name, *chairs):
            device = await connect("phone")
            assert "refusal" not in await device.ask(do="sit", name=name, chair=chairs)
            return device

        connect.session, connect.phone = session, phone
        yield connect
        for device in opened:
            await device.socket.close()
