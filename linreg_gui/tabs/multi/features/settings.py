"""Which table the view works on, and which of its columns are on."""

from typing import Annotated

from pydantic import Field

from ....experiment.changes import changed
from ....experiment.experiment import Experiment
from ....experiment.imported import start_named
from ....experiment.refusal import MAX_ROWS
from ....experiment.settings import Choice, Number, Switch, ViewSettings
from ....experiment.shared_settings import Basis

SAMPLE = "diabetes"


def table_of(experiment: Experiment) -> Experiment:
    return experiment if len(experiment.points.input_names) > 1 else start_named(SAMPLE)


class FeaturesSettings(ViewSettings):
    view_id = "multi.features"

    row: Annotated[
        int,
        Number(
            label="Row",
            help="The row whose prediction is taken apart, counted from 1.",
            low=1,
            high=MAX_ROWS,
            span=lambda e: (1, max(len(table_of(e).points), 2)),
        ),
    ] = 1
    feature: Annotated[
        int,
        Field(ge=0),
        Choice(
            label="Feature",
            help="The one that the button switches. Or click its row in the plot.",
            options=lambda e: dict(enumerate(table_of(e).points.input_names)),
        ),
    ] = 0
    standardised: Annotated[
        bool,
        Switch(
            label="Standardise features",
            help="Makes weights comparable: each is the change in y per standard deviation.",
        ),
    ] = True
    # The sample's counterpart of `columns.off`.
    off: tuple[Annotated[int, Field(ge=0)], ...] = ()


def linear_model(experiment: Experiment, settings: FeaturesSettings) -> Experiment:
    """The table under a bias and its own columns, with the shared kind of penalty and λ."""
    table = table_of(experiment)
    basis = Basis(kind="columns", standardised=settings.standardised, weighted=table.basis.weighted)
    changes: dict[str, object] = {"basis": basis}
    if table is not experiment:
        changes |= {
            "columns.off": [d for d in settings.off if d < len(table.points.input_names)],
            "penalty.kind": experiment.penalty.kind,
            "penalty.lam": experiment.penalty.lam,
        }
    return changed(table, changes)
