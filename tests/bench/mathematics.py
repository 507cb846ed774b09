"""`core` against the best library for each job, after checking that the answers agree."""

import warnings

from . import core_lasso, core_least_squares, core_sgd
from .timing import median_seconds, report


def main():
    warnings.simplefilter("ignore")  # the peers'
    for module in (core_least_squares, core_lasso, core_sgd):
        for race in module.races():
            assert race.agree(race.ours(), race.peer()), race.job
            ours, peer = median_seconds(race.ours, race.peer)
            figure = f"{1e3 * ours:.3g} ms, {peer / ours:.1f}×"
            report(
                f"{race.job} / {race.peer_name}",
                figure,
                f"{race.target:g}×",
                peer / ours >= race.target,
            )
