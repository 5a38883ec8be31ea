"""The daily challenge: its schedule, and the files that a site serves. See docs/daily.md."""
