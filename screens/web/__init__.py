"""`eightbells serve`: the terminal app in a browser.

- `server.py` runs the web server, with the routes in `tabs.py` behind the token in `login.py`.
- Each browser tab starts the program in `tab.py`, which runs the app in `served.py`.
- `bookmark.py` takes the open game across a reload, and `unsaved.py` finds what one would lose.
"""
