import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.reading.encoding import decode

WESTERN = "„!zurück“ für 5 €"
BOARD = "01. |S|o|_|_|\xd7|\n02. |1|_|·|_|Z|\n"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("label", [None, "unknown-8bit", "base64", "idna", "\0"])
@pytest.mark.parametrize("text", [WESTERN, BOARD, "ß", ""])
def test_what_editors_save_needs_no_label(text, codec, label):
    assert decode(text.encode(codec), label) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_unlabelled_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        ("Мышь", "koi8-r", "KOI8-R"),
        ("ねずみ", "iso-2022-jp", "iso-2022-jp"),
        (WESTERN, "cp1252", "ascii"),
    ],
)
def test_a_label_is_followed_as_browsers_do(text, codec, label):
    assert decode(text.encode(codec), label) == text


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_counts_more_than_the_label(codec):
    assert decode(WESTERN.encode(codec), "iso-8859-1") == WESTERN


@pytest.mark.parametrize("label", [None, "utf-8"])
def test_bytes_that_are_no_text_hide_nothing_around_them(label):
    text = decode(b"an\0na \x81\xff bernd", label)
    assert text.split()[::2] == ["anna", "bernd"]


@given(st.binary(), st.sampled_from([None, "utf-7", "utf-16", "hz-gb-2312", "big5"]) | st.text())
def test_the_result_can_always_be_stored(data, label):
    assert 0 not in decode(data, label).encode()
