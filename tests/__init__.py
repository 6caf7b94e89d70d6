import pytest

pytest.register_assert_rewrite("tests.desk", "tests.officer", "tests.ordeals")
