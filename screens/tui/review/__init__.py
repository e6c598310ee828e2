"""Looking back at games: `debrief.py`, `replay.py`, and the service record in `record.py`."""
