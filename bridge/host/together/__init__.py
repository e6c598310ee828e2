"""One game on several devices: who sits where, whom it waits for, and what is sent."""
