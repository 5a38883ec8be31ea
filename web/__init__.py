"""Build the site on which a browser plays the game."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")
GUIDE, SITEMAP = "strategy.html", "sitemap.xml"
