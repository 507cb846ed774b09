import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.experiment.refusal import Refusal
from linreg_gui.experiment.tables import ReadOptions, choose_columns, read_text

CLEAN = [[1.5, 2000], [2.5, -4], [4, 7.25]]
ROWS = "1.5,2000\n2.5,-4\n4,7.25\n"


def pairs(text, **options):
    chosen = choose_columns(read_text(text, ReadOptions(**options)))
    return np.hstack([chosen.inputs, chosen.targets]).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "x;y\r\n1,5;2.000\r\n2,5;-4\r\n4;7,25",
        "x\ty\r1,5\t2\u202f000\r2,5\t−4\r4\t7,25",
        "x  y\n 1.5   2000\n 2.5\t-4\n 4 7.25 \n",
        "x y\n1,5 2000\n2,5 -4\n4 7,25\n",
        "x\t\ty\n1.5\t2000\n2.5\t\t-4\n4\t\t7.25\n",
        "| x | y |\n|---|---|\n| 1.5 | 2000 |\n| 2.5 | -4 |\n| 4 | 7.25 |\n",
        'x,y\n1.5%,"$2,000.00"\n2.5%,($4.00)\n4%,$7.25\n',
        "x;y\n1,5 %;2'000 €\n2,5 %;-4 €\n4 %;7,25 €\n",
        '"x", "y"\n"1.5", "2E3"\n"２.５", "-.4D+01"\n"+4.", "725e-2"\n',
        "sep=;\nx;y\n1.5;2000\n\n;\n2.5;-4\n  \n4;7.25\n;\n",
        "x,y\n1.5,2000\n2.5,4-\n4,7.25\nMin,-4\nMax,2000\n",
        "x,y,\n1.5,2000,\n2.5,-4,\n4,7.25,\n",
        "# made by hand\n# x y\n1.5 2000\n2.5 -4\n4 7.25\n",
        '"x" "y"\n"3" 1.5 2000\n"7" 2.5 -4\n"8" 4 7.25\n',
        "x,y\na,1.5,2000\nb,2.5,-4\nc,4,7.25\n",
        ",x,y\n0,1.5,2000\n1,2.5,-4\n2,4,7.25\n",
        'note,x,y\n"a,\nb",1.5,2000\n"c ""d""",2.5,-4\ne;f,4,7.25\n',
        "id,x,y\n#1,1.5,2000\n#2,2.5,-4\n#3,4,7.25\n",
        "Samples,3\nRate,50\n\nx,y\n" + ROWS,
        "Author,Ann\nRate,50\nx,y\n" + ROWS,
        "Input,Output\nx,y\ns,m\n" + ROWS,
    ],
)
def test_spellings_of_one_table(text):
    chosen = choose_columns(read_text(text))
    assert (chosen.input_names, chosen.target_names, chosen.dropped) == (("x",), ("y",), 0)
    assert pairs(text) == CLEAN


def test_what_is_left_out_is_reported_by_line():
    table = read_text(f"Run 3, May\n\nx,y\n(s),(m)\n{ROWS}# pause\nTotal,2003.25\nSource: us\n")
    assert table.lines.tolist() == [5, 6, 7]
    assert [column.unit for column in table.columns] == ["(s)", "(m)"]
    assert [note.split()[1] for note in table.left_out] == ["1", "4", "8", "9", "10"]
    assert choose_columns(table).notes == table.left_out


@pytest.mark.parametrize("last", ["TOTAL,8,2003.25", "Mean,2.7,668", ",8,2003.25", "All,8,2003.25"])
def test_a_totals_row_is_not_data(last):
    text = f"name,x,y\na,1.5,2000\nb,2.5,-4\nc,4,7.25\n{last}"
    assert pairs(text) == CLEAN
    assert "Line 5" in read_text(text).left_out[0]


@pytest.mark.parametrize("name", ["Max", "Min Li", "Total Energies", "Count Basie"])
def test_a_name_is_not_a_total(name):
    assert pairs(f"name,x,y\na,1.5,2000\nb,2.5,-4\n{name},4,7.25") == CLEAN


def test_without_a_header_every_row_is_data():
    assert pairs(ROWS) == pairs("My data\n" + ROWS) == CLEAN
    assert pairs("1,234;2,345\n3,456;4,567") == [[1.234, 2.345], [3.456, 4.567]]
    table = read_text("1.5,\n,3\n2.5,4\n4,5\n")
    assert (table.rows, [column.label for column in table.columns]) == (4, ["Column 1", "Column 2"])


def test_years_can_be_names():
    table = read_text("land,2019,2020\na,5,6\nb,7,9\n")
    assert ([column.name for column in table.columns], table.rows) == (["land", "2019", "2020"], 2)


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "#DIV/0!", "-", "inf", "1e101", "about 5"])
@pytest.mark.parametrize("row", range(3))
def test_a_row_without_a_value_is_dropped_and_counted(gap, row):
    rows = ["2,3", "4,5"]
    rows.insert(row, f"1,{gap}")
    chosen = choose_columns(read_text("\n".join(["x,y", *rows])))
    assert (chosen.targets.tolist(), chosen.dropped) == ([[3], [5]], 1)
    assert f"line {row + 2}" in chosen.notes[0]
    assert (f'"{gap}"' in chosen.notes[0]) == (gap in ("inf", "1e101", "about 5"))


def test_a_column_may_start_with_thousands_of_gaps():
    assert pairs("x,y\n" + "7,NA\n" * 9000 + "1,2\n3,4\n") == [[1, 2], [3, 4]]


@pytest.mark.parametrize("text", ["x,y\n1,2\n3,4,5\n6,7\n", "x y z\n1 2 0\n3 5\n6 7 0\n"])
def test_cells_that_cannot_be_placed_are_not_guessed(text):
    assert pairs(text) == [[1, 2], [6, 7]]
    assert "line 3" in read_text(text).left_out[0]


def test_one_column_of_decimal_commas():
    assert read_text("x\n1,5\n2,5").columns[0].values.tolist() == [1.5, 2.5]
    with pytest.raises(Refusal, match=r"two numbers or one.*--separator"):
        pairs("1,5\n2,5")
    assert pairs("1,5\n2,5", separator="comma") == [[1, 5], [2, 5]]
    assert read_text("1,5\n2,5", ReadOptions(decimal=",")).columns[0].values.tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ("x\ty\n5\t1,234\n7\t2,345", 1234, 1.234),
        ('x,y\n5,"1,234"\n7,987', 1234, 1.234),
        ("x;y\n5;1.234\n7;987", 1.234, 1234),
    ],
)
def test_a_mark_that_may_be_thousands_is_a_doubt(text, point, comma):
    with pytest.raises(Refusal, match=r"234.* on line 2.*--decimal"):
        pairs(text)
    assert (pairs(text, decimal=".")[0][1], pairs(text, decimal=",")[0][1]) == (point, comma)


def test_options_as_understood_leave_doubts_open():
    assert read_text("d;y\n25/01/24;1,5").options == ReadOptions(None, ";", ",", "dmy")
    assert read_text("d\ty\n02/01/24\t1,500").options == ReadOptions(separator="\t")
    assert read_text("1,5\n2,5").options == ReadOptions()


def test_a_doubt_blocks_only_its_own_column():
    table = read_text("x;y;z\n1;2;1.5\n5;4;2,5\n7;8;3.5")
    assert "line 3" in table.columns[2].doubt
    assert choose_columns(table).targets.tolist() == [[2], [4], [8]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\n", "empty"),
        ("x,y\n", "no rows"),
        ("a,b\nc,d\n", "no numeric column"),
        ('x,y,z\n1,2,"a\n3,4,b\n5,6,c\n', "line 2 is not closed"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "commas may be inside numbers"),
        ("x,y\n1,900\n2,1,200\n3,1,300\n4,1,400\n", "commas may be inside numbers"),
        ("x,y\n1,\n,2\n", "No row is usable"),
        ("x,y\n1,2\n3,4\n5,6\n\nu,v\n7,8\n9,9\n", "second table"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        pairs(text)


finite = st.floats(-1e100, 1e100)


@given(st.lists(st.tuples(finite, finite), min_size=1, max_size=6), st.sampled_from("\t;| ,"))
def test_every_float_comes_back_exactly(rows, separator):
    text = "\n".join(separator.join(map(str, row)) for row in [("x", "y"), *rows])
    assert pairs(text, decimal=".") == [list(row) for row in rows]


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=2, max_size=6),
    st.sampled_from([",.", ".,", " ,", "'.", "\xa0,"]),
    st.sampled_from(["{}", "${}", "{} €", "{}%"]),
    st.sampled_from("\t;,"),
)
def test_money_comes_back_exactly(cents, marks, form, separator):
    cells = [form.format(f"{c / 100:,.2f}".translate(str.maketrans(",.", marks))) for c in cents]
    text = "\n".join(f'"{a}"{separator}"{b}"' for a, b in [("x", "y"), *enumerate(cells)])
    assert pairs(text) == [[i, c / 100] for i, c in enumerate(cents)]


PIECES = [*',;\t |\n\n\n"#.-%(\f\0x', "1", "25", "1,234", "NA", "1e999", "1/2/20", "Total", "²"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join))
def test_any_text_gives_finite_numbers_or_a_refusal(text):
    try:
        assert np.isfinite(pairs(text)).all()
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
