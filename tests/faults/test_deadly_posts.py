import signal

from referee.store.tables import SetAsidePost
from tests.end_to_end.playing import OPENING, verdicts
from tests.faults.watching import alerts, rows, with_maintainer


def test_posts_that_crash_the_reader_or_the_process_are_set_aside_whole(world, sabotaged_reader):
    with_maintainer(world)
    anna, bernd, mallory = map(world.player, ("anna", "bernd", "mallory"))
    mallory.write(OPENING, subject="exception")
    anna.write(OPENING)
    mallory.write(OPENING, subject="segfault")
    mallory.write(OPENING, subject="out of memory")
    bernd.write(OPENING)
    for status in [-signal.SIGSEGV] * 5 + [-signal.SIGKILL] * 5 + [0]:
        world.run_once(status)  # As a supervisor restarts it.

    world.mailbox.renumber()
    world.work()  # They come again, and stay aside.
    aside = rows(world, SetAsidePost)
    written = [mail.raw for mail in world.smtp.mails if mail.sender == mallory.address]
    assert [row.raw for row in aside] == written
    for row, cause in zip(aside, ["ZeroDivisionError", "5 times", "5 times"], strict=True):
        assert cause in row.error
    assert verdicts(world) == ["anna started", "bernd started"]
    assert (len(anna.inbox), len(bernd.inbox)) == (1, 1)
    assert alerts(world) == ["a post was set aside"]


def test_a_post_that_is_in_hand_at_four_kills_is_not_set_aside(
    world, sabotaged_reader, monkeypatch
):
    world.player("anna").write(OPENING, subject="in hand at kill -9")
    for _ in range(4):
        world.run_once(-signal.SIGKILL)
    monkeypatch.undo()
    world.run_once()
    assert (verdicts(world), rows(world, SetAsidePost)) == (["anna started"], [])
