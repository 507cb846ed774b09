"""The two questions put to the first `drawn` data sets: how noisy, and how best to weight."""

from dataclasses import dataclass

import numpy as np
import scipy

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.result import Readout, Role, Table
from .ensemble import Ensemble, Fits

BINS = 24


def _mean(values: Array) -> float:
    return float(values.mean()) if values.size else np.nan


@dataclass(frozen=True)
class Estimates:
    """σ²ᴍʟ over the data sets."""

    axes: tuple[Axis, Axis]
    centres: Array
    counts: Array
    bin_width: float
    # The χ² law in counts a bin, where it holds.
    law: tuple[Array, Array | None]
    true: float
    shrunk: float
    mean: float
    latest: Array
    readouts: tuple[Readout, ...]
    tables: dict[str, Table]


def estimates(e: Ensemble, fits: Fits, drawn: int, lawful: bool, precision: bool) -> Estimates:
    count, free = len(e.x), len(e.x) - fits.rank
    true, values = _mean(e.levels**2), fits.variances[:drawn]
    shrunk, mean = true * free / max(count, 1), _mean(values)
    true_name, name = ("1/β", "1/βᴍʟ") if precision else ("σ²", "σ²ᴍʟ")
    # Every data set fixes the axes, so that they stand still during playback.
    x_axis = Axis.around(name, fits.variances, true, shrunk, margin=0.08)
    span = max(x_axis.low, 0), x_axis.high
    final, edges = np.histogram(fits.variances, BINS, span)
    width, along, law = float(edges[1] - edges[0]), np.linspace(*span, 161)[1:], None
    if lawful and free and true > 0:
        half, z = free / 2, along / true * count / 2  # Nσ²ᴍʟ/2σ² has the gamma density
        density = np.exp((half - 1) * np.log(z) - z - scipy.special.gammaln(half))
        law = drawn * density * (width / true * count / 2)
    corrected = mean * count / free if free else np.nan
    readouts = (
        Readout(f"True {true_name}", true, "The mean noise variance at the points.", Role.TRUTH),
        Readout(f"(N − M)/N × {true_name}", shrunk, "What theory expects.", Role.OPTIMUM),
        Readout(f"Mean {name}", mean, "Over the data sets so far.", Role.FIT),
        Readout("× N/(N − M)", corrected, "The mean, with its bias corrected."),
    )
    error = float(np.std(values / (mean or 1), ddof=1)) * mean / drawn**0.5 if drawn > 1 else np.nan
    summary = {
        "N": count,
        "M (the rank of Φ)": fits.rank,
        "exact expectation": fits.expected_variance,
        "standard error of the mean": error,
    }
    return Estimates(
        axes=(x_axis, Axis("data sets", 0, 1.2 * max(int(final.max()), 1), "integer")),
        centres=edges[:-1] + width / 2,
        counts=np.histogram(values, BINS, span)[0].astype(float),
        bin_width=width,
        law=(along, law),
        true=true,
        shrunk=shrunk,
        mean=mean,
        latest=values[-1:],
        readouts=readouts,
        tables={"Estimates": Table.of({name: values}), "Summary": Table.of_values(summary)},
    )


@dataclass(frozen=True)
class Contest:
    """Unweighted against weighted fits; each pair is in that order."""

    misses: Array
    expected_misses: Array
    miss_axis: Axis
    errors: Array
    error_axes: tuple[Axis, Axis]
    readouts: tuple[Readout, ...]
    tables: dict[str, Table]


def contest(e: Ensemble, plain: Fits, weighted: Fits, drawn: int) -> Contest:
    both = plain, weighted
    errors = np.array([fits.errors[:drawn] for fits in both])
    squares = np.array([(fits.misses[:drawn] ** 2).sum(axis=0) for fits in both])
    misses = np.sqrt(squares / (drawn or np.nan))
    expected = np.array([fits.expected_miss for fits in both])
    ratio = weighted.expected_error / (plain.expected_error or np.nan)
    wins = int((errors[1] < errors[0] * (1 - 1e-6)).sum())  # rounding decides no contest
    help = "The squared distance from the truth, averaged over x and the data sets."
    readouts = (
        Readout("Unweighted error", _mean(errors[0]), help, Role.FIT),
        Readout("Weighted error", _mean(errors[1]), help, Role.RIVAL),
        Readout("Expected ratio", ratio, "Weighted over unweighted, for endless data sets."),
        Readout("Weighted is closer", f"{wins:,} of {drawn:,}", "It wins on average, not always."),
    )
    x_axis, y_axis = (
        Axis.around(label, plain.errors, weighted.errors, scale="log")
        for label in ("unweighted error", "weighted error")
    )
    names = "unweighted", "weighted"
    return Contest(
        misses=misses,
        expected_misses=expected,
        miss_axis=Axis.around("RMS of y − h", expected, scale="log", margin=0.1),
        errors=errors,
        error_axes=(x_axis, y_axis),
        readouts=readouts,
        tables={
            "Errors": Table(errors.T, names),
            "Expected errors": Table.of({"error": [fits.expected_error for fits in both]}, names),
            "RMS of y − h": Table(
                np.vstack([e.grid, misses, expected]).T,
                ("x", *names, *(f"{name}, exact" for name in names)),
            ),
        },
    )
