"""A television for tests: the display's real page in Chromium, with a clock that the test winds.

Its socket is a stand-in, through which it is sent what a server's `Reel` would send.
"""

import json
from pathlib import Path

from attrs import evolve

from bridge.content.effects import bundled_terrain
from bridge.content.library import load_episode, load_ship
from bridge.game.game import Game
from bridge.host.players import ONLOOKER
from bridge.screens.together.html.display.reel import Bookmark, Reel
from bridge.screens.together.html.shell import shell_response
from tests.helpers.rooms import game_in, give, usual
from tests.helpers.table import scenario, ship

FULL_HD, HD = (1920, 1080), (1280, 720)
URL = "http://192.168.1.20:8088/KESTRL"
_SOCKET = """window.WebSocket = class {
  constructor() { window.lastSocket = this; }
  send() { this.onmessage({ data: "{}" }); }
  close() {}
};"""
# Text or a drawing that leaves the window or its box, is too small to read, or lies on other text.
_FAULTS = """least => {
  document.getAnimations().forEach(each => each.finish());
  const faults = [], pieces = [], range = document.createRange();
  const add = (node, element, box, trim) => pieces.push({
    node, element, what: (node.data ?? node.outerHTML).trim().slice(0, 50),
    left: box.left, right: box.right, top: box.top + trim, bottom: box.bottom - trim,
  });
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility()) continue;
    if (element.closest(".unseen, #effects")) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < least && !element.closest("svg")) faults.push(`${size}px: ${node.data}`);
    range.selectNodeContents(node);
    // A line's box is taller than its letters.
    for (const box of range.getClientRects()) add(node, element, box, 0.15 * box.height);
  }
  for (const each of document.querySelectorAll(".active .hull, .boxes, .qr, .bar, .scene")) {
    if (each.checkVisibility()) add(each, each, each.getBoundingClientRect(), 0);
  }
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  pieces.forEach((one, at) => {
    const holder = one.element.closest("[data-fit], .figure")?.getBoundingClientRect();
    for (const box of [screen, holder ?? screen]) {
      const spill = Math.max(
        box.left - one.left, one.right - box.right, box.top - one.top, one.bottom - box.bottom);
      if (spill > 1) faults.push(`cut off: ${one.what}`);
    }
    for (const other of pieces.slice(at + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > 1 && down > 1) faults.push(`overlap: ${one.what} / ${other.what}`);
    }
  });
  return faults;
}"""
# Note all that is drawn, with the time and the beat's number, which is 0 at rest.
_WATCH = """() => {
  window.seen = [];
  const drawn = draw, text = selector => document.querySelector(selector)?.textContent.trim() ?? "";
  draw = (...args) => {
    drawn(...args);
    const ships = [...document.querySelectorAll("#ships .unseen")].map(each => each.textContent);
    const number = telling ? telling.beat.number : 0, headline = text("#headline");
    seen.push({ at: performance.now(), number, headline, ships, all: text("#page") });
  };
}"""


class Television:
    """One display. `show` sends it a snapshot, and `wait` lets some of its seconds pass."""

    def __init__(self, browser, size=HD, script="", **looks):
        """`script` runs before the page's own."""
        self.page, self.errors = browser.new_page(**looks), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.resize(size)
        self.page.clock.install(time=0)
        self.page.add_init_script(_SOCKET + script)
        served = shell_response("display")
        headers = {**served.headers}
        self.page.route("**/*", lambda route: route.fulfill(body=served.text, headers=headers))
        self.page.goto("http://bridge.test/KESTRL?display")
        self.page.clock.pause_at(3600)
        self.page.evaluate(_WATCH)
        self.reel, self.bookmark = Reel(), Bookmark()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate("() => dispatchEvent(new Event('resize'))")

    def show(self, now, **more):
        self.reel.show(now, URL)
        message = self.reel.message(self.bookmark) | more
        self.page.evaluate("data => lastSocket.onmessage({ data })", json.dumps(message))
        return message

    def show_at_rest(self, now, **more):
        """As to a display that has just connected."""
        self.bookmark = Bookmark()
        return self.show(now, **more)

    def wait(self, seconds):
        self.page.clock.run_for(round(1000 * seconds))

    def freeze(self, seconds):
        """Stop each animation that has just begun, this far into it."""
        self.page.evaluate(
            """ms => document.getAnimations().filter(each => each.playState == "running")
                 .forEach(each => { each.pause(); each.currentTime = ms; })""",
            1000 * seconds,
        )

    @property
    def seen(self):
        return self.page.evaluate("() => seen")

    def text(self, selector="#page"):
        return " ".join(self.page.text_content(selector).split())

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def faults(self, least_type=0):
        """`least_type` is the smallest type that is allowed, in pixels."""
        return self.page.evaluate(_FAULTS, least_type) + self.errors


def onlooker(room):
    return room.snapshot(ONLOOKER)


def give_usual_order(room):
    """One order from whoever is awaited, and all that the program then does."""
    players = (*(guest.player for guest in room.guests), room.keyboard)
    player = next(each for each in players if room.lobby(each).yours)
    give(room, player, usual(room.snapshot(player))).checked()


def pictures_of(room, most=400):
    """Yield the onlooker's snapshot before each order of a game, and at its end."""
    for _ in range(most):
        yield onlooker(room)
        if game_in(room).over:
            return
        give_usual_order(room)


def every_scene(**more):
    path = Path(__file__).parents[1] / "screens/together/every_scene.toml"
    return Game.new(load_episode(str(path)), 1, **more)


NAMES = (
    *("Resolute", "Harrow", "Kestrel", "Gleaner", "Constance", "Widow's Mite"),
    *("Larkspur", "Old Sovereign", "Tern", "Black Tithe", "Perseverance", "Gallowglass"),
)


def fleet(bands, names=NAMES, structure=0, terrain=((1, 2), (7, 8)), **wear):
    """A battle with a ship in each of these bands, a nebula, and asteroids."""
    classes = [load_ship(name) for name in ("cruiser", "raider")]
    ships = []
    for at, band in enumerate(bands):
        spec = classes[at % 2]
        spec = evolve(spec, structure=structure or spec.structure)
        side, facing = (("blue", "right"), ("red", "left"))[at % 2]
        ships.append(ship(names[at], side, band, facing, spec, **wear))
    kinds = bundled_terrain()["nebula"], bundled_terrain()["asteroids"]
    pieces = (evolve(k, first=a, last=b) for k, (a, b) in zip(kinds, terrain, strict=False))
    setting = scenario(*ships, terrain=tuple(pieces))
    return Game.new(
        evolve(setting, title="Line of Battle"), 1, {"blue": "human", "red": "commander"}
    )
