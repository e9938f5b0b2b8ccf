"""Which round a mail belongs to, and on what evidence. `docs/mail.md` has the same as a table."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from referee.commands import Command, Trait
from referee.delivery.plan import Lookup, Placement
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
from referee.threads.state import Rules, ThreadState
from referee.threads.thread import Account, Thread

_GAMES_COMPARED, _BOARDS_COMPARED = 20, 2
"""For a mail without headers: the sender's latest games, and its least quoted boards."""


@dataclass(frozen=True)
class Mail:
    """A mail as it was read, and who its sender is."""

    post: Post
    content: PostContent
    header_codes: Sequence[Code]
    """The genuine ones in its References, newest first."""
    author: Account
    players: Collection[Player]
    """All accounts of the author."""

    @property
    def codes(self) -> list[Code]:
        """The one that counts is the first."""
        return [*filter(None, [self.content.tap]), *self.header_codes, *self.content.codes]


def by_headers(lookup: Lookup, post: Post) -> Thread | None:
    """The answered mail may be unknown (a service replaced its id) while an earlier one is not."""
    for key in filter(None, (post.echo_of, post.reply_to)):
        if thread := lookup.thread_of_post(key):
            return thread
    return lookup.thread_of_post(*post.references) if post.references else None


def answered_code(post: Post) -> Code | None:
    """The code of the mail that the post answers, if that is one of ours.

    Outlook.com replaces our Message-ID, and then our own id stands just before that one.
    """
    ids = [*dict.fromkeys(filter(None, (*post.references, post.reply_to)))]
    return next(filter(None, map(Code.in_message_id, reversed(ids[-2:]))), None)


def place(
    lookup: Lookup,
    mail: Mail,
    rules: Rules,
    default_subject: str,
    thread_of_code: Callable[[Code], Thread | None],
) -> Placement:
    has_own_code = any(lookup.signer.is_for(c, mail.post.author.account) for c in mail.codes)
    if not (thread := _certain_thread(lookup, mail, thread_of_code)):
        placement = _without_answer_or_code(lookup, mail, rules, default_subject)
        return replace(placement, has_own_code=has_own_code)
    if stops := _stopped_member(lookup, mail, thread):
        return Placement(evidence=Evidence.NONE, stops=stops, has_own_code=has_own_code)
    is_its = (c for c in mail.codes if c.token == thread.token or thread_of_code(c) == thread)
    seen = next((code.moment for code in is_its), None)
    return Placement(thread, seen=seen, has_own_code=has_own_code)


def _certain_thread(
    lookup: Lookup, mail: Mail, thread_of_code: Callable[[Code], Thread | None]
) -> Thread | None:
    tap = mail.content.tap
    return (
        (tap and thread_of_code(tap))
        or by_headers(lookup, mail.post)
        or next(filter(None, map(thread_of_code, mail.codes[:1])), None)
        or lookup.thread_of_answer_to(mail.post.id)
    )


def _stopped_member(lookup: Lookup, mail: Mail, thread: Thread) -> Account | None:
    """Whom a `!stop` from outside the round means: the recipient of the mail that it answers."""
    post = mail.post
    if Command.STOP not in mail.content.commands or lookup.member(thread, mail.author):
        return None
    answers_a_player = (
        post.reply_to
        and not Code.in_message_id(post.reply_to)
        and lookup.thread_of_post(post.reply_to)
    )
    if not (code := mail.content.tap or (not answers_a_player and answered_code(post))):
        return None
    accounts = (member.account for member in lookup.members(thread))
    return next((a for a in accounts if a.handle and lookup.signer.is_for(code, a.handle)), None)


def _without_answer_or_code(
    lookup: Lookup, mail: Mail, rules: Rules, default_subject: str
) -> Placement:
    """Looks among the sender's own rounds and those of the list: two groups may play one board."""
    post, content = mail.post, mail.content
    rounds = list(lookup.recent_threads(mail.players, post.mailing_list))
    # Our mail of no round may show several games, and has the subject that its recipient chose.
    is_of_no_round = any(code.token == NO_ROUND for code in mail.codes[:1])
    boards = [t for t in nearest_first(content.boards) if not (is_of_no_round and t.quote)]
    shown = PostContent(tuple(boards[:_BOARDS_COMPARED]))
    running = [thread for thread in rounds if thread.state.running_game][:_GAMES_COMPARED]
    match [thread for thread in running if shows_running_game(shown, thread.state)]:
        case [thread] if not (is_fresh(boards[0]) and _names_somebody_new(lookup, mail, thread)):
            return Placement(thread, Evidence.BOARD)
        case [_]:
            return Placement()
    if has_prefix(post.subject) and not is_of_no_round:
        subject = bare_subject(post.subject).casefold()
        match [t for t in rounds if (t.subject or default_subject).casefold() == subject]:
            case [thread]:
                return Placement(thread, Evidence.SUBJECT)
    if not _asks_for_a_game(content, boards, rounds[:_GAMES_COMPARED]):
        return without_round(lookup, mail)
    is_by_button = is_of_no_round and not mail.header_codes
    if not (is_by_button or post.recipients or post.mailing_list):
        for thread in rounds:
            if _is_due_winner(mail, thread.state, rules):
                return Placement(thread, Evidence.NONE, may_open_round=True)
    return Placement()


def without_round(lookup: Lookup, mail: Mail) -> Placement:
    """A member who wants something of a game is shown theirs. The only one is asked about."""
    content = mail.content
    wants_a_game = (
        any(word.certainty > Certainty.POSSIBLE for word in content.words)
        or any(command.has(Trait.OF_A_GAME) for command in content.commands)
        or any(map(_is_a_board, nearest_first(content.boards, _BOARDS_COMPARED)))
    )
    if not wants_a_game or Command.CHECK in content.commands:
        return Placement(evidence=Evidence.NONE)
    running = (t for t in lookup.recent_threads(mail.players, None) if t.state.running_game)
    match tuple(running)[:_GAMES_COMPARED]:
        case [thread]:
            return Placement(thread, Evidence.NONE)
        case games:
            return Placement(evidence=Evidence.NONE, games=games)


def _names_somebody_new(lookup: Lookup, mail: Mail, thread: Thread) -> bool:
    named = (each for each in mail.post.recipients if each.account != mail.author.handle)
    return any(not lookup.member(thread, lookup.account(each)) for each in named)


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


def _is_due_winner(mail: Mail, state: ThreadState, rules: Rules) -> bool:
    until, winner = state.winner_until(rules), state.game and state.game.last_mover
    return bool(until and mail.post.arrived < until and winner in mail.players)
