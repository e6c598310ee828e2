"""The program as a process, whichever front end it runs."""
