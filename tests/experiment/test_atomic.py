import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from linreg_gui.experiment.atomic import write_atomically
from linreg_gui.experiment.refusal import Refusal

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "work").write_text("old")
    return path


def assert_untouched(old):
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


@posix_only
def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    write_atomically(link, (part for part in (b"ne", b"w")))
    assert link.is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o640)


@posix_only
def test_a_write_that_runs_out_of_room(old):
    script = f"""
import resource
from linreg_gui.experiment.atomic import write_atomically
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    write_atomically({str(old)!r}, bytes(100_000))
except ValueError as refusal:
    print(ascii(refusal))
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    assert b"could not be written: file too large." in said
    assert_untouched(old)


@pytest.mark.parametrize(
    ("owner", "call", "code"),
    [(os, "fsync", errno.ENOSPC), (Path, "open", errno.EROFS), (Path, "replace", errno.EACCES)],
)
def test_a_failure_at_any_stage_is_named(old, monkeypatch, owner, call, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch, pytest.raises(Refusal, match=os.strerror(code)[1:]):
        patch.setattr(owner, call, fail)
        write_atomically(old, b"new")
    assert_untouched(old)


def test_what_should_not_be_replaced(old, monkeypatch):
    with pytest.raises(Refusal, match="not a file"):
        write_atomically(old.parent, b"new")
    with pytest.raises(Refusal, match="folder does not exist"):
        write_atomically(old.parent / "gone" / "work", b"new")
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(Refusal, match="read-only"):
        write_atomically(old, b"new")
    assert_untouched(old)
