"""A game on a real mlmmj list."""

import pytest

from referee.posts import Origin
from tests.channels.mail.format.mails import parsed
from tests.end_to_end.playing import OPENING, board_in, quoted, verdicts, with_step
from tests.support.mlmmj import MailingList


@pytest.mark.parametrize("rewrites_from", [False, True])
def test_steps_are_answered_on_the_list_and_refusals_in_private(world, tmp_path, rewrites_from):
    anna, bernd, carla = map(world.player, ["anna", "bernd", "carla"])
    members = [world.address, anna.address, bernd.address, carla.address]
    with MailingList(world.smtp, tmp_path / "list", members, rewrites_from=rewrites_from) as club:
        world.feed["mailing_list"] = club.address

        def one_round():
            club.flush()
            world.work()
            club.flush()

        anna.write(OPENING, to=club.address)
        one_round()
        start = bernd.inbox[-1]
        assert "[maus]" in start.message["Subject"]
        assert (club.address in start.message["From"]) == rewrites_from

        # An answer to all reaches the referee twice: directly, and through the list.
        everybody = f"{club.address}, {world.address}"
        bernd.answer(start, quoted(with_step(start.text, 1, 2)), to=everybody)
        one_round()
        bernd.answer(bernd.inbox[-1], "!rechts", to=club.address)
        anna.answer(anna.inbox[-1], with_step(board_in(anna.inbox[-1].text), 1, 3), to=club.address)
        one_round()
        one_round()

    recipients = [mail.recipient for mail in world.sent]
    assert recipients == [club.address, club.address, bernd.address, club.address]
    is_marked = ["Auto-Submitted" in mail.message for mail in world.sent]
    assert is_marked == [False, False, True, False]  # Sympa would drop marked mail.
    assert (len(anna.inbox), len(bernd.inbox), len(carla.inbox)) == (3, 4, 3)
    assert [verdict for verdict in verdicts(world) if "ignored" not in verdict] == [
        "anna started",
        "bernd moved 1,2",
        "bernd refused out_of_turn",
        "anna moved 1,3",
    ]


def test_a_list_that_hides_its_authors_gets_one_reply_and_no_loop(world, tmp_path):
    anna = world.player("anna")
    members = [world.address, anna.address]
    with MailingList(world.smtp, tmp_path / "list", members, hides_authors=True) as club:
        world.feed["mailing_list"] = club.address
        anna.write(OPENING, to=club.address)
        for _ in range(3):
            club.flush()
            world.work()
    assert [mail.recipient for mail in world.sent] == [club.address]
    returned = world.smtp.to(world.address)[-1]
    assert "Spiel 1 beginnt!" in returned.text
    assert not {"X-Referee-Reply", "Auto-Submitted", "Message-ID"} & set(returned.message)
    assert parsed(returned.raw, mailing_list=club.address).origin is Origin.ROBOT


@pytest.mark.parametrize("text", ["Ich bin verreist.", "!hilfe", "!stand", "!neu"])
def test_a_member_whose_responder_answers_the_list_makes_no_loop(world, tmp_path, text):
    world.feed["answers_per_hour"] = 3
    anna, bernd = world.player("anna"), world.player("bernd")
    members = [world.address, bernd.address]
    with MailingList(world.smtp, tmp_path / "list", members) as club:
        world.feed["mailing_list"] = club.address
        anna.write(OPENING, to=club.address)
        answered, sent = 0, []
        for _ in range(8):
            club.flush()
            world.work()
            club.flush()
            ours = bernd.inbox
            for mail in ours[answered:]:
                bernd.answer(mail, f"{text}\n\n{quoted(mail.text)}", to=club.address)
            answered = len(ours)
            sent.append(len(world.sent))
    assert 1 <= sent[-3] == sent[-1] <= 1 + 3
