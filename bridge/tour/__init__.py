"""† The tour of duty: one ship on a branching chart, from scene to scene."""
