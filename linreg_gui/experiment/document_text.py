"""The JSON text of a document. Rows pass in blocks, so a large table needs little memory."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from pydantic_core import from_json, to_json

from core.arrays import Array
from core.progress import checkpoint

from .points import Points
from .refusal import MAX_FILE_BYTES, Refusal
from .stored_table import Heading, check_rows, rows_of

LINE_LENGTH = 100
NUMBERS_PER_BLOCK, BYTES_PER_BLOCK = 20_000, 400_000
_ROWS_START = b'      "rows": ['
_ROW_BREAK = b"\n        "
_IN_NUMBERS, _NO_BRACKETS = b"0123456789+-.eE", bytes.maketrans(b"[]", b"  ")
_TOO_LONG = f"apart from rows laid out as saved, a file may hold about {MAX_FILE_BYTES // 10**6} MB"


def _load(text: bytes) -> int:
    """The size that counts towards the limit. Parsed, even an empty list takes a lot of memory."""
    return len(text) + 16 * (text.count(b"[") + text.count(b"{"))


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # which is JSON's own escape for a surrogate


def _laid_out(value: Any, indent: str = "") -> str:
    """One line for what fits, and for a list of numbers however long it is."""
    is_nested = isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict | str) for item in value)
    )
    flat = json.dumps(value, ensure_ascii=False, allow_nan=False)
    if not is_nested or len(indent + flat) <= LINE_LENGTH:
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        return f"{{\n{_members(value, inner)}\n{indent}}}"
    items = ",\n".join(inner + _laid_out(item, inner) for item in value)
    return f"[\n{items}\n{indent}]"


def _members(values: dict[str, Any], indent: str) -> str:
    return ",\n".join(
        f"{indent}{_laid_out(key)}: {_laid_out(value, indent)}" for key, value in values.items()
    )


def text_of(tree: dict[str, Any], tables: dict[Points, str]) -> Iterator[bytes]:
    head = _encoded(f'{{\n{_members(tree, "  ")},\n  "tables": {{')
    if _load(head) > MAX_FILE_BYTES // 2:  # leaves room for the tables' headings
        raise Refusal("The scenes are too large for one file: split them between two.")
    yield head
    total, done = sum(map(len, tables)), 0
    for position, (points, name) in enumerate(tables.items()):
        heading = Heading.of(points)
        described = _members(heading.model_dump(), " " * 6)
        yield _encoded(f'{"," * bool(position)}\n    "{name}": {{\n{described},\n') + _ROWS_START
        step = NUMBERS_PER_BLOCK // heading.width
        for start in range(0, len(points), step):
            checkpoint((done + start) / total)
            yield b"," * bool(start) + _as_text(rows_of(points, slice(start, start + step)))
        done += len(points)
        yield b"\n      ]\n    }"
    yield b"\n  }\n}\n"


def _as_text(rows: Array) -> bytes:
    """A line for each row. Here and in `_as_block`, one long list is far quicker than many."""
    text, width = np.frombuffer(bytearray(to_json(rows.ravel().tolist())), np.uint8), rows.shape[1]
    text[np.flatnonzero(text == ord(","))[width - 1 :: width]] = ord(";")
    return _ROW_BREAK + text.tobytes().replace(b",", b", ").replace(b";", b"],%b[" % _ROW_BREAK)


def _as_block(text: bytes) -> Array | None:
    """None unless the text is rows of numbers, each with its comma, and all are as wide."""
    squeezed = text.translate(None, b" \t\r\n")
    marks = squeezed.translate(None, _IN_NUMBERS)
    count, width = (b"]," + squeezed).count(b"],["), marks.find(b"]")
    row = b"[" + b"," * (width - 1) + b"],"
    if not count or len(marks) != count * len(row) or marks != row * count:
        return None
    try:
        numbers = from_json(b"[" + text.rstrip().removesuffix(b"],").translate(_NO_BRACKETS) + b"]")
        return np.fromiter(numbers, float).reshape(count, width)
    except ValueError, OverflowError:
        return None


def _end_of_rows(part: bytes) -> int:
    """Just after the last line that ends a row with a comma, before the table closes."""
    rows = part.partition(b"}")[0]
    last = rows.rfind(b"],")
    return rows.find(b"\n", last) + 1 if last > 0 else 0


def _lifted(file: BinaryIO, size: int, blocks: dict[str, Array]) -> bytearray:
    """The file's text, with the names of `blocks` in place of rows that are laid out as saved."""
    text, load, rows, in_rows = bytearray(), 0, 0, False
    while chunk := file.read(BYTES_PER_BLOCK) + file.readline(BYTES_PER_BLOCK):
        checkpoint(file.tell() / max(size, 1))
        for index, part in enumerate(chunk.split(_ROWS_START)):
            end = _end_of_rows(part) if in_rows or index else 0
            if index:
                text += _ROWS_START
                load, rows = load + _load(_ROWS_START), 0
            if (block := _as_block(part[:end])) is not None:
                check_rows(rows := rows + len(block))
                blocks[name := f"\0{len(blocks)}"] = block
                # The line ends stay, so that a later fault is reported on its own line.
                text += f"{json.dumps(name)},".encode() + b"\n" * part.count(b"\n", 0, end)
                part = part[end:]
            in_rows = not part.strip() and (in_rows or index > 0)
            text += part
            if (load := load + _load(part)) > MAX_FILE_BYTES:
                raise Refusal(_TOO_LONG)
    return text


def tree_in(path: Path) -> Any:
    """The parsed file. Among a table's rows there may be arrays, each standing for many rows."""
    blocks: dict[str, Array] = {}

    def restored(members: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in members:
            if key in found:
                raise Refusal(f"the field “{key}” is given twice")
            if key == "rows" and isinstance(value, list):
                value = [blocks.pop(row, row) if isinstance(row, str) else row for row in value]
            found[key] = value
        return found

    try:
        if not path.is_file():
            raise Refusal("it is not a file" if path.exists() else "it does not exist")
        with path.open("rb") as file:
            text = _lifted(file, path.stat().st_size, blocks)
        return json.loads(text, object_pairs_hook=restored)
    except OSError as error:
        raise Refusal(str(error.strerror).lower()) from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"it is not valid JSON at {place} ({error.msg})") from None
    except RecursionError:
        raise Refusal("its brackets are nested too deeply") from None
    except MemoryError:
        raise Refusal("it does not fit in memory") from None
    except Refusal:
        raise
    except UnicodeError:
        raise Refusal("it is not text in UTF-8") from None
    except ValueError:
        raise Refusal("a number in it has thousands of digits") from None
