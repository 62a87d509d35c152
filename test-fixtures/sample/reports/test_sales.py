from sales import dollars


def test_dollars_keep_two_decimals():
    assert dollars(450) == "$4.50"
