"""`python -m bot` is the same as `wordpar`."""

from bot.cli import main

if __name__ == "__main__":
    main()
