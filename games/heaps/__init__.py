"""Games played with heaps of counters."""
