"""Takes the rows of one sheet from an xlsx, xls or ods workbook."""

import io
import re
import zipfile

import numpy as np
lazy from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from core.progress import Cancelled, checkpoint

from ..refusal import MAX_COLUMNS, MAX_ROWS, Refusal
from .grid import JOINER, MARGIN, Grid, check_size, is_value, spread
from .number_spellings import STORED
from .rows import ROWS_PER_STEP
from .table import find

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
# More cells than fit in a workbook within the size limit, unless nearly all are empty.
_MAX_AREA = 10_000_000
_XLSX_CELL = re.compile(rb"""r=["']([A-Za-z]+)(\d+)["'][^<>/]*>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^<>]*)?>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d+)""")
_CONTROLS = str.maketrans(dict.fromkeys("\n\r\0" + JOINER + STORED, " "))


def read_sheet(data: bytes, wanted: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The rows, the sheet's name, and the names of all sheets."""
    try:
        if data.startswith(_ZIP):
            _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        return _choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), wanted)
    except Refusal, Cancelled, KeyboardInterrupt, SystemExit:
        raise
    except PasswordError:
        raise Refusal("The workbook is protected by a password.") from None
    except BaseException as error:  # a panic in the Rust parser is not an Exception
        raise Refusal("The file is damaged, or is not an xlsx, xls or ods workbook.") from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    """The parser fills in the whole rectangle around a sheet's cells, so measure that first."""
    check_size(size=sum(member.file_size for member in archive.infolist()))
    for name in archive.namelist():
        if name.lower() == "xl/workbook.bin":
            raise Refusal("Binary xlsb workbooks are not read: save it as xlsx.")
        if name == "content.xml":
            _check_ods(archive.read(name))
        elif name.lower().endswith(".xml"):
            _check_xlsx(archive.read(name))


def _check_extent(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + MARGIN or columns > MAX_COLUMNS or rows * columns > _MAX_AREA:
        raise Refusal(
            f"A sheet reaches row {rows:,} and column {columns:,}; the limits are {MAX_ROWS:,} "
            f"rows, {MAX_COLUMNS} columns and {_MAX_AREA:,} cells. Delete any stray cells."
        )


def _check_xlsx(xml: bytes) -> None:
    if b"sheetData" not in xml:
        return
    rows = columns = 0
    step = 500_000
    for start in reversed(range(0, len(xml), step)):  # the furthest row comes last
        checkpoint()
        if cells := _XLSX_CELL.findall(xml, start, start + step + 1000):
            rows = max(rows, *(int(row) for _, row in cells))
            for letters in {letters.upper() for letters, _ in cells}:
                columns = max(columns, sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])))
            _check_extent(rows, columns)


def _check_ods(xml: bytes) -> None:
    row = column = widest = 0
    for index, tag in enumerate(_ODS_TAG.finditer(xml)):
        if index % ROWS_PER_STEP == 0:
            checkpoint()
        name, attributes = tag.groups(b"")
        count = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if name == b"table":
            row = widest = 0
        elif name == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in attributes:
                widest = max(widest, column)
                _check_extent(row, widest)


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """Unless one is asked for, the first visible sheet that holds rows of values."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    if wanted is not None:
        name = names[find(wanted, names, "sheet")]
        return _rows(book, name), name, names
    best = None
    for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible):
        grid = _rows(book, sheet.name).without_empty_rows()
        counts = [sum(map(is_value, grid.cells(i))) for i in spread(len(grid.rows))]
        if sum(count > 1 for count in counts) > 1:
            return grid, sheet.name, names
        if best is None or sum(counts) > best[0]:
            best = sum(counts), grid, sheet.name
    if best is None:
        raise Refusal("The workbook has no sheet of cells.")
    return best[1], best[2], names


def _text(cell: object) -> str:
    if type(cell) in (float, int):
        return STORED + repr(cell).removesuffix(".0")
    return str(cell).translate(_CONTROLS)


def _rows(book: CalamineWorkbook, name: str) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_size(rows=sheet.height - MARGIN, columns=sheet.width)
    rows: list[str] = []
    size = 0
    for cells in sheet.iter_rows() if sheet.end else ():
        rows.append(JOINER.join(map(_text, cells)))
        check_size(size=(size := size + len(rows[-1])))
        if len(rows) % 256 == 0:
            checkpoint()
    last_line = sheet.end[0] + 1 if sheet.end else 0
    return Grid.of(rows, np.arange(last_line - len(rows), last_line) + 1)
