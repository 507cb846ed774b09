from ...model import Example

_BMI, _TRIGLYCERIDES, _CHOLESTEROL, _LDL = 2, 8, 4, 5


def _only(*kept: int) -> dict[str, list[int]]:
    return {"columns.off": [d for d in range(10) if d not in kept]}


EXAMPLES = (
    Example("Diabetes: all ten", "Ten measurements explain half the variance.", {}, "diabetes"),
    Example(
        "Diabetes: the best two",
        "BMI and triglycerides do nearly as well as all ten.",
        _only(_BMI, _TRIGLYCERIDES),
        "diabetes",
    ),
    Example(
        "Diabetes: without LDL",
        "Cholesterol's weight shrinks: it was cancelling its near twin.",
        {"columns.off": [_LDL], "multi.features.feature": _CHOLESTEROL},
        "diabetes",
    ),
    Example(
        "Diabetes: the lasso chooses",
        "All ten are on, but the penalty sets six weights to exactly 0.",
        {"penalty.kind": "lasso", "penalty.lam": 6000},
        "diabetes",
    ),
    Example("Longley: inputs in step", "Switch one off, and the others jump.", {}, "longley"),
    Example(
        "Unstandardised",
        "The fit is the same without a penalty, but the weights are not.",
        {"multi.features.standardised": False},
    ),
)
