import subprocess

import pytest
import trustme

from referee.posts import Body, Markup
from tests.channels.mail.format.mails import (
    BOARD,
    file,
    html,
    mail,
    mixed,
    multipart,
    parsed,
    part,
    text_of,
)
from tests.support.programs import require

FLOWED = "text/plain; charset=utf-8; format=flowed"


def test_both_alternatives_are_handed_over_from_within_nested_parts():
    related = multipart("related", html("<b>rechts</b>"), file("?", "image/png", "a.png"))
    post = parsed(mixed(multipart("alternative", part("rechts"), related)))
    assert post.bodies == (Body(Markup.TEXT, "rechts"), Body(Markup.HTML, "<b>rechts</b>"))


def test_an_empty_alternative_is_left_out():
    post = parsed(multipart("alternative", part("\r\n"), html("hoch"), wrap=mail))
    assert post.bodies == (Body(Markup.HTML, "hoch"),)


def test_the_text_around_an_inline_picture_is_one_body():
    picture = file("?", "image/jpeg", "katze.jpg", "inline")
    assert text_of(mixed(part("Schaut mal"), picture, part(BOARD))) == f"Schaut mal\n{BOARD}"


def test_html_that_apple_mail_has_split_is_one_page():
    split = multipart("mixed", html("<body>eins</body></html>"), html("<body>zwei</body></html>"))
    page = text_of(multipart("alternative", part("eins zwei"), split, wrap=mail), Markup.HTML)
    assert page == "<body>eins<body>zwei"


def test_a_plain_part_after_html_alone_does_not_pass_for_the_whole_text():
    post = parsed(mixed(html("<p>links</p>"), part("<Virenfrei>")))
    assert post.bodies == (Body(Markup.HTML, "<p>links</p><pre>&lt;Virenfrei&gt;</pre>"),)


@pytest.mark.parametrize(
    ("last", "expected"),
    [("____\nSpiele mailing list", "Hallo"), ("!hoch", "Hallo\n!hoch")],
)
def test_a_lists_last_part_is_dropped_only_if_it_is_a_footer(last, expected):
    assert text_of(mixed(part("Hallo"), part(last), List_Id="<spiele.example.org>")) == expected


def test_a_digest_has_no_body():
    digest = multipart("digest", part(mail(BOARD)), part(mail("!rechts")), wrap=mail)
    assert parsed(digest).bodies == ()


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("base64", "R3LDvMOfZSE="),
        ("BASE64 (comment)", "R3LDvM\r\nOfZSE"),
        ("base64", "R3LDvMOfZSE=\r\n-- \r\nThe list's footer\r\n"),
        ("quoted-printable", "Gr=C3=BC=\r\n=c3=9fe!"),
        ("Quoted-Printable", "Gr=C3=BC=\r\nße!"),
        ("8-bit", "Grüße!"),
    ],
)
def test_transfer_encodings_are_undone_even_when_damaged(encoding, body):
    assert text_of(mail(body, Content_Transfer_Encoding=encoding)) == "Grüße!"


@pytest.mark.parametrize(
    ("declared", "actual"),
    [
        ('; charset="ISO-8859-15"', "iso-8859-15"),
        ("; charset=unknown-8bit", "utf-8"),
        ("; charset=us-ascii", "cp1252"),
        (" charset=utf-8", "cp1252"),
        ("; charset=utf-16", "utf-16"),
        ("", "utf-8"),
        ("; charset*=utf-7''+2AA-", "utf-8"),
    ],
)
def test_a_true_unknown_or_missing_charset_gives_the_text(declared, actual):
    raw = mail("!zurück für 5 €".encode(actual), Content_Type=f"text/plain{declared}")
    assert text_of(raw) == "!zurück für 5 €"


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("01. \r\n|S|o|\r\nEnde", "01. |S|o|\nEnde"),
        (">> eins \r\n>> zwei\r\n> drei", ">> eins zwei\n> drei"),
        ("> zitiert \r\nrechts", "> zitiert \nrechts"),
        ("Gruß \r\n-- \r\nAnna", "Gruß \n-- \nAnna"),
        (" From here\r\n   01. |S|", "From here\n  01. |S|"),
    ],
)
def test_flowed_lines_are_joined_within_their_quote_depth(sent, meant):
    assert text_of(mail(sent, Content_Type=FLOWED)) == meant


def test_delsp_takes_the_breaking_space_out_of_a_row():
    raw = mail("> |S|o| \r\n> _|x|", Content_Type=f'{FLOWED}; DelSp="Yes"')
    assert text_of(raw) == "> |S|o|_|x|"


def test_a_detached_signature_is_neither_body_nor_attachment():
    signature = file("-----BEGIN PGP SIGNATURE-----", "application/pgp-signature", "signature.asc")
    post = parsed(multipart("signed", part(BOARD), signature, wrap=mail))
    assert (post.bodies, post.attachments) == ((Body(Markup.TEXT, BOARD),), ())


def test_inline_pgp_is_unwrapped_and_unescaped():
    signed = (
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nrechts\n- -- \nAnna\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEz\n-----END PGP SIGNATURE-----\n"
    )
    assert text_of(mail(signed)) == "rechts\n-- \nAnna\n"


@pytest.mark.parametrize("form", [[], ["-nodetach"], ["-nodetach", "-stream"]])
def test_smime_is_read_whether_detached_or_opaque(form, tmp_path):
    key = tmp_path / "anna.pem"
    trustme.CA().issue_cert("anna@example.org").private_key_and_cert_chain_pem.write_to_path(key)
    sign = [require("openssl"), "smime", "-sign", "-signer", key, "-from", "anna@example.org"]
    letter = part(BOARD * 300, Content_Type="text/plain")
    signed = subprocess.run([*sign, *form], input=letter, capture_output=True, check=True)
    assert text_of(signed.stdout) == BOARD * 300


def test_a_forwarded_mail_is_a_quote():
    inner = multipart("alternative", part("!links\n> alt"), html("!links"), wrap=mail)
    raw = mixed(part("Zur Info"), part(inner, Content_Type="message/rfc822"))
    assert text_of(raw) == "Zur Info\n> !links\n> > alt\n"
    assert text_of(raw, Markup.HTML).endswith('<blockquote type="cite">!links</blockquote>')


def test_a_forwarded_mail_may_be_in_base64_and_its_files_are_not_the_senders():
    inner = mixed(part("!links"), file(BOARD, "text/plain", "feld.txt"))
    post = parsed(mixed(file(inner, "message/rfc822", "alt.eml")))
    assert (post.bodies, post.attachments) == ((Body(Markup.TEXT, "> !links\n"),), ())


@pytest.mark.parametrize(
    "attached",
    [
        file(BOARD, "text/plain", "feld"),
        file(BOARD, "text/plain", "Feld.TXT", "inline"),
        file(BOARD.encode("utf-16"), "application/octet-stream", "=?utf-8?b?bcOkdXNlLnR4dA==?="),
        part(BOARD, Content_Type="application/x-unknown; name*0*=utf-8''m%C3%A4u; name*1=se.txt"),
    ],
)
def test_a_text_file_is_an_attachment(attached):
    post = parsed(mixed(part("Anbei"), attached, file("%PDF", "application/pdf", "a.pdf")))
    assert post.bodies == (Body(Markup.TEXT, "Anbei"),)
    assert post.attachments == (Body(Markup.TEXT, BOARD),)


@pytest.mark.parametrize(
    ("parameter", "body"),
    [
        ("boundary=a", "--a\n\nhoch"),
        ("boundary=a=b", "Vorwort\n--a=b  \n\nhoch\n--a=b--\nNachwort"),
        ('boundary="a (b)"', "--a (b)\nhoch\n--a (b)--"),
        ("boundary=other", "hoch"),
        ("boundary*=a; boundary*0=b", "hoch"),
        ("boundary*=idna''%ff", "hoch"),
        ("", "hoch"),
    ],
)
def test_a_broken_multipart_keeps_its_text(parameter, body):
    assert text_of(mail(body, Content_Type=f"multipart/mixed; {parameter}")) == "hoch"


def test_a_boundary_may_begin_with_another():
    inner = "Content-Type: multipart/mixed; boundary=ab\n\n--ab\n\neins\n--ab--"
    raw = mail(f"--a\n{inner}\n--a\n\nzwei\n--a--", Content_Type="multipart/mixed; boundary=a")
    assert text_of(raw) == "eins\nzwei"
