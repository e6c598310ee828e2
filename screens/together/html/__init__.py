"""The pages for phones and displays, which are rendered on the server.

- `pages.py` renders them. A browser loads `shell.html` once, with `page.css` and `page.js`, and is
  then sent HTML over its socket.
- `phone_session.py` keeps a phone's selection and takes its taps, which `messages.py` reads.
- `joining.html` is for a phone with no seat, and `console.html` for one that has, with
  `orders.html` and `instruments.html`. `display.html` is for a TV, and `parts.html` has what they
  share.
- `art.py` turns block art and QR codes into SVG.
"""
