from shop.pricing import label, quote
from shop.tax import tax


def checkout(amount, code):
    price = quote(amount, coupon=code)
    return label(price + tax(price))


def preview(amount):
    return quote(amount)


def replay(arguments):
    return tax(*arguments)
