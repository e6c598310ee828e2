"""The settings page. Each change takes effect and is stored at once."""

from functools import partial

from ..kit.form import Field, Form, button

_THEMES = {"dark": "dark", "light": "light", "contrast": "high contrast"}


class Preferences(Form):
    def __init__(self) -> None:
        super().__init__("Settings")

    def fields(self) -> list[Field]:
        now = self.bells.settings
        return [
            self.choice("Theme", _THEMES, now.theme, partial(self.change, "theme")),
            self.flag(
                "Effects",
                now.effects,
                partial(self.change, "effects"),
                "Shots, dice and the enemy's turn are played out step by step. Any key skips."
                " Without effects, results go straight to the log.",
            ),
            self.flag(
                "ASCII only",
                self.bells.ascii_only,
                partial(self.change, "ascii"),
                "For a terminal or a font that lacks the drawing characters.",
            ),
            button("Done", self.action_close),
        ]

    def change(self, name: str, value: object) -> None:
        setattr(self.bells.settings, name, value)
        if name == "ascii":
            self.bells.ascii_only = bool(value)
        self.bells.apply_settings()
