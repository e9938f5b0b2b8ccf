import pytest

from referee.channels.mail.parsing import parse_mail
from referee.posts import Author, RawPost
from referee.reading.subjects import bare_subject
from tests.channels.mail.format.mails import NOW, REFEREE, mail, parsed, text_of


@pytest.mark.parametrize(
    ("field", "name"),
    [
        ("Anna Meier <Anna@Example.ORG>", "Anna Meier"),
        ('"Meier, \\"Anni\\" Anna" <anna@example.org>', 'Meier, "Anni" Anna'),
        ("Meier, Anna <anna@example.org>", "Meier, Anna"),
        ("Anna (Vertrieb) <anna@example.org>", "Anna (Vertrieb)"),
        ("anna@example.org (Anna Meier)", "Anna Meier"),
        ("anna at example.org (Anna Meier)", "Anna Meier"),
        ("Anna anna@example.org", "Anna"),
        ("Anna <anna@example.org", "Anna"),
        ('"Anna <anna@example.org>', "Anna"),
        ("=?iso-8859-1?Q?M=FCller,_Anna?= <anna@example.org>", "Müller, Anna"),
        ('"=?utf-8?b?w4RubmU=?=" <anna@example.org>', "Änne"),
        ("=?utf-8?q?Anna_=3Canna=40example.org=3E?=", "Anna"),
        ("Änne <anna@example.org>", "Änne"),
        ("Änne <anna@example.org>".encode("latin-1"), "Änne"),
        ("=?utf-8?q?An=0D=0Ana=E2=80=AE=1B?= <anna@example.org>", "An na"),
        ("Anna via Roma <anna@example.org>", "Anna via Roma"),
    ],
)
def test_the_author_is_found_however_from_is_written(field, name):
    assert parsed(mail(From=field)).author == Author("anna@example.org", name)


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("", "anna"),
        ("anna+maus@example.org", "anna"),
        ("chef@example.com", "anna"),
        ("\"'anna@example.org'\"", "anna"),
        ('"Anna Meier (a.meier@example.com)"', "Anna Meier"),
        ('"a.meier at example.com"', "anna"),
        ("=?utf-8?q?a=40example=2Ecom?=", "anna"),
    ],
)
def test_a_name_never_shows_an_address(label, name):
    author = parsed(mail(From=f"{label} <anna+maus@example.org>")).author
    assert author == Author("anna+maus@example.org", name)


def test_recipients_are_everybody_else_once():
    to = f"Freunde: bernd@example.org, {REFEREE.upper()};, a@, undisclosed-recipients:;"
    post = parsed(mail(To=to, Cc='"Lang, Clara" <clara@example.org>; BERND@example.org'))
    assert post.recipients == (
        Author("bernd@example.org", "bernd"),
        Author("clara@example.org", "Lang, Clara"),
    )


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("<Ab.1@example.org>", "Ab.1@example.org"),
        ("(von <x@y>) <ab@example.org> (added by postmaster)", "ab@example.org"),
        ("\r\n <a\r\n\tb@example.org>", "ab@example.org"),
        ("=?utf-8?q?=3Cab=40exam?=\r\n =?utf-8?q?ple=2Eorg=3E?=", "ab@example.org"),
        ("<[ab@example.org]>", "[ab@example.org]"),
        ("<<ab@example.org>>", "ab@example.org"),
        ("ab@example.org (bare)", "ab@example.org"),
        ("<12345>", "12345"),
    ],
)
def test_an_id_reads_the_same_in_every_field(field, expected):
    assert parsed(mail(Message_ID=field)).id == expected
    assert parsed(mail(In_Reply_To=field)).reply_to == expected
    assert parsed(mail(References=field)).reply_to == expected


def test_in_reply_to_comes_before_the_references_and_ends_them():
    post = parsed(mail(In_Reply_To="<b@x>", References="<a@x>,<b@x><c@x> <a@x>"))
    assert (post.reply_to, post.references) == ("b@x", ("a@x", "c@x", "b@x"))


def test_a_mail_does_not_answer_itself():
    assert parsed(mail(In_Reply_To="<1@example.org>")).reply_to is None


@pytest.mark.parametrize("field", [None, "", "<>"])
def test_a_mail_without_an_id_gets_the_same_one_by_any_route(field):
    raw = mail("!hoch\r\nAnna", Message_ID=field)
    again = b"Received: by another server\n" + raw.replace(b"\r\n", b"\n") + b"\n"
    assert parsed(raw).id == parsed(again).id


@pytest.mark.parametrize(
    ("fields", "released"),
    [
        ({}, "0429755669a1703441db62a69aba7fcb"),
        ({"Subject": "Mäuse\r\nund Katze"}, "916e7a5bfecd98a4eb51bdcd84878f91"),
        ({"Subject": b"M\xe4use \xc3\xbc"}, "4ab14f505670edacc83384b69f5533f9"),
        ({"To": "bernd@example.org, " * 1000}, "1eb3023dde39b49dd0aa4c656892f81e"),
    ],
)
def test_a_mail_without_an_id_keeps_the_hash_that_databases_hold(fields, released):
    assert parsed(mail(Message_ID=None, **fields)).id == f"{released}@no-id.invalid"


def test_different_mails_without_an_id_get_different_ones():
    changes = [
        {},
        {"body": "!links"},
        {"From": "bernd@example.org"},
        {"Date": "Sun, 1 Mar 2026 10:00:00 +0000"},
        {"In_Reply_To": "<a@x>"},
        {"Subject": "Maus"},
    ]
    assert len({parsed(mail(Message_ID=None, **each)).id for each in changes}) == len(changes)


@pytest.mark.parametrize(
    ("field", "subject"),
    [
        ("Re: =?utf-8?q?M=C3?=\r\n =?utf-8?q?=A4use?= im\r\n\tFeld", "Re: Mäuse im Feld"),
        ("=?x-unknown?q?M=E4use?= für alle", "Mäuse für alle"),
        ("=?utf-8*de?b?TcOkdXNl?=", "Mäuse"),
        ("=?utf-8?b?T?= kaputt", "=?utf-8?b?T?= kaputt"),
        ("Mäuse".encode("cp1252"), "Mäuse"),
    ],
)
def test_the_subject_is_decoded(field, subject):
    assert parsed(mail(Subject=field)).subject == subject


def test_a_line_folded_without_indent_does_not_end_the_header():
    raw = mail("aG9jaA==", Subject="Maus\r\nund Katze", Content_Transfer_Encoding="base64")
    assert (parsed(raw).subject, text_of(raw)) == ("Maus und Katze", "hoch")


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", b"\r\n", b"From x Sun Mar  1 10:00:00 2026\n"])
def test_what_stands_before_the_first_field_is_skipped(start):
    assert parsed(start + mail()) == parsed(mail())


@pytest.mark.parametrize(
    ("subject", "bare"),
    [
        ("AW: [Spiele] Re[2]:  WG:Fwd: Die\tMaus", "Die Maus"),
        ("RE : Maus [Runde 2] (fwd)", "Maus [Runde 2]"),
        ("Regeln: neu", "Regeln: neu"),
        ("Re:", ""),
    ],
)
def test_a_bare_subject_has_no_prefixes(subject, bare):
    assert bare_subject(subject) == bare


def test_the_referee_is_no_recipient_under_its_domains_ascii_name():
    raw = RawPost(mail(To="maus@xn--strae-oqa.example, bernd@example.org"), NOW)
    post = parse_mail(raw, own_address="maus@straße.example")
    assert [each.account for each in post.recipients] == ["bernd@example.org"]
