"""The front ends. Each draws a host's snapshots and submits answers, and none knows the rules.

- `cli/` reads the command line and starts one of the others.
- `tui/` is the terminal app, and `web/` serves it to a browser.
- `plain/` plays as lines of text.
- `together/` is a shared game's server, its pages for phones, and a guest's link to it.
- `process/` ends the program cleanly.
"""
