"""The tutorial: a real battle with loaded dice and a coach."""
