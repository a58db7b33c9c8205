"""Write wordlists/scowl-sizes.txt and wordlists/familiar.txt from Debian's `scowl` package.

Usage: python scripts/make_familiar.py /usr/share/dict/scowl
"""

import sys
from pathlib import Path

WORDLISTS = Path(__file__).parent.parent / "wordlists"
FAMILIAR_SIZE = 70


def read_sizes(folder: Path) -> dict[str, int]:
    """The smallest SCOWL list that holds each word."""
    sizes: dict[str, int] = {}
    for path in [*folder.glob("english-words.*"), *folder.glob("american-words.*")]:
        size = int(path.suffix[1:])
        for word in path.read_text(encoding="utf-8", errors="replace").split():
            sizes[word] = min(size, sizes.get(word, size))
    return sizes


def stems(word: str) -> list[str]:
    """The words of which this could be the plural or the past tense."""
    found = []
    if word.endswith("s") and not word.endswith("ss"):
        found.append(word[:-1])
    if word.endswith(("ses", "xes", "zes", "hes", "oes")):
        found.append(word[:-2])
    if word.endswith("ed") and not word.endswith("eed"):
        found += [word[:-1], word[:-2]]
    if word.endswith(("ies", "ied")):
        found.append(word[:-3] + "y")
    return found


def main(folder: Path) -> None:
    sizes = read_sizes(folder)
    known = {word for word, size in sizes.items() if size <= FAMILIAR_SIZE}
    guesses = (WORDLISTS / "nyt-guesses.txt").read_text().split()
    sized = [f"{word} {sizes[word]}\n" for word in guesses if sizes.get(word, 95) < 95]
    familiar = [f"{word}\n" for word in guesses if word in known and known.isdisjoint(stems(word))]
    (WORDLISTS / "scowl-sizes.txt").write_text("".join(sized))
    (WORDLISTS / "familiar.txt").write_text("".join(familiar))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
