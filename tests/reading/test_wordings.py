"""Sloppy posts and chat in both languages, from `wordings.toml`."""

import tomllib
from pathlib import Path

import pytest

from referee.reading.doubts import Doubt, certainty, gravest
from tests.reading.posts import read_text

WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))


def meaning(text, language):
    content = read_text(text, language=language, writer="Gisela", referee="Mausbot")
    if len(content.words) > 1:
        return "several"
    for word in content.words:
        doubt = gravest(word.doubt, Doubt.DENIED if content.doubts_step else None)
        return f"{certainty(doubt).name} {word.direction.name}".lower()
    others = {
        " ".join(f"!{command}" for command in content.commands): content.commands,
        f"meant {content.did_you_mean}": content.did_you_mean is not None,
        "cell {},{}".format(*content.named_cell or "--"): content.named_cell,
        "help": content.addresses_referee or content.asks_how,
        "ok": content.agrees,
    }
    return next((name for name, found in others.items() if found), "chat")


@pytest.mark.parametrize(
    ("language", "meant"),
    [(language, meant) for language in WORDINGS for meant in WORDINGS[language]],
)
def test_each_wording_is_read_as_it_is_meant(language, meant):
    found = {text: meaning(text, language) for text in WORDINGS[language][meant]}

    assert {text: read for text, read in found.items() if read != meant} == {}
