import pytest
from shop import cart


@pytest.fixture(scope="session")
def database():
    cart.connect()
    yield
    cart.disconnect()
