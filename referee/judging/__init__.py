"""From a thread's state and a post to rulings and the next state. Pure: no I/O, no clock.

A `!rechts` goes from `posts.judge` through `play.rule_on_play` to `play.rule_on_step`.

- `posts`: the order in which a post's parts are ruled on
- `play`: a step or a new board, and the reasons to refuse them
- `commands`: what each command does
- `questions`: when a mail is asked back for lack of evidence, and the yes that answers
- `rulings`, `judgement`, `assessment`: the results
- `moderation`, `clock`, `adoption`: the other ways in which a thread changes
"""

from typing import TYPE_CHECKING

from referee.lazy_imports import lazy_getattr

__all__ = ["assess", "follow", "judge", "settle"]

_MODULES = {
    "assess": "assessment",
    "follow": "adoption.history",
    "judge": "posts",
    "settle": "adoption.history",
}

if TYPE_CHECKING:
    from referee.judging.adoption.history import follow, settle
    from referee.judging.assessment import assess
    from referee.judging.posts import judge
else:
    __getattr__ = lazy_getattr(__name__, _MODULES)
