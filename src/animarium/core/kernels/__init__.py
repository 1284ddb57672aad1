"""A kernel does a part's work for many lives at once, as the rows of arrays."""
