"""Plays and audits random games, and prints the digest of each one's entries."""

from argparse import ArgumentParser

from tabletale.domain.kernel.catalogue import ruleset_packages
from tests.random_play.audit import Audit
from tests.random_play.game import Game

parser = ArgumentParser(prog="python -m tests.random_play", description=__doc__)
parser.add_argument("--rules", nargs="*", default=list(ruleset_packages()))
parser.add_argument("--seed", type=int, default=0, help="of the first game")
parser.add_argument("--games", type=int, default=1)
parser.add_argument("--steps", type=int, default=500)
given = parser.parse_args()

for seed in range(given.seed, given.seed + given.games):
    for ruleset in given.rules:
        audit = Audit(Game(ruleset, seed)).run(given.steps)
        print(ruleset, seed, audit.digest.hexdigest(), flush=True)
