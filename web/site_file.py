"""Read a site.toml and the files that it names. Every error gives its key and its cause."""

import io
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from xml.etree import ElementTree

from PIL import Image, ImageColor

from ..engine.errors import InputError, at, quoted
from ..engine.formats.text import read_bytes, read_text
from ..engine.messages import log
from . import addresses
from .brand import Brand, Picture
from .colours import Colour, Colours
from .own_words import checked_language, entries_for, is_shipped, read_own_entries, unknown_key
from .policy import OwnMarkup
from .words import Entry, Words

_TEXT_KEYS = ("name", "description", "url", "home", "language")
_FILE_KEYS = ("words", "logo", "picture", "style", "head", "below")
KEYS = (*_TEXT_KEYS, *_FILE_KEYS, "allow", "colours")
MOST_BYTES = 2_000_000  # in any one file
_MOST_PIXELS = 25_000_000
_LONGEST = {"name": 60, "description": 300}
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}

_Value = TypeVar("_Value")


def read_brand(path: Path) -> Brand:
    with at(path):
        text = _text_in(path)
        try:
            settings = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not TOML: {error}") from None
        brand = _SiteFile(settings, path.parent).brand()
    for key, markup in (("head", brand.head), ("below", brand.below)):
        for origin in addresses.barred_origins(OwnMarkup(markup).addresses, brand.allow, brand.url):
            log.warning("%s: %s loads from %s, so add that to allow.", path, key, origin)
    return brand


class _SiteFile:
    def __init__(self, settings: Mapping[str, Any], folder: Path) -> None:
        self._settings, self._folder = settings, folder

    def brand(self) -> Brand:
        for key in self._settings:
            if key not in KEYS:
                raise unknown_key(key, KEYS)
        own_words = self._own_words()
        language = self._value("language", checked_language)
        if language and not is_shipped(language) and "words" not in self._settings:
            raise InputError(f"language: we have only en and de, so {language} needs a words file")
        with at("colours"):
            colours = _colours(self._settings.get("colours", {}))
        with at("allow"):
            allow = addresses.checked_origins(self._settings.get("allow", []))
        return Brand(
            words=Words(entries_for(language, own_words)),
            has_own_name="name" in own_words,
            url=self._value("url", addresses.checked_site_url),
            home=self._value("home", addresses.checked_link),
            logo=self._file("logo", _logo_in),
            picture=self._file("picture", _picture_in),
            colours=colours,
            style=self._file("style", _text_in) or "",
            head=self._file("head", _markup_in) or "",
            below=self._file("below", _markup_in) or "",
            allow=allow,
            is_from_file=True,
        )

    def _own_words(self) -> dict[str, Entry]:
        words = self._file("words", lambda path: read_own_entries(_text_in(path))) or {}
        for key, longest in _LONGEST.items():
            if text := self._value(key, lambda given: " ".join(given.split())):
                if len(text) > longest:
                    raise InputError(f"{key}: over the limit of {longest} characters")
                words[key] = text
        return words

    def _value(self, key: str, take: Callable[[str], _Value]) -> _Value | None:
        if key not in self._settings:
            return None
        with at(key):
            return take(_as_text(self._settings[key]))

    def _file(self, key: str, read: Callable[[Path], _Value]) -> _Value | None:
        def read_beside(name: str) -> _Value:
            with at(self._folder / name):
                return read(self._folder / name)

        return self._value(key, read_beside)


def _as_text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("expected text, in quotation marks")
    if not value.strip():
        raise InputError("it is empty: give it a value, or leave it out")
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", value):
        raise InputError("it holds a control character. In a path, write / and not \\")
    return value.strip()


def _text_in(path: Path) -> str:
    return read_text(path, MOST_BYTES)


def _markup_in(path: Path) -> str:
    markup = _text_in(path)
    if left_open := OwnMarkup(markup).left_open:
        raise InputError(f"{left_open} is never closed, and would hide the rest of the page")
    return markup


def _picture_in(path: Path) -> Picture:
    content = read_bytes(path, MOST_BYTES)
    try:
        image = Image.open(io.BytesIO(content), formats=list(_SUFFIXES))
        if image.width * image.height <= _MOST_PIXELS:
            image.load()
            return Picture(_SUFFIXES.get(str(image.format), ".jpg"), content)
    except (OSError, SyntaxError, ValueError):
        raise InputError("not a whole PNG, JPEG or WebP picture") from None
    except Image.DecompressionBombError:
        pass
    raise InputError(f"over the limit of {_MOST_PIXELS:,} pixels")


def _logo_in(path: Path) -> Picture:
    if path.suffix.lower() != ".svg":
        return _picture_in(path)
    drawing = re.sub(r"^\s*<\?xml.*?\?>", "", _text_in(path))  # it may name another encoding
    try:
        root = ElementTree.fromstring(drawing)
    except ElementTree.ParseError as error:
        raise InputError(f"not SVG: {error}") from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise InputError('a browser needs it to start <svg xmlns="http://www.w3.org/2000/svg"')
    return Picture(".svg", drawing.encode())


def _colours(table: object) -> Colours:
    if not isinstance(table, dict):
        raise InputError("expected a section headed [colours]")
    colours = {}
    for key, value in table.items():
        if key in KEYS:
            raise InputError(f"{key} is not a colour: move it above the line [colours]")
        if key not in Colours._fields:
            raise unknown_key(key, Colours._fields)
        with at(key):
            colours[key] = _colour(_as_text(value))
    return Colours(**colours)


def _colour(text: str) -> Colour:
    try:
        colour = ImageColor.getrgb(text)
        if len(colour) == 3 and max(colour) <= 255:
            return colour
    except ValueError:
        pass
    raise InputError(f"{quoted(text)} is not a solid colour: write one such as #1b3a5c")
