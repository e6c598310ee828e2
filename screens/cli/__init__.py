"""The commands. Each imports what it needs, so that start-up stays quick."""
