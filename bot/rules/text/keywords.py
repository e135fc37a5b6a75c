"""The words that mean something in a line, and the other ways that people spell them."""

ADVANTAGE = ("adv", "advantage")
DISADVANTAGE = ("dis", "disad", "disadv", "disadvantage")
DIFFICULTY = ("dt", "dc", "tn", "dif", "diff", "difficulty")
VERSUS = ("vs", "versus", "against", *DIFFICULTY)
KEYWORDS = frozenset(
    (
        *ADVANTAGE,
        *DISADVANTAGE,
        *VERSUS,
        "with",
        "without",
        "untrained",
        "then",
        "else",
        "otherwise",
        "costs",
        "cost",
        "(",
        "+",
        "#",
    )
)
SPELLINGS = {
    "w": "with",
    "w/": "with",
    "using": "with",
    "wo": "without",
    "w/o": "without",
    "v": "vs",
    "//": "#",
}
ON_A_SUCCESS = r"on\ (?:a\ )?(?:hit|success)"
ON_A_FAILURE = (
    r"on\ (?:a\ )?(?:fail(?:ure)?|failed\ (?:save|check|roll)|miss)|if\ failed"
    r"|if\ (?:i|you|we|they)\ (?:fail|miss)|if\ (?:it|he|she)\ (?:fails|misses)"
)
"""Patterns for the other ways to say "then" and "else"."""
HIDING = (
    *("secret", "secretly", "hidden", "blind", "private", "privately", "silent", "silently"),
    *("whisper", "gm", "dm", "sysadmin"),
)
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
FILLER = ("check", "roll", "test", "save")
OPENERS = frozenset(
    [
        "a",
        "about",
        "across",
        "after",
        "an",
        "around",
        "as",
        "at",
        "because",
        "before",
        "behind",
        "but",
        "by",
        "down",
        "during",
        "for",
        "from",
        "her",
        "him",
        "his",
        "i",
        "i'm",
        "if",
        "in",
        "into",
        "it",
        "its",
        "me",
        "my",
        "of",
        "off",
        "on",
        "onto",
        "our",
        "over",
        "past",
        "since",
        "so",
        "that",
        "the",
        "their",
        "them",
        "this",
        "through",
        "to",
        "toward",
        "towards",
        "under",
        "up",
        "when",
        "while",
    ]
)
"""Words that carry a sentence on, and so start a remark and not a name."""
