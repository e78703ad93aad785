"""The machine: the one door to Numba, and bits, random numbers, cores and memory."""
