from shop.archive import old_total
from shop.carriers import shipping
from shop.checkout import checkout, preview, replay
from shop.express import Express
from shop.money import round_cents
from shop.receipt import render


def main():
    print(checkout(10, "SALE"), preview(10), replay([10, "eu"]), old_total(10))
    print(render(["tea"], 20), round_cents(1.005), shipping(Express()))


def _long_dead():
    return 0
