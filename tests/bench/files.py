"""Import, save, open, export and `linreg fit`, on small and large tables."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from linreg_gui.experiment.document import Document
from linreg_gui.experiment.document_file import load_document, save_document
from linreg_gui.experiment.imported import imported, points_from
from linreg_gui.experiment.tables import choose_columns, read_table
from linreg_gui.tabs.catalogue import settings_of
from tests.core.running import draw

from .timing import median_seconds, report

LINREG = "from linreg_gui.shell.commands import main; main()"
SCRIPTED_FIT = """
import sys, pandas, sklearn.linear_model
table = pandas.read_csv(sys.argv[1])
print(sklearn.linear_model.LinearRegression().fit(table[["x"]], table["t"]).coef_[0])
"""
SCRIPTED_FIGURE = """
import sys, pandas, matplotlib.figure, numpy
table = pandas.read_csv(sys.argv[1])
figure = matplotlib.figure.Figure(figsize=(19.2, 10.8))
axes, x = figure.subplots(), numpy.linspace(-1, 1, 401)
axes.plot(table.x, table.t, "o", x, numpy.polyval(numpy.polyfit(table.x, table.t, 7), x))
figure.savefig(sys.argv[2])
"""


def python(*arguments):
    command = [sys.executable, "-c", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def race(what, ours, peer):
    mine, theirs = median_seconds(ours, peer)
    report(what, f"{1e3 * mine:.4g} ms, {theirs / mine:.1f}×", "2×", theirs >= 2 * mine)


def measure(folder, count):
    table, saved = folder / "table.csv", folder / "work.linreg"
    rows = np.column_stack(draw(np.random.default_rng(0), count))
    np.savetxt(table, rows, "%.8g", ",", header="x,t", comments="")

    def read():
        return points_from(choose_columns(read_table(table)), "")

    def read_by_pandas():
        return pd.read_csv(table)

    def fit():
        return python(LINREG, "fit", table, "--json")

    assert np.array_equal(read().targets[:, 0], read_by_pandas().t)
    assert np.isclose(json.loads(fit())["weights"][1], float(python(SCRIPTED_FIT, table)))
    document, plain = Document(experiment=imported(read())), folder / "plain.json"
    rows = read_by_pandas().to_numpy()
    race(f"import, {count:,} rows / pandas", read, read_by_pandas)
    race(
        f"save, {count:,} rows / json",
        lambda: save_document(saved, document, "data.fit"),
        lambda: plain.write_text(json.dumps(rows.tolist())),
    )
    race(
        f"open, {count:,} rows / json",
        lambda: load_document(saved, settings_of),
        lambda: np.array(json.loads(plain.read_text())),
    )
    race(
        f"linreg fit, {count:,} rows / pandas and scikit-learn",
        fit,
        lambda: python(SCRIPTED_FIT, table),
    )
    race(
        f"linreg export, one PNG, {count:,} rows / pandas and matplotlib",
        lambda: python(LINREG, "export", table, "--out", folder, "--view", "data.fit"),
        lambda: python(SCRIPTED_FIGURE, table, folder / "peer.png"),
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        for count in (1000, 100_000, 1_000_000):
            measure(Path(folder), count)
