import errno
import os

import pytest

from hitmask._output.files import save_whole


def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "art"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        save_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_an_error_names_the_file_asked_for(tmp_path):
    path = tmp_path / "absent" / "art"
    with pytest.raises(FileNotFoundError) as caught:
        save_whole(path, b"new")
    assert caught.value.filename == str(path)


@pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
def test_links_and_permissions_stay(tmp_path):
    path, link = tmp_path / "art", tmp_path / "link"
    path.write_bytes(b"old")
    path.chmod(0o640)
    link.symlink_to(path)
    save_whole(link, b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)
