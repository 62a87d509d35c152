from shop.pricing import legacy_price


def old_total(amount):
    return legacy_price(amount)
