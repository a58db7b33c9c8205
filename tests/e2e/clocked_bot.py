"""`wordpar bot` with a clock that a test can set, by writing the time to a file."""

import sys
from datetime import datetime
from pathlib import Path

from bot.cli import serve

if __name__ == "__main__":
    serve.run(clock=lambda: datetime.fromisoformat(Path(sys.argv[1]).read_text()), tick=0.1)
