import pytest

from .random_user import RandomUser


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_breaks_nothing(lab, tmp_path, seed):
    user = RandomUser(lab, seed, tmp_path)
    for _ in range(300):
        user.act()
    user.undo_everything()
