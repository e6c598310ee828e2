"""The server's side of each socket. `device.py` has what all three kinds of device share."""
