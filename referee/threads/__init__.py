"""What the judge knows of a thread: its state, its rules and its earlier posts."""
