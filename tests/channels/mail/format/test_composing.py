"""Replies are read back with the standard library's strict parser."""

import email
import email.policy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.channels.mail.format.composing import compose
from referee.posts import Body, Markup, Origin, Reply
from tests.channels.mail.format.mails import BOARD, LIST, NOW, REFEREE, mail, parsed

REPLY = Reply(
    id="c0ffee@example.org",
    bodies=(Body(Markup.TEXT, f"Schön!\n{BOARD}"), Body(Markup.HTML, "<p>Schön!</p>\n")),
    written=NOW,
    recipient="anna@example.org",
    subject="Re: Mäusespiel",
    references=("a@x", "b@x"),
)


def received(**changes):
    raw = compose(replace(REPLY, **changes), REFEREE)
    assert raw.isascii()
    assert raw.count(b"\n") == raw.count(b"\r") == raw.count(b"\r\n")
    assert max(map(len, raw.splitlines())) <= 998
    message = email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.default)
    assert not any(part.defects for part in message.walk())
    return message


def test_a_reply_is_threaded_and_marked_as_automatic():
    expected = {
        "From": REFEREE,
        "To": "anna@example.org",
        "Subject": "Re: Mäusespiel",
        "Date": "Sun, 01 Mar 2026 10:00:00 +0000",
        "Message-ID": "<c0ffee@example.org>",
        "In-Reply-To": "<b@x>",
        "References": "<a@x> <b@x>",
        "Auto-Submitted": "auto-replied",
        "X-Auto-Response-Suppress": "All",
    }
    message = received()
    assert {name: message[name] for name in expected} == expected


def test_html_is_the_last_and_so_the_preferred_alternative():
    parts = received(bodies=REPLY.bodies[::-1]).iter_parts()
    assert [(part.get_content_type(), part.get_content()) for part in parts] == [
        ("text/plain", f"Schön!\n{BOARD}"),
        ("text/html", "<p>Schön!</p>\n"),
    ]


def test_a_mail_that_answers_nothing_is_generated_and_names_no_parent():
    message = received(references=())
    assert (message["Auto-Submitted"], message["In-Reply-To"]) == ("auto-generated", None)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r")))
def test_any_text_arrives_as_it_was_written(text):
    text = f"{text}\n--=_referee\n.\n{'|_' * 600}| \n"
    assert received(bodies=(Body(Markup.TEXT, text),)).get_content() == text


@pytest.mark.parametrize("subject", ["=?utf-8?q?x?=", "x" * 2000, "Mäuse 🐭 " * 40 + "Ende"])
def test_an_odd_subject_arrives_as_it_was_given(subject):
    assert received(subject=subject)["Subject"] == subject


@pytest.mark.parametrize("line_break", ["\r\n", "\n", "\r", "\x0b", "\x85", "\u2028"])
def test_no_value_can_add_a_field(line_break):
    text = f"a@example.org{line_break}Bcc: b@example.org"
    assert received(subject=text, recipient=text, references=(text, "b@x")).keys() == (
        received().keys()
    )


def test_a_long_thread_keeps_its_root_and_its_newest_ids():
    ids = received(references=tuple(f"{n}@x" for n in range(300)))["References"].split()
    assert ids == ["<0@x>", *(f"<{n}@x>" for n in range(281, 300))]


@pytest.mark.parametrize("odd", ["[x@example.org]", "x" * 800 + "@example.org"])
def test_an_odd_id_is_answered_as_it_stands(odd):
    assert f"In-Reply-To: <{odd}>\r\n".encode() in compose(
        replace(REPLY, references=(odd,)), REFEREE
    )


@pytest.mark.parametrize("field", [None, "<mäuse@example.org>", f"<{'x' * 2000}@example.org>"])
def test_an_id_that_was_made_up_or_cannot_be_sent_stays_out_of_the_header(field):
    message = received(references=("a@x", parsed(mail(Message_ID=field)).id))
    assert (message["References"], message["In-Reply-To"]) == ("<a@x>", None)


def test_an_international_domain_is_written_in_ascii():
    assert received(recipient="anna@mäuse.example")["To"] == "anna@xn--muse-loa.example"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("Message-ID: <c0ffee@", "Message-ID: <replaced@"),
        (f"From: {REFEREE}", f"From: referee--- via Spiele <{LIST}>"),
        ("X-Referee-Reply", "X-Dropped"),
    ],
)
def test_our_own_mail_is_known_when_it_comes_back_changed(old, new):
    post = parsed(compose(REPLY, REFEREE).replace(old.encode(), new.encode()))
    assert (post.origin, post.echo_of, post.bodies) == (Origin.REFEREE, REPLY.id, REPLY.bodies)


def test_another_referee_is_a_robot_even_if_a_list_drops_auto_submitted():
    post = parsed(compose(REPLY, "other@example.org").replace(b"Auto-Submitted", b"X-Dropped"))
    assert (post.origin, post.echo_of) == (Origin.ROBOT, None)
