import errno
from pathlib import Path

import pytest

from pushfold import InputError
from pushfold.files import decode_text, replacing, text_encoding

TEXT = "1st\t\u20ac1,200\n2nd\t\u20ac800\n"


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(codec) for codec in ("utf-8", "utf-8-sig", "cp1252", "utf-32")),
        *(TEXT.encode(codec) for codec in ("utf-16", "utf-16-le", "utf-16-be")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode() + b"\0",
        TEXT.encode() + b"\x1a",
        TEXT.encode("utf-16") + b"\n",
    ],
)
def test_text_as_programs_save_it(content):
    assert decode_text(content, "prizes") == TEXT


def test_the_start_of_a_file_may_stop_inside_a_character():
    assert text_encoding("5\u20ac".encode()[:-1]) == "utf-8-sig"
    assert decode_text("caf\u00e9".encode("cp1252"), "name") == "caf\u00e9"


def test_a_spreadsheet_is_no_text():
    with pytest.raises(InputError, match="not plain text"):
        decode_text(b"PK\x03\x04\x14\0\0\0\0\0\x08\0", "prizes.xlsx")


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
