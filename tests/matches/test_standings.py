import pytest

from hourglass.matches.standings import error_bar


def test_error_bars():
    assert error_bar(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert error_bar(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)
