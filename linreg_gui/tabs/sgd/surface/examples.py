from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from .settings import SurfaceSettings

# Of the Hessian of a line on the running example.
LARGEST_EIGENVALUE = 31.713778385


def _example(name: str, point: str, **settings: object) -> Example:
    return Example(name, point, SurfaceSettings.changes(**settings), RUNNING_EXAMPLE)


def _batch(factor: float, point: str, epochs: int = 20) -> Example:
    name = f"Batch: η = {factor:g}/λₘₐₓ, {epochs} steps"
    return _example(name, point, eta=factor / LARGEST_EIGENVALUE, batch=30, epochs=epochs)


_LONG = {"epochs": 200, "clock": "epochs"}

EXAMPLES = (
    _batch(0.05, "Safe, and slow."),
    _batch(0.5, "A smooth curve: first down the steep side, then along the valley."),
    _batch(1, "One step settles the steep direction exactly.", 200),
    _batch(1.9, "It overshoots the valley on every step, and still gets there."),
    _batch(2.05, "Just past the limit, each overshoot is larger than the last.", 100),
    _example("One point: η = 0.1", "It arrives quickly, then wanders for ever.", eta=0.1, **_LONG),
    _example("One point: η decays", "Shrinking steps let it settle.", eta=0.3, tau0=100, **_LONG),
    _example("One point: η = 1.2", "Wild, but it does not diverge.", eta=1.2, **_LONG),
    _example("Divergence", "The run is stopped, and says why.", eta=0.1, batch=30, epochs=40),
    _example(
        "Race: batches of 1, 5 and 30",
        "At equal work, small batches lead at first and large ones end nearer.",
        eta=0.03,
        epochs=25,
        clock="gradients",
        kept=[{"eta": 0.03, "batch": size, "epochs": 25} for size in (5, 30)],
    ),
    _example(
        "Race: plain, momentum and Adam",
        "Momentum gathers speed along the valley; Adam scales each weight's step.",
        eta=0.004,
        batch=30,
        epochs=120,
        start=(-1.2, -0.4),
        kept=[
            {"batch": 30, "epochs": 120, "start": (-1.2, -0.4), "method": method, "eta": eta}
            for method, eta in (("momentum", 0.004), ("adam", 0.1))
        ],
    ),
    Example(
        "The bowl in 3-D",
        "Drag to turn it, or drag the start along the floor.",
        {"sgd.surface.solid": True},
    ),
)
