import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.reading.encoding import decode

TEXT = "!zurück → Grüße"
WESTERN = "„!zurück“ für 5 €"


@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("label", [None, "us-ascii", "iso-8859-1", "unknown-8bit", "utf-16"])
def test_unicode_is_recognised_whatever_the_label(codec, label):
    assert decode(TEXT.encode(codec), label) == TEXT


@pytest.mark.parametrize("label", [None, "utf-8", "latin1", "x-unknown", "base64", "idna", "\0"])
def test_windows_text_is_recognised_whatever_the_label(label):
    assert decode(WESTERN.encode("cp1252"), label) == WESTERN


@pytest.mark.parametrize(("text", "codec"), [("Мышь", "koi8-r"), ("ねずみ", "iso-2022-jp")])
def test_a_true_label_is_followed(text, codec):
    assert decode(text.encode(codec), f'"{codec}"') == text


def test_a_footer_in_another_charset_spoils_nothing():
    assert decode(TEXT.encode() + WESTERN.encode("cp1252"), "utf-8") == TEXT + WESTERN


@given(st.binary(), st.sampled_from([None, "utf-7", "unicode_escape", "zlib", "big5"]) | st.text())
def test_the_result_can_always_be_stored(data, label):
    assert 0 not in decode(data, label).encode()


def test_half_a_character_and_a_null_are_dropped():
    assert decode(b"a+2AA-b\0c", "utf-7") == "abc"
