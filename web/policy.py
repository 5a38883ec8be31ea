"""Write the page's Content-Security-Policy: ours, widened only as the owner's markup needs."""

import base64
import hashlib
from collections import defaultdict

from .brand import Brand
from .own_markup import OwnMarkup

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

# What an owner's markup and style may use besides.
_FOR_AN_OWNER = {
    "img-src": ["data:", "blob:"],
    "font-src": ["data:"],
    "media-src": ["'self'", "data:", "blob:"],
    "frame-src": ["'self'", "data:"],
    "object-src": ["'self'"],
    "form-action": ["'self'", "mailto:"],
}
_WIDENED_BY_ALLOW = ("script-src", "connect-src", "style-src", *_FOR_AN_OWNER)


def _hash_of(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def content_policy(own_markup: str, brand: Brand) -> str:
    """Return the policy. It allows each inline script or style by its hash, so no other can run."""
    added = defaultdict[str, list[str]](list)
    found = OwnMarkup(own_markup)
    for kind, blocks in found.blocks.items():
        added[f"{kind}-src"] += map(_hash_of, blocks)
        if attributes := found.attributes[kind]:
            added[f"{kind}-src"] += ["'unsafe-hashes'", *map(_hash_of, attributes)]
    if own_markup or brand.style:
        added.update({name: [*sources] for name, sources in _FOR_AN_OWNER.items()})
    for name in _WIDENED_BY_ALLOW:
        added[name] += brand.allow

    policy = {name: [*sources] for name, sources in _OURS.items()}
    for name, sources in added.items():
        if sources:
            kept = [source for source in policy.get(name, []) if source != "'none'"]
            policy[name] = kept + sources
    return "; ".join(" ".join([name, *dict.fromkeys(policy[name])]) for name in policy)
