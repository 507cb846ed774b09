"""One run of gradient descent, and how far each step is from the optimum."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core import train_sgd
from core.arrays import Array, Indices
from core.hessian import HessianSpectrum, hessian_spectrum
from core.sgd import MAX_STORED_NUMBERS, Descent
from core.triangle import compress

from ...experiment.design import Design
from ...experiment.experiment import Experiment
from ...experiment.fit import Fit, fit_design
from ...experiment.memory import remembered
from ...experiment.refusal import Refusal
from ...experiment.result import Table
from ...experiment.text import number
from ..tables import weight_table
from .steps import Run

MOST_UPDATES = 2_000_000
MOST_DRAWN = 1500


@dataclass(frozen=True, eq=False)
class Trained:
    descent: Descent
    optimum: Fit
    hessian: HessianSpectrum

    @property
    def last_step(self) -> int:
        return len(self.descent.path) - 1

    @cached_property
    def drawn_steps(self) -> Indices:
        """All of a short run. Of a long one, steps that thin out as it goes on."""
        if self.last_step <= MOST_DRAWN:
            return np.arange(self.last_step + 1)
        spread = np.geomspace(MOST_DRAWN / 8, MOST_DRAWN / 8 + self.last_step, MOST_DRAWN)
        return np.unique(np.round(spread - spread[0]).astype(np.intp))

    @property
    def epochs(self) -> int:
        """A run that diverges stops part of the way through its last."""
        return -(-self.last_step // max(self.descent.updates_per_epoch, 1))

    def end_of(self, epochs: Indices | int) -> Indices:
        return np.asarray(np.minimum(epochs * self.descent.updates_per_epoch, self.last_step))

    def steps_until(self, step: int) -> Indices:
        return np.append(self.drawn_steps[self.drawn_steps < step], step)

    def offsets(self, steps: Indices | int) -> Array:
        """w − w*, along each eigenvector."""
        return np.asarray(
            (self.descent.path[steps] - self.optimum.weights) @ self.hessian.eigenvectors
        )

    def distance(self, steps: Indices | int) -> Array:
        return np.asarray(np.hypot.reduce(self.offsets(steps), axis=-1, initial=0))

    def excess_error(self, steps: Indices | int) -> Array:
        """E(w) − E(w*), without the cancellation of subtracting them."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(self.offsets(steps) ** 2 @ self.hessian.eigenvalues / 2)

    def points_seen(self, steps: Indices) -> Array:
        epochs, updates = np.divmod(steps, max(self.descent.updates_per_epoch, 1))
        return np.asarray(epochs * self.descent.points + updates * self.descent.batch_size, float)

    @property
    def divergence_note(self) -> tuple[str, ...]:
        note = (
            f"The run diverged and was stopped after {self.last_step:,} updates: each step "
            f"overshoots more than the last. Batch descent needs η below 2/λₘₐₓ = "
            f"{number(self.hessian.batch_limit, 3)}."
        )
        return (note,) if self.descent.diverged else ()

    @property
    def eta_marks(self) -> dict[str, float]:
        limit = self.hessian.batch_limit
        return {"1/λₘₐₓ": limit / 2, "2/λₘₐₓ": limit, "2/max‖φ‖²": self.hessian.point_limit}


def weights_at(experiment: Experiment, run: Trained, step: int) -> Table:
    design = run.optimum.design
    fits = {"w": Fit(design, run.descent.path[step]), "w*": run.optimum}
    return weight_table(experiment, fits, design.features.weight_names)


def train(design: Design, run: Run, lam: float) -> Trained:
    count, size = design.Phi.shape
    # Batch descent sees only the whole gradient, which a few rows give as well as all N do.
    shrunk = run.batch >= count > size + 1
    Phi, t = _compressed(design) if shrunk else (design.Phi, design.t)
    updates = run.epochs * -(-count // run.batch)
    if updates > MOST_UPDATES or updates * size + run.epochs * len(t) > MAX_STORED_NUMBERS:
        raise Refusal(
            f"A run of {run.epochs:,} epochs and {updates:,} updates is too long to keep. "
            "Use fewer epochs or larger batches."
        )
    descent = train_sgd(
        Phi,
        t,
        run.eta,
        run.epochs,
        np.random.default_rng(run.seed),
        run.batch,
        lam,
        run.tau0 or None,
        start=run.start or None,
        momentum=run.momentum if run.method == "momentum" else 0.0,
        adam=run.method == "adam",
        penalised=design.penalised,
    )
    if shrunk:
        descent = replace(descent, order=np.arange(count), points=count, batch_size=count)
    return Trained(descent, *_valley(design, lam))


@remembered
def _compressed(design: Design) -> tuple[Array, Array]:
    return compress(design.Phi, design.t)


@remembered
def _valley(design: Design, lam: float) -> tuple[Fit, HessianSpectrum]:
    hessian = hessian_spectrum(design.Phi, lam, penalised=design.penalised)
    return fit_design(design, "ridge", lam), hessian


trained = remembered(train)
