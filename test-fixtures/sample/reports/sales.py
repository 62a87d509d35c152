class Report:
    def render(self, amounts):
        return "\n".join(self.row(amount) for amount in amounts)

    def row(self, amount):
        return str(amount)


class DollarReport(Report):
    def row(self, amount):
        return dollars(amount)


def dollars(cents):
    return f"${cents / 100:.2f}"


def _average(amounts):
    return sum(amounts) / len(amounts)


if __name__ == "__main__":
    print(DollarReport().render([450, 320]))
