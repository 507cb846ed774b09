import json
import os
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import bases
from linreg_gui.experiment.fit import fit_of
from linreg_gui.experiment.imported import start_named
from linreg_gui.experiment.tables import choose_columns, read_table
from resources import resource
from tests.core.test_least_squares import read_nist

from .command_line import ROOT, in_a_process, output_of, refusal_of

ENGEL = resource("data/engel.csv")


def fitted(*words):
    return json.loads(output_of("fit", *words, "--json"), parse_constant=pytest.fail)


@pytest.fixture
def table(tmp_path):
    def write(*columns, text=None):
        path = tmp_path / "table.csv"
        if text is None:
            header = ",".join([*"abcdefg"[: len(columns) - 1], "t"])
            np.savetxt(path, np.transpose(columns), "%.17g", ",", header=header, comments="")
        else:
            path.write_text(text, "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    "name",
    ["Norris", "Pontius", "Filip", "Longley", "NoInt1", "NoInt2"]
    + [f"Wampler{n}" for n in "12345"],
)
def test_nist_to_13_digits(public_data, table, name):
    x, _, certified = read_nist(public_data, name)
    lines = (public_data / "nist" / f"{name}.dat").read_text().splitlines()[60:]
    header = " ".join("yabcdef"[: x.shape[1] + 1])
    path = table(text="\n".join(",".join(line.split()) for line in (header, *lines)))
    bias = not name.startswith("NoInt")
    options = ["--size", len(certified) - bias] if x.shape[1] == 1 else []
    options += [f"--x={column + 2}" for column in range(x.shape[1])] + ["--no-bias"] * (not bias)
    report = fitted(path, "--t", 1, *options)
    assert (report["rows"], report["dropped"]) == (len(x), 0)
    assert_allclose(report["weights"], certified, rtol=1e-13)


def test_every_public_table(public_data):
    folder = public_data / "tables"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        report, chosen = fitted(folder / name), choose_columns(read_table(folder / name))
        assert report["rows"] + report["dropped"] == expected["rows"], name
        line = np.polynomial.Polynomial.fit(chosen.inputs[:, 0], chosen.targets[:, 0], 1)
        assert_allclose(report["weights"], line.convert().coef, rtol=1e-9, err_msg=name)


def test_engels_median_line():
    assert_allclose(fitted(ENGEL, "--quantile", 0.5)["weights"], [81.48225, 0.56018], atol=5e-6)


def test_exact_fits_far_from_the_origin(table):
    years, i = np.arange(1990, 2021), np.arange(10)
    cubic = fitted(table(years, (years - 2005) ** 3 / 100), "--size", 3)
    assert_allclose(cubic["weights"], np.array([-(2005**3), 3 * 2005**2, -6015, 1]) / 100, 1e-13)
    assert cubic["rms"] < 1e-13
    assert fitted(table(4155915305 + 200 * i, 2 + i / 2))["weights"][1] == 0.0025
    assert fitted(table(i, np.cos(i**2)), "--size", 9)["rms"] < 1e-12


@pytest.mark.parametrize("method", [(), ("--ridge", 1), ("--lasso", 1), ("--quantile", 0.5)])
def test_undetermined_weights_are_noted(table, method):
    report = fitted(table([1, 1, 1], [0, 1, 2]), "--size", 3, *method)
    assert sum(report["weights"]) == pytest.approx(1)
    assert "not determined" in " ".join(report["notes"])


def test_degenerate_tables(table):
    assert fitted(table([3], [5]), "--size", 2)["weights"] == pytest.approx([5, 0, 0])
    assert fitted(table([2, 3, 5], [7, 7, 7]))["weights"] == pytest.approx([7, 0])
    empty = fitted(table([2, 3], [3, 4]), "--size", 0, "--no-bias")
    assert (empty["weights"], empty["rms"]) == ([], pytest.approx(12.5**0.5))


def test_lasso_thresholds_softly(table):
    path, columns = table(*np.eye(3), [2, 2, 1]), ["--x=a", "--x=b", "--x=c", "--t=t", "--no-bias"]
    for lam, weights in ((3, [0.5, 0.5, 0]), (1, [1.5, 1.5, 0.5]), (0, [2, 2, 1])):
        assert_allclose(fitted(path, *columns, "--lasso", lam)["weights"], weights, atol=1e-14)


@pytest.mark.parametrize("penalty", ["--ridge", "--lasso"])
def test_a_shift_of_t_moves_only_the_bias(table, penalty):
    x = np.arange(5.0, 15)
    low, high = (fitted(table(x, np.sin(x) + up), "--size", 3, penalty, 0.1) for up in (0, 1000))
    assert_allclose(np.subtract(high["weights"], low["weights"]), [1000, 0, 0, 0], atol=1e-10)
    assert "u = (x - 9.5)/4.5" in low["notes"][-1]


def test_the_median_ignores_an_outlier(table):
    assert fitted(table(range(5), [0, 1, 2, 3, 100]), "--quantile", 0.5)["weights"] == [0, 1]


def test_seven_gaussians_are_the_windows():
    report = fitted(ENGEL.with_name("co2.csv"), "--basis", "gaussian", "--size", 7)
    assert report["weights"] == fit_of(start_named("co2")).weights.tolist()


def test_the_note_on_a_basis_is_enough_to_rebuild_the_fit(table):
    x = np.linspace(10, 30, 50)
    report = fitted(table(x, np.sin(x)), "--basis", "gaussian", "--size", 16)
    assert "u = (x - 20)/10" in report["notes"][0]
    assert "from u = -1 to 1 and width s = 0.1." in report["notes"][0]
    y = bases.gaussian((x - 20) / 10, np.linspace(-1, 1, 16), 0.1) @ report["weights"][1:]
    assert np.sqrt(np.mean((y + report["weights"][0] - np.sin(x)) ** 2)) == pytest.approx(
        report["rms"]
    )


def test_dropped_rows_are_counted_in_both_outputs(table):
    path = table(text="x,y\n1,\n2,3\n4,5\n")
    report = fitted(path)
    assert list(report) == ["rows", "dropped", "x", "t", "weights", "rms", "notes"]
    assert (report["rows"], report["dropped"], report["x"], report["t"]) == (2, 1, ["x"], "y")
    text = output_of("fit", path)
    assert "2 rows used, 1 dropped" in text and "Note: 1 row was dropped" in text
    assert re.search(r"bias +1\n +x +1\n", text)


def test_an_option_settles_doubtful_dates(table):
    path = table(text="day;sales\n01/01/2021;1,5\n01/01/2022;2,5\n01/02/2023;4,5\n")
    assert "--date-order" in refusal_of("fit", path)
    day, month = (fitted(path, "--date-order", order)["weights"][1] for order in ("dmy", "mdy"))
    assert day == pytest.approx(np.polyfit([0, 1, 2 + 31 / 365], [1.5, 2.5, 4.5], 1)[0])
    assert month == pytest.approx(np.polyfit([0, 1, 2 + 1 / 365], [1.5, 2.5, 4.5], 1)[0])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--x nothing", "no column"),
        ("--x 1 --t 1", "twice"),
        ("--basis wavy", "--basis: must be one of"),
        ("--size -1", "--size: must lie between 0 and 255"),
        ("--size 1.5", "--size"),
        ("--ridge -1", "--ridge: must lie"),
        ("--lasso nan", "--lasso: .*finite"),
        ("--quantile 1", "between 0 and 1"),
        ("--ridge 1 --lasso 1", "not allowed with"),
        ("--decimal both", "point, comma"),
        ("--x a --x b --size 2", "linear"),
        ("--colour red", "unrecognized"),
    ],
)
def test_bad_options_are_named(table, words, cause):
    assert re.search(cause, refusal_of("fit", table([2, 4], [5, 3], [1, 7]), *words.split()))


def test_bad_files_are_named(table, tmp_path):
    assert "required" in refusal_of()
    absent = "absent.csv" if os.name == "nt" else "two\nlines.csv"  # no such names on Windows
    assert "does not exist" in refusal_of("fit", tmp_path / absent)
    assert "folder" in refusal_of("fit", tmp_path)
    assert "no numeric column" in refusal_of("fit", table(text="a,b\nup,down\nin,out\n"))
    tiny = np.arange(2, 9) * 1e-90
    assert "overflow" in refusal_of("fit", table(tiny, np.cos(np.arange(7))), "--size", 5)


def test_an_ascii_console_and_no_qt(table):
    path = table(text="λ,t\n2,3\n4,5\n")
    check = "assert 'PySide6' not in sys.modules"
    run = in_a_process("fit", path, then=check, PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stderr) == (0, b"")
    assert rb"t against \u03bb" in run.stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows calls a closed pipe an invalid argument")
def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    run = in_a_process("fit", ENGEL, stdout=writing)
    os.close(writing)
    assert (run.returncode, run.stderr) == (0, b"")


def test_the_documented_snippet_runs():
    (snippet,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.DOTALL
    )
    exec(snippet, names := {})
    assert_allclose(names["least"].weights, np.linalg.lstsq(names["Phi"], names["t"])[0])
