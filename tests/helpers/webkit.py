"""WebKit, the engine of every iPhone's browser, as Debian's WebKitGTK on a virtual screen."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

DRIVER, SCREEN = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
IS_INSTALLED = bool(DRIVER and SCREEN and BROWSER)


@contextmanager
def _virtual_screen():
    """Yields the name of a new X display."""
    command = [SCREEN, "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield ":" + process.stdout.readline().decode().strip()
        finally:
            process.terminate()


@contextmanager
def webkit(width, height):
    """Yields a Selenium driver whose page has this size, or the least that its window allows."""
    from selenium import webdriver
    from selenium.webdriver.webkitgtk.service import Service

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(BROWSER)
    options.add_argument("--automation")
    with _virtual_screen() as display:
        service = Service(DRIVER, env=os.environ | {"DISPLAY": display, "NO_AT_BRIDGE": "1"})
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            frame = driver.execute_script(
                "return [outerWidth - innerWidth, outerHeight - innerHeight]"
            )
            driver.set_window_size(width + frame[0], height + frame[1])
            yield driver
