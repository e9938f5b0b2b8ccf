"""Finding boards in a post's lines: a line holds `pieces`, which make `rows`, which make boards."""
