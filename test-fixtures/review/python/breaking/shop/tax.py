def tax(amount, region):
    return amount * (0.2 if region == "eu" else 0.1)
