"""The System, by Michael Rizban: 3d6 plus bonuses against a Difficulty Target."""
