"""Rendering the display's page, as the HTML that its socket is sent."""

from bridge.host.snapshot import Snapshot

from ..templates import templates


def display(now: Snapshot | None, url: str = "", trouble: str = "") -> str:
    """The page of a TV or another screen that only watches."""
    return (
        templates().get_template("display/display.html").render(now=now, url=url, trouble=trouble)
    )
