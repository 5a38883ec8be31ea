"""Write the page's Content-Security-Policy: ours, widened only as the owner's markup needs."""

import base64
import hashlib
from collections.abc import Sequence
from html.parser import HTMLParser

_OURS = {
    "default-src": ["'none'"],
    "script-src": ["'self'", "'wasm-unsafe-eval'"],
    "worker-src": ["'self'"],
    "connect-src": ["'self'"],
    "style-src": ["'self'"],
    "img-src": ["'self'"],
    "font-src": ["'self'"],
    "manifest-src": ["'self'"],
    "base-uri": ["'none'"],
    "form-action": ["'none'"],
}
_WIDENED = ("script", "connect", "style", "img", "font", "frame", "media")

# Each of these takes all that follows it for its own text, until it is closed.
_SWALLOWING = ("script", "style", "textarea", "title", "noscript", "iframe", "template")
_END_MARK = "bakers-dozen-end"


def _hash_of(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


class OwnMarkup(HTMLParser):
    """OwnMarkup finds what some markup runs and loads. Lines must end in LF, as a browser's do."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.sources: dict[str, list[str]] = {"script": [], "style": []}  # for the policy
        self.addresses: list[str] = []
        self._open: list[str] = []
        self._code = ""
        self._has_ended = False
        self.feed(f"{markup}<{_END_MARK}>")

    @property
    def left_open(self) -> str | None:
        """Name what is left open and would swallow the rest of our page, or return None."""
        if self._open:
            return f"a <{self._open[0]}>"
        return None if self._has_ended else "a comment or a tag"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._has_ended, self._code = tag == _END_MARK, ""
        if tag in _SWALLOWING:
            self._open.append(tag)
        is_sheet = tag == "link" and ("rel", "stylesheet") in attrs
        for name, value in attrs:
            if value and (name == "src" or (is_sheet and name == "href")):
                self.addresses.append(value)
            if value and (name == "style" or name.startswith("on")):
                kind = "style" if name == "style" else "script"
                self.sources[kind] += ["'unsafe-hashes'", _hash_of(value)]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # a browser takes <script/> to be still open

    def handle_data(self, data: str) -> None:
        self._code += data

    def handle_endtag(self, tag: str) -> None:
        if tag in self._open:
            self._open.remove(tag)
        if tag in self.sources and self._code:
            self.sources[tag].append(_hash_of(self._code))


def content_policy(own_markup: str, allow: Sequence[str]) -> str:
    """Return the policy. It allows each inline script or style by its hash, so no other can run."""
    policy = {name: [*sources] for name, sources in _OURS.items()}
    for kind, sources in OwnMarkup(own_markup).sources.items():
        policy[f"{kind}-src"] += sources
    if allow:
        for kind in _WIDENED:
            policy.setdefault(f"{kind}-src", []).extend(allow)
        policy["form-action"] = [*allow]
    return "; ".join(" ".join([name, *dict.fromkeys(policy[name])]) for name in policy)
