import io
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.progress import Cancelled, watched_by
from linreg_gui.experiment.refusal import MAX_FILE_BYTES, MAX_ROWS, Refusal
from linreg_gui.experiment.tables import ReadOptions, choose_columns, read_table, read_text


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for address, value in cells.items():
            sheet[address] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(rows):
    """Each row is its number of repeats and its numbers."""
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(map(cell.format, row))}'
        '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
        for repeats, row in rows
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{body}</table:table>')
    return data.getvalue()


CELLS = {"B3": "day", "C3": "y", "B4": datetime(2020, 7, 2), "C4": 1.234}
CELLS |= {"B5": datetime(2021, 7, 2, 12), "C5": "2,5", "B6": datetime(2022, 1, 1), "C6": "#N/A"}
BOOK = xlsx(Notes={"A1": "Read me", "A2": 2024}, Data=CELLS, Blank={})


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table"

    def read(data, **options):
        path.write_bytes(data)
        return read_table(path, ReadOptions(**options))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("names", [("x", "y"), ("Größe", "°C"), ("€", "m²")])
def test_encodings(read, encoding, names):
    table = read((";".join(names) + "\n1;2\n3;40\n").encode(encoding))
    assert tuple(column.name for column in table.columns) == names
    assert table.columns[1].values.tolist() == [2, 40]


def test_one_unicode_minus_is_enough_for_utf8(read):
    text = "x,y\n" + "1234.5,North\n" * 6 + "−987.25,South\n"
    assert read(text.encode()).columns[0].values[-1] == -987.25


def test_a_workbook_gives_its_first_sheet_of_values(read):
    table = read(BOOK)
    assert (table.options.sheet, table.sheets) == ("Data", ("Notes", "Data", "Blank"))
    assert table.lines.tolist() == [4, 5, 6]
    chosen = choose_columns(table)
    assert chosen.inputs.tolist() == [[2020.5], [2021.5]]
    assert (chosen.targets.tolist(), chosen.dropped) == ([[1.234], [2.5]], 1)


def test_sheets_go_by_name_or_position(read):
    assert read(BOOK, sheet="notes").rows == read(BOOK, sheet="1").rows == 1
    with pytest.raises(Refusal, match="empty"):
        read(BOOK, sheet="Blank")
    with pytest.raises(Refusal, match='"Notes", "Data"'):
        read(BOOK, sheet="Other")


def test_ods_with_its_usual_padding(read):
    table = read(ods([(2, [1.5, 2]), (1, [3, 4]), (1_048_000, [])]))
    assert choose_columns(table).inputs.tolist() == [[1.5], [1.5], [3]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: bytes(range(256)) * 4, "neither a workbook nor text"),
        (lambda: BOOK[:-100], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (lambda: xlsx(S={"A1": 1, "XFD1048576": 2}), "row 1,048,576 and column 16,384"),
        (lambda: xlsx(S={"A1": 1, "GR999999": 2}), "stray cells"),
        (lambda: ods([(10**9, [1, 2])]), "1,000,000 rows"),
        (lambda: b"1,2\n" * (MAX_ROWS + 2000), "1,000,000 rows"),
        (lambda: (b"1.5," * 200 + b"1\n") * 2, "200 columns"),
        (lambda: b"1," * 10**5, "200 columns"),
    ],
)
def test_bad_files_are_refused(read, make, cause):
    with pytest.raises(Refusal, match=cause):
        read(make())


def test_paths_that_are_not_tables(tmp_path):
    with (tmp_path / "big").open("wb") as big:
        big.truncate(MAX_FILE_BYTES + 1)
    for name, cause in ("big", "100 MB"), ("absent", "does not exist"), ("", "folder"):
        with pytest.raises(Refusal, match=cause):
            read_table(tmp_path / name)


def test_a_workbook_counts_unpacked(read, monkeypatch):
    monkeypatch.setattr("linreg_gui.experiment.tables.grid.MAX_FILE_BYTES", len(BOOK) + 1)
    with pytest.raises(Refusal, match="larger than the limit"):
        read(BOOK)


def test_a_long_table_is_exact_and_can_be_cancelled():
    values = np.random.default_rng(0).normal(size=(10_000, 2))
    text = "x,y\n" + "".join(f"{x},{y}\n" for x, y in values.tolist())
    assert np.array_equal(np.transpose([c.values for c in read_text(text).columns]), values)

    def cancel(_):
        raise Cancelled

    with watched_by(cancel), pytest.raises(Cancelled):
        read_text(text)


@given(st.binary(max_size=60), st.integers(0, len(BOOK)), st.booleans())
def test_any_bytes_give_a_table_or_a_refusal(read, noise, place, in_workbook):
    data = BOOK[:place] + noise + BOOK[place + len(noise) :] if in_workbook else noise
    try:
        assert read(data).rows > 0
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
