"""Find what an owner's markup runs and loads, as a browser would."""

import re
from html.parser import HTMLParser

from ..engine.errors import InputError

# Each of these takes all that follows it for its own text, until it is closed.
_SWALLOWING = ("script", "style", "textarea", "title", "noscript", "iframe", "template")
_END_MARK = "bakers-dozen-end"

_LOADING = ("src", "poster", "data", "action", "formaction")  # attributes
_LOADING_LINKS = {"stylesheet", "preload", "modulepreload", "icon"}
_IN_CSS = re.compile(r"""(?:url\(|@import(?=\s*["']))\s*["']?([^"')\s]+)""", re.IGNORECASE)
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_IN_A_SCRIPT = re.compile(r"""["'`]((?:(?:http|ws)s?:)?//[\w-]+\.[\w.:-]+|\w+://localhost[:\d]*)""")
_NAMESPACES = "http://www.w3.org"  # a script names these, and never loads them


def addresses_in_css(css: str) -> list[str]:
    return _IN_CSS.findall(_CSS_COMMENT.sub("", css))


class OwnMarkup(HTMLParser):
    """The markup's lines must end in LF, as they do when a browser hashes them."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.blocks: dict[str, list[str]] = {"script": [], "style": []}  # the code in such tags
        self.attributes: dict[str, list[str]] = {"script": [], "style": []}  # as in onclick
        self.addresses: list[str] = []
        self.named_in_scripts: list[str] = []
        self.always_blocked: list[str] = []
        self._open: list[str] = []
        self._code = ""
        self._is_data = self._has_ended = False
        try:
            self.feed(f"{markup}<{_END_MARK}>")
        except AssertionError:  # which is how HTMLParser refuses a section such as <![x]>
            raise InputError(f"line {self.getpos()[0]}: this cannot be read as HTML") from None

    @property
    def left_open(self) -> str | None:
        """Name what is left open and would swallow the rest of our page, or return None."""
        if self._open:
            return f"a <{self._open[0]}>"
        return None if self._has_ended else "a comment or a tag"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value for name, value in attrs if value}
        self._has_ended, self._code = tag == _END_MARK, ""
        self._is_data = "json" in given.get("type", "")
        if tag in _SWALLOWING:
            self._open.append(tag)
        if tag == "base":
            self.always_blocked.append("a <base>")
        if tag == "script" and given.get("src", "").startswith("data:"):
            self.always_blocked.append("a script from a data: address. Write it inline")
        if tag == "link" and _LOADING_LINKS & set(given.get("rel", "").lower().split()):
            self.addresses.append(given.get("href", ""))
        for name, value in given.items():
            self._note_attribute(name, value)

    def _note_attribute(self, name: str, value: str) -> None:
        if name == "style":
            self._note_code("style", value, self.attributes)
        elif name.startswith("on") or (name == "href" and value.startswith("javascript:")):
            self._note_code("script", value, self.attributes)
        elif name in _LOADING:
            self.addresses.append(value.strip())
        elif name == "srcset":
            self.addresses += value.replace(",", " ").split()
        elif name == "srcdoc":  # such a frame is under the page's own policy
            inner = OwnMarkup(value)
            self.addresses += inner.addresses
            self.named_in_scripts += inner.named_in_scripts
            for kind in self.blocks:
                self.blocks[kind] += inner.blocks[kind]
                self.attributes[kind] += inner.attributes[kind]

    def _note_code(self, kind: str, code: str, among: dict[str, list[str]]) -> None:
        among[kind].append(code)
        if kind == "style":
            self.addresses += addresses_in_css(code)
        elif not self._is_data:
            self.named_in_scripts += sorted(set(_IN_A_SCRIPT.findall(code)) - {_NAMESPACES})

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # a browser takes <script/> to be still open

    def handle_data(self, data: str) -> None:
        self._code += data

    def handle_endtag(self, tag: str) -> None:
        if tag in self._open:
            self._open.remove(tag)
        if tag in self.blocks and self._code:
            self._note_code(tag, self._code, self.blocks)
