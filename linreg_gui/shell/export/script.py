"""A script that reproduces the current fit with NumPy and SciPy alone."""

import ast
import inspect
import textwrap

import numpy as np

from core import bases
from core.rank import ROUNDING

from ...experiment.design import Design, design_of
from ...experiment.experiment import Experiment
from ...experiment.features import Features
from ...experiment.fit import Fit, fit_of
from ...experiment.refusal import Refusal

MOST_NUMBERS = 5_000_000
# Terms wⱼφⱼ this much larger than t cancel so far that half the digits are lost.
MOST_CANCELLATION = 1e7

_LEAST_SQUARES = f'''\
def least_squares(Phi, t):
    """Minimises |t - Phi w|. Where the data leave w open, it is the shortest that fits."""
    lengths = np.linalg.norm(Phi, axis=0)
    lengths[lengths == 0] = 1
    Q, R, order = scipy.linalg.qr(Phi / lengths, mode="economic", pivoting=True)
    rank = np.count_nonzero(np.abs(R.diagonal()) > {ROUNDING:.3g})
    R, z = R[:rank] * lengths[order], Q[:, :rank].T @ t
    w = np.linalg.solve(R, z) if rank == len(order) else np.linalg.pinv(R, 0) @ z
    return w[np.argsort(order)]'''

_RIDGE = '''\
def ridge(Phi, t, lam, penalised):
    """The penalty lam/2 sum(w**2) is one more observation, of 0, for each penalised weight."""
    prior = np.sqrt(lam) * np.eye(len(penalised))[penalised]
    return least_squares(np.vstack([prior, Phi]), np.append(np.zeros(len(prior)), t))'''

_LASSO = '''\
def lasso(Phi, t, lam, penalised):
    """Minimises |t - Phi w|**2 / 2 + lam/2 sum(abs(w)), exactly, through its dual problem."""
    free = np.linalg.pinv(Phi[:, ~penalised])
    A, b = (v - Phi[:, ~penalised] @ (free @ v) for v in (Phi[:, penalised], t))
    w = np.zeros(len(penalised))
    if np.abs(b @ A).max(initial=0) > lam / 2:
        # The residual is the point nearest b where no correlation passes lam/2. That is a
        # non-negative least-squares problem, and its multipliers are the weights.
        both, size = np.hstack([A, -A]), np.linalg.norm(b)
        excess = (b @ both - lam / 2) / size
        goal = np.append(np.zeros(len(b)), 1)
        u = scipy.optimize.nnls(np.vstack([both, excess]), goal, maxiter=1000 * len(w))[0]
        w[penalised] = np.subtract(*u.reshape(2, -1)) * size / (1 - excess @ u)
    w[~penalised] = free @ (t - Phi @ w)
    return w'''

_STANDARDISE = """\
mean, deviation = Phi.mean(axis=0), Phi.std(axis=0)
constant = deviation <= len(Phi) * np.finfo(float).eps * np.abs(mean)  # these stay as they are
mean[constant], deviation[constant] = 0, 1
Phi = (Phi - mean) / deviation"""

_REPORT = """\
y = Phi @ w
print("weights:", w.tolist())
print("RMS error:", np.sqrt(np.mean((t - y) ** 2)))"""


def python_script(experiment: Experiment) -> str:
    """Running it leaves `X`, `t`, `Phi`, the weights `w` and the predictions `y`."""
    design, penalty = design_of(experiment), experiment.penalty
    features, kind = design.features, penalty.kind if penalty.lam else "none"
    if not len(design.x):
        raise Refusal("There are no points, so there is no fit for a script to reproduce.")
    header = '"""A fit from Linear Regression Lab."""\n\nimport numpy as np\nimport scipy'
    functions = [_basis_source(features.kind)] if features.function else []
    solvers = {"none": [_LEAST_SQUARES], "ridge": [_LEAST_SQUARES, _RIDGE], "lasso": [_LASSO]}
    steps = ["Phi = basis(X)", *[_STANDARDISE] * bool(features.standard)]
    problem = "Phi, t"
    if design.row_weights is not None:
        problem = "Phi / sigma[:, None], t / sigma"
    if kind == "none":
        steps += [f"w = least_squares({problem})", *_if_rounding_decides(fit_of(experiment))]
    else:
        steps.append("penalised = np.ones(Phi.shape[1], dtype=bool)")
        steps += ["penalised[0] = False  # the bias"] * (not design.penalised.all())
        steps.append(f"w = {kind}({problem}, lam={penalty.lam!r}, penalised=penalised)")
    parts = [
        f"{header}\n\n{_data(experiment, design)}" + "\nArray = np.ndarray" * bool(functions),
        *functions,
        _basis(features),
        *solvers[kind],
        "\n".join([*steps, _REPORT]),
    ]
    return "\n\n\n".join(parts) + "\n"


def _if_rounding_decides(fit: Fit) -> list[str]:
    """No two solvers agree on such a fit, so the script has to be told the window's answer."""
    design = fit.design
    terms = np.abs(design.Phi).max(axis=0) * np.abs(fit.weights)
    if terms.max(initial=0) <= MOST_CANCELLATION * np.abs(design.t).max():
        return []
    return [
        "# Phi is so nearly singular that rounding decides the weights, and solvers disagree.",
        "# These are the ones in the window. Delete them to see what the solver above makes of it.",
        _wrapped(f"w = {_literal(fit.weights)}", indent=0),
    ]


def _wrapped(line: str, indent: int) -> str:
    first, later = " " * indent, " " * (indent + 4)
    return textwrap.fill(line, 99, initial_indent=first, subsequent_indent=later)


def _data(experiment: Experiment, design: Design) -> str:
    points, used = experiment.points, design.features.inputs
    names = [*(points.input_names[d] for d in used), points.target_names[experiment.columns.target]]
    if len(points) * len(names) > MOST_NUMBERS:
        raise Refusal(f"A script can hold {MOST_NUMBERS:,} numbers, and these data have more.")
    columns = [points.inputs[:, used], design.targets]
    split = f"X, t = data[:, :{len(used)}], data[:, {len(used)}]"
    if design.row_weights is not None:
        names.append("noise level")
        columns.append(1 / design.row_weights)
        split += "\nsigma = data[:, -1]  # each point counts in proportion to 1/sigma**2"
    rows = "\n".join(" ".join(map(repr, row)) for row in np.column_stack(columns).tolist())
    return (
        f"names = {names!r}\n"
        + f"source = {points.credit!r}\n" * bool(points.credit)
        + f'rows = """\n{rows}\n"""\n'
        + f"data = np.array(rows.split(), dtype=float).reshape(-1, len(names))\n{split}"
    )


def _basis_source(name: str) -> str:
    """Found through the module, because in a frozen bundle a function forgets its file."""
    source = inspect.getsource(bases)
    (node,) = (n for n in ast.parse(source).body if getattr(n, "name", None) == name)
    return str(ast.get_source_segment(source, node))


def _literal(value: object) -> str:
    return f"np.array({value.tolist()!r})" if isinstance(value, np.ndarray) else repr(value)


def _basis(features: Features) -> str:
    lines = []
    if features.shift.any() or (features.scale != 1).any():
        lines += [f"shift = {_literal(features.shift)}", f"scale = {_literal(features.scale)}"]
        lines.append("X = (X - shift) / scale  # the weights refer to these mapped inputs")
    values = "X"
    if features.function:
        lines += [f"{name} = {_literal(value)}" for name, value in features.arguments.items()]
        values = f"{features.kind}(X[:, 0], {', '.join(features.arguments)})"
    lines.append(
        f"return np.column_stack([np.ones(len(X)), {values}])"
        if features.bias
        else f"return {values}"
    )
    body = "\n".join(_wrapped(line, indent=4) for line in lines)
    return f'def basis(X):\n    """A row of basis functions for each row of inputs."""\n{body}'
