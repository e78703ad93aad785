"""A small learned network that judges Hex, Y and Havannah, and its search. It proves nothing."""
