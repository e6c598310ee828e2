"""The orders of a battle, under the name that docs/bots.md promises."""

from bridge.battle.orders import *  # noqa: F403
