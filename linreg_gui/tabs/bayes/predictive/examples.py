from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

FAR = {"bayes.predictive.beyond": 0.5, "bayes.predictive.probe": 1.5}

EXAMPLES = (
    Example(
        "Seven bumps",
        "The running example with α = 2 and β = 25, probed at x = 0.",
        {"bayes.predictive.probe": 0},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Beyond the data",
        "At x = 1.5 the bumps have faded, and the doubt about the bias is what remains.",
        FAR,
        RUNNING_EXAMPLE,
    ),
    Example(
        "The band collapses",
        "Far from local bumps, and with no bias, the model is surest where it knows least.",
        FAR | {"basis.bias": False, "generator.count": 8, "bayes.predictive.probe": 1.8},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Four points",
        "The band pinches at each point. Click to add more.",
        {"generator.count": 4},
        RUNNING_EXAMPLE,
    ),
    Example(
        "A gap in the data",
        "The band swells where no point holds the bumps.",
        {"generator.placement": "gap", "basis.size": 13, "basis.width": 0.15},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Match ridge to MAP",
        "Find the λ at which the ridge fit lies on the posterior mean. Then change α and β.",
        {"penalty.lam": 5, "bayes.predictive.samples": 0},
    ),
    Example(
        "A cubic's kernel",
        "Powers of x reach everywhere, yet the kernel still favours points near the probe.",
        {"basis.kind": "polynomial", "basis.size": 3},
    ),
)
