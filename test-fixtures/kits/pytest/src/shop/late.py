def defined(): return 1
def called(): return 2
def also_defined(
    value=None,
):
    return value
