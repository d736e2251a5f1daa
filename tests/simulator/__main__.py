"""Simulates tables under faults. A failure ends with the command that repeats it."""

import gc
import time
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import count

from tabletale.domain.kernel.catalogue import ruleset_packages
from tests.simulator.simulation import simulate

parser = ArgumentParser(prog="python -m tests.simulator", description=__doc__)
parser.add_argument("--rules", nargs="*", default=list(ruleset_packages()))
parser.add_argument("--seed", type=int, default=0, help="of the first run")
parser.add_argument("--commands", type=int, default=1000, help="in each run")
parser.add_argument("--total", type=int, default=1, help="go on with more seeds until so many")
parser.add_argument("--keep-going", action="store_true", help="after a failure")
given = parser.parse_args()
gc.set_threshold(100_000)  # As the server does.

start, sent, stored, failures, faults = time.process_time(), 0, 0, 0, Counter()
played = Counter()
for seed in count(given.seed):
    for ruleset in given.rules:
        try:
            run = simulate(ruleset, seed, given.commands)
        except Exception:
            if not given.keep_going:
                raise
            traceback.print_exc()
            failures += 1
            continue
        sent += run.sent
        stored += run.ledger.state.seq
        faults += run.luck.struck
        played += run.player.accepted
        print(ruleset, seed, run.ledger.state.seq, run.ledger.hash.hex()[:16], flush=True)
    if sent + failures * given.commands >= given.total:
        break
rate = sent / (time.process_time() - start)
print(f"{sent:,} commands, {stored:,} entries, {rate:,.0f} commands a CPU second.")
print(
    f"{failures} runs failed. Faults:", ", ".join(f"{n:,} {fault}" for fault, n in faults.items())
)
some = ", ".join(f"{played[tag]:,} {tag}" for tag in ("go_to", "do", "put_picture", "walk"))
print(f"{len(played)} kinds of command were accepted, among them {some}.")
raise SystemExit(bool(failures))
