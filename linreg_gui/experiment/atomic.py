"""Writes a file completely or not at all."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .refusal import Refusal


def write_atomically(path: str | Path, data: bytes | Iterable[bytes]) -> None:
    """If this fails or is cancelled, the old file stays whole. Links and permissions are kept."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".linreg-{os.urandom(6).hex()}.tmp"
    failure = f"“{' '.join(Path(path).name.split())}” could not be written"
    try:
        replacing = target.exists()
        if replacing and not target.is_file():
            raise Refusal(f"{failure}: it is a folder or a device, not a file.")
        if replacing and not os.access(target, os.W_OK):
            raise Refusal(f"{failure}: it is read-only.")
        with draft.open("xb") as file:
            if replacing:
                with suppress(OSError):  # a memory stick has no permissions to set
                    shutil.copymode(target, draft)
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if missing else error.strerror or str(error)
        raise Refusal(f"{failure}: {cause[:1].lower()}{cause[1:]}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
