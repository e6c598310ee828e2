"""The GM's desk: its commands, and its screen."""
