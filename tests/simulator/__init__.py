"""A whole table under faults, in one thread, repeatable from a seed.

The session, view and store code is the real one. `machine` stands in for the clock, the threads and
the writer, and `people` for the network and the clients. The seed picks the order of everything,
and which commits fail, which sockets stall or drop, and when the server dies. `ledger` reads the
log as it grows, and is the truth that every frame is held to.

    python -m tests.simulator --rules swill --seed 7 --commands 2000     # repeats one run
    python -m tests.simulator --total 1000000                            # every ruleset in turn
"""
