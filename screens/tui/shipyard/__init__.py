"""The library of ships and crews, and the forms that make new ones."""
