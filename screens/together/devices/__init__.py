"""The server's side of each socket.

- `device.py` has what `phone.py`, `display.py` and `terminal.py` share.
- `rate_limits.py` slows floods and guessed codes.
"""
