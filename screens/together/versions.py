"""Checking that a guest and a host run the same version, and saying which should upgrade.

A terminal is sent whole views, whose fields may differ between any two releases.
"""

import re

from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.version import installed_version

# A terminal's kind of hello. Version 0.1.0 sent the other, with no version. A host of that version
# refuses the new one as garbled, and so gives no seat to a guest that could not use it.
JOIN, JOIN_WITHOUT_VERSION = "join", "terminal"
HOST_IS_OLDER = "the host runs an older Eight Bells than yours, so the host should upgrade"
_MEANWHILE = "A browser can join with the same address"


def _numbers(version: str) -> list[int]:
    """A version's numbers, for comparing it with another."""
    return [int(part) for part in re.findall(r"\d{1,9}", version)]


def check_terminal(version: str) -> None:
    """Refuse a guest's terminal of another version. "" is one that does not say."""
    if version == installed_version():
        return
    theirs = f"version {limits.printable(version[: limits.NAME])}" if version else "an old version"
    who = "you" if _numbers(version) < _numbers(installed_version()) else "the host"
    raise Refused(
        f"you run {theirs} of Eight Bells and the host runs {installed_version()},"
        f" so {who} should upgrade. {_MEANWHILE}"
    )


def check_page(version: str) -> None:
    """Refuse a page that was loaded before the host was upgraded. Its button reloads it."""
    if version not in ("", installed_version()):
        raise Refused("the host now runs another version of Eight Bells, so this page must reload")
