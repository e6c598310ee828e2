"""Tells mypy that `@record` makes a frozen attrs class, so that it can check `attrs.evolve`."""

from mypy.plugin import Plugin
from mypy.plugins.attrs import attr_frozen_makers

attr_frozen_makers.add("bridge.core.records.record")


def plugin(version):
    return Plugin
