from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

BOOKS_LINE = {
    "generator.function": "-0.3 + 0.5x",
    "generator.count": 20,
    "prior.alpha": 2,
    "prior.beta": 25,
}

EXAMPLES = (
    Example(
        "The books' line",
        "−0.3 + 0.5x with α = 2 and β = 25. Press play: twenty points close in on the truth.",
        BOOKS_LINE | {"bayes.update.step": 1},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Click your own points",
        "Only the prior so far. One point leaves a ridge of lines; a second one pins it down.",
        BOOKS_LINE | {"generator.count": 0},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Place five points",
        "Drag them within [−1, 1] to make the mean predictive variance least. Does t matter?",
        BOOKS_LINE | {"generator.count": 5},
        RUNNING_EXAMPLE,
    ),
    Example(
        "A stubborn prior",
        "With α = 200 the prior counts for as much as many points, and the line stays too flat.",
        BOOKS_LINE | {"prior.alpha": 200},
        RUNNING_EXAMPLE,
    ),
    Example(
        "The first point",
        "One point says where the line passes, but not how it slopes.",
        {"bayes.update.step": 1, "bayes.update.follow": False},
    ),
    Example(
        "Close up",
        "The axes follow the belief. Late points hardly change it.",
        {"bayes.update.follow": True},
    ),
)
