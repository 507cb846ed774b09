import json
from datetime import datetime

import numpy as np
import pytest

from linreg_gui.experiment.dates import from_decimal_year
from linreg_gui.experiment.tables import read_table


def test_public_tables_read_as_recorded(public_data):
    folder = public_data / "tables"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        table = read_table(folder / name)
        assert table.rows == expected["rows"], name
        for column, facts in zip(table.columns, expected["columns"], strict=True):
            assert (column.name, column.kind) == (facts["name"], facts["kind"])
            assert (column.unit, column.doubt) == (facts.get("unit", ""), None)
            present = column.values[np.isfinite(column.values)]
            if column.kind == "number":
                assert (present[0], present[-1]) == (facts["first"], facts["last"])
                assert present.sum() == pytest.approx(facts["sum"], rel=1e-9)
            if column.kind == "date":
                assert from_decimal_year(present[0]) == datetime.fromisoformat(facts["first"])
                assert from_decimal_year(present[-1]) == datetime.fromisoformat(facts["last"])
            if column.kind != "text":
                assert len(present) == facts["present"]
