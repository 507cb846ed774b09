"""From a file or pasted text to a Table."""

import re
import stat
from dataclasses import replace
from pathlib import Path

import numpy as np
lazy from charset_normalizer import from_bytes

from core.progress import checkpoint

from ..refusal import Refusal
from .columns import Cells, Reading, first_unusable, read_dates, read_numbers, serial_dates
from .delimited import split_text
from .grid import Grid, check_size, is_value
from .layout import find_layout
from .number_spellings import symbol_in
from .rows import ROWS_PER_STEP
from .table import Column, ReadOptions, Table, quote
from .workbooks import SIGNATURES, read_sheet

_PREVIEW_ROWS = 100
_AUTOMATIC = ReadOptions()


def read_table(path: str | Path, options: ReadOptions = _AUTOMATIC) -> Table:
    """The file's content, not its extension, says whether it is a workbook."""
    data = _read_bytes(Path(path))
    if data.startswith(SIGNATURES):
        grid, sheet, sheets = read_sheet(data, options.sheet)
        return _table(grid, replace(options, sheet=sheet, separator=None), sheets)

    # Tables are not prose: judged as such, UTF-8 with a "−" or "€" is taken for Windows-1252.
    decoded = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=np.inf
    ).best()
    if decoded is None or len(re.findall("[\x01-\x08\x0e-\x19]", str(decoded)[:2000])) > 2:
        raise Refusal(
            f"{quote(Path(path).name)} is neither a workbook nor text in UTF-8, UTF-16 or "
            "Windows-1252."
        )
    return read_text(str(decoded), options)


def read_text(text: str, options: ReadOptions = _AUTOMATIC) -> Table:
    grid, separator, doubt = split_text(text, options)
    understood = replace(options, sheet=None, separator=separator)
    return _table(grid, understood, (), doubt, guessed=options.separator is None)


def _read_bytes(path: Path) -> bytes:
    name = quote(path.name or str(path))
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{name} is {'a folder, ' if path.is_dir() else ''}not a file.")
        check_size(size=status.st_size)
        data = path.read_bytes()
    except FileNotFoundError:
        raise Refusal(f"The file {name} does not exist.") from None
    except OSError as error:
        raise Refusal(f"The file {name} cannot be read: {error.strerror}.") from None
    if not data:
        raise Refusal(f"The file {name} is empty.")
    return data


def _table(
    grid: Grid,
    options: ReadOptions,
    sheets: tuple[str, ...],
    doubt: str | None = None,
    guessed: bool = False,
) -> Table:
    layout = find_layout(grid, options.separator)
    doubt = doubt or (layout.doubt if guessed else None)
    lines = layout.body.lines
    blocks, notes = _split_columns(layout.body, len(layout.names), options.separator == " ")
    texts = [
        Cells(label, column, lines).with_compact_dates()
        for label, column in zip(_labels(layout.names), blocks, strict=True)
    ]
    while len(texts) > 1 and texts[-1].kind == "empty" and not layout.names[len(texts) - 1]:
        texts.pop()
    check_size(columns=len(texts))
    marks = {cells.shown_mark for cells in texts if cells.kind == "number"} - {None}
    common_mark = marks.pop() if len(marks) == 1 else None

    columns = []
    understood = replace(options, separator=None) if doubt else options
    for j, cells in enumerate(texts):
        checkpoint(j / len(texts))
        kind, name, unit = cells.kind, layout.names[j], layout.units[j]
        reading = Reading(np.broadcast_to(np.nan, len(lines)))
        if kind == "date":
            reading = read_dates(cells, options.date_order)
            understood = replace(understood, date_order=understood.date_order or reading.option)
        elif kind == "number" and j == 0 and layout.has_row_names:
            kind = "text"
        elif kind == "number":
            reading = read_numbers(cells, options.decimal, common_mark, options.separator)
            understood = replace(understood, decimal=understood.decimal or reading.option)
            symbols = sorted(set(map(symbol_in, cells.sample)))
            if len(symbols) == 1:
                unit = unit or symbols[0]
            else:
                signs = " and ".join(filter(None, symbols))
                notes.append(f"In {quote(cells.label)}, {signs} in some of the cells was ignored.")
            if (years := serial_dates(name, reading.values)) is not None:
                kind, reading = "date", replace(reading, values=years)
                notes.append(f"{quote(cells.label)} was read as a spreadsheet's day numbers.")
        unusable = first_unusable(cells, reading.values) if kind in ("number", "date") else None
        preview = tuple(map(str.strip, cells.blocks[0].split("\n")[:_PREVIEW_ROWS]))
        problem = doubt or reading.doubt
        columns.append(
            Column(name, unit, cells.label, kind, reading.values, preview, problem, unusable)
        )
    if len(sheets) > 1:
        notes.append(f"Of {len(sheets)} sheets, only {quote(options.sheet or '')} was read.")
    if _ends_in_sums(columns, layout.body.cells(-1)):
        notes.append(f"Line {lines[-1]} was left out as a total: it adds up the rows above.")
        lines = lines[:-1]
        columns = [
            replace(c, values=c.values[:-1], preview=c.preview[: len(lines)]) for c in columns
        ]
    return Table(tuple(columns), lines, understood, sheets, (*layout.left_out, *notes))


def _ends_in_sums(columns: list[Column], last_row: list[str]) -> bool:
    """A totals row gives itself away by its values, whatever it is called."""
    filled = [c.values for c in columns if c.kind == "number" and np.isfinite(c.values[-1])]
    return (
        not all(map(is_value, last_row))
        and sum(int(np.count_nonzero(np.nan_to_num(values))) > 3 for values in filled) > 1
        and all(np.isclose(np.nansum(v[:-1]), v[-1], rtol=1e-6, atol=0) for v in filled)
    )


def _split_columns(body: Grid, width: int, spaced: bool) -> tuple[list[list[str]], list[str]]:
    """Each column's blocks of text. A row whose cells cannot be placed is emptied, with a note."""
    columns: list[list[str]] = [[] for _ in range(width)]
    joiner, misfits = body.joiner, []
    for start in range(0, len(body.rows), ROWS_PER_STEP):
        checkpoint()
        text = body.rows.joined(start, start + ROWS_PER_STEP)
        if (blocks := _blocks_if_even(text, joiner, width)) is None:
            rows = text.split("\n")
            for i, row in enumerate(rows):
                if row.count(joiner) != width - 1:
                    row = row.rstrip(joiner + " ")
                    if spaced or row.count(joiner) >= width:
                        misfits.append(start + i)
                        row = ""
                    rows[i] = row + joiner * (width - 1 - row.count(joiner))
            blocks = _blocks_if_even("\n".join(rows), joiner, width) or []
        for column, block in zip(columns, blocks, strict=True):
            column.append(block)
    if not misfits:
        return columns, []
    first = f"line {body.lines[misfits[0]]}, {quote(' '.join(body.cells(misfits[0])))}"
    return columns, [
        f"Rows that do not fit the {width} columns count as missing: {len(misfits):,}, "
        f"first {first}."
    ]


def _blocks_if_even(rows: str, joiner: str, width: int) -> list[str] | None:
    """Each column's text. The rows are all as wide if every line break falls in the first."""
    parted = rows.replace("\n", joiner + "\n")
    cells, breaks = parted.split(joiner), len(parted) - len(rows)
    first = "".join(cells[::width])
    if len(cells) != (breaks + 1) * width or first.count("\n") != breaks:
        return None
    return [first, *("\n".join(cells[j::width]) for j in range(1, width))]


def _labels(names: list[str]) -> list[str]:
    labels: list[str] = []
    for position, name in enumerate(names, 1):
        label = name or f"Column {position}"
        while label in labels or (label != name and label in names):
            label = f"{label} ({position})"
        labels.append(label)
    return labels
