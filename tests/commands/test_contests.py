from tests.table import text_of


async def test_a_challenge_shows_nothing_until_it_is_answered_days_later(table):
    challenge = await table.ann.run("contest", what="dueling vs 12", opponent=table.ben, against="perception")
    assert [each.id for each in challenge.last.mentions] == [table.ben.id]
    assert (table.dice.rolled, "no open rolls" in (await table.ben.run("history")).text) == (0, True)
    await table.wait_days(40)
    await table.restart()
    assert (await table.cal.click(challenge, "Roll Perception")).refused("for Stephan to answer")
    result = await table.ben.click(challenge, "Roll Perception", [4, 4, 4, 3, 3, 3])
    for part in (
        "Dueling: prevails against Stephan",
        "= 16 vs 12 · DT met",
        "prevails against Stephan, 16 to 15",
    ):
        assert part in result.text
    assert (await table.ben.press_again(challenge.last, "Roll Perception")).refused("already been answered")
    assert table.dice.rolled == 6


async def test_the_opponent_chooses_when_nothing_is_named(table):
    challenge = await table.ann.run("contest", what="dueling", opponent=table.ben)
    assert "Stephan wins, 20 to 7" in (await table.ben.pick(challenge, "Guile", dice=[1, 1, 1, 6, 6, 6])).text
    challenge = await table.ann.run("contest", what="dueling", opponent=table.ben)
    form = await table.ben.click(challenge, "Type a line")
    assert "a tie with Stephan" in (await table.ben.submit(form, [3] * 6, what="guile +2")).text


async def test_a_challenge_can_be_declined(table):
    challenge = await table.ann.run("contest", what="dueling", opponent=table.ben)
    assert (await table.cal.click(challenge, "Decline")).refused("Only the two")
    await table.ben.click(challenge, "Decline")
    assert "called off" in text_of(table.public[-1])


async def test_challenges_that_are_refused(table):
    for options, cause in (
        ({"opponent": table.ann}, "takes two"),
        ({"opponent": table.cal}, "no active character"),
        ({"opponent": table.ben, "against": "guile vs 9"}, "faces no DT"),
    ):
        assert (await table.ann.run("contest", what="dueling", **options)).refused(cause)


async def test_the_actor_rolls_once_against_several(table):
    await table.cal.run("character create", name="Mira, the Quiet", attributes="Intellect 7")
    before = table.public
    dice = [4, 4, 4, 3, 4, 4, 3, 3, 4, 3, 3, 3]
    opponents = f"gorbag, {table.ben.mention} Mira, the Quiet"
    card = await table.sam.run(
        "gm contest", dice, what="might", against="intellect", character="Jerra", opponents=opponents
    )
    for part in (
        "= 12 · loses",
        "= 14 · ties",
        "= 16 · wins",
        "prevails against 1 of 3",
    ):
        assert part in card.text
    assert table.public == before


async def test_an_npc_sneaks_past_the_party(table):
    card = await table.sam.run(
        "gm contest",
        [4, 4, 4],
        what="guile",
        against="perception",
        character="Gorbag",
        opponents="party",
        passive=True,
    )
    assert "Jerra D’cor · passive 10 +1 = 11 · loses" in card.text
    await table.sam.submit(await table.sam.click(card, "Tell"), words="Something moves.")
    assert (len(table.ann.dms), len(table.ben.dms)) == (0, 1)


async def test_an_open_contest_against_a_bare_passive_bonus(table):
    options = {
        "what": "strike vs 17",
        "against": "+4 adv",
        "character": "Jerra",
        "passive": True,
        "open": True,
    }
    card = await table.sam.run("gm contest", [3, 4, 4], **options)
    assert not card.private
    for part in ("Failure, the DT is missed", "DT missed", "passive 12 +4 = 16"):
        assert part in card.text
    assert table.dice.rolled == 3


async def test_a_doubt_about_the_opponents_line_is_settled_there(table):
    options = {"what": "strike", "against": "blades", "character": "Jerra", "opponents": "Stephan"}
    card = await table.sam.click(await table.sam.run("gm contest", **options), "Heavy Blades")
    assert card.private
    assert "Against Heavy Blades" in card.text


async def test_an_npc_named_twice_is_two_opponents(table):
    options = {"what": "might", "against": "might", "character": "Jerra", "opponents": "Gorbag, Gorbag"}
    card = await table.sam.run("gm contest", [3, 3, 3, 1, 1, 1, 6, 6, 6], **options)
    assert ("Gorbag (2) · 6 6 6 = 18 · wins" in card.text, "against 1 of 2" in card.text) == (True, True)


async def test_the_history_has_the_opponent_and_whether_the_actor_prevailed(table):
    options = {"what": "+0 vs 5", "against": "might", "opponents": "Gorbag", "open": True}
    await table.sam.run("gm contest", [3] * 6, **options)
    await table.cal.run("roll", dice="d6")
    entries = await (await table.ann.run("history", format="json")).json()
    assert [(each["roller"], each["outcome"]) for each in entries] == [
        ("The SysAdmin", "Failure"),
        ("Gorbag", None),
        ("Cal", None),
    ]
    assert "a tie with Gorbag" in (await table.ann.run("history", character="Gorbag")).text
