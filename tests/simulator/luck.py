"""The one source of chance in a simulation, and how often each fault strikes."""

import random
from collections import Counter

ODDS = {
    # For each commit, or command sent.
    "failed commit": 0.03,
    "ambiguous commit, lost": 0.03,
    "ambiguous commit, stored": 0.03,
    "duplicate": 0.05,
    "late retry": 0.03,
    # For each turn of the simulation.
    "disconnect": 0.006,
    "stalled reader": 0.002,
    "outage of reads": 0.004,
    "crash": 0.001,
    "stop": 0.0005,
    "takeover": 0.0005,
    # For each restart.
    "lost snapshots": 0.2,
}


class Luck(random.Random):
    """Each run has its own weather, since one fault that is always there can hide another."""

    def __init__(self, seed):
        super().__init__(f"luck {seed}")
        self.struck = Counter()
        self.calm = False
        self._odds = {fault: odds * self.choice((0.1, 1, 1, 3)) for fault, odds in ODDS.items()}

    def strikes(self, fault):
        if self.calm or self.random() >= self._odds[fault]:
            return False
        self.struck[fault] += 1
        return True
