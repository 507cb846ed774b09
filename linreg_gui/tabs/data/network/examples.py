from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

LOGISTIC = {"basis.kind": "logistic", "basis.size": 5, "basis.width": 0.15}

EXAMPLES = (
    Example("Seven bumps", "Only the nodes near the probe respond.", start=RUNNING_EXAMPLE),
    Example(
        "Logistic steps",
        "Note the weights, then press “To tanh, s doubled”.",
        LOGISTIC,
        RUNNING_EXAMPLE,
    ),
    Example(
        "The same curve from tanh",
        "Twice the width: each weight is half its logistic one, and the bias makes up the rest.",
        LOGISTIC | {"basis.kind": "tanh", "basis.width": 0.3},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Powers of x",
        "A polynomial's nodes are global: all of them respond nearly everywhere.",
        {"basis.kind": "polynomial", "basis.size": 4},
    ),
    Example(
        "Splines give a band",
        "At most four B-splines respond to any x, so Φ is mostly zeros.",
        {"basis.kind": "spline", "basis.size": 9, "basis.bias": False, "generator.count": 100},
        RUNNING_EXAMPLE,
    ),
    Example("Ten inputs", "Each column of the table is a node.", start="diabetes"),
)
