import pytest

pytest.register_assert_rewrite("tests.helpers.random_battles")
