import zipfile

import pytest
from dealer import dealt

import pushfold
from pushfold.study.histories import sources


def listed(*paths):
    return pushfold.review_hands(paths, list=True)


def hand(number):
    return dealt([900, 900], "a", number=number)


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_folders_and_zips_are_read_in_order_and_nothing_is_unpacked(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.txt").write_text(hand(1))
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "b" / "up").symlink_to(tmp_path)
    members = {"y/2.txt": hand(3).encode("utf-16"), "../1.txt": hand(2), "__MACOSX/._1.txt": "\0"}
    zipped(tmp_path / "b" / "c.ZIP", members)
    before = sorted(tmp_path.rglob("*"))
    review = listed(tmp_path)
    assert [hand.id for hand in review.hands] == ["1", "2", "3"]
    assert review.hands[2].file.endswith("c.ZIP/y/2.txt")
    assert (review.unread, review.repeated) == ((), 0)
    assert sorted(tmp_path.rglob("*")) == before


def test_what_cannot_be_read_is_listed_and_the_rest_go_on(tmp_path):
    (tmp_path / "1.txt").write_text("")
    (tmp_path / "2.png").write_bytes(bytes(range(256)) * 5000)
    (tmp_path / "3.zip").write_bytes(b"PK")
    zipped(tmp_path / "4.zip", {"inner.zip": "PK", "z.txt": hand(1)})
    zipped(tmp_path / "5.zip", {"a.txt": hand(2)}, zipfile.ZIP_BZIP2)
    stored = zipped(tmp_path / "6.zip", {"a.txt": hand(3)}, zipfile.ZIP_STORED)
    stored.write_bytes(stored.read_bytes().replace(b"Ad 5d", b"Ad Kd"))
    (tmp_path / "7.txt").symlink_to(tmp_path / "gone")
    review = listed(tmp_path)
    assert [hand.id for hand in review.hands] == ["1"]
    causes = [
        "empty",
        "not plain text",
        "damaged",
        "inside a zip",
        "unusual",
        "damaged",
        "not a file",
    ]
    for unread, cause in zip(review.unread, causes, strict=True):
        assert cause in unread.reason


def test_a_zip_that_has_changed_is_read_afresh(tmp_path):
    for number in (1, 22):
        review = listed(zipped(tmp_path / "a.zip", {"a.txt": hand(number)}))
        assert [hand.id for hand in review.hands] == [str(number)]


def test_too_much_is_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sources.Source, "pieces", pytest.fail)
    (tmp_path / "a.txt").write_text(hand(1))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        for name in "ab":
            archive.writestr(name, "x")
            archive.getinfo(name).file_size = 250_000_000
    with pytest.raises(pushfold.InputError, match="over 500 MB unpacked"):
        listed(tmp_path)


@pytest.mark.parametrize(
    ("paths", "message"),
    [(["gone"], "Cannot read 'gone'"), ([""], "Cannot read ''"), (["."], "holds no file"),
     ([], "Name a file"), ([3], "not a path"), (None, "not a path")],
)  # fmt: skip
def test_bad_paths(tmp_path, monkeypatch, paths, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(pushfold.InputError, match=message):
        pushfold.review_hands(paths)
