"""The settings page. Each change takes effect and is stored at once."""

from functools import partial

from bridge.storage.settings import SPEEDS

from ..kit.fields import Field, button, choice, flag
from ..kit.form import FormPage

_THEMES = {"dark": "dark", "light": "light", "contrast": "high contrast"}


class SettingsForm(FormPage):
    """The form for the theme, the animations and ASCII."""

    def __init__(self) -> None:
        super().__init__("Settings")

    def fields(self) -> list[Field]:
        now = self.shell.settings
        return [
            choice(
                "Theme",
                _THEMES,
                now.theme,
                partial(self.change, "theme"),
                "The colours of every screen.",
            ),
            flag(
                "Animations",
                now.effects,
                partial(self.change, "effects"),
                "Shots, dice and the enemy's turn are played out step by step. Any key skips."
                " Without animations, results go straight to the recap.",
            ),
            choice(
                "Animation speed",
                {name: name for name in SPEEDS},
                now.speed,
                partial(self.change, "speed"),
                "How quickly the animations are played.",
            ),
            flag(
                "ASCII only",
                self.shell.ascii_only,
                partial(self.change, "ascii"),
                "For a terminal or a font that lacks the drawing characters.",
            ),
            button("Done", self.action_close),
        ]

    def change(self, name: str, value: object) -> None:
        """Change one setting, put it in use and store it."""
        setattr(self.shell.settings, name, value)
        if name == "ascii":
            self.shell.use_ascii(bool(value))
        self.shell.apply_settings()
