"""Italian: only the small words around the numbers and dates that libraries read."""

NAME = "Italian"
