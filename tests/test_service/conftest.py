import pytest

from tests.support.steering import steered


@pytest.fixture(scope="module")
def service():
    """With two workers, so that whatever the controls keep must be shared."""
    with steered(seed="shared", workers=2) as api:
        yield api
