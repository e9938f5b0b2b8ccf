from referee.channels.saved.files import SavedThread
from referee.game import Danger
from referee.posts import Origin
from referee.worker.replay import replay
from tests.support.feed_harness import BOARD

STEP = BOARD.replace("|S|_|", "|S|o|")


def verdicts(posts, *, by_mail, holds_replies=False):
    entries = replay(SavedThread(posts, by_mail), Danger.AROUND, "de", holds_replies=holds_replies)
    return [entry.reason or entry.verdict for entry in entries]


def test_a_mail_without_headers_finds_the_thread_that_its_sender_was_on_cc_in(mail):
    posts = [mail.draft("anna", BOARD, cc=["bernd"]), mail.draft("bernd", STEP)]
    assert verdicts(posts, by_mail=True) == ["started", "moved"]


def test_it_also_finds_the_thread_that_the_referee_sent_to_its_sender(mail):
    opening = mail.draft("anna", BOARD)
    news = mail.draft("referee", BOARD, answering=opening, cc=["bernd"], origin=Origin.REFEREE)
    posts = [opening, news, mail.draft("bernd", STEP)]
    assert verdicts(posts, by_mail=True, holds_replies=True) == ["started", "ignored", "moved"]


def test_the_current_board_after_a_step_by_word_is_no_move(forum):
    posts = [forum.draft("anna", BOARD), forum.draft("bernd", "!rechts")]
    forum.wait(minutes=1)
    posts.append(forum.draft("anna", STEP))
    assert verdicts(posts, by_mail=False) == ["started", "moved", "no_move"]


def test_a_saved_reply_that_came_late_shows_the_position_of_its_board(forum):
    posts = [forum.draft("anna", BOARD), forum.draft("bernd", STEP), forum.draft("anna", "!rechts")]
    late = forum.draft("referee", STEP, origin=Origin.REFEREE)
    posts += [late, forum.draft("clara", "!rechts", answering=late)]
    assert verdicts(posts, by_mail=False, holds_replies=True)[2:] == [
        "moved",
        "ignored",
        "stale_board",
    ]
