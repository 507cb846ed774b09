import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.experiment.changes import changed
from linreg_gui.experiment.imported import imported, start_named
from linreg_gui.experiment.points import Points
from linreg_gui.experiment.typed_points import on_blank_table, with_row, with_typed


@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2), min_size=1, max_size=4))
def test_any_numbers_can_be_typed_in(rows):
    experiment = on_blank_table(start_named("running"))
    for index, values in enumerate(rows):
        experiment = with_typed(experiment, with_row(experiment.points, index, np.array(values)))
    assert experiment.points == Points.of(*zip(*rows, strict=True))


def test_what_the_user_has_set_survives_typing():
    chosen = {"penalty.lam": 7.0, "prior.alpha": 3.0, "basis.size": 2}
    before = changed(imported(Points.of([1, 2, 3], [2, 1, 5])), chosen)
    after = with_typed(before, with_row(before.points, 1, np.array([200.0, 4.0])))
    assert (after.penalty, after.prior, after.basis) == (before.penalty, before.prior, before.basis)
    assert after.x_span == (1, 200)
