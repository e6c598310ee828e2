"""A game on several devices, over WebSockets. `bridge.host.together` has the game's side of it.

- `server.py` accepts the devices, and `devices/` talks to each. `html/` draws their pages.
- `versions.py` checks both ends' versions.
- `remote.py` is a guest terminal's link to a host, which `connecting.py` opens.
- `watching.py` serves only the display of a save.
- `address.py`, `site.py` and `event_loop.py` have what these servers share with `eightbells serve`.
"""
