import struct

import pytest

from tests.channels.mail.format.mails import file, html, mail, mixed, multipart, parsed, part

IMAGE = '<img src="cid:bild@x">'


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


def gif(width, height):
    return b"GIF89a" + struct.pack("<HH", width, height)


def jpeg(width, height):
    return b"\xff\xd8\xff\xe0\0\x04JF\xff\xc0\0\x11\x08" + struct.pack(">HH", height, width)


def shows_picture(page, content, name="image001.png"):
    picture = file(content, "image/png", name, "inline", Content_ID="<bild@x>")
    return parsed(multipart("related", html(page), picture, wrap=mail)).has_picture


@pytest.mark.parametrize("kind", ["image/heic", "application/octet-stream"])
def test_an_attached_photo_is_a_picture(kind):
    assert parsed(mixed(part(""), file("?", kind, "IMG_1.HEIC"))).has_picture


@pytest.mark.parametrize("image", [png, gif, jpeg])
def test_a_pasted_screenshot_is_a_picture_but_an_icon_or_a_strip_is_not(image):
    sizes = [(400, 120), (1, 1), (48, 48), (600, 60)]
    assert [shows_picture(IMAGE, image(*size)) for size in sizes] == [True, False, False, False]


def test_a_file_named_as_a_logo_is_no_picture():
    assert not shows_picture(IMAGE, png(600, 300), "Firmenlogo.png")


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (f'<div class="gmail_signature">{IMAGE}</div>', False),
        (f'<div id="divRplyFwdMsg">Von: Bernd</div>{IMAGE}', False),
        (f"<blockquote>{IMAGE}</blockquote>", False),
        (f"<blockquote>Du bist dran</blockquote>{IMAGE}", True),
    ],
)
def test_a_picture_in_the_signature_or_the_quote_is_not_the_senders(page, expected):
    assert shows_picture(page, png(600, 300)) is expected


def test_a_picture_in_a_forwarded_mail_is_not_the_senders():
    forwarded = mixed(file(png(600, 300), "image/png", "feld.png"))
    assert not parsed(mixed(part(forwarded, Content_Type="message/rfc822"))).has_picture
