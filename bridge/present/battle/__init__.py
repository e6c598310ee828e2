"""A battle as plain data: its view, its offers with their odds, hints and frames."""
