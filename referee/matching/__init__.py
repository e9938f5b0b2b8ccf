"""What a post means in a thread, found by comparing it with the record.

The judge calls two functions: `comparison.compare`, once, and then `find_step.find_step`.

- `context`: the values that go in and come out
- `comparison`: the post's boards and words, sorted into one value
- `overlay`, `readings`: which row and which cell of a copy stands for which true one
- `which_game`: whether a board is of the running game, of a finished one, or new
- `quotes`: whether the player has typed into a quoted board
- `find_step`, `red`, `staleness`: which step is meant, and from which position
- `fingerprints`, `edits`: what is kept of a post for later comparisons
"""
