"""The lessons that ship with the application. They are ordinary .linreg files."""

from pathlib import Path

from resources import resource

SHIPPED = {
    "Linear regression as a network": "network",
    "Bayesian regression and model selection": "bayesian",
    "Exercises": "exercises",
}


def lesson_path(title: str) -> Path:
    return resource(f"lessons/{SHIPPED[title]}.linreg")
