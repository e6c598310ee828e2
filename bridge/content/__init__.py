"""Ships, crews and scenarios: from TOML to specs and back, with the error messages."""
