"""Looking for the erased in every byte of the database's folder."""

from contextlib import suppress


def traces(folder, people, but=()):
    """Which files hold these people's names or ids. `but` are the operator's own backups."""
    found = []
    with suppress(FileNotFoundError):  # a draft has gone meanwhile, so look again
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path not in but:
                data = path.read_bytes()
                found += [
                    f"{path.relative_to(folder)} holds {person.name}"
                    for person in people
                    if any(mark in data for mark in _marks(person))
                ]
        return found
    return traces(folder, people, but)


def _marks(person):
    return person.name.encode(), str(person.id).encode(), person.id.to_bytes(8)
