import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.channels.mail.composing import compose
from referee.channels.mail.mime import MAX_DEPTH, MAX_FIELDS, MAX_LINES, MAX_PARTS
from referee.channels.mail.parsing import parse_mail
from referee.posts import Body, Markup, RawPost, Reply
from tests.channels.mail.format.mails import (
    BOARD,
    LIST,
    NOW,
    REFEREE,
    file,
    html,
    mail,
    mixed,
    multipart,
    parsed,
    part,
    text_of,
)

EVERYTHING = mixed(
    multipart(
        "alternative",
        part("> a \r\n> b=C3=A4", Content_Type="text/plain; format=flowed; charset=utf-8"),
        html('<img src="cid:1">'),
    ),
    file(b"\xff\xd8\xff\xe0\0\x04JF", "image/jpeg", "a.jpg", "inline", Content_ID="<1>"),
    file(BOARD, "text/plain", "feld.txt"),
    part(mail(), Content_Type="message/rfc822"),
    part("Action: failed\r\nStatus: 5.1.1", Content_Type="message/delivery-status"),
    From=f'"Anna (A) via Spiele" <{LIST}>',
    Reply_To="=?utf-8?b?w4RubmU=?= <anna@example.org>",
    Subject="=?utf-8?q?M=C3=A4use?=",
    References="<a@x> (b) <c@x>",
    Authentication_Results="mx; dmarc=pass header.from=example.org",
)
SPLINTERS = st.binary(max_size=4) | st.sampled_from(
    [b"\r\n", b"\n\n", b"--", b'"', b"(", b"<", b">", b"\\", b"=?", b"?=", b";", b",", b"@", b"*"]
)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(EVERYTHING)), st.integers(0, 30), SPLINTERS)))
def test_any_damaged_mail_gives_a_post_that_can_be_stored_and_answered(damage):
    raw = EVERYTHING
    for at, length, splinter in damage:
        raw = raw[:at] + splinter + raw[at + length :]
    post = parsed(raw, trust_any_list=True, authserv_id="mx")
    texts = [post.id, post.subject, post.author.account, *(body.content for body in post.bodies)]
    assert b"\0" not in "".join(texts).encode()
    assert "@" not in post.author.name
    reply = Reply("r@x", (), NOW, post.author.account, post.subject, (*post.references, post.id))
    assert parsed(compose(reply, REFEREE)).echo_of == "r@x"


def test_a_large_photo_takes_a_few_times_its_size_in_memory():
    raw = mixed(part(BOARD), file(bytes(18_000_000), "image/jpeg", "foto.jpg", "inline"))
    tracemalloc.start()
    try:
        post = parsed(raw)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (post.bodies, post.has_picture) == ((Body(Markup.TEXT, BOARD),), True)
    assert peak < 3 * len(raw)


def test_a_mail_past_the_size_limit_has_only_its_header_read():
    post = parse_mail(RawPost(mail(BOARD, Subject="Maus"), NOW, True), own_address=REFEREE)
    assert (post.too_large, post.subject, post.bodies) == (True, "Maus", ())


def test_parts_past_the_limit_are_left_out():
    assert text_of(mixed(*[part("x")] * 5000)).count("x") == MAX_PARTS - 1


def test_nesting_past_the_limit_is_left_out():
    nested = b"Content-Type: message/rfc822\r\n\r\n" * 5000 + mail("tief")
    assert text_of(mixed(part("oben"), nested)) == "oben"


@pytest.mark.parametrize(("depth", "text"), [(MAX_DEPTH, "tief\nunten"), (MAX_DEPTH + 1, "unten")])
def test_what_follows_a_deep_part_is_still_read(depth, text):
    nested = part("tief")
    for _ in range(depth - 1):
        nested = multipart("mixed", nested)
    assert text_of(mixed(nested, part("unten"))) == text


def test_encoded_mails_count_towards_the_limit_of_parts():
    forwarded = file(mixed(*[part("x")] * 150), "message/rfc822", "alt.eml")
    assert 150 < text_of(mixed(forwarded, forwarded)).count("x") < MAX_PARTS


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_lines_past_the_limit_are_left_out(end):
    text = text_of(mail("oben" + end * 2 * MAX_LINES + "unten"))
    assert text.split() == ["oben"]


@pytest.mark.parametrize("filler", [b"X: y\n" * MAX_FIELDS, b"X: " + b"y" * 256_000 + b"\n"])
def test_fields_past_the_limits_of_the_header_are_left_out(filler):
    post = parsed(b"From: anna@example.org\n" + filler + b"Subject: Maus\n\nhoch")
    assert (post.author.name, post.subject) == ("anna", "")
    assert post.bodies == (Body(Markup.TEXT, "hoch"),)


def test_endless_references_keep_the_root_and_the_parent():
    post = parsed(mail(References="\r\n ".join(f"<{n}@example.org>" for n in range(5000))))
    assert len(post.references) == 100
    assert (post.references[0], post.reply_to) == ("0@example.org", "4999@example.org")


def test_endless_recipients_are_cut_off():
    post = parsed(mail(To=", ".join(f"{n}@example.org" for n in range(5000))))
    assert [each.name for each in post.recipients] == [str(n) for n in range(100)]


@pytest.mark.parametrize("unit", ["(", '"', "<", "=?a?q?", ";a", "[", "Re:", "a ", "\\", ","])
@pytest.mark.parametrize("name", ["To", "Subject", "References", "Content_Type", "List_Id"])
def test_a_field_of_one_repeated_mark_does_not_hide_the_rest(name, unit):
    post = parsed(mail(BOARD, **{name: unit * 20_000}), trust_any_list=True)
    assert (post.author.name, post.bodies) == ("Anna", (Body(Markup.TEXT, BOARD),))
