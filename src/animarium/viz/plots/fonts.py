"""Text in another script is drawn by an installed font that has its letters."""

import warnings
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from animarium.core.errors import AnimariumWarning, brief


@cache
def _family_with(letter: str) -> str | None:
    """Return the usual font's name if it has a letter, or else that of any other that does."""
    usual = font_manager.findfont(font_manager.FontProperties())
    if (font := font_manager.get_font(usual)).get_char_index(ord(letter)):
        return font.family_name
    for path, other in _installed():
        if other.get_char_index(ord(letter)):
            font_manager.fontManager.addfont(path)  # its list may be older than the font
            return other.family_name
    return None


@cache
def _installed() -> list[tuple[str, FT2Font]]:
    fonts = []
    for path in sorted(
        font_manager.findSystemFonts(), key=lambda path: ("Regular" not in path, path)
    ):
        with suppress(OSError, RuntimeError):
            if (font := FT2Font(path)).scalable and "Last Resort" not in font.family_name:
                fonts.append((path, font))
    return fonts


def choose_fonts(figure: Figure) -> None:
    """Give each text the fonts that it needs, and warn of any letters that none has."""
    lacking: dict[str, None] = {}
    for text in figure.findobj(Text):
        letters = [c for c in dict.fromkeys(text.get_text()) if c.isprintable() and not c.isascii()]
        families = {letter: _family_with(letter) for letter in letters}
        lacking |= {letter: None for letter, family in families.items() if not family}
        if found := dict.fromkeys(filter(None, families.values())):
            text.set_fontfamily([*text.get_fontfamily(), *found])
    if lacking:
        advice = (
            f"no installed font has {brief(''.join(lacking))}, so a PNG or PDF shows boxes. "
            "Install one, such as Noto Sans CJK, or use --format svg"
        )
        warnings.warn(advice, AnimariumWarning, stacklevel=1)
