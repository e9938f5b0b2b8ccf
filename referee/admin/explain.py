"""All that the record has on a ruling, and the rule behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.admin.context import AdminContext
from referee.errors import UsageError
from referee.game import Game
from referee.judging.rulings import Verdict
from referee.languages import DEFAULT_LANGUAGE
from referee.posts import Post
from referee.reading import read
from referee.reading.content import PostContent, TypedBoard
from referee.store import posts, rulings
from referee.store.tables import StoredRuling

_RULES = {
    "started": "A game begins with a board that is accepted, asked for or replayed.",
    "moved": "The step goes to a free, safe cell next to the mouse, and it was this player's turn.",
    "won": "Stepping on Z after waypoint 5 wins.",
    "danger": "A step onto a cell that an x makes deadly loses.",
    "trapped": "A step loses if the mouse has no legal, safe step left after it.",
    "rewound": "!back leaves a dead end, or takes back its writer's own last step."
    " The last step is also taken back if its post is deleted.",
    "no_game": "A step needs a running game, and must be made on that game's board.",
    "game_running": "No new game begins while one that can be won is running.",
    "unreadable_board": "The post is meant as a board, but shows no clear step or layout.",
    "stale_board": "A post counts from the position its writer saw, and the mouse had left that.",
    "no_move": "The player's own board must have one new o, and this one has none.",
    "several_moves": "A post makes one step, and its board and words must agree on it.",
    "out_of_turn": "Nobody makes two steps in a row. Joined accounts are one player.",
    "board_altered": "The step is fine only on the player's faulty copy, and the record decides.",
    "not_adjacent": "The mouse goes one cell up, down, left or right.",
    "off_board": "The mouse stays on the board.",
    "revisit": "The mouse never enters a cell twice, the start included.",
    "waypoint_order": "The waypoints are walked from 1 to 5.",
    "goal_too_early": "Z comes after all five waypoints.",
    "unconfirmed": (
        "The referee asks back about a losing step that may not be meant, a quoted board that may"
        " be somebody else's, and a mail that does not show which round it is for."
    ),
    "dead_end": "The step makes the game unwinnable, and the feed's `dead_end` says what follows.",
    "not_winner": "For `winner_days` after a win, only the winner brings the next board.",
    "invalid_board": "A new board is a rectangle with one x a row, and one each of S, Z and 1-5.",
    "unwinnable": "A new board needs a safe route from S over the waypoints to Z.",
    "undecided": "A new board must be small enough for the solver to decide.",
    "answered": (
        "A question, a command that does not apply, and a step in a paused thread get an answer"
        " and change nothing."
    ),
    "ignored": (
        "Chat, automatic mail and the referee's own posts are not judged. Nor is a sender who is"
        " blocked, or kept out by `players`, `require_dmarc` or `threads_per_day`, nor a board or"
        " a new start past `answers_per_hour`."
    ),
    "undone": "A maintainer or moderator may take back the last steps.",
    "ended": "A maintainer or moderator may call a game off.",
    "position_set": "A maintainer may say where the mouse stands.",
    "paused": "A maintainer may pause a thread. No step counts until it is resumed.",
    "resumed": "A maintainer may resume a paused thread.",
    "blocked": "A maintainer may block a sender, whose posts are then ignored.",
    "unblocked": "A maintainer may lift a block.",
    "joined": "A maintainer may declare that several accounts are one player.",
    "unjoined": "A maintainer may make a joined account a player of its own again.",
}


def rule_for(verdict: Verdict, reason: str | None) -> str:
    return _RULES[reason or verdict]


@dataclass(frozen=True)
class Explanation:
    rulings: Sequence[StoredRuling]
    """All on one post, or one act of a maintainer or the clock."""
    before: Game | None
    post: Post | None
    """None if its text is gone."""
    content: PostContent | None
    """The post as it is read today."""


def explanations(admin: AdminContext, wanted: str, *, only_posts: bool) -> Iterator[Explanation]:
    """Looks up a ruling by its number, else by a post's id, which several feeds may have."""
    is_number = not only_posts and wanted.isdecimal() and len(wanted) < 11
    keys = (wanted, wanted.strip().removeprefix("<").removesuffix(">"))
    languages = {feed.name: feed.language for feed in admin.settings.feeds}
    with admin.database.session() as db:
        entries = (is_number and rulings.by_id(db, int(wanted))) or rulings.on_posts(db, keys)
        if not entries:
            raise UsageError(f"Nothing was ruled on {wanted!r}; `referee log` lists the rulings.")
        for post_id in dict.fromkeys(entry.post_id for entry in entries):
            own = [entry for entry in entries if entry.post_id == post_id]
            post = posts.content_of(db, post_id) if post_id else None
            language = languages.get(own[0].feed, DEFAULT_LANGUAGE)
            content = read(post, language) if post and (post.bodies or post.attachments) else None
            yield Explanation(own, rulings.game_before(db, own[0]), post, content)


def described(content: PostContent) -> Iterator[str]:
    for typed in content.boards:
        yield from _board(typed)
    for word in content.words:
        doubt = f", {word.certainty.name.lower()} ({word.doubt})" if word.doubt else ""
        yield f"the word {word.direction.name.lower()}{doubt}"
    yield from (
        f"the word {each.direction.name.lower()}, in a quote" for each in content.quoted_words
    )
    yield from (f"the command !{command}" for command in content.commands)
    if tap := content.tap:
        yield f"a tap-to-move link from game {tap.moment.game}, step {tap.moment.step}"
    others = {
        "chat": content.has_chat,
        "a picture": content.has_picture,
        "something like a board, but unreadable": content.has_garbled_board,
        "nothing, since it is too large": content.too_large,
    }
    yield from (what for what, found in others.items() if found)


def _board(typed: TypedBoard) -> Iterator[str]:
    quoted = typed.quote and (typed.quote.author or typed.quote.post)
    yield (
        f"a board quoted from {quoted}"
        if quoted
        else "a quoted board"
        if typed.quote
        else "a board"
    )
    for number, row in enumerate(typed.rows, 1):
        red = f"  red in column {', '.join(map(str, sorted(row.red)))}" if row.red else ""
        yield f"  {row.number or number:02}. |{'|'.join(row.marks)}|{red}"
