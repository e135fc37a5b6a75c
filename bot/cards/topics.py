"""Each rule in our own words, for /rules."""

from typing import LiteralString, NamedTuple

from bot.rules.games import Rules


class Topic(NamedTuple):
    text: LiteralString
    house_rule: str = ""


_HIDDEN = Topic("""
    Roll in the open, unless the result or the roll itself would tell a player too much.

    A blind roll is one that the player knows of, but not how it went: `/check` with the audience
    `SysAdmin only`. A silent one is known to the SysAdmin alone: `/gm check`.

    Afterwards the SysAdmin can Tell a player what they learn, true or false, or Reveal the roll.
    """)
_TRACKING = Topic("""
    Neither game's text has rules for these, so they only keep the numbers that you type.

    `/track HP 8/8` sets a counter, and `HP -5` changes it. `/track Prone` adds a condition, which shows in
    the turn order. With a number it is a bonus to every Check or, in LIMITLESS, Burden. `Prone off` removes
    it, and `Dazed dis for 2 rounds` ends by itself. `Shielded Evasion +2` changes only what it names.

    Damage goes to HP or the like. `/character undo` takes back the last change, and nothing else.
    """)
_EFFECTS = Topic("""
    An Effect is what a roll does, in your own numbers: `then 1d8+2`, `then heal 1d8 on jerra`, `then 1d4 and
    Prone`, or on a failure `else 2d6`. `costs 4 Mana` is paid, hit or miss.

    Put the same words after an Ability or Action on your sheet, and they come with every roll of it.
    Apply takes the damage. `/track rest` refills everything.
    """)
_SYSTEM = {
    "Checks": Topic(
        """
        Roll 3d6 and add an Attribute, your Rank in the Ability, and its Augments: `/check strike vs 9`.

        Meet or beat the Difficulty Target (DT) to succeed. No roll succeeds or fails by itself.

        A routine task with nothing at stake needs no Check.
        """
    ),
    "Attributes": Topic(
        """
        There are eight: Might, Fortitude, Dexterity, Agility, Intellect, Guile, Presence and Luck.

        Each Ability has a Key Attribute, which its Checks add: `Strike 3 (Might)`. Another can stand in:
        `/check strike with agility`.
        """
    ),
    "Attacks and Evasion": Topic(
        """
        An attack's DT is its target's Evasion, which is set on the sheet and never rolled:
        `/character set Evasion 9`.

        `/check strike vs stephan then 1d8+2` attacks, and rolls those dice on a hit. You can name the party
        and whoever is in the turn order. An NPC's Evasion stays hidden.
        """
    ),
    "Actions": Topic(
        """
        An Action is like an Augment, but applies only when you name it: `Action Feint adv (Dueling)`.

        `/check dueling feint` rolls it, and so does `/check feint`.
        """
    ),
    "Augments": Topic(
        """
        An Augment gives one Ability a bonus, Advantage or both: `Keen Edge +1 (Strike)`.

        It applies unless you leave it out: `/check strike without keen edge`.
        """
    ),
    "Untrained": Topic(
        """
        With no fitting Ability, or one at Rank 0, add an Attribute alone: `/check climbing with agility`.

        Augments don't apply. The SysAdmin picks the Attribute to suit your approach, and may add
        Disadvantage or raise the DT.
        """
    ),
    "Advantage and Disadvantage": Topic(
        """
        Each one adds a die. Advantage keeps the best three, and Disadvantage the worst three.

        They stack, and cancel one for one: `/check strike adv 3 dis 4` is Disadvantage 1.
        """
    ),
    "Luck": Topic(
        """
        Luck can stand in for the Key Attribute: `/check strike with luck`. Each point, plus or minus,
        adds a die.

        Good Luck keeps 1s and 6s, and discards 3s, 4s, 5s and then 2s. Bad Luck keeps 3s and 4s, and
        discards 6s, 1s, 2s and then 5s. Discarding stops at three dice.

        If more remain, they are rolled again, unless they all show one face.

        Luck cancels Advantage and Disadvantage. The SysAdmin may deny it, with `no luck` in a call or
        with Redo in `/gm amend`.
        """,
        "luck",
    ),
    "Difficulty": Topic(
        """
        The Standard DT is 10.5 plus half your Level, rounded down: 11 at Level 1, and 16 at Level 12.

        Bands move it: Trivial -10, Simple -8, Easy -5, Favorable -2, Unfavorable +2, Hard +5, Daunting
        +8, Impossible +10.

        Type `vs 14`, `vs hard` or `vs standard+4`. With no DT, the card gives the band that you reach.
        """
    ),
    "Contests": Topic(
        """
        The actor has two hurdles: meet the DT, if there is one, and beat the opponent's total.

        Players use `/contest`, and the SysAdmin `/gm contest`.
        """,
        "tie",
    ),
    "Passive contests": Topic(
        """
        An unaware opponent can take 10 in place of dice: 2 more for each Advantage, up to 18, and 2 less
        for each Disadvantage, down to 3. Their bonuses are added.

        That is a set DT, so meeting it succeeds. Use `/gm contest` with `passive`.
        """
    ),
    "Degrees of Success": Topic(
        """
        This rule is optional. Each kept 6 makes a success greater or a failure milder, and each kept 1
        does the opposite. They never turn one into the other.
        """,
        "degrees",
    ),
    "Hidden rolls": _HIDDEN,
    "Initiative": Topic(
        """
        The System has no rule for it, so `/gm initiative agility` orders by the Check that is named.
        Ties act together.
        """
    ),
    "Counters and conditions": _TRACKING,
    "Effects": _EFFECTS,
}
_LIMITLESS = {
    "Checks": Topic(
        """
        Roll 2d20. A die succeeds if it is below your Stat and reaches the Difficulty: `/check agility`.

        Two that succeed are a Success, one is a Partial Success, and none is a Failure. The SysAdmin
        decides what a Partial Success costs.

        Something certain, with no risk or hurry, needs no Check.
        """,
        "equal_die",
    ),
    "Difficulty": Topic(
        """
        This is the lowest face that can succeed: `/check agility vs 5`. It is 1 unless given, and your
        Burden is added.

        1 is Standard, 2 to 5 Difficult, 6 to 10 Challenging, and 11 or more Daunting. By name, as in `vs
        challenging`, they are 1, 3, 8 and 11.
        """,
        "equal_die",
    ),
    "Burden": Topic(
        """
        Wounds, sickness and heavy gear add to the Difficulty of every Check.

        `/character burden Wounded 2` sets one, and `Wounded 0` clears it.
        """
    ),
    "Intensity": Topic(
        """
        Intensity is the higher of the two dice, whether or not that die succeeds.
        """
    ),
    "Initiative": Topic(
        """
        With `/gm initiative`, each player rolls a Stat. The highest Intensity goes first; ties act
        together. Everyone rolls afresh each round.
        """
    ),
    "Counters and conditions": _TRACKING,
    "Effects": _EFFECTS,
    "NPCs": Topic(
        """
        NPCs never make Checks. The SysAdmin describes the threat, and each player chooses a response:
        `/gm call agility vs 5; endurance; dexterity vs 8`.

        A skilled NPC has a `Difficulty 5` on its sheet. Once it is in the turn order, `strength vs swordsman`
        rolls against that number, which stays hidden.
        """
    ),
    "Hidden rolls": _HIDDEN,
}
OTHER_NAMES = {
    **dict.fromkeys(("DT", "DC", "Difficulty Target", "Standard", "Bands"), "Difficulty"),
    **dict.fromkeys(("Then", "Targets"), "Attacks and Evasion"),
    **dict.fromkeys(("Secret", "Blind", "Silent", "Tell", "Reveal"), "Hidden rolls"),
    **dict.fromkeys(("Stats", "Partial Success"), "Checks"),
    **dict.fromkeys(("Abilities", "Rank", "Key Attribute"), "Attributes"),
    **dict.fromkeys(("Damage", "Healing", "Spells", "Cost"), "Effects"),
    **dict.fromkeys(("HP", "Hit points", "Track"), "Counters and conditions"),
    **dict.fromkeys(("Fights", "Combat", "Turns"), "Initiative"),
    **dict.fromkeys(("Criticals", "Superior Sixes", "Onerous Ones"), "Degrees of Success"),
}
TOPICS: dict[Rules, dict[str, Topic]] = {"system": _SYSTEM, "limitless": _LIMITLESS}
