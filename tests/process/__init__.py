"""The real `checkwright` process, against the loopback gateway."""

GUILD = 2 << 22  # on shard 0 of 2
OTHER_GUILD = 3 << 22  # on shard 1 of 2
SAM, ANN = 1001, 1002
