"""Make a whole theme from an owner's two colours. Whatever they choose, its text stays legible."""

from typing import NamedTuple

Colour = tuple[int, ...]  # red, green and blue, each up to 255

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
_GREEN, _YELLOW = (0x17, 0x60, 0x3D), (0xFF, 0xD4, 0x5E)  # as in looks/light.css
_GREEN_BAR = (0x0A, 0x35, 0x20)
_PAPER, _DARK_PAPER = (0xFF, 0xFD, 0xF7), (0x1C, 0x26, 0x29)
_LEGIBLE = 4.5  # the least contrast that WCAG allows for text


def as_css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def _luminance(colour: Colour) -> float:
    """Return the relative luminance, by WCAG's formula."""
    shares = [part / 255 for part in colour]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first: Colour, second: Colour) -> float:
    darker, lighter = sorted([_luminance(first), _luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def _ink_for(ground: Colour) -> Colour:
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, ground))


def _mixed(colour: Colour, other: Colour, percent: int) -> Colour:
    pairs = zip(colour, other, strict=True)
    return tuple((own * (100 - percent) + added * percent) // 100 for own, added in pairs)


def _shade(colour: Colour, towards: Colour, most: int, against: list[Colour]) -> Colour:
    """Mix in up to `most` percent of `towards`, as far as stays legible `against` other colours."""
    for percent in range(most, 0, -1):
        shade = _mixed(colour, towards, percent)
        if all(contrast(shade, other) >= _LEGIBLE for other in against):
            return shade
    return colour


def _theme(felt: Colour, accent: Colour) -> dict[str, Colour]:
    ink = _ink_for(felt)
    grounds = {
        "felt": felt,
        "felt-light": _shade(felt, WHITE, 10, [ink]),
        "felt-dark": _shade(felt, BLACK, 30, [ink]),
        "bar": _shade(felt, BLACK, 45 if ink == WHITE else 12, [ink]),
    }
    under = list(grounds.values())
    return grounds | {
        "on-felt": ink,
        "on-felt-faint": _shade(ink, felt, 20, under),
        "name": ink,
        "focus": ink,
        "accent": accent,
        "on-accent": _ink_for(accent),
        "accent-on-felt": _shade(ink, accent, 100, under),
    }


def _on_paper(colour: Colour, paper: Colour) -> dict[str, Colour]:
    """Return the colour of links and ticks: as near to the owner's as can be read on paper."""
    ink = _ink_for(paper)
    shade = _shade(ink, colour, 100, [_mixed(paper, ink, 6)])  # a tile is a little nearer the ink
    return {"good": shade, "on-good": _ink_for(shade)}


class Colours(NamedTuple):
    table: Colour | None = None
    accent: Colour | None = None

    @property
    def felt(self) -> Colour:
        return self.table or _GREEN

    @property
    def bar(self) -> Colour:
        return _theme(self.table, _YELLOW)["bar"] if self.table else _GREEN_BAR

    def css(self, is_dark: bool) -> str:
        """Return the rules that follow our own theme's sheet, and put the owner's colours in it."""
        if not (self.table or self.accent):
            return ""
        felt = _mixed(self.felt, BLACK, 72) if is_dark else self.felt  # a deep shade of their own
        theme = _theme(felt, self.accent or _YELLOW)
        if self.table:
            theme |= _on_paper(self.table, _DARK_PAPER if is_dark else _PAPER)
        lines = [f"  --{name}: {as_css(colour)};\n" for name, colour in theme.items()]
        return ":root {\n" + "".join(lines) + "}\n"
