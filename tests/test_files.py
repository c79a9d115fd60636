import errno
from pathlib import Path

import pytest

from pushfold import InputError
from pushfold.files import read_text, replacing

TEXT = "1st\t\u20ac1,200\n2nd\t\u20ac800\n"


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(codec) for codec in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32")),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode() + b"\0",
        TEXT.encode() + b"\x1a",
        TEXT[:-1].encode("utf-16") + b"\n",
    ],
)
def test_text_as_programs_save_it(content, tmp_path):
    (tmp_path / "prizes").write_bytes(content)
    assert read_text(tmp_path / "prizes") == TEXT


@pytest.mark.parametrize(
    "content", [b"PK\x03\x04\x14\0\0\0\0\0\x08\x81\0\x01", TEXT.encode("utf-16-le")]
)
def test_a_spreadsheet_and_unmarked_utf_16_are_refused(content, tmp_path, caplog):
    (tmp_path / "prizes").write_bytes(content)
    with pytest.raises(InputError, match=r"not plain text\. Save it as text, in UTF-8"):
        read_text(tmp_path / "prizes")
    assert not caplog.records


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files, of which those named open.* cannot be replaced, as on Windows."""
    replace = Path.replace

    def refuse(partial, path):
        if path.stem == "open":
            raise PermissionError(errno.EACCES, "Access is denied", str(partial))
        return replace(partial, path)

    def write(*names):
        for name in names:
            with replacing(tmp_path / name) as file:
                file.write(b"new")

    monkeypatch.setattr(Path, "replace", refuse)
    (tmp_path / "open.pdf").write_bytes(b"old")
    return write


def test_a_file_that_cannot_be_replaced_is_named_and_left_whole(tmp_path, write):
    with pytest.raises(PermissionError) as failure:
        write("open.pdf")
    assert failure.value.filename == str(tmp_path / "open.pdf")
    assert [path.name for path in tmp_path.iterdir()] == ["open.pdf"]
    assert (tmp_path / "open.pdf").read_bytes() == b"old"
