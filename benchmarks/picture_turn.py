"""Make docs/turn.gif, a duel's first turn on the real screen: python -m benchmarks.picture_turn

It needs Chromium and the font Fira Code.
"""

import asyncio
import os
import re
import tempfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from PIL import Image

from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.storage.settings import SPEEDS
from tests.helpers.driver import running
from tests.helpers.phones import chromium

_PICTURE = Path(__file__).parents[1] / "docs" / "turn.gif"
_SEED, _COLOURS = 5, 63
# Seconds for which a decision stays up, and the share of its usual time that a playback takes.
_READING, _PACE = 1.4, 0.6
# Textual's picture would fetch its font from the web.
_FONT_FACE = re.compile(r"@font-face \{.*?\}", re.DOTALL)


class Shot(NamedTuple):
    """The screen as SVG, and the seconds for which it is shown."""

    svg: str
    seconds: float


async def _play_a_turn() -> list[Shot]:
    """Give the selected order at each decision of turn 1, and step through each playback."""
    game, shots = Game.new(load_scenario("duel"), _SEED), list[Shot]()
    async with running(game, effects=True) as app:
        # Past the briefing.
        await app.press("enter")
        while game.state.turn == 1 or app.page.shown_frames:
            playing = app.page.shown_frames if app.on == "BattlePage" else []
            seconds = playing[-1].hold * _PACE if playing else _READING
            shots.append(Shot(app.app.export_screenshot(title="eightbells"), seconds))
            await app.press("space" if playing else "enter")
            game = app.game
    return shots


def _drawn(shots: list[Shot]) -> list[Image.Image]:
    """Each shot as Chromium draws it."""
    pictures = []
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 860, "height": 600})
        for shot in shots:
            page.set_content(
                f'<body style="margin:0;background:#0d1117">{_FONT_FACE.sub("", shot.svg)}'
            )
            pictures.append(Image.open(BytesIO(page.locator("svg").screenshot())).convert("RGB"))
    return pictures


def _in_one_palette(pictures: list[Image.Image]) -> list[Image.Image]:
    """The pictures with the same few colours, so that a GIF stores only what changes."""
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(pictures)))
    for at, picture in enumerate(pictures):
        strip.paste(picture, (0, at * height))
    strip = strip.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    return [strip.crop((0, at * height, width, (at + 1) * height)) for at in range(len(pictures))]


def main() -> None:
    # No frame passes by itself, so that every one is taken however slow the machine.
    with tempfile.TemporaryDirectory() as home, patch.dict(SPEEDS, dict.fromkeys(SPEEDS, 1e6)):
        os.environ["EIGHTBELLS_HOME"] = home
        shots = asyncio.run(_play_a_turn())
    first, *rest = _in_one_palette(_drawn(shots))
    durations = [round(1000 * shot.seconds) for shot in shots]
    first.save(_PICTURE, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"{_PICTURE.name}: {sum(durations) / 1000:.0f} s, {_PICTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
