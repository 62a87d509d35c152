def register(function):
    return function


@register
def double(value):
    return value * 2


def half(value): return value / 2


def connect():
    """Has no statement."""


def disconnect(): ...


def sizes():
    return [1, 2]


def reset():
    pass


def in_child():
    pass


def in_fork():
    pass


def in_thread():
    pass


def never(default=[each for each in ()]): return default


class Cart:
    def items(self):
        def first(): return 1

        yield first
