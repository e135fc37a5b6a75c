import pytest

from tests.table import JERRA, raw_text


async def test_a_player_rolls_with_no_set_up_at_all(fresh):
    await fresh.ann.run("character create", **JERRA)
    card = await fresh.ann.run("check", [3, 4, 2], what="strike vs 9")
    assert not card.private
    assert card.text.splitlines() == [
        "✅ Jerra D’cor · Strike: Success by 5",
        "3 4 2 = 9",
        "Total 14 vs DT 9",
        "+2 Might · +3 Strike · 99.5% chance",
        "Again",
    ]


@pytest.mark.parametrize(
    ("options", "dice", "shown"),
    [
        (
            {"what": "dueling adv 2 vs 9"},
            [2, 1, 6, 4, 3],
            ["~~2~~ ~~1~~ 6 4 3 = 13", "Advantage 2", "Total 17"],
        ),
        ({"what": "strike vs hard"}, [3, 3, 3], ["Failure by 2", "DT 16 (Hard: Standard 11 at Level 1, +5)"]),
        ({"what": "strike"}, [3, 3, 4], ["Total 15", "Reaches Hard (Standard is 11 at Level 1)"]),
        ({"what": "climbing with might"}, [1, 1, 1], ["Climbing (Untrained): Total 5", "+2 Might"]),
        ({"what": "might vs trivial"}, [1, 1, 1], ["may grant this without a roll"]),
        ({"what": "might vs impossible"}, [1, 1, 1], ["may not allow a roll"]),
        (
            {"what": "strike with luck adv 3"},
            [1, 6, 6, 6, 3, 2, 3, 4, 5],
            [
                "Pass 1: 1 6 6 6 ~~3~~, reroll the other 4",
                "Pass 2: 2 ~~3~~ 4 5 = 11",
                "Luck cancels",
                "may deny Luck 2",
            ],
        ),
        (
            {"what": "strike", "difficulty": "standard+4", "attribute": "int", "disadvantage": 1, "bonus": 2},
            [6, 3, 3, 3],
            ["Success, exactly", "+1 Intellect · +3 Strike · +2 situational", "Disadvantage 1", "DT 15"],
        ),
        ({"what": "strike", "character": "jerra d'cor"}, [1, 1, 1], ["Total 8"]),
    ],
)
async def test_the_card_shows_its_working(table, options, dice, shown):
    card = await table.ann.run("check", dice, **options)
    assert [part for part in shown if part not in card.text] == []


async def test_a_bare_bonus_needs_no_sheet(fresh):
    assert "Success by 2" in (await fresh.cal.run("check", [3, 3, 3], what="+5 vs 12")).text
    assert (await fresh.cal.run("check", what="strike")).refused("/character create")


async def test_augments_are_itemised(table):
    await table.ann.run("character set", entries="Keen Edge +1 adv (Strike), Heavy +2 (Strike)")
    card = await table.ann.run("check", what="strike without heavy")
    assert "+3 Strike · +1 Keen Edge · Advantage 1 (Keen Edge) · Left out: Heavy" in card.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"what": "strike vs banana"}, "“banana” isn't a DT"),
        ({"what": "strike adv 9999999"}, "from 0 to 999"),
        ({"what": "strike", "advantage": 2**50}, "from 0 to 999"),
        ({"what": "strike vs 9", "difficulty": "10"}, "disagree"),
        ({"what": "strike", "note": "x" * 201}, "limit is 200"),
        ({"what": "might", "character": "Stephan"}, "Only its owner or a SysAdmin"),
        ({"what": "might", "character": "no\0body"}, "There is no"),
        ({"what": "x" * 6000}, "limit is 300"),
    ],
)
async def test_bad_input_is_refused_in_private_and_rolls_nothing(table, options, cause):
    assert (await table.ann.run("check", **options)).refused(cause)
    assert table.dice.rolled == 0


async def test_a_doubt_offers_buttons_that_outlive_a_restart_and_act_once(table):
    question = await table.ben.run("check", what="blades vs 9", note="en garde")
    assert question.refused("Heavy Blades or Light Blades")
    assert table.dice.rolled == 0
    await table.restart()
    card = await table.ben.click(question, "Light Blades", [3, 3, 3])
    assert card.text.count("Light Blades: Success by 2") == 1
    assert "en garde" in raw_text(table.public[-1])
    assert (await table.ben.press_again(question.last, "Heavy Blades")).refused("already done")
    assert table.dice.rolled == 3


async def test_an_unknown_ability_asks_for_its_attribute(table):
    card = await table.ann.click(await table.ann.run("check", what="climbing vs 9"), "Might", [3, 3, 3])
    assert "Climbing (Untrained): Success by 2" in card.text


async def test_a_sysadmin_rolls_any_character_at_the_table(table):
    assert "Stephan" in (await table.sam.run("check", what="guile", character="steph")).text
    assert (await table.olive.run("check", what="guile", character="steph")).refused("isn't yours")


async def test_users_text_pings_nobody_and_forges_nothing(table):
    await table.ann.run("character set", entries="# [a](https://x.test) <@1> 1 (Might)")
    note = f"@everyone **Success**\n# [b](https://x.test) {table.ben.mention} \u202e||"
    card = await table.ann.run("check", [1, 1, 1], what="# vs 20", note=note)
    (embed,) = card.last.embeds
    assert card.last.content == r"❌ **Jerra D’cor** · # \[a\](https\://x.test) \<@1>: Failure by 14"
    assert embed.description.splitlines()[-1] == (
        f"💬 *“@\u200beveryone \\*\\*Success\\*\\* # \\[b\\](https\\://x.test) \\{table.ben.mention} \\|\\|”*"
    )
    assert (card.last.mention_everyone, card.last.mentions) == (False, [])
    assert table.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_house_rules_apply_to_new_rolls_only(table):
    await table.ann.run("check", [6, 6, 1, 3, 3], what="luck vs 15")
    await table.sam.run("table rules", luck="dice_only", degrees="both")
    card = await table.ann.run("check", [6, 6, 1, 3, 3], what="luck vs 15")
    assert "Superior Sixes ×2: a milder failure\nOnerous Ones ×1: a worse failure" in card.text
    assert [entry["total"] for entry in await (await table.ann.run("history", format="json")).json()] == [
        15,
        13,
    ]


async def test_suggestions_show_the_reading_and_the_odds(table):
    assert await table.ann.suggestions("check", "what", "str vs 16") == {
        "Strike vs 16 [3d6+5 · 50.0%]": "Strike vs 16"
    }
    assert list(await table.ann.suggestions("check", "what"))[1] == "Dueling [3d6+4 · 90.7% at Standard]"
    assert list((await table.ben.suggestions("check", "what", "blades")).values()) == [
        "Heavy Blades",
        "Light Blades",
    ]
    assert "Strike vs Hard" in (await table.ann.suggestions("check", "what", "strike vs")).values()
    assert await table.ann.suggestions("check", "what", "strike", difficulty="16") == {
        "Strike [3d6+5 · 50.0%]": "Strike"
    }


@pytest.mark.parametrize("typed", ["str adv vs hard", "str", "+20 vs 4"])
async def test_a_suggestions_label_sent_back_is_the_same_check(table, typed):
    ((label, value),) = (await table.ann.suggestions("check", "what", typed)).items()
    by_label, by_value = [await table.ann.run("check", [1, 2, 3, 4], what=what) for what in (label, value)]
    assert by_label.text == by_value.text


async def test_limitless_says_why_each_die_counted(limitless):
    await limitless.ann.run("character burden", entries="Wounded 2, Heavy pack 1")
    card = await limitless.ann.run("check", [9, 7], what="agility vs 5")
    assert card.text.splitlines()[1:] == [
        "9 counts: below the Stat (13)",
        "~~7~~ misses: below the Difficulty (8)",
        "Intensity 9",
        (
            "Difficulty 8 (Challenging): 5 + Burden 3 (Wounded 2, Heavy pack 1) · Faces 8 to 12 succeed · "
            "Success 6% · Partial Success 38% · Failure 56%"
        ),
        "Again",
    ]
    await limitless.ann.run("character burden", entries="wounded 0")
    assert "5 + Burden 1 (Heavy pack 1)" in (await limitless.ann.run("check", what="agility vs 5")).text


async def test_limitless_rolls_for_intensity_when_no_die_can_succeed(limitless):
    card = await limitless.ben.run("check", [13, 2], what="agility vs daunting")
    assert "No die can succeed" in card.text
    assert "Intensity 13" in card.text


async def test_limitless_refuses_what_it_lacks(limitless):
    await limitless.sam.run("gm npc create", name="Troll", attributes="Strength 18")
    assert (await limitless.ann.run("check", what="agility", advantage=1)).refused("no Advantage")
    assert (await limitless.ann.run("contest", what="agility", opponent=limitless.ben)).refused("no contests")
    assert (await limitless.sam.run("gm contest", what="+1", against="+2")).refused("no contests")
    for command in ("check", "gm check"):
        assert (await limitless.sam.run(command, what="strength", character="Troll")).refused(
            "never make Checks"
        )
    assert limitless.dice.rolled == 0


async def test_the_characters_rule_set_picks_the_grammar(limitless):
    await limitless.cal.run("character create", rules="system", **JERRA)
    assert "Total 14" in (await limitless.cal.run("check", [3, 4, 2], what="strike")).text


async def test_free_dice(table):
    card = await table.cal.run("roll", [1, 5, 3, 6], dice="4D6 kh3 + 2", note="damage")
    assert "4d6kh3+2: Total 16\n~~1~~ 5 3 6\n💬 “damage”\n14+2" in card.text
    assert (await table.cal.run("roll", dice="1d1!")).refused("for ever")


async def test_the_longest_free_roll_shows_every_die(table):
    card = await table.cal.run("roll", [2, 2, 2, 2, 1] * 200, dice="200d2!kh1")
    assert len(card.messages) > 1
    assert card.text.count("~~") == 2 * 999


async def test_a_check_that_is_too_late_to_answer_is_still_shown(table):
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await table.ann.member.slash(table.channel, "check", what="strike", note="late")
    assert "late" in raw_text(table.public[-1])
