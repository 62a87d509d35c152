from shop import cart


class Contract:
    def test_inherited(self):
        assert cart.half(2) == 1
