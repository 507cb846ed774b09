from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

BROAD_PRIOR = {"prior.alpha": 0.005, "prior.beta": 25}

EXAMPLES = (
    Example(
        "Degrees 0 to 9",
        "With α = 0.005 and β = 25, the cubic takes nearly all of the probability.",
        BROAD_PRIOR,
        RUNNING_EXAMPLE,
    ),
    Example(
        "Pick a degree",
        "Do the evidence and cross-validation find the degree of least true error? Try other data.",
        BROAD_PRIOR | {"generator.seed": 1, "generator.count": 20},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Too few points to tell",
        "Several degrees stay in the running, and their average hedges between them.",
        {"prior.alpha": 0.1, "generator.count": 6},
        RUNNING_EXAMPLE,
    ),
    Example(
        "How many bumps?",
        "Each extra bump costs evidence unless the fit gains more.",
        {
            "basis.kind": "gaussian",
            "basis.tied": True,
            "selection.models.compare": "size",
            "selection.models.largest": 14,
        },
    ),
    Example(
        "Which family?",
        "Seven kinds of basis with the same number of weights.",
        {"selection.models.compare": "family"},
    ),
)
