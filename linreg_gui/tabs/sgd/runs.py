"""One run of gradient descent: its settings, and the run itself. Both views of the tab use it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import numpy as np

from core import train_sgd
from core.arrays import Array, Indices
from core.hessian import HessianSpectrum, hessian_spectrum
from core.sgd import MAX_STORED_NUMBERS, Descent

from ...experiment.design import Design
from ...experiment.experiment import Experiment
from ...experiment.fit import Fit, fit_design
from ...experiment.memory import remembered
from ...experiment.refusal import MAX_ROWS, Refusal
from ...experiment.result import Table
from ...experiment.settings import Choice, Coordinate, Number, Seed, Settings, Switch
from ...experiment.table_units import has_table_units, in_table_units
from ...experiment.text import number

METHODS = {"plain": "Plain", "momentum": "Momentum", "adam": "Adam"}
MOST_UPDATES = 2_000_000
MOST_DRAWN = 1500


def _chosen(name: str, default: object) -> Callable[[Experiment], Any]:
    return lambda e: e.views.get("sgd.surface", {}).get(name, default)


def _eta_span(experiment: Experiment) -> tuple[float, float]:
    # Adam's steps are lengths in the weight plane, so they must be able to reach the size of t.
    longest = max(map(abs, experiment.t_span)) if _chosen("method", "")(experiment) == "adam" else 0
    return 0.01 / max(experiment.frame.count, 10), max(3.0, longest)


class Steps(Settings):
    eta: Annotated[
        float,
        Number(
            label="Learning rate",
            symbol="η",
            help="The step is η times the gradient, which is summed over the batch.",
            low=1e-200,
            high=1e100,
            span=_eta_span,
            log=True,
        ),
    ] = 0.1
    batch: Annotated[
        int,
        Number(
            label="Batch size",
            help="Points in each update: 1 is the LMS rule, and N or more is batch descent.",
            low=1,
            high=MAX_ROWS,
            span=lambda e: (1, max(len(e.points), 2)),
            log=True,
        ),
    ] = 1
    epochs: Annotated[
        int,
        Number(
            label="Epochs",
            help="Passes through the data, each in a new random order.",
            low=1,
            high=100_000,
            span=(1, 3000),
            log=True,
        ),
    ] = 5
    tau0: Annotated[
        float,
        Number(
            label="Decay time",
            symbol="τ₀",
            help="The step shrinks as η/(1 + τ/τ₀). At 0 it stays constant.",
            low=0,
            high=1e9,
            span=(1, 1e5),
            log=True,
        ),
    ] = 0.0
    weight_decay: Annotated[
        bool,
        Switch(label="Weight decay", help="Adds the ridge penalty, with the shared λ."),
    ] = False
    seed: Seed = 0


class Run(Steps):
    method: Annotated[
        str, Choice(label="Method", help="How gradients become steps.", options=METHODS)
    ] = "plain"
    momentum: Annotated[
        float,
        Number(
            label="Momentum",
            symbol="μ",
            help="The share of the last step that is carried into the next.",
            low=0,
            high=0.999,
            span=(0, 0.99),
            when=lambda e: _chosen("method", "")(e) == "momentum",
        ),
    ] = 0.8
    # Empty for the origin.
    start: tuple[Coordinate, ...] = ()

    @classmethod
    def within(cls, settings: Steps) -> "Run":
        """Just the settings that decide the run, so that moving the playhead does not redo it."""
        return cls(**{name: value for name, value in settings if name in cls.model_fields})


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


def weight_table(experiment: Experiment, run: Trained, step: int) -> Table:
    design = run.optimum.design
    fits = {"w": Fit(design, run.descent.path[step]), "w*": run.optimum}
    columns = {name: fit.weights for name, fit in fits.items()}
    if experiment.frame.mapped and has_table_units(experiment):
        for name, fit in fits.items():
            if len(in_units := in_table_units(experiment, fit)) == len(fit.weights):
                columns[f"{name} in the table's units"] = in_units
    return Table.of(columns, design.features.weight_names)


def least_variance(experiment: Experiment) -> float:
    """Weighting by 1/σ² steepens the error by up to the inverse of this, so η must shrink."""
    if not experiment.basis.weighted:
        return 1.0
    sigmas = experiment.points.sigmas
    if experiment.generator:
        sigmas = experiment.generator.noise_level(np.linspace(*experiment.x_span))
    return 1.0 if sigmas is None else max(float(sigmas.min(initial=1e50)) ** 2, 1e-100)


def decay_of(experiment: Experiment, steps: Steps) -> float:
    return experiment.penalty.lam if steps.weight_decay else 0.0


def train(design: Design, run: Run, lam: float) -> Trained:
    count, size = design.Phi.shape
    updates = run.epochs * -(-count // run.batch)
    if updates > MOST_UPDATES or updates * size + run.epochs * count > MAX_STORED_NUMBERS:
        raise Refusal(
            f"A run of {run.epochs:,} epochs and {updates:,} updates is too long to keep. "
            "Use fewer epochs or larger batches."
        )
    descent = train_sgd(
        design.Phi,
        design.t,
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
    return Trained(descent, *_valley(design, lam))


@remembered
def _valley(design: Design, lam: float) -> tuple[Fit, HessianSpectrum]:
    hessian = hessian_spectrum(design.Phi, lam, penalised=design.penalised)
    return fit_design(design, "ridge", lam), hessian


trained = remembered(train)
