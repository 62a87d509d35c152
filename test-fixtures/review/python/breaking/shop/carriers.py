class Carrier:
    def cost(self, weight, zone):
        return weight + zone


def shipping(carrier: Carrier):
    return carrier.cost(1, 2)
