"""Finding which lines of a post are quoted, and from whom."""
