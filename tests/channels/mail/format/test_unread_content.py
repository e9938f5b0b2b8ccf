import subprocess

import pytest

from tests.channels.mail.format.mails import BOARD, file, html, mail, mixed, multipart, parsed, part
from tests.support.programs import require

PDF = file("%PDF", "application/pdf", "zug.pdf")
ARMOUR = "-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----\n"
EMPTY_PAGE = html("<html><head><style>p {margin:0}</style></head><body><p>&nbsp;</p></body></html>")
PGP_VERSION = part("Version: 1", Content_Type="application/pgp-encrypted")

UNREAD = {
    "winmail.dat": mixed(part("\r\n"), file(b"x\x9f>\x22", "application/ms-tnef", "winmail.dat")),
    "a PDF as the whole mail": mail("%PDF", Content_Type="application/pdf"),
    "a PDF below an empty page": mixed(multipart("alternative", part(""), EMPTY_PAGE), PDF),
    "a Word file": mixed(file("PK", "application/octet-stream", "Zug.docx")),
    "PGP/MIME": multipart(
        "encrypted", PGP_VERSION, file(ARMOUR, "application/octet-stream", "a.asc"), wrap=mail
    ),
    "inline PGP": mail(ARMOUR),
    "inline PGP as a page": mixed(html(f"<pre>{ARMOUR}</pre>")),
    "too long a text file": mixed(file(BOARD * 30_000, "text/plain", "feld.txt")),
}
READ = {
    "nothing": mail(""),
    "text and a PDF": mixed(part("!rechts"), PDF),
    "a page and a PDF": mixed(html("<p>!rechts</p>"), PDF),
    "a text file and a PDF": mixed(file(BOARD, "text/plain", "feld.txt"), PDF),
    "text and an encrypted file": mixed(part("!rechts"), file(ARMOUR, "text/plain", "a.asc")),
    "a photo": mixed(part(""), file("?", "image/jpeg", "feld.jpg")),
    "a signature": mixed(part(""), file("?", "application/pkcs7-signature", "smime.p7s")),
    "a visiting card": mixed(part(""), file("BEGIN:VCARD", "text/x-vcard", "anna.vcf")),
}


@pytest.mark.parametrize("name", UNREAD)
def test_a_mail_with_nothing_but_unread_content_says_so(name):
    assert parsed(UNREAD[name]).has_unread_content


@pytest.mark.parametrize("name", READ)
def test_other_mail_has_no_unread_content(name):
    assert not parsed(READ[name]).has_unread_content


def test_encrypted_smime_is_unread(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    openssl = require("openssl")
    new = [openssl, "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=referee"]
    subprocess.run([*new, "-keyout", key, "-out", certificate], capture_output=True, check=True)
    encrypt = [openssl, "smime", "-encrypt", "-from", "anna@example.org", certificate]
    sent = subprocess.run(encrypt, input=part("!rechts"), capture_output=True, check=True)
    post = parsed(sent.stdout)
    assert (post.bodies, post.has_unread_content) == ((), True)
