"""The pages for phones and displays, which are rendered on the server.

- A browser loads `shell.html` once (`shell.py`), and is then sent HTML over its socket. `link.js`
  keeps that socket, and patches the page with morphdom, which is in `vendor/` with its licence.
- `console/` has a phone's pages, and `display/` a TV's, each with its own scripts and styles.
- `templates.py`, `boards.html` and `base.css` have what those share, and `art.py` turns block art
  and QR codes into SVG.
- `messages.py` reads what a device sends.
"""
