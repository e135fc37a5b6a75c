"""Whatever Discord does to one channel, every other table plays on."""

import sys
from pathlib import Path

import aiohttp
import pytest

from tests.database import contents
from tests.gateway import Gateway
from tests.process.scenes import Stage
from tests.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="runs the real process")

GUILDS = [number << 22 for number in range(1, 8)]
SOON = 15  # seconds. discord.py holds a request for 25 on a 500, and for longer on these rate limits.


@pytest.fixture
async def gateway():
    async with Gateway(GUILDS) as gateway:
        yield gateway


@pytest.fixture
def launch(gateway, empty_url, tmp_path):
    async def launch():
        variables = {"CHECKWRIGHT_DATABASE_URL": empty_url, "PYTHONPATH": str(Path(__file__).parents[2])}
        await gateway.launch(home=tmp_path, program="tests.process.rigged:main", **variables)
        await gateway.connected()

    return launch


async def seated(gateway, guild):
    stage = Stage(gateway, guild)
    await stage.set_table()
    return stage


def shows(stage, words):
    return until(lambda: words in str(stage.public), SOON)


async def test_one_channels_trouble_holds_up_no_other_table_and_not_its_own_turns(gateway, launch):
    troubles = gateway.troubles
    ways = [
        lambda channel: troubles.rate_limit(rf"\w+ /api/channels/{channel}/", 600),
        lambda channel: troubles.rate_limit(rf"\w+ /api/channels/{channel}/", 25),
        lambda channel: troubles.rate_limit(f"PATCH /api/channels/{channel}/", 25),
        lambda channel: troubles.fail(rf"\w+ /api/channels/{channel}/"),
    ]
    await launch()
    bystander, archived, *stricken = [await seated(gateway, guild) for guild in GUILDS[: 2 + len(ways)]]
    for stage in stricken:
        await stage.run(stage.sam, "gm initiative", what="might")
        await stage.press(stage.sam, "Roll for the rest")
        await stage.press(stage.sam, "Next")
        await shows(stage, "Jerra is up")
    for stage in (*stricken, archived, bystander):  # so the timer meets the bystander's deadline last
        await stage.run(stage.sam, "gm call", what="guile", deadline="5m", audience="private")
    troubles.archived.add(archived.guild + 1)

    for stage, way in zip(stricken, ways, strict=True):
        trouble = way(stage.guild + 1)
        await stage.run(stage.ann, "track", entries="HP 8/8")  # which edits the turn message
        await until(lambda trouble=trouble: trouble.hits, SOON)
        await stage.press(stage.sam, "Next")
        await shows(stage, "Stephan is up")

    await shows(bystander, "rolled at the deadline")
    await until(lambda: gateway.posts[bystander.ann] and gateway.posts[bystander.sam], SOON)
    await bystander.run(bystander.sam, "gm call", what="presence")
    await shows(bystander, "Roll Presence")
    await shows(archived, "rolled at the deadline")
    for stage in stricken:  # their direct messages aren't behind their channel either
        await until(lambda stage=stage: gateway.posts[stage.ann], SOON)


async def test_a_long_rate_limit_becomes_a_later_retry(gateway, launch, empty_url):
    await launch()
    stage = await seated(gateway, GUILDS[0])
    trouble = gateway.troubles.rate_limit(f"POST /api/channels/{stage.guild + 1}/", 600)
    answer = await stage.run(stage.sam, "gm call", what="might")
    assert ("asked me to slow down" in answer.text, trouble.hits) == (True, 1)
    (row,) = (await contents(empty_url))["outbox"]
    assert row["due_at"] - row["made_at"] in range(600, 660)


@pytest.mark.parametrize(("audience", "is_reopened"), [("everyone", True), ("blind", False)])
async def test_an_archived_thread_is_reopened_only_for_a_change_that_shows(
    gateway, launch, empty_url, audience, is_reopened
):
    async def is_settled():
        return not any(row["due_at"] for row in (await contents(empty_url))["outbox"])

    await launch()
    stage = await seated(gateway, GUILDS[0])
    await stage.run(stage.sam, "gm call", what="might vs 9", audience=audience, hide_difficulty=True)
    await stage.press(stage.ann, "Roll Might")
    await stage.run(stage.sam, "gm log")
    await stage.press(stage.sam, "#1")
    amendment = gateway.submit(await stage.press(stage.sam, "Amend"), bonus="2")
    await until(is_settled, SOON)
    gateway.troubles.archived.add(stage.guild + 1)
    await gateway.ask(amendment)
    await until(is_settled, SOON)
    assert ("has been updated" in str(stage.public), not gateway.troubles.archived) == (is_reopened,) * 2


async def test_one_servers_trouble_holds_up_no_direct_message_from_another(gateway, launch):
    await launch()
    stricken, other = await seated(gateway, GUILDS[0]), await seated(gateway, GUILDS[1])
    await other.run(other.sam, "table sysadmin add", member=stricken.sam)
    gateway.troubles.fail(f"GET /api/guilds/{stricken.guild}/members/")
    for stage in (stricken, other):
        await stage.run(stage.ann, "check", what="might", audience="blind")
    await until(lambda: gateway.posts[stricken.sam], SOON)


@pytest.mark.parametrize("command", ["gm party", "history"])
async def test_a_look_up_that_meets_the_global_limit_leaves_nothing_stuck(gateway, launch, command):
    await launch()
    stage = await seated(gateway, GUILDS[0])
    elsewhere = stage.command(stage.ann, "roll", dice="d6")
    elsewhere.payload["channel"]["id"] = str(stage.guild + 2)  # not cached, so /history has to ask
    await gateway.ask(elsewhere)
    limit = gateway.troubles.limit_globally(3)
    await stage.run(stage.sam, command)
    await until(lambda: limit.hits, SOON)
    await stage.run(stage.ann, "check", what="might", audience="blind")
    await until(lambda: gateway.posts[stage.sam], SOON)


@pytest.mark.parametrize("status", [429, 503])
async def test_the_bot_plays_before_its_commands_are_synced_and_soon_tries_again(gateway, launch, status):
    route = r"PUT /api/applications/\d+/commands"
    trouble = gateway.troubles.rate_limit(route, 2) if status == 429 else gateway.troubles.fail(route, 503)
    await launch()
    stage = await seated(gateway, GUILDS[0])
    assert (trouble.hits > 0, gateway.commands) == (True, None)
    gateway.troubles.current.clear()
    await until(lambda: gateway.commands, 60)
    assert "Total" in (await stage.run(stage.ann, "roll", dice="d6")).text


@pytest.mark.parametrize(
    "body",
    [
        {"allowed_mentions": {"users": ["1", "1"]}},
        {"components": [{"components": [{"custom_id": "a", "options": [{"value": "1"}, {"value": "1"}]}]}]},
        {"components": [{"components": [{"custom_id": "a"}, {"custom_id": "a"}]}]},
    ],
)
async def test_the_gateway_refuses_what_discord_refuses(gateway, body):
    url = f"http://127.0.0.1:{gateway.port}/api/channels/1/messages"
    async with aiohttp.request("POST", url, json=body | {"nonce": "1"}) as response:
        assert (response.status, (await response.json())["code"]) == (400, 50035)


@pytest.mark.parametrize("command", ["gm check", "gm call", "gm initiative"])
async def test_nothing_for_the_party_waits_for_a_look_up(gateway, launch, command):
    await launch()
    stage = await seated(gateway, GUILDS[0])
    gateway.network.delay = 0.001
    released = gateway.troubles.hold(r"GET /api/guilds/")
    await stage.run(stage.sam, command, what="might")
    await until(lambda: any(each.method == "GET" for each in gateway.network.trips), SOON)
    released.set()
    assert "Stephan" in gateway.network.trips[0].text


async def test_acts_roll_waits_for_no_other_request_and_its_panel_goes(gateway, launch):
    await launch()
    stage = await seated(gateway, GUILDS[0])
    await stage.run(stage.sam, "gm initiative", what="might", players="Jerra")
    await stage.press(stage.ann, "Roll Might")
    await stage.press(stage.ann, "Next")
    panel = (await stage.press(stage.ann, "Act")).original
    released = gateway.troubles.hold("POST /api/interactions/")
    await gateway.send(gateway.click(stage.guild, stage.ann, panel, "Roll"))
    await until(lambda: any("Again" in str(each) for each in stage.public), SOON)
    released.set()
    await until(lambda: panel["id"] not in gateway.by_id, SOON)


async def test_a_tell_does_not_wait_out_the_limit_that_its_look_up_uses_up(gateway, launch):
    await launch()
    stage = await seated(gateway, GUILDS[0])
    await stage.run(stage.sam, "gm check", what="might", character="Jerra")
    form = await stage.press(stage.sam, "Tell")
    gateway.network.delay, gateway.network.limit, gateway.network.seconds["GET guilds"] = (
        0.001,
        1,
        2 * SOON - 1,
    )
    await gateway.send(gateway.submit(form, words="A false trail"))
    await until(lambda: gateway.posts[stage.ann], SOON)
