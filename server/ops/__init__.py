"""What every layer runs on: limits, counters, logs, the clock and the threads."""
