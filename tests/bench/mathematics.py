"""`core` against the best library for each job, after checking that the answers agree."""

import warnings

from . import core_lasso, core_least_squares, core_sgd
from .timing import median_seconds, report

# Quicker jobs are bound by cold caches, so they are also timed on their own. That is not judged.
SMALL_JOB = 1e-3  # seconds


def main():
    warnings.simplefilter("ignore")  # the peers'
    for module in (core_least_squares, core_lasso, core_sgd):
        for race in module.races():
            assert race.agree(race.ours(), race.peer()), race.job
            ours, peer = median_seconds(race.ours, race.peer)
            figure = f"{1e3 * ours:.3g} ms, {peer / ours:.1f}×"
            if ours < SMALL_JOB:
                (warm,), (warm_peer,) = map(median_seconds, (race.ours, race.peer))
                figure += f" ({warm_peer / warm:.1f}× warm)"
            report(
                f"{race.job} / {race.peer_name}",
                figure,
                f"{race.target:g}×",
                peer / ours >= race.target,
            )
