"""One running copy's recovery folder: the document, and a binary file for each table."""

import json
import os
import shutil
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLockFile

from ...experiment.atomic import write_atomically
from ...experiment.document import Document
from ...experiment.points import Points
from ...experiment.refusal import Refusal
from ...tabs.catalogue import settings_of
from ..preferences import state_folder
lazy from ...experiment.document_file import document_of, tree_of
lazy from ...experiment.stored_table import Heading, rows_of

ROWS_PER_WRITE = 20_000


class Snapshot(NamedTuple):
    document: Document
    view_id: str
    # Where Save would write it.
    path: Path | None


def _root() -> Path:
    return state_folder() / "recovery"


class Slot:
    """Belongs to whichever process holds its lock, and a dead process holds none."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _root() / os.urandom(8).hex()
        self._index = self.folder / "document.json"
        self._lock = QLockFile(f"{self.folder}.lock")
        self._lock.setStaleLockTime(0)  # however long a lecture runs
        self._written: dict[Points, str] = {}
        self._writing, self._removed = threading.Lock(), False
        self.time = datetime.now()

    @classmethod
    def abandoned(cls) -> list[Slot]:
        """Takes the slots that crashes left behind, the newest last."""
        found = []
        with suppress(OSError):
            for slot in map(cls, {path.with_suffix("") for path in _root().iterdir()}):
                if not slot._lock.tryLock(0):
                    continue
                if slot._index.exists():
                    slot.time = datetime.fromtimestamp(slot._index.stat().st_mtime)
                    found.append(slot)
                else:
                    slot.remove()
        return sorted(found, key=lambda slot: slot.time)

    def write(self, snapshot: Snapshot | None) -> None:
        """None says that nothing is unsaved. A table that is already here is not written again."""
        with self._writing:
            if self._removed:
                return
            if snapshot is None:
                self._written = {}
                shutil.rmtree(self.folder, ignore_errors=True)
                return
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            if not (self._lock.isLocked() or self._lock.tryLock(0)):
                raise Refusal("The recovery folder cannot be locked.")
            self.folder.mkdir(mode=0o700, exist_ok=True)
            self._write(snapshot)

    def _write(self, snapshot: Snapshot) -> None:
        tables = {}

        def stored(points: Points) -> str:
            name = self._written.get(points) or f"{os.urandom(8).hex()}.rows"
            if not (self.folder / name).exists():
                starts = range(0, len(points), ROWS_PER_WRITE)
                blocks = (rows_of(points, slice(at, at + ROWS_PER_WRITE)) for at in starts)
                write_atomically(self.folder / name, (b.astype("<f8").tobytes() for b in blocks))
            self._written[points] = name
            tables[name] = Heading.of(points).model_dump() | {"rows": len(points)}
            return name

        tree = tree_of(snapshot.document, snapshot.view_id, stored)
        tree |= {"tables": tables, "path": str(snapshot.path or "")}
        write_atomically(self._index, json.dumps(tree).encode())
        # Only now, so that a crash at any moment leaves a whole snapshot.
        self._written = {points: name for points, name in self._written.items() if name in tables}
        for file in self.folder.iterdir():
            if file != self._index and file.name not in tables:
                file.unlink()

    def read(self) -> Snapshot:
        try:
            tree = json.loads(self._index.read_bytes())
            for name, table in tree["tables"].items():
                numbers, count = np.fromfile(self.folder / Path(name).name, "<f8"), table["rows"]
                table["rows"] = [numbers.reshape(count, -1)] if count else []
            path = tree.pop("path")
            return Snapshot(*document_of(tree, settings_of), Path(path) if path else None)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            cause = str(error) if isinstance(error, Refusal) else "its files are damaged"
            raise Refusal(f"The work cannot be recovered: {cause.rstrip('.')}.") from None

    def release(self) -> None:
        self._lock.unlock()

    def remove(self) -> None:
        with self._writing:
            self._removed = True
            shutil.rmtree(self.folder, ignore_errors=True)
            self.release()
