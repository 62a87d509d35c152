from shop.carriers import Carrier


class Express(Carrier):
    def cost(self, weight):
        return weight * 3
