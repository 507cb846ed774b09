import weakref

import numpy as np
import pytest

from core.progress import Cancelled
from linreg_gui.experiment.memory import remembered


@pytest.mark.parametrize("count", [1, 2])
def test_the_oldest_result_is_freed_before_the_next_is_made(count):
    made, alive_meanwhile = [], []

    def array(size):
        alive_meanwhile.append(sum(each() is not None for each in made))
        made.append(weakref.ref(result := np.zeros(size)))
        return result

    recall = remembered(array, count)
    assert [len(recall(size)) for size in (1, 2, 2, 3, 4, 4)] == [1, 2, 2, 3, 4, 4]
    assert alive_meanwhile == [0, *[count - 1] * 3]


def test_cancelled_work_is_done_again():
    outcomes = [7, Cancelled()]

    @remembered
    def work():
        if isinstance(outcome := outcomes.pop(), Cancelled):
            raise outcome
        return outcome

    with pytest.raises(Cancelled):
        work()
    assert (work(), work()) == (7, 7)
