from pathlib import Path

from scripts import train_spectral_q
from solver.strategies.spectral_q import TABLE_FILE


def test_training_again_writes_the_shipped_table(monkeypatch):
    monkeypatch.setattr("sys.argv", ["train_spectral_q.py", "--output", "table.json"])
    train_spectral_q.main()
    assert Path("table.json").read_text() == TABLE_FILE.read_text()
