"""Replies are read back with the standard library's strict parser."""

import email
import email.policy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.channels.mail.composing import compose
from referee.posts import Body, Markup, Origin, Reply
from referee.replies.pictures import Picture
from referee.replies.png import png_of
from tests.channels.mail.format.mails import (
    BOARD,
    LIST,
    NOW,
    REFEREE,
    file,
    mail,
    mixed,
    parsed,
    part,
)
from tests.replies.examples import RUNNING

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


@pytest.mark.parametrize("name", ["Schiri", 'Käse, "Maus" & Co', "Schiri\r\nBcc: x@example.org"])
def test_the_senders_name_stays_a_name(name):
    (sender,) = received(sender_name=name)["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (" ".join(name.split()), REFEREE)


def test_a_picture_lies_beside_the_html_that_shows_it():
    picture = Picture(".S ~x")
    message = received(pictures=(picture.code,))
    assert [part.get_content_type() for part in message.walk()] == [
        "multipart/alternative",
        "text/plain",
        "multipart/related",
        "text/html",
        "image/png",
    ]
    *_, image = message.walk()
    assert (image["Content-ID"], image.get_content()) == (
        f"<{picture.content_id}>",
        png_of(picture),
    )


@pytest.mark.parametrize("kept", ["Content-ID", "Content-Disposition"])
def test_our_picture_is_not_a_players_when_a_mail_program_attaches_it_to_an_answer(kept):
    picture = Picture.of(RUNNING.game.position)
    *_, image = received(pictures=(picture.code,)).walk()
    fields = {"Content_ID": image["Content-ID"]} if kept == "Content-ID" else {}
    name = "image001.png" if fields else image.get_filename()
    assert parsed(mixed(part(""), file(png_of(picture), "image/png", "foto.png"))).has_picture
    assert not parsed(
        mixed(part(""), file(png_of(picture), "image/png", name, **fields))
    ).has_picture
