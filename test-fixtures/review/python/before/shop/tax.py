def tax(amount):
    return amount * 0.2
