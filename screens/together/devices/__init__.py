"""The server's side of each socket.

- `device.py` has what `phone.py`, `display.py` and `terminal.py` share.
- `forecasts.py` works out their forecasts without holding up the server.
- `rate_limits.py` slows floods and guessed codes.
"""
