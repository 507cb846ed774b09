"""One density, one loss, and the prediction that costs least on average."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.decision import Decision, best_prediction, expected_loss
from core.densities import Density
from core.losses import LogError, Loss, Minkowski, Pinball, Window

from ....experiment.axis import Axis
from ....experiment.experiment import Experiment
from ....experiment.memory import remembered
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Span
from ....experiment.text import number
from ...model import Action, ViewModel
from .belief import Probe, belief_of
from .examples import EXAMPLES
from .settings import DecisionSettings

CENTRE_COLOURS = {"mean": Role.FIT, "median": Role.RIVAL, "mode": Role.TRUTH}
_FORMULAS = {
    "minkowski": "L=|f-t|^q",
    "log": r"L=\ln|f-t|",
    "window": r"L=[\,|f-t|>\varepsilon\,]",
    "pinball": r"L=\max(\alpha(t-f),(1-\alpha)(f-t))",
}
_COMPARED: dict[str, Loss] = {
    **{f"q = {q:g}": Minkowski(q) for q in (2, 1, 0.5, 0.2, 0.05, 0.01)},
    "log error": LogError(),
    **{f"window {epsilon:g}": Window(epsilon) for epsilon in (0.2, 0.05, 0.01)},
}


@dataclass(frozen=True)
class Outlook:
    """All that stays put while the prediction moves."""

    decision: Decision
    t_axis: Axis
    # The mean, median and mode, and the density at each.
    centres: Array
    heights: Array
    grid: Array
    pdf: Array
    predictions: Array
    expected: Array


@dataclass(frozen=True, kw_only=True)
class DecisionResult(Result):
    outlook: Outlook
    f: float
    expected: float
    # The floor of the expected loss where that is the variance, which is for q = 2.
    variance: float | None
    # Over `t`: the loss, and the loss times the density.
    t: Array
    loss: Array
    cost: Array
    loss_axis: Axis
    cost_axis: Axis
    # A mixture's bells: their weighted densities over the grid, and their tops.
    bells: Array | None
    tops: tuple[Array, Array] | None
    probe: Probe | None


def _loss_of(s: DecisionSettings) -> Loss:
    losses: dict[str, Loss] = {
        "minkowski": Minkowski(s.q),
        "log": LogError(),
        "window": Window(s.epsilon),
        "pinball": Pinball(s.alpha),
    }
    return losses[s.loss]


@remembered
def _outlook(density: Density, loss: Loss, span: Span) -> Outlook:
    decision = best_prediction(density, loss)
    centres = np.array([density.mean, density.median, density.mode])
    marked = np.append(centres, decision.minima)
    room = 0.05 * np.ptp(np.append(marked, span))
    low = span[0] if marked.min() >= span[0] else marked.min() - room
    high = max(span[1], marked.max() + room)

    def grid(count: int, every: int) -> Array:
        points = [np.linspace(low, high, count), density.landmarks[::every], marked]
        return np.unique(np.clip(np.concatenate(points), low, high))

    t, f = grid(241, 1), grid(81, 3)
    return Outlook(
        decision,
        Axis("t", float(low), float(high)),
        centres,
        density.pdf(centres),
        t,
        density.pdf(t),
        f,
        expected_loss(density, loss, f),
    )


def compute(experiment: Experiment, settings: DecisionSettings) -> DecisionResult:
    belief, loss = belief_of(experiment, settings), _loss_of(settings)
    density, outlook = belief.density, _outlook(belief.density, loss, belief.span)
    decision, low, high = outlook.decision, outlook.t_axis.low, outlook.t_axis.high
    f = min(max(settings.prediction, low), high)
    expected = float(expected_loss(density, loss, f))

    # Points at the loss's corners, so that a cusp is sharp and a window's walls are upright.
    corners = f + np.outer([-1, 1], [0, 0.9999, 1.0001]).ravel() * settings.epsilon
    t = np.unique(np.clip(np.append(outlook.grid, corners), low, high))
    lowest = math.log((high - low) / 500) if isinstance(loss, LogError) else 0.0
    values = np.maximum(loss.shape(f - t), lowest)
    cost = values * density.pdf(t)
    # Room for predictions nearby, since axes stand still under a drag.
    nearby = density.mean + 1.3 * math.sqrt(density.variance) * np.array([[-1], [1]])
    nearby_loss = np.maximum(loss.shape(np.clip(nearby, low, high) - outlook.grid), lowest)
    reach = loss.shape(0.6 * (high - low) * np.array([-1, 1]))

    bells = tops = None
    if settings.density == "mixture":
        means = np.array([settings.mean1, settings.mean2])
        bells = np.exp(density.log_pdfs(outlook.grid))
        tops = means, np.exp(density.log_pdfs(means).diagonal())
    squared = loss == Minkowski(2)
    split = r"=(f-\mathbb{E}[t])^2+\mathrm{var}[t]" if squared else ""
    centres = dict(zip(CENTRE_COLOURS, outlook.centres.tolist(), strict=True))
    return DecisionResult(
        outlook=outlook,
        f=f,
        expected=expected,
        variance=density.variance if squared else None,
        t=t,
        loss=values,
        cost=cost,
        loss_axis=Axis.around("L", lowest, reach),
        cost_axis=Axis.around("L · p(t)", 0, cost, nearby_loss * outlook.pdf),
        bells=bells,
        tops=tops,
        probe=belief.probe,
        formulas=(
            belief.formula,
            _FORMULAS[settings.loss],
            rf"\mathbb{{E}}[L]=\int L\,p(t)\,dt{split}",
        ),
        readouts=(
            Readout("Expected loss", expected, "What f costs on average."),
            Readout("Best f", decision.best, "The f of least expected loss.", Role.OPTIMUM),
            Readout("Mean", centres["mean"], "Best for q = 2.", Role.FIT),
            Readout("Median", centres["median"], "Best for q = 1.", Role.RIVAL),
            Readout("Mode", centres["mode"], "Best for a narrow window.", Role.TRUTH),
        ),
        notes=(*belief.notes, *_notes(settings, decision, f)),
        marks={"loss.decision.prediction": {"best": decision.best}},
        numbers=lambda: {
            "Density": Table.of_values({**centres, "variance": density.variance}),
            "Minima": Table.of({"f": decision.minima, "expected loss": decision.losses}),
            "Best f by loss": Table.of(
                {"best f": [best_prediction(density, each).best for each in _COMPARED.values()]},
                tuple(_COMPARED),
            ),
            "Expected loss": Table.of({"f": outlook.predictions, "E[L]": outlook.expected}),
        },
    )


def _notes(settings: DecisionSettings, decision: Decision, f: float) -> list[str]:
    notes = []
    if f != settings.prediction:
        notes.append(f"The prediction lies off the plot, so f = {number(f)} is used.")
    if others := [number(each) for each in decision.minima if each != decision.best]:
        notes.append(f"A search downhill could get stuck at f = {' or '.join(others)}.")
    tiny_q = settings.loss == "log" or (settings.loss == "minkowski" and settings.q <= 0.1)
    if tiny_q and settings.density == "lognormal":
        notes.append("As q → 0 the best f stops short of the mode. A narrow window reaches it.")
    return notes


MODEL = ViewModel(
    settings=DecisionSettings,
    title="Decision",
    hint="Drag f to the lowest expected loss. Change the loss, and the best f moves.",
    about=(
        "A density says what t might be; a prediction has to be one number f. Which number is "
        "best depends on what a mistake costs. Weigh the loss at every t by its probability and "
        "add up: that area is the expected loss. The squared error is least at the mean, the "
        "absolute error at the median, the pinball loss at a quantile, and a narrow window at "
        "the mode. A Gaussian hides the difference, since its mean, median and mode coincide."
    ),
    compute=compute,
    controls=DecisionSettings.paths(
        "density", "loss", "q", "epsilon", "alpha", "prediction", "skew", "share"
    ),
    more=DecisionSettings.paths("mean1", "sd1", "mean2", "sd2"),
    examples=EXAMPLES,
    actions=(
        Action(
            "Go to the best f",
            "Moves the prediction to the least expected loss.",
            lambda outcome: {"loss.decision.prediction": outcome.result.outlook.decision.best},
        ),
    ),
)
