"""The kinds of block."""

GENERATE = 0
ENTER = 1
LEAVE = 2
TERMINATE = 3
LOSE = 4
TIME_OUT = 5
HOST = 6
PRIME = 7
RESET = 8

# Changes of capacity.
AWAIT_CHANGE = 10
SET_BROKEN = 11
SET_CHANNELS = 12
ADJUST = 13

# Routes that look at the servers, and so are chosen at the last moment.
FIRST_FREE = 20
SHORTEST_QUEUE = 21
# Routes that are settled once, even for a transaction that is then blocked.
BY_CHANCE = 22
BY_SOURCE = 23
