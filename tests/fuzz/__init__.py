"""Our own parsers, fed good input that has been damaged at random. Only refusals may come out.

For a longer run, from other seeds: FUZZ_TIMES=50 FUZZ_SEED=1 pytest tests/fuzz --timeout 0
"""
