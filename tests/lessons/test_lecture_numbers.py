"""Every number in the lectures' words is recomputed. An unchecked decimal fails."""

import math
import re

import numpy as np
import pytest

from linreg_gui.experiment.changes import value_at
from linreg_gui.lessons import scenes
from linreg_gui.tabs.catalogue import edited, model_of, settings_of
from tests.lessons.test_lectures import all_scenes

DISTANCE = "Distance ‖w − w*‖"


class State:
    """A scene after its last click, with `changes`. A leading dot means the view's own setting."""

    def __init__(self, title, changes=None):
        self.title, self.scene = title, all_scenes()[title]
        changes = {self.path(path): value for path, value in (changes or {}).items()}
        ending = scenes.after_the_click(self.scene)
        self.experiment = edited(self.scene.experiment, ending | changes)
        self.result = model_of(self.scene.view).run(self.experiment).result

    def path(self, path):
        return self.scene.view * path.startswith(".") + path

    def but(self, changes):
        return State(self.title, changes)

    def setting(self, path):
        return value_at(self.experiment, self.path(path), settings_of)

    def __getitem__(self, key):
        """A readout by its label, a table's column, or one row of that column."""
        if isinstance(key, str):
            return {readout.label: readout.value for readout in self.result.readouts}[key]
        table = self.result.tables[key[0]]
        column = table.values[:, list(table.columns).index(key[1])]
        return column[list(table.rows).index(key[2])] if key[2:] else column


def ridge_phrases(s):
    free, held = s.but({"penalty.lam": 0}), s.but({"penalty.lam": math.exp(-3)})
    for label, digits in (("Size ‖w‖", 2), ("Training RMS", 3), ("RMS against h", 3)):
        yield f"from {free[label]:.{digits}f} to {held[label]:.{digits}f}"


def pooling_phrases(s):
    """Pools the very data sets of the scene before, in plain NumPy."""
    ensemble = State("Error = bias² + variance + noise", {"penalty.lam": s.setting("penalty.lam")})
    sets, count = ensemble.setting(".sets"), ensemble.setting("generator.count")
    assert ensemble.experiment.basis == s.experiment.basis
    assert sets * count == len(s.experiment.points)
    generator, rng = ensemble.experiment.generator, np.random.default_rng(ensemble.setting(".seed"))
    x, t = (part.ravel() for part in generator.draw(rng, sets, count))
    grid, centres = np.linspace(-1, 1, 401), np.linspace(-1, 1, s.setting("basis.size"))

    def design(x):
        bumps = np.exp(-((x[:, None] - centres) ** 2) / (2 * s.setting("basis.width") ** 2))
        return np.column_stack([np.ones_like(x), bumps])

    Phi = design(x)
    w = np.linalg.solve(s.setting("penalty.lam") * np.eye(Phi.shape[1]) + Phi.T @ Phi, Phi.T @ t)
    yield f"{count} points to {sets * count:,}, as many as all {sets} sets"
    yield f"a mean square of {ensemble['Bias²']:.4f}"
    yield f"misses by {np.mean((design(grid) @ w - generator.truth(grid)) ** 2):.4f}"


def correlation(s, table):
    (first, both), (_, second) = s.result.tables[table].values
    return both / math.sqrt(first * second)


def posterior(s, j):
    mean, variance = s["Posterior", "mean"][j], s["Posterior", f"S, w{'₀₁'[j]}"][j]
    return f"{mean:.2f} ± {math.sqrt(variance):.2f}"


# By scene, the phrases that quote numbers, rebuilt from the computation.
PHRASES = {
    "What curve lies behind these points?": lambda s: [
        f"From {len(s.experiment.points)} such pairs",
        f"σ = {s.setting('generator.sigma')}",
    ],
    "All the forward passes make one matrix": lambda s: [
        "{} rows and {} columns".format(*s.result.tables["Φ"].values.shape)
    ],
    "Does the fit get the noise level right?": lambda s: [
        f"variance is {s['True σ²']:.2f}, yet the estimates average {s['Mean σ²ᴍʟ']:.4f}",
        f"{30 * s['(N − M)/N × σ²'] / s['True σ²']:.0f}/30 of the truth",
        f"which is {s['(N − M)/N × σ²']:.4f}",
    ],
    "A perfect fit can be a terrible model": lambda s: [
        f"cubic has a test RMS of {s.but({'basis.size': 3})['Test RMS']:.2f}",
        f"its test RMS is {s['Test RMS']:.2f}",
    ],
    "Least squares is a projection": lambda s: [f"below {s['Distance ‖t − y‖']:.4f}"],
    "Equal on paper, unequal on a computer": lambda s: [
        f"each twin {s.but({'.gap': 0})['Weights', 'SVD', 'twin']:.4f}"
    ],
    "Or walk downhill to the answer": lambda s: [
        "curvatures {1:.1f} and {0:.2f}".format(*sorted(s["Hessian", "eigenvalue"]))
    ],
    "How large a step is too large?": lambda s: [f"2/λₘₐₓ = {s['Batch limit 2/λₘₐₓ']:.4f}"],
    "Learning from one point at a time": lambda s: [f"still {s[DISTANCE]:.3f} away"],
    "Shrink the steps, but not too fast": lambda s: [
        f"step is {s.but({'.tau0': 0, '.eta': s.setting('.kept')[0].eta})[DISTANCE]:.3f} from",
        f"the decaying one {s[DISTANCE]:.5f}",
    ],
    "Flat directions take almost for ever": lambda s: [
        f"from {s['Modes', 'eigenvalue', 'u₈']:.1f} down to {s['Modes', 'eigenvalue', 'u₁']:.4f}"
    ],
    "Ridge: make large weights cost something": ridge_phrases,
    "Ridge is least squares with invented data": lambda s: [
        "weights {:.3f} and {:.3f}".format(*s["Weights", "w"])
    ],
    "The lasso chooses its basis functions": lambda s: [
        f"λ = {s.setting('penalty.lam')}, where {s['Non-zero']} remain",
        f"training RMS is {s['Training RMS']:.3f}",
        f"from λ = {s['Knots', 'λ'].max():.2f}",
    ],
    "Which prediction has the least squared loss?": lambda s: [
        f"the mean wins, at {s['Best f']:.3f}",
        f"the loss is {s.but({'.prediction': s['Mean']})['Expected loss']:.3f}",
    ],
    "Change the loss, and the best answer moves": lambda s: [
        f"the mode, {s['Mode']:.3f}, but the star stalls near {s.but({'.q': 0.01})['Best f']:.2f}",
        f"α = {s.setting('.alpha')}",
        f"quantile, {s.but({'.loss': 'pinball'})['Best f']:.3f}",
    ],
    "Left of the tree, or right?": lambda s: [
        f"best prediction is {s['Best f']:.2f}",
        f"q to 0.5 and the star jumps into a peak, at {s.but({'.q': 0.5})['Best f']:.2f}",
    ],
    "An error function is not a loss function": lambda s: [
        f"mean and leaves {s['Share above squared']:.2f}",
        f"median and leaves {s['Share above absolute']:.2f}",
    ],
    "Other data would have given another fit": lambda s: [
        f"bias² is {s['Bias²']:.3f} and the variance {s['Variance']:.2f}"
    ],
    "Error = bias² + variance + noise": lambda s: [
        f"at ln λ = {math.log(s.result.best_lam):.2f}",
        f"the noise, {s['Noise']:.2f}",
    ],
    "With 200 data sets, why not pool them?": pooling_phrases,
    "Does correlated noise change the weights?": lambda s: [
        f"is {correlation(s, 'Σᴍʟ'):.2f}, against a true {correlation(s, 'True Σ'):.1f}"
    ],
    "Today's posterior is tomorrow's prior": lambda s: [
        f"the bias is {posterior(s, 0)} and the slope {posterior(s, 1)}",
        "the truth is {:.1f} and {:.1f}".format(
            *np.diff(s.experiment.generator.truth(np.arange(2.0)), prepend=0)
        ),
    ],
    "The most probable weights are a ridge fit": lambda s: [
        rf"$\alpha={s.setting('prior.alpha'):g}$ and $\beta={s.setting('prior.beta'):g}$",
        f"α/β = {s.setting('prior.alpha') / s.setting('prior.beta')}",
    ],
    "Two kinds of doubt, and data cure only one": lambda s: [
        f"falls to {s['± sd']:.3f} with {len(s.experiment.points)} points",
        f"a floor of {s.setting('prior.beta') ** -0.5:g}",
    ],
    "How sure is the model far from the data?": lambda s: [f"deviation is {s['± sd']:.2f}"],
    "The evidence needs no held-out data": lambda s: [
        "α = {:.2f} and β = {:.1f}".format(*s["Evidence peak", "value"]),
        f"determine {s['Effective parameters']:.2f} effective",
        f"pick ln λ = {s['Choices', 'ln λ', 'leave-one-out']:.2f}",
        f"the evidence {s['Evidence peak', 'value', 'ln λ']:.2f}",
    ],
    "Which degree does the evidence prefer?": lambda s: [
        "is {3:.1f} for the cubic and {4:.1f} for degree 4".format(*s["Models", "log evidence"]),
        "2, at {2:.1f}, does worse than the line, at {1:.1f}".format(*s["Models", "log evidence"]),
        f"with probability {s['Models', 'probability', 'degree 3']:.2f}",
        f"{s['Truly best']} happens to predict better",
    ],
    "The verdict depends on the prior": lambda s: [
        f"from {s.scene.sweep.start} to {s.scene.sweep.end:g}",
        f"{s['Evidence picks']} takes the lead",
    ],
    "When the data cannot choose, average": lambda s: [
        f"probability above {s['Models', 'probability'].max():.2f}"
    ],
}


@pytest.mark.parametrize("title", all_scenes() | PHRASES)
def test_every_decimal_in_a_scene_agrees_with_the_computation(title):
    scene = all_scenes()[title]
    words = " ".join([title, scene.caption, scene.notes])
    words = re.sub(r"−(?=\d)", "-", words)
    for phrase in PHRASES[title](State(title)) if title in PHRASES else ():
        words, found = re.subn(re.escape(phrase) + r"(?!\.?\d)", "", words)
        assert found, phrase
    assert not re.findall(r"\d*\.\d+", words)


def test_two_invented_points_give_the_ridge_line_that_is_kept():
    augmented = State("Ridge is least squares with invented data")
    real = augmented.experiment.points.without([5, 6])
    ridge = augmented.but({"points": real, "penalty.kind": "ridge", "penalty.lam": 2})
    weights = ridge["Weights", "w"]
    assert augmented["Weights", "w"] == pytest.approx(weights, abs=1e-12)
    x, y = np.transpose(augmented.experiment.kept[0])
    assert y == pytest.approx(weights[0] + weights[1] * x, abs=1e-6)


def test_the_sweeps_end_where_the_notes_say():
    assert State("Corners make zeros")["w₁"] == 0
    assert State("The most probable weights are a ridge fit")["Ridge − MAP"] < 1e-12
    assert State("Does correlated noise change the weights?")["Change in W"] < 1e-12
    too_large = State("How large a step is too large?")
    assert too_large.setting(".eta") > too_large["Batch limit 2/λₘₐₓ"]
