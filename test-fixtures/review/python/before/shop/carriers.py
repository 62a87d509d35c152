class Carrier:
    def cost(self, weight):
        return weight


def shipping(carrier: Carrier):
    return carrier.cost(1)
