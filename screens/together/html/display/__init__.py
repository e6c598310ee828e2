"""The viewscreen, for a TV or any other screen that only watches."""
