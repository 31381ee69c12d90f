"""The published methods, and the experiments that compare them with the default."""
