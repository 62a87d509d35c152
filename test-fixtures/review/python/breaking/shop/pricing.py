def quote(amount):
    """Price an amount.

    :param amount: the sum before tax
    :param coupon: a discount code
    """
    return amount


def _discount(coupon):
    return 5 if coupon else 0


def _gift_wrap(items):
    return [[item] for item in items]


def label(amount, unit=""):
    return str(amount) + unit
