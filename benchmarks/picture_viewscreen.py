"""Make docs/viewscreen.png: the display in Chromium, as a beam lands in a game of High Noon.

python -m benchmarks.picture_viewscreen
"""

from pathlib import Path

from bridge.content.library import load_scenario
from bridge.game.game import Game
from tests.helpers.phones import chromium
from tests.helpers.rooms import seated
from tests.helpers.viewscreens import Television, pictures_of

_PICTURE = Path(__file__).parents[1] / "docs" / "viewscreen.png"
_CREW = {"Ana": "captain comms", "Bo": "helm", "Cy": "tactical", "Di": "engineering"}
# A beam that gets through from three bands away or more, while a warning stands.
_IS_WANTED = """() => {
  const { shot, hits } = telling.beat.effects, beam = document.querySelector("#effects .beam");
  return Boolean(shot && hits.some(hit => hit.through) && beam && beam.offsetWidth > 280
    && document.querySelector(".zone.danger"));
}"""


def main() -> None:
    """Play seeded games until one has such a shot, and save its picture."""
    with chromium() as browser:
        for seed in range(1, 20):
            tv = Television(browser)
            room, *_ = seated(Game.new(load_scenario("high-noon"), seed), **_CREW)
            for now in pictures_of(room):
                tv.show(now)
                while tv.page.evaluate("() => telling !== null"):
                    if tv.page.evaluate(_IS_WANTED):
                        tv.freeze(0.9)
                        tv.wait(0.3)
                        tv.freeze(0.35)
                        tv.page.screenshot(path=_PICTURE)
                        print(f"{_PICTURE.name}: {_PICTURE.stat().st_size // 1000} KB")
                        return
                    tv.page.evaluate("() => tellNext()")
    raise SystemExit("no game had such a shot")


if __name__ == "__main__":
    main()
