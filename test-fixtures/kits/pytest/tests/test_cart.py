import multiprocessing
import subprocess
import sys
import threading

import pytest
from base import Contract
from shop import cart


@pytest.fixture
def clean():
    yield
    cart.reset()


def test_first_user(database, clean):
    next(cart.Cart().items())


def test_second_user(database):
    assert cart.half(2) == 2, "as planned"


@pytest.mark.parametrize("value", cart.sizes(), ids=["a::b [c]", "d"])
def test_scales(value):
    assert cart.double(value) if value == 1 else cart.half(value)


class TestCart(Contract):
    def test_imports_late(self):
        from shop import late

        late.called()


def test_elsewhere():
    subprocess.run([sys.executable, "-c", "from shop import cart; cart.in_child()"], cwd="src", check=True)
    fork = multiprocessing.get_context("fork").Process(target=cart.in_fork)
    for each in (fork, threading.Thread(target=cart.in_thread)):
        each.start()
        each.join()


@pytest.mark.skip
def test_waits():
    cart.never()


@pytest.mark.slow
def test_left_out_by_the_project():
    cart.never()
