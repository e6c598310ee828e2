"""The tutorial: a real battle with a coach."""
