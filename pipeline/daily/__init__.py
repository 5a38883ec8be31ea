"""The daily challenge has a schedule, and a feed that a site serves. See docs/daily.md."""

DEFAULT_DAYS = 365
