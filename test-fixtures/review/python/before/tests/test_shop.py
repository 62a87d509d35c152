from shop.checkout import preview


def test_preview():
    assert preview(10) == 10


def test_arithmetic():
    assert 1 + 1 == 2
