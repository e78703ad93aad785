import pytest

from tests.support.tables import SHARED_ENGINE


@pytest.fixture(scope="session", autouse=True)
async def shared_engine_stops_at_the_end():
    yield
    await SHARED_ENGINE.stop()
