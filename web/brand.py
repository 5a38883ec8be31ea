"""A Brand holds all that makes a site its owner's. `site_file.py` reads it from a site.toml."""

from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urljoin

from .colours import Colours
from .words import Words, english


class Picture(NamedTuple):
    suffix: str  # such as ".svg"
    content: bytes


@dataclass(frozen=True)
class Brand:
    words: Words = field(default_factory=english)  # the name and the description are among them
    has_own_name: bool = False
    url: str | None = None  # of the game
    home: str | None = None
    logo: Picture | None = None
    picture: Picture | None = None  # for link previews
    colours: Colours = field(default_factory=Colours)
    style: str = ""
    head: str = ""
    below: str = ""
    allow: tuple[str, ...] = ()
    is_from_file: bool = False

    @property
    def folder_url(self) -> str | None:
        """Return the address of the site's folder, which ends with a slash."""
        return self.url and urljoin(self.url, ".")

    @property
    def name(self) -> str:
        return self.words.say("name")

    @property
    def title(self) -> str:
        """Return the page's title. A search engine needs it to say which game this is."""
        if self.has_own_name and self.words.say("game") not in self.name:
            return self.words.say("page.title", name=self.name)
        return self.name
