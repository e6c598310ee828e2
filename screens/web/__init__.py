"""The game in a browser: the server, its page, and the program behind each tab."""
