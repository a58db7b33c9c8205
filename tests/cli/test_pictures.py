import pytest

from bot.cli.inputs import read_picture_file
from bot.core.errors import FileError
from tests.pictures import screenshot


def test_a_picture_is_known_by_its_content_and_not_its_name(tmp_path):
    (path := tmp_path / "board.jpg").write_bytes(screenshot(["crane"], "moist"))
    assert read_picture_file(path).rows == (("crane", "BBBBB"),)


def test_what_was_read_is_shown_with_a_command_to_correct_it(tmp_path, capsys):
    (path := tmp_path / "board.png").write_bytes(screenshot(["crane"], "moist", rows_in_view=1))
    read_picture_file(path)
    printed = capsys.readouterr()
    assert not printed.out
    assert "CRANE BBBBB" in printed.err and "a row may be missing" in printed.err
    assert "wordpar hint crane BBBBB" in printed.err


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileError, match=r"nowhere\.png"):
        read_picture_file(tmp_path / "nowhere.png")
