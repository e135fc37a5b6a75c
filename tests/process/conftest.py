import pytest

from tests.gateway import Gateway
from tests.process import GUILD, OTHER_GUILD


@pytest.fixture
async def gateway():
    async with Gateway([GUILD, OTHER_GUILD]) as gateway:
        yield gateway


@pytest.fixture
def start(gateway, empty_url, tmp_path):
    async def start(**variables):
        await gateway.disconnected()
        process = await gateway.launch(
            "run", home=tmp_path, **{"CHECKWRIGHT_DATABASE_URL": empty_url, **variables}
        )
        await gateway.connected()
        return process

    return start
