"""The `python -m companion` and `race-companion` commands."""

from companion.cli import main

if __name__ == "__main__":
    main()
