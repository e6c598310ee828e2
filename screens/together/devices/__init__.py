"""The server's side of each socket.

- `device.py` has what `phone.py`, `display.py` and `terminal.py` share.
- `spare_time.py` works out their forecasts and checks their hints, without holding up the server.
- `rate_limits.py` slows floods and guessed codes.
"""
