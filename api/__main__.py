"""`python -m bakers_dozen` is `bakers-dozen`."""

from .pipeline.cli import main

if __name__ == "__main__":
    main()
