"""Build the site on which a browser plays the game."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")
ASSETS = "bakers-dozen"  # the folder of a site that has the game's code and its looks
GUIDE, SITEMAP = "strategy.html", "sitemap.xml"
