import pytest

from referee.posts import Author
from tests.channels.mail.format.mails import LIST, REFEREE, mail, parsed

ANNA = Author("anna@example.org", "Anna")


def rewritten(**fields):
    usual = {"From": f"Anna via Spiele <{LIST}>", "To": LIST, "List_Post": f"<mailto:{LIST}>"}
    return mail(**usual | fields)


@pytest.mark.parametrize(
    "fields",
    [
        {"Reply_To": "ANNA@example.org"},
        {"Reply_To": f"Anna <anna@example.org>, {LIST}"},
        {"Reply_To": "buero@example.org, anna@example.org"},
        {"Reply_To": LIST, "Cc": f"Anna <anna@example.org>, {REFEREE}"},
        {"Reply_To": "Team <team@example.org>", "X_Original_From": "Anna <anna@example.org>"},
        {"Reply_To": LIST, "X_MailFrom": "anna@example.org", "Cc": "bernd@example.org"},
        {"From": f"\"'Anna' via Spiele\" <{LIST}>", "X_Original_Sender": "anna@example.org"},
        {"From": f'"Anna (via spiele Mailing List)" <{LIST}>', "Reply_To": "anna@example.org"},
    ],
)
def test_the_author_is_found_where_the_list_has_rewritten_from(fields):
    post = parsed(rewritten(**fields), mailing_list=LIST)
    assert (post.author, post.mailing_list) == (ANNA, LIST)
    assert ANNA not in post.recipients


@pytest.mark.parametrize("configured", [None, "andere@lists.example.org"])
def test_no_other_list_is_believed(configured):
    post = parsed(rewritten(Reply_To="anna@example.org"), mailing_list=configured)
    assert (post.author, post.mailing_list) == (Author(LIST, "Anna"), None)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"List_Post": None, "List_Id": "Spiele <spiele.lists.example.org>", "To": REFEREE},
        {"List_Post": None},
    ],
)
def test_a_replay_believes_any_list(fields):
    post = parsed(rewritten(Reply_To="anna@example.org", **fields), trust_any_list=True)
    assert (post.author, post.mailing_list) == (ANNA, LIST)


@pytest.mark.parametrize("settings", [{"mailing_list": LIST}, {"trust_any_list": True}])
def test_reply_to_means_nothing_where_from_is_a_person(settings):
    raw = rewritten(From="Anna <anna@example.org>", Reply_To="bernd@example.org")
    assert parsed(raw, **settings).author == ANNA


@pytest.mark.parametrize(
    ("fields", "expected"),
    [({"Cc": LIST}, LIST), ({"List_Id": "<spiele.lists.example.org>"}, LIST), ({}, None)],
)
def test_the_list_is_named_if_the_mail_went_to_it_or_through_it(fields, expected):
    post = parsed(mail(**fields), mailing_list=LIST)
    assert (post.mailing_list, post.recipients) == (expected, ())


def test_a_list_that_hides_its_authors_is_the_author():
    assert parsed(rewritten(), mailing_list=LIST).author.account == LIST
