"""One file a command. Each imports what it needs, so that start-up stays quick."""
