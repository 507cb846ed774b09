import pytest

from linreg_gui.experiment.refusal import Refusal
from linreg_gui.experiment.tables import ReadOptions, choose_columns, default_columns, read_text

TEXT = "id,name,a,A,2,Größe,gap\n1,u,5,6,7,0.5,\n2,v,8,9,3,0,\n3,w,4,2,1,2,\n"


@pytest.mark.parametrize(
    ("inputs", "targets", "expected"),
    [
        ([], [], ("a", "A")),
        (["A"], [], ("A", "a")),
        ([], ["a"], ("A", "a")),
        (["GRÖSSE"], ["2"], ("Größe", "2")),
        (["1", 3], [4, "5"], ("id", "a", "A", "2")),
    ],
)
def test_columns_go_by_name_position_or_default(inputs, targets, expected):
    chosen = choose_columns(read_text(TEXT), inputs, targets)
    assert chosen.input_names + chosen.target_names == expected
    assert chosen.inputs.shape == chosen.targets.shape == (3, len(expected) // 2)


def test_a_row_counter_is_used_only_when_needed():
    assert default_columns(read_text(TEXT)) == (3, 4)
    assert default_columns(read_text("i,y\n0,5\n1,7\n")) == (1, 2)
    assert default_columns(read_text("i,x,y\n0,1,5\n1,2,7\n")) == (2, 3)


def test_sigmas_are_positive():
    chosen = choose_columns(read_text(TEXT), sigma="Größe")
    assert (chosen.sigmas.tolist(), chosen.dropped) == ([0.5, 2], 1)
    assert chosen.inputs.tolist() == [[5], [4]]


@pytest.mark.parametrize(
    ("target", "cause"),
    [(3, "same column"), ("name", "holds text"), ("gap", "empty"), (0, "no column"), ("b", '"id"')],
)
def test_unusable_choices_are_refused(target, cause):
    with pytest.raises(Refusal, match=cause):
        choose_columns(read_text(TEXT), ["a"], [target])


def test_labels_are_unique_and_stay_plain_text():
    table = read_text("x,x,,<b>x</b>,=1+1\n1,2,3,4,5\n")
    assert [c.label for c in table.columns] == ["x", "x (2)", "Column 3", "<b>x</b>", "=1+1"]


def test_options_take_values_or_their_names():
    assert ReadOptions(None, "Tab", "comma", "year-first") == ReadOptions(None, "\t", ",", "ymd")
    with pytest.raises(Refusal, match="point, comma"):
        ReadOptions(decimal="x")
