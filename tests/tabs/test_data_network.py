import numpy as np
import pytest
from PySide6.QtCore import QPoint

from .situations import columns

WEIGHTS = [-2.4485, 2.1452, 0.6118, 0.7357, 1.3243, 1.8126, 1.9978, 1.9962]


@pytest.fixture(autouse=True)
def _shown(lab):
    lab.show("data.network")


def bumps(x):
    return np.append(1, np.exp(-((x - np.linspace(-1, 1, 7)) ** 2) / (2 * 0.25**2)))


def test_dragging_the_probe_runs_the_forward_pass(lab):
    lab.example("Seven bumps")
    knob = lab.handle("data.probe")
    lab.drag(knob, QPoint(lab.pixel("data", -0.5, 0).x(), knob.y()))
    x = lab.settings.probe
    assert x == pytest.approx(-0.5, abs=0.02)
    assert lab.layer("network.nodes").activations == pytest.approx(bumps(x))
    assert lab.table("Forward pass", "w") == pytest.approx(WEIGHTS, abs=5e-5)
    assert lab.readout("Output y") == pytest.approx(bumps(x) @ WEIGHTS, abs=2e-4)
    assert lab.readout("Terms below 0") == pytest.approx(WEIGHTS[0], abs=5e-5)


def test_links_show_the_sign_and_size_of_each_weight(lab):
    positive, negative = lab.layer("network.positive"), lab.layer("network.negative")
    assert negative.nodes.tolist() == [0]
    assert positive.strengths == pytest.approx(np.take(WEIGHTS, positive.nodes) / 2.4485, abs=1e-4)


def test_hovering_lights_the_counterparts(lab):
    nodes, x = lab.layer("network.nodes"), lab.experiment.points.inputs[:, 0]
    lab.hover(lab.pixel("network", nodes.xs[3].mean(), nodes.ys[3].mean()))
    assert nodes.lit == 3
    assert set(lab.layer("matrix.column").xs) == {2.5, 3.5}
    assert lab.layer("data.part").ys.max() == pytest.approx(WEIGHTS[3], abs=1e-3)

    lab.hover(lab.pixel("matrix", 5, 20))
    assert nodes.lit == 5
    assert lab.layer("data.ring").xs == [np.sort(x)[19]]
    assert nodes.activations == pytest.approx(bumps(np.sort(x)[19]))

    lab.hover(lab.handle("data.points", x.argmin()))
    assert nodes.lit is None
    assert set(lab.layer("matrix.row").ys) == {0.5, 1.5}

    lab.hover(QPoint(1, 1))
    assert not lab.layer("matrix.row").xs.size
    assert nodes.activations == pytest.approx(bumps(lab.settings.probe))


@pytest.mark.parametrize("tied", [False, True])
def test_tanh_of_twice_the_width_gives_the_logistic_curve(lab, tied):
    lab.example("Logistic steps")
    lab.set({"basis.tied": tied})
    curve, w = lab.result.picture.curve, lab.result.weights
    lab.press("To tanh, s doubled")
    assert lab.experiment.basis.kind == "tanh"
    assert lab.result.picture.curve == pytest.approx(curve, abs=1e-9)
    assert lab.result.weights == pytest.approx([w[0] + w[1:].sum() / 2, *w[1:] / 2])
    lab.press("To logistic, s halved")
    assert lab.result.weights == pytest.approx(w)


def test_the_swap_waits_for_a_picture_of_its_own_basis(lab):
    lab.set({"basis.kind": "polynomial"})
    lab.store.edit({"basis.kind": "logistic"})  # its result has not come yet
    lab.press("To tanh, s doubled")
    assert lab.experiment.basis.kind == "logistic"
    lab.press("To tanh, s doubled")
    assert lab.experiment.basis.kind == "tanh"


@pytest.mark.parametrize("change", [{"basis.bias": False}, {"penalty.kind": "ridge"}])
def test_says_when_the_swap_will_move_the_curve(lab, change):
    lab.example("Logistic steps")
    lab.set(change)
    curve = lab.result.picture.curve
    assert "different curves" in lab.notes
    lab.press("To tanh, s doubled")
    assert np.abs(lab.result.picture.curve - curve).max() > 0.01


def test_several_inputs_pass_a_row_of_the_table(lab):
    lab.load(columns(3, 1, count=300))
    lab.type("data.network.point", "7")
    points = lab.experiment.points
    X = np.column_stack([np.ones(300), points.inputs])
    assert lab.readout("Output y") == pytest.approx(
        X[6] @ np.linalg.lstsq(X, points.targets[:, 0])[0]
    )
    assert "200 of the 300 rows" in lab.notes
