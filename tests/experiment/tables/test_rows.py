import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.experiment.tables.rows import ROWS_PER_STEP, Rows

ROW = st.tuples(st.text("1-#a ,é𝑥", max_size=4), st.booleans())


@given(st.lists(ROW, min_size=1, max_size=12).filter(lambda rows: any(k for _, k in rows)))
def test_rows_behave_as_a_list_of_strings(drawn):
    texts, keep = zip(*drawn, strict=True)
    rows, plain = Rows.of("\n".join(texts)).only(np.array(keep)), [t for t, k in drawn if k]
    assert [rows[i] for i in range(len(rows))] == plain
    assert rows[-1] == plain[-1]
    assert rows.first(3) == plain[:3]
    assert rows.joined(len(plain) // 2) == "\n".join(plain[len(plain) // 2 :])
    assert rows.matching(" *#").tolist() == [bool(re.match(" *#", row)) for row in plain]


def test_matches_are_found_on_both_sides_of_a_step():
    texts, wanted = ["1"] * (3 * ROWS_PER_STEP), [0, ROWS_PER_STEP - 1, 2 * ROWS_PER_STEP]
    for row in wanted:
        texts[row] = ""
    assert np.flatnonzero(Rows.of("\n".join(texts)).matching("\n")).tolist() == wanted
