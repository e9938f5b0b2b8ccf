"""Which thread a post belongs to, and on what evidence. `docs/mail.md` has the same as a table."""

from collections.abc import Sequence
from functools import reduce

from referee.commands import Command, Trait
from referee.delivery.context import FeedContext, Placement
from referee.delivery.members import newly_named
from referee.game import Player
from referee.matching.context import Evidence
from referee.matching.fingerprints import nearest_first
from referee.matching.overlay import overlay_of
from referee.matching.which_game import is_fresh, is_of_this_game, shows_running_game
from referee.posts import Post
from referee.reading.codes import NO_ROUND, Code
from referee.reading.content import PostContent, TypedBoard
from referee.reading.doubts import Certainty
from referee.reading.subjects import bare_subject, has_prefix
from referee.store import accounts, posts, threads
from referee.store.database import Session
from referee.store.posts import AnsweredPost
from referee.store.tables import Account, Thread
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState

_GAMES_COMPARED, _BOARDS_COMPARED = 20, 2
"""For a mail without headers: the sender's latest games, and its least quoted boards."""


def place(
    db: Session,
    feed: FeedContext,
    post: Post,
    content: PostContent,
    author: Account,
    codes: Sequence[Code],
) -> Placement:
    """`codes` are from `codes_of`."""
    if not feed.is_mail:
        return Placement(threads.only(db, feed.name))
    first = _thread_of_code(db, feed, codes[0], post) if codes else None
    thread = (
        (first if content.tap else None)
        or by_headers(db, feed, post)
        or first
        or threads.of_answer_to(db, feed.name, post.id)
    )
    if not thread:
        return _without_answer_or_code(db, feed, post, content, author, codes)
    is_stop_from_outside = Command.STOP in content.commands and not thread.member(author)
    if is_stop_from_outside and (stops := _whose_mail(db, feed, post, content, thread)):
        return Placement(evidence=Evidence.NONE, stops=stops)
    its_own = codes if thread is first else [code for code in codes if code.token == thread.token]
    return Placement(thread, seen=its_own[0].moment if its_own else None)


def by_headers(db: Session, feed: FeedContext, post: Post) -> Thread | None:
    """The post's thread, as far as that can be told without reading the post.

    The answered mail may be unknown (a service replaced its id) while an earlier one is not.
    """
    if not feed.is_mail:
        return threads.only(db, feed.name)
    for keys in ([post.echo_of], [post.reply_to], post.references):
        if any(keys) and (thread := threads.of_post(db, feed.name, [*filter(None, keys)])):
            return thread
    return None


def answered_mail(db: Session, feed: FeedContext, post: Post) -> AnsweredPost | None:
    """What the mail that the post answers has shown, which is what the post quotes.

    For a mail of ours whose id was replaced, or lost in a restore, all at its position stand in.
    """
    if not feed.is_mail or not post.reply_to:
        return None
    if known := posts.answered(db, feed.name, post.reply_to):
        return known
    code = _code_of_answered_mail(post)
    thread = _thread_of_code(db, feed, code, post) if code and is_genuine(db, feed, code) else None
    if not code or not thread or not (alike := posts.replies_showing(db, thread.id, code)):
        return None
    return AnsweredPost(
        post.reply_to, thread.id, reduce(PostFingerprint.merged_with, alike), is_reply=True
    )


def codes_of(db: Session, feed: FeedContext, post: Post, content: PostContent) -> list[Code]:
    """The mail's genuine codes: the button's, the answered mails', and those in the text."""
    in_headers = (code for code in _codes_in_headers(post) if is_genuine(db, feed, code))
    return [*filter(None, [content.tap]), *in_headers, *content.codes]


def is_genuine(db: Session, feed: FeedContext, code: Code) -> bool:
    """A replay believes every code. One of an earlier release is unsigned, and its token counts."""
    if not feed.mailbox:
        return feed.is_mail
    return db.signer.has_signed(code) if code.signature else bool(_of_token(db, feed, code))


def without_round(
    db: Session, feed: FeedContext, content: PostContent, author: Account
) -> Placement:
    """A member who wants something of a game is shown theirs. The only one is asked about."""
    wants_a_game = (
        any(word.certainty > Certainty.POSSIBLE for word in content.words)
        or any(command.has(Trait.OF_A_GAME) for command in content.commands)
        or any(map(_is_a_board, nearest_first(content.boards, _BOARDS_COMPARED)))
        or content.asks
    )
    if not wants_a_game or Command.CHECK in content.commands:
        return Placement(evidence=Evidence.NONE)
    rounds = threads.recent(db, feed.name, _players(db, author))
    match tuple(thread for thread in rounds if thread.state.running_game)[:_GAMES_COMPARED]:
        case [thread]:
            return Placement(thread, Evidence.NONE)
        case games:
            return Placement(evidence=Evidence.NONE, games=games)


def _without_answer_or_code(
    db: Session,
    feed: FeedContext,
    post: Post,
    content: PostContent,
    author: Account,
    codes: Sequence[Code],
) -> Placement:
    """Looks among the sender's own rounds and those of the list: two groups may play one board."""
    players = _players(db, author)
    rounds = threads.recent(db, feed.name, players, post.mailing_list)
    # Our mail of no round may show several games, and has the subject that its recipient chose.
    is_of_no_round = any(code.token == NO_ROUND for code in codes[:1])
    boards = [t for t in nearest_first(content.boards) if not (is_of_no_round and t.quote)]
    shown = PostContent(tuple(boards[:_BOARDS_COMPARED]))
    running = [thread for thread in rounds if thread.state.running_game][:_GAMES_COMPARED]
    match [thread for thread in running if shows_running_game(shown, thread.state)]:
        case [thread] if is_fresh(boards[0]) and newly_named(thread, post):
            return Placement()
        case [thread]:
            return Placement(thread, Evidence.BOARD)
    if has_prefix(post.subject) and not is_of_no_round:
        subject, default = bare_subject(post.subject).casefold(), feed.writer.default_subject()
        match [thread for thread in rounds if (thread.subject or default).casefold() == subject]:
            case [thread]:
                return Placement(thread, Evidence.SUBJECT)
    if not _asks_for_a_game(content, boards, rounds[:_GAMES_COMPARED]):
        return without_round(db, feed, content, author)
    is_by_button = is_of_no_round and not post.reply_to
    for thread in () if is_by_button or post.recipients or post.mailing_list else rounds:
        until, game = thread.state.winner_until(feed.settings.rules), thread.state.game
        if until and post.arrived < until and game and game.last_mover in players:
            return Placement(thread, Evidence.NONE, may_open_round=True)
    return Placement()


def _thread_of_code(db: Session, feed: FeedContext, code: Code, post: Post) -> Thread | None:
    """In a replay another record's key has made the code, so the subject names its round."""
    if feed.mailbox or code.token == NO_ROUND:
        return _of_token(db, feed, code)
    subject, latest = bare_subject(post.subject).casefold(), threads.latest(db, feed.name, None)
    return next((thread for thread in latest if thread.subject.casefold() == subject), None)


def _of_token(db: Session, feed: FeedContext, code: Code) -> Thread | None:
    thread = threads.by_token(db, code.token)
    return thread if thread and thread.feed == feed.name else None


def _codes_in_headers(post: Post, most: int | None = None) -> list[Code]:
    """The signed codes among the newest ids of the mails before this one, newest first."""
    ids = [*dict.fromkeys(filter(None, (post.reply_to, *reversed(post.references))))]
    return [code for code in map(Code.in_message_id, ids[:most]) if code and code.signature]


def _code_of_answered_mail(post: Post) -> Code | None:
    """Outlook.com replaces our Message-ID, and then our own id stands just before that one."""
    return next(iter(_codes_in_headers(post, most=2)), None)


def _whose_mail(
    db: Session, feed: FeedContext, post: Post, content: PostContent, thread: Thread
) -> Account | None:
    """The member whose mail from us the post answers directly, or whose button it comes from."""
    answered = answered_mail(db, feed, post)
    answers_a_player = answered and not answered.is_reply
    code = content.tap or (None if answers_a_player else _code_of_answered_mail(post))
    members = (member.account for member in thread.members)
    return next((a for a in members if code and db.signer.is_for(code, a.handle or "")), None)


def _players(db: Session, author: Account) -> list[Player]:
    return [account.id for account in accounts.of_person(db, author)]


def _asks_for_a_game(
    content: PostContent, boards: Sequence[TypedBoard], rounds: Sequence[Thread]
) -> bool:
    """Whether the mail holds `!new`, or a board that goes on with none of the sender's games."""
    if Command.CHECK in content.commands:
        return False
    if Command.NEW in content.commands:
        return True
    if not (typed := next(filter(_is_a_board, boards), None)):
        return False
    games = filter(None, (thread.state.game for thread in rounds))
    is_own_fresh = is_fresh(typed) and not typed.quote
    return is_own_fresh or not any(overlay_of(typed, game.position) for game in games)


def _is_a_board(typed: TypedBoard) -> bool:
    return is_of_this_game(typed, ThreadState())
