"""From a thread's state and a post to rulings and the next state. Pure: no I/O, no clock.

Start reading at `posts`. `steps` and `new_games` hold the order of the reasons to refuse.
"""

from referee.judging.adoption.history import follow, settle
from referee.judging.assessment import assess
from referee.judging.posts import judge
from referee.matching.fingerprints import fingerprint_of as shown_in
from referee.matching.fingerprints import fingerprint_of_reply as shown_in_reply
from referee.matching.which_game import shows_running_game

# The last three are listed for programs that import them from here.
__all__ = [
    "assess",
    "follow",
    "judge",
    "settle",
    "shown_in",
    "shown_in_reply",
    "shows_running_game",
]
