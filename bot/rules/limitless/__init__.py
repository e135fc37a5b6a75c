"""LIMITLESS, by Jacob Rex: two d20s, each aiming between the Difficulty and a Stat."""
