"""Score sheets, imported in a server of their own. Each has to be there whole, or not at all."""

from tests.faults.traffic import NOT_SAVED
from tests.loopback import File

PLAYERS, DAYS = 150, 40
ALL, NOTHING = PLAYERS * DAYS, 0


class Sheets:
    def __init__(self, club, ledger):
        self.club, self.ledger = club, ledger
        guild = club.add_guild()
        club.add_member(club.admin, guild)
        self.channel = club.add_channel("sheets", guild)
        self.allowed = []  # for each sheet, how many of its rows may count

    async def bring_in(self):
        """Import the next sheet, which has days of its own, and note what the admin is told."""
        number = len(self.allowed)
        self.allowed.append({ALL, NOTHING})
        lines = [",".join(["puzzle", *(f"Sheet{place}" for place in range(PLAYERS))])]
        lines += [f"{puzzle}{',4' * PLAYERS}" for puzzle in _puzzles(number)]
        file = File("scores.csv", "\n".join(lines).encode())
        self.club.let_pass(minutes=1)  # for the limit on imports
        reply = await self.club.slash(self.club.admin, "admin import", self.channel, file=file)
        if reply.messages and f"{ALL:,} results recorded" in reply.text:
            self.allowed[number] = {ALL}
        elif reply.messages and NOT_SAVED in reply.text:
            self.allowed[number] = {NOTHING}

    def counting(self, number):
        puzzles = _puzzles(number)
        [(rows,)] = self.ledger.query(
            f"SELECT count(*) FROM standing WHERE server = {self.channel.guild} "
            f"AND puzzle BETWEEN {puzzles[0]} AND {puzzles[-1]}"
        )
        return rows

    def problems(self):
        return [
            f"sheet {number} has {rows:,} rows, not one of {allowed}"
            for number, allowed in enumerate(self.allowed)
            if (rows := self.counting(number)) not in allowed
        ]


def _puzzles(number):
    return range(100 + number * DAYS, 100 + (number + 1) * DAYS)
