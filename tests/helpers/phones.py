"""Phones for tests: Chromium at a phone's size, on an origin that a browser does not trust."""

import os
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from tests.helpers.games import COMMAND

CHROMIUM = os.environ.get("EIGHTBELLS_CHROMIUM") or shutil.which("chromium")
UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 568, "height": 320}
TALL, TALL_SIDEWAYS = {"width": 390, "height": 664}, {"width": 664, "height": 390}
NAME = "bridge.test"
_FLAGS = [
    # No other name leads anywhere.
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *("--disable-gpu", "--disable-quic", "--no-proxy-server"),
]
# What is too small to read or to tap, has no name, or does not fit the frame.
FAULTS = """() => {
  const faults = [], shown = each => each.checkVisibility() && !each.closest(".unseen");
  for (const each of [...document.body.querySelectorAll("*")].filter(shown)) {
    const own = [...each.childNodes].some(node => node.nodeType == 3 && node.data.trim());
    const box = each.getBoundingClientRect(), what = each.outerHTML.slice(0, 120);
    if (own && parseFloat(getComputedStyle(each).fontSize) < 16) faults.push("type: " + what);
    if (each.matches("button, a, input, textarea")) {
      const target = each.closest("label")?.getBoundingClientRect() ?? box;
      const isSmall = Math.min(target.width, target.height) < 43.9;
      if (isSmall && !each.closest("#map")) faults.push("target: " + what);
      const name = each.ariaLabel ?? (each.labels?.[0] ?? each).textContent;
      if (!name.trim()) faults.push("name: " + what);
    }
    const mayStickOut = each.closest("#stations, .term, .dice, .face");
    if (box.right > innerWidth + 1 && !mayStickOut) faults.push("width: " + what);
    const isFixed = each.matches("div.frame, #panel, .asking");
    if (isFixed && each.scrollHeight > each.clientHeight + 1) faults.push("height: " + what);
  }
  return faults;
}"""
# Whether an element is all on the screen, with nothing to scroll. Of one that is taller than its
# list, the top must be.
IS_IN_VIEW = """selector => {
  const element = document.querySelector(selector);
  if (!element?.checkVisibility()) return false;
  const box = element.getBoundingClientRect();
  const list = element.parentElement.closest(".scrolls")?.getBoundingClientRect();
  const top = Math.max(0, list?.top ?? 0), bottom = Math.min(innerHeight, list?.bottom ?? Infinity);
  const needed = box.height > bottom - top - 8 ? Math.min(box.height, 56) : box.height;
  return box.top >= top - 1 && box.top + needed <= bottom + 1;
}"""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)


@contextmanager
def hosting(*args, command=COMMAND):
    """`eightbells host --plain` in a process of its own, with its URL."""
    command = [*command, "host", *map(str, args), "--plain"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        process.url, process.lines = process.stdout.readline().split()[-1], []
        process.port = urlsplit(process.url).port
        reader = threading.Thread(target=lambda: process.lines.extend(process.stdout))
        reader.start()
        try:
            yield process
        finally:
            process.kill()
            reader.join()


@contextmanager
def served(*args, command=COMMAND):
    """`eightbells serve` in a process of its own. Yields the address that it prints."""
    command = [*command, "serve", "--port", "0", *map(str, args)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield next(word for line in process.stdout for word in line.split() if "://" in word)
        finally:
            process.terminate()


class Cable:
    """A relay on 127.0.0.1 that can be cut as a radio link is: without a word to either end."""

    def __init__(self, port):
        self._to, self.is_cut, self._ends = port, False, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._to))
                except OSError:
                    near.close()
                    continue
                self._ends += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        broken = False
        with suppress(OSError):
            while data := source.recv(65536):
                broken = broken or self.is_cut
                broken or sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def close(self):
        for end in (self._listener, *self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Mobile:
    """One phone, used as a person would use it."""

    def __init__(self, browser, url, port=None, script="", size=UPRIGHT, **looks):
        """`script` runs before the page's own."""
        context = browser.new_context(viewport=size, is_mobile=True, has_touch=True, **looks)
        context.add_init_script(script)
        self.page, self.errors, self.requests = context.new_page(), [], []
        self.page.set_default_timeout(30_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        _, _, own = url.partition("127.0.0.1:")
        own_port, _, path = own.partition("/")
        self.page.goto(f"http://{NAME}:{port or own_port}/{path}")

    def sit(self, name, *stations):
        self.page.get_by_label("Your name").fill(name)
        for station in stations:
            self.page.get_by_role("checkbox", name=station).first.check()
        self.tap("Take your station")
        return self

    def press(self, locator):
        """And wait for the host's answer."""
        # A friend's order may take the button away at any moment.
        locator.evaluate_all("found => found[0]?.click()")
        self.page.wait_for_function("() => unanswered?.socket !== socket || page.inert")

    def tap(self, words):
        (button := self.page.get_by_role("button", name=words)).first.wait_for()
        self.press(button)

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def sees(self, words):
        self.page.get_by_text(words).first.wait_for()

    @property
    def text(self):
        return self.page.inner_text("body")

    def take_a_turn(self):
        """One tap toward the hinted order, if the game waits for this phone."""
        if self.has("#agree"):
            self.press(self.page.locator("#agree"))
        elif self.has("form[id^=ask]"):
            for box in self.page.locator("textarea").all():
                box.fill("Steady, all of you. We have held worse than this")
            self.press(self.page.locator("form .go"))
        elif self.has(".yours #next"):
            self.press(self.page.locator("#next"))
        elif self.has(".yours [name=hint]") and not (
            self.has("#news") and self.has("#give:enabled")
        ):
            self.press(self.page.locator("button[name=hint]"))
        elif self.has(".yours #give:enabled"):
            self.press(self.page.locator("#give"))

    def go_to_orders(self):
        """Wait for this phone's turn, and leave any report."""
        self.page.locator(".yours").wait_for()
        self.press(self.page.locator("#next"))

    def read_tab(self, name):
        """The text of another tab. The phone goes back to its orders."""
        self.press(self.page.locator(f"[name=tab][value={name}]"))
        text = self.page.inner_text("#panel")
        self.press(self.page.locator("[name=tab][value=orders]"))
        return text

    def has_in_view(self, selector):
        return self.page.evaluate(IS_IN_VIEW, selector)

    def faults(self):
        return self.page.evaluate(FAULTS) + self.errors
