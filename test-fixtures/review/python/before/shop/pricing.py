def quote(amount, coupon=None):
    """Price an amount.

    :param amount: the sum before tax
    :param coupon: a discount code
    """
    return amount - _discount(coupon)


def _discount(coupon):
    return 5 if coupon else 0


def legacy_price(amount):
    return amount * 2


def label(amount):
    return str(amount)


def round_cents(amount):
    return round(amount, 2)
