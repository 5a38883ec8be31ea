"""Check the addresses in a site.toml, so that none can bring code into the page or its policy."""

import fnmatch
import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from ..engine.errors import InputError, quoted

_HOST = r"[\w-]+(?:\.[\w-]+)*(?::\d{1,5})?"
_WEB_ADDRESS = re.compile(rf"(https?://{_HOST})([/?#]\S*)?", re.IGNORECASE)
_ORIGIN = re.compile(rf"(?:https?|wss?)://(?:\*\.)?{_HOST}", re.IGNORECASE | re.ASCII)
_PATH = re.compile(r"(?:\.\.?|(?:\.\.?)?/(?![/\\])\S*)")


def checked_site_url(text: str) -> str:
    """Return the game's address: a folder's with a slash at its end, or a page's as it is."""
    found = _WEB_ADDRESS.fullmatch(text)
    if not found or "?" in text or "#" in text:
        raise InputError(f"{quoted(text)} is not a folder's address, such as https://a.org/game/")
    path = (found[2] or "").removesuffix("/index.html")
    if not path.endswith((".html", ".htm")):
        path = path.rstrip("/") + "/"
    return found[1].lower() + quote(path, safe="/%~@:+,=")


def checked_link(text: str) -> str:
    if not (_WEB_ADDRESS.fullmatch(text) or _PATH.fullmatch(text)):
        raise InputError(f"{quoted(text)} is not an address, such as https://a.org/ or ../")
    return text


def checked_origins(given: object) -> tuple[str, ...]:
    listed = given if isinstance(given, list) else [given]
    origins = []
    for each in listed:
        origin = str(each).strip().removesuffix("/").lower()
        if not _ORIGIN.fullmatch(origin):
            raise InputError(
                f"{quoted(str(each))} is not an origin: write one such as https://stats.a.org, "
                "with no path"
            )
        origins.append(origin)
    return tuple(origins)


def barred_origins(loaded: Iterable[str], allow: Sequence[str], url: str | None) -> list[str]:
    """Return the origins of those `loaded` addresses that the page's policy will block."""

    def origins_of(addresses: Iterable[str]) -> set[str]:
        whole = ("https:" + each if each.startswith("//") else each for each in addresses)
        return {found[0].lower() for found in map(_ORIGIN.match, whole) if found}

    allowed = [*allow, *origins_of([url or ""])]
    return sorted(
        origin
        for origin in origins_of(loaded)
        if not any(fnmatch.fnmatchcase(origin, pattern) for pattern in allowed)
    )
