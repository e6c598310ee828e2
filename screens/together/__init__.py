"""A game on several devices: the host's server, its pages, and a guest's link to it."""
