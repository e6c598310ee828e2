"""The three themes, and what each tone looks like in them."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

_ROLES = "ground text dim frame accent good warn bad courage picked side0 side1 side2 side3"
_COLOURS = {
    "dark": "0b1020 d5dcec 8792ad 3d4a6b ffb454 7fdc8f ffd866 ff7b7b d2a6ff 25335c"
    " 6cc4ff ff8a70 8fe3b0 e9c46a",
    "light": "faf7ef 20263a 5d667d a3a9b8 9a4a00 17692d 7d5c00 b3202c 6d34b0 dbe3f7"
    " 0b5cad b5361b 0d6e55 7d5c00",
    "contrast": "000000 ffffff d0d0d0 ffffff ffff00 00ff66 ffff00 ff8080 ff9dff 00339c"
    " 00ffff ffa060 00ff66 ffff00",
}
PALETTES = {
    theme: {role: f"#{code}" for role, code in zip(_ROLES.split(), codes.split(), strict=True)}
    for theme, codes in _COLOURS.items()
}

# Tones that are more than a colour. Weight and reversal also show without colour.
_TONES = {
    "strong": "bold",
    "title": "bold {accent}",
    "key": "bold {accent}",
    "success": "bold {good}",
    "again": "bold {accent}",
    "speech": "italic {courage}",
    "alarm": "bold {bad}",
    "star": "{frame}",
    "picked": "bold on {picked}",
    "reverse": "bold reverse",
    # A camera wants dark on light, whatever the theme.
    "qr": "#000000 on #ffffff",
    # Where a widget lies over the drawing.
    "slot": "none",
}


@cache
def style(theme: str, tones: str) -> Style:
    """The Rich style for some tones, separated by spaces, in a theme."""
    colours = PALETTES[theme]
    made = Style(color=colours["text"], bgcolor=colours["ground"])
    for tone in tones.split():
        made += Style.parse(_TONES[tone].format(**colours) if tone in _TONES else colours[tone])
    return made


@cache
def themed(tones: str) -> str:
    """Some tones as a Textual style, which follows the current theme."""
    names = {role: f"${role}" for role in _ROLES.split()}
    return " ".join(_TONES.get(tone, f"${tone}").format(**names) for tone in tones.split())


def textual_theme(theme: str) -> Theme:
    """One of our themes as Textual wants it, for its own widgets."""
    colours = PALETTES[theme]
    return Theme(
        name=theme,
        primary=colours["accent"],
        foreground=colours["text"],
        background=colours["ground"],
        surface=colours["picked"],
        dark=theme != "light",
        variables=colours,
    )
