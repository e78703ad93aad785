"""All use of Numba, and what else is close to the machine: bits, random numbers, cores and memory."""
