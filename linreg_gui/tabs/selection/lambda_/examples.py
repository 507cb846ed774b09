import math

from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

EXAMPLES = (
    Example(
        "The evidence peak",
        "The running example at its most probable α and β: about six of the eight weights count.",
        {"prior.alpha": 3.6545, "prior.beta": 31.5116, "penalty.lam": 3.6545 / 31.5116},
        RUNNING_EXAMPLE,
    ),
    *(
        Example(
            f"Leave-one-out at ln λ = −{size}",
            point,
            {"penalty.lam": math.exp(-size)},
            RUNNING_EXAMPLE,
        )
        for size, point in {
            6: "Too little penalty: the fit leans on each point.",
            3: "The training error has risen, and the error on unseen points has fallen.",
            1: "Close to the best that leave-one-out finds.",
        }.items()
    ),
    Example(
        "Too many bumps",
        "With 24 narrow bumps the training error asks for no penalty. Every other score objects.",
        {"basis.size": 24, "basis.width": 0.1, "penalty.lam": 1e-4},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Diabetes",
        "Ten standardised columns. Each fold is standardised by its own training points.",
        {"basis.standardised": True},
        "diabetes",
    ),
    Example(
        "One split is fickle",
        "Press play: the hold-out choice jumps from fold to fold, and their average stays put.",
        {"selection.lambda.folds": 10, "selection.lambda.step": 1},
    ),
)
