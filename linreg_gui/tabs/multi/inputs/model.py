"""Two inputs: Gaussian templates on a map, and how many more inputs would need."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.experiment import Experiment
from ....experiment.frame import Frame
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.text import counted, subscript
from ....experiment.wording import PHI
from ...model import Action, ViewModel
from .examples import EXAMPLES
from .scenery import Heat, Relief, heat_of, lifted, relief_of
from .settings import InputsSettings
from .templates import Region, TemplateFit, fitted, region_of
from .west_coast import cities

DIMENSIONS = np.arange(1, 11)
NAMED_CITIES = 6
FURTHEST_PROBE = 2.0  # in the units u
_CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 49)) for f in (np.cos, np.sin)])


@dataclass(frozen=True, kw_only=True)
class InputsResult(Result):
    region: Region
    scenery: Heat | Relief
    # For the first few points.
    city_names: tuple[str, ...]
    # In the table's units. The ring lies one width from the template that answers most.
    centres: Array
    probe: Array
    ring: Array
    probe_in_space: Array
    weights: Array
    shares: Array
    share_axes: tuple[Axis, Axis]
    needed: Array
    needed_axes: tuple[Axis, Axis]


def compute(experiment: Experiment, settings: InputsSettings) -> InputsResult:
    region, names, notes = _region(experiment, settings)
    fit = fitted(region, settings.per_input, settings.centres, settings.width, settings.lam)
    centres, weights, count = fit.templates.centres, fit.weights, len(region.t)
    probe = np.clip(settings.probe, -FURTHEST_PROBE, FURTHEST_PROBE)
    (answers,) = fit.templates.rows(probe[None])
    y, nearest = answers @ weights, int(np.hypot(*(centres - probe).T).argmin())
    needed = (settings.per_input**DIMENSIONS).astype(float)
    if not count:
        notes += ("There are no points to fit.",)
    elif not settings.lam and count < len(weights):
        notes += ("With fewer points than weights, the weights are not determined. Raise λ.",)
    if fit.stride > 1:
        notes += (f"With this many templates, one point in {fit.stride} is fitted.",)
    return InputsResult(
        region=region,
        scenery=(relief_of if settings.solid else heat_of)(region, fit),
        city_names=names[:NAMED_CITIES],
        centres=region.unmapped(centres),
        probe=region.unmapped(probe),
        ring=region.unmapped(centres[nearest] + settings.width * _CIRCLE),
        probe_in_space=lifted(region, probe, np.asarray(y)),
        weights=weights[1:],
        shares=(answers * weights)[1:],
        share_axes=(
            Axis.of_names("template j", tuple(str(j) for j in range(1, len(weights)))),
            Axis.around("wⱼφⱼ", 0, weights[1:]),
        ),
        needed=needed,
        needed_axes=(
            Axis.of_names("inputs D", tuple(map(str, DIMENSIONS))),
            Axis.around("kᴰ", 0.7, needed, count, scale="log"),
        ),
        formulas=(
            rf"y=w_0+\sum_j w_j\,{PHI}_j",
            rf"{PHI}_j=e^{{-\|\mathbf{{u}}-\mathbf{{\mu}}_j\|^2/2s^2}}",
            r"u_d=(x_d-c_d)/h_d",
            r"E=E_D+\frac{\lambda}{2}\sum_{j\geq 1}w_j^2",
        ),
        readouts=(
            Readout("y at the probe", float(y), "The bias plus every template's share.", Role.INK),
            Readout("Bias w₀", float(weights[0]), "What is predicted far from every template."),
            Readout("Training RMS", fit.rms, "The root mean square of the residuals.", Role.FIT),
            Readout("Bumps for D = 10", settings.per_input**10, "k along each of ten inputs."),
        ),
        notes=notes,
        numbers=lambda: {
            **_tables(region, fit, answers, names),
            "Bumps needed": Table.of({"D": DIMENSIONS, "kᴰ": needed}),
        },
    )


def _region(
    experiment: Experiment, settings: InputsSettings
) -> tuple[Region, tuple[str, ...], tuple[str, ...]]:
    """The region, its points' names, and what to say about it."""
    inputs = len(experiment.points.input_names)
    if inputs < 2:
        names, points = cities()
        note = (
            f"Your data have one input, so this view uses {len(names)} west-coast cities. "
            "Their temperatures are simulated."
        )
        return region_of(points, Frame.around(points), 0, 1, 0), names, (note,)
    across, up = min(settings.across, inputs - 1), min(settings.up, inputs - 1)
    region = region_of(experiment.points, experiment.frame, across, up, experiment.columns.target)
    note = f"Of the {counted(inputs, 'input')}, only those on the two axes are used here."
    notes = (note,) if inputs > len({across, up}) else ()
    weighted = experiment.basis.weighted and experiment.points.sigmas is not None
    return region, (), notes + ("All points count equally in this view.",) * weighted


def _tables(
    region: Region, fit: TemplateFit, answers: Array, names: tuple[str, ...]
) -> dict[str, Table]:
    centres, weights = np.vstack([[np.nan, np.nan], fit.templates.centres]), fit.weights
    used = slice(None, None, fit.stride)
    y = fit.templates.rows(region.mapped(region.places[used])) @ weights
    return {
        "Templates": Table(
            np.column_stack([centres, weights, answers, weights * answers]),
            ("μ₁", "μ₂", "w", "φ at the probe", "share"),
            [f"φ{subscript(j)}" for j in range(len(weights))],
        ),
        "Points": Table(
            np.column_stack([region.places[used], region.t[used], y]),
            (*region.names, "fit y"),
            names,
        ),
        "Mapping": Table.of({"c": region.middle, "h": region.scale}, region.names[:2]),
    }


MODEL = ViewModel(
    settings=InputsSettings,
    title="Two inputs",
    hint="Drag the probe to see which templates answer, then drag their centres.",
    about=(
        "With two inputs, a Gaussian basis function is a template: it answers with 1 at its "
        "centre and fades with distance. The prediction is the bias plus each template's weight "
        "times its answer, so the model is still linear in the weights. Covering D inputs with k "
        "bumps along each takes kᴰ of them, which soon outnumber any data: the curse of "
        "dimensionality, and the reason for learning basis functions instead of fixing them."
    ),
    compute=compute,
    controls=InputsSettings.paths("per_input", "width", "lam", "solid", "across", "up"),
    more=InputsSettings.paths("yaw", "pitch"),
    examples=EXAMPLES,
    actions=(
        Action(
            "Back to the grid",
            "Spreads the centres evenly again.",
            lambda _: {"multi.inputs.centres": ()},
            lambda e: bool(InputsSettings.chosen(e, "centres")),
        ),
    ),
)
