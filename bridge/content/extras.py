"""The tables of an officer's sheet that belong to other scenes, such as [officers.parley]."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.core.records import Detail

from . import away, parley_traits
from .table import Table


class Extra(NamedTuple):
    """The reader and writer of one such table. `data` gives only the keys that were written."""

    read: Callable[[Table], Detail]
    data: Callable[[Any], dict[str, Any]]


EXTRAS = {
    "parley": Extra(parley_traits.read_profile, parley_traits.profile_data),
    "away": Extra(away.read_profile, away.profile_data),
}


def read_extras(officer: Table) -> dict[str, Detail]:
    extras = {}
    for key, extra in EXTRAS.items():
        if officer.has(key):
            table = officer.table(key)
            detail = extra.read(table)
            table.finish()
            if extra.data(detail):
                extras[key] = detail
    return extras


def extras_data(extras: dict[str, Detail]) -> dict[str, Any]:
    return {key: data for key, detail in extras.items() if (data := EXTRAS[key].data(detail))}
