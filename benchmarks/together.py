"""How soon an order reaches every device of a shared game, and the size of a first load."""

import asyncio
import json
import os
import re
import socket
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from bridge.core.terms import STATIONS

_DISPLAYS, _ORDERS, _QUIET = 4, 150, 0.25
_HOST = "-m bridge.screens host duel --plain --port 0 --players 12 --control red=human"
_AWAITED = "Your order is wanted."
_BUTTON = r'name="{}" value="(\w*)"'


class Browser:
    """It speaks as a page does, and notes when each picture comes."""

    def __init__(self, link: "aiohttp.ClientWebSocketResponse[bool]") -> None:
        self.link, self.html, self.arrivals = link, "", list[float]()
        self._answers = asyncio.Queue[dict[str, Any]]()
        self.reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for frame in self.link:
            message = json.loads(frame.data)
            if "html" in message:
                self.html = message["html"]
                self.arrivals.append(time.perf_counter())
            else:
                self._answers.put_nowait(message)

    async def tap(self, do: str, value: str = "", **more: object) -> None:
        await self.link.send_json({"id": "1", "do": do, "value": value, **more})
        await self._answers.get()

    def stall(self) -> None:
        """It stays connected, and reads no more."""
        self.reader.cancel()
        self.link.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        self.link._conn.transport.pause_reading()  # type: ignore[union-attr]


@asynccontextmanager
async def _hosted(seed: int) -> AsyncIterator[str]:
    with tempfile.TemporaryDirectory() as home:
        host = await asyncio.create_subprocess_exec(
            *(sys.executable, *_HOST.split(), "--rule", "full_bridge=true", "--seed", str(seed)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"EIGHTBELLS_HOME": home},
        )
        assert host.stdout is not None
        url = (await host.stdout.readline()).split()[-1].decode()
        rest = asyncio.create_task(host.stdout.read())
        try:
            yield url
        finally:
            if host.returncode is None:
                host.kill()
            await asyncio.gather(host.wait(), rest)


async def _order(phone: Browser, everyone: list[Browser]) -> float | None:
    """Seconds from its confirm to the last device's first new picture, if it asked no question."""
    if 'id="next"' in phone.html:
        await phone.tap("next")
    if 'name="hint"' in phone.html:
        await phone.tap("hint")
    if marks := re.findall(_BUTTON.format("agree"), phone.html):
        await phone.tap("agree", marks[0])
    # A forecast follows a tap, and must not be taken for the order's picture.
    await asyncio.sleep(_QUIET)
    while "data-forecasting" in phone.html:
        await asyncio.sleep(_QUIET)
    mark = re.findall(_BUTTON.format("(?:confirm|value)"), phone.html)[0]
    replies = ["yes" if 'value="yes"' in phone.html else ""] * phone.html.count('name="reply"')
    for each in everyone:
        each.arrivals.clear()
    sent = time.perf_counter()
    await phone.tap("confirm", mark, reply=replies)
    await asyncio.sleep(_QUIET)
    if "<form" in phone.html:
        return None
    return max(each.arrivals[0] for each in everyone if each.arrivals) - sent


async def _fight(seed: int, *, stalled: bool) -> tuple[list[float], int]:
    """Each order's time, and the bytes of the page with the largest picture."""
    async with _hosted(seed) as url, aiohttp.ClientSession() as session:
        parts = urlsplit(url)

        async def opened(kind: str) -> Browser:
            browser = Browser(await session.ws_connect(f"http://{parts.netloc}/ws"))
            await browser.link.send_json({"hello": kind, "code": parts.path[1:]})
            return browser

        page, largest, phones = len(await (await session.get(url)).read()), 0, []
        displays = [await opened("display") for _ in range(_DISPLAYS)]
        for chair in (f"{ship}/{at}" for ship in ("resolute", "harrow") for at in STATIONS):
            phones.append(await opened("phone"))
            await phones[-1].tap("sit", chair=chair)
        await asyncio.sleep(2 * _QUIET)
        if stalled:
            displays.pop().stall()
        times = []
        for _ in range(_ORDERS // 2):
            if not (called := [each for each in phones if _AWAITED in each.html]):
                break
            times.append(await _order(called[0], phones + displays))
            largest = max(largest, *(len(json.dumps(each.html)) for each in phones))
        return [each for each in times if each], page + largest


def main() -> None:
    for stalled in (False, True):
        times, load, seed = list[float](), 0, 0
        while len(times) < _ORDERS:
            more, size = asyncio.run(_fight(seed := seed + 1, stalled=stalled))
            times, load = times + more, max(load, size)
        print(
            f"{len(times)} orders{', one display stalled' if stalled else ''}:"
            f" median {1000 * median(times):.0f} ms,"
            f" 95th percentile {1000 * quantiles(times, n=20)[-1]:.0f} ms;"
            f" the page and its largest picture {load / 1000:.0f} KB",
            flush=True,
        )
