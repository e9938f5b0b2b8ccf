"""Feeds the mail parser, the readers and the judge with atheris. CI does not run it.

pip install atheris
python -m tests.fuzz.fuzz_readers CORPUS_FOLDER -max_total_time=900 -timeout=10
"""

import json
import mailbox
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["referee"]):
    from referee.channels.base import RawPost
    from referee.channels.mail.parsing import parse_mail
    from referee.judging import follow, judge
    from referee.matching.context import PlayerPost
    from referee.matching.fingerprints import fingerprint_of
    from referee.posts import Body, Markup
    from referee.reading.encoding import decode
    from referee.reading.reader import read, read_pasted

from tests.reading.posts import MARKS, post
from tests.reading.test_wordings import WORDINGS
from tests.support.games import playing
from tests.support.manglings import drawn, mangled, red
from tests.support.manglings_programs import FORUMS, MAIL

CASES = Path(__file__).parents[1] / "cases"
PLAYED = playing("R")
PLAYED.post("bernd", f"Das geht ja gut los mit unserer Maus.\n!rechts\n> {PLAYED.board()}")
HISTORY = PLAYED.history
ANSWERED = HISTORY.post("p3")
HEAD = (
    "From: Anna <anna@example.org>\nMessage-ID: <1@example.org>\nSubject: =?utf-8?q?M=C3=A4use?=\n"
)


def read_every_way(data):
    text = decode(data)
    raw_post = RawPost(data, datetime(2026, 3, 1, tzinfo=UTC))
    contents = [
        read(parse_mail(raw_post, own_address="maus@example.org"), "de"),
        read(post(*(Body(markup, text) for markup in Markup)), "en"),
        read_pasted(text),
        read(post(Body(Markup.TEXT, text), subject=text[:40]), "de", answered=ANSWERED),
    ]
    answer = PlayerPost("p", "clara", raw_post.arrived, contents[-1], "p3", len(data) % 2 == 0)
    for rule in judge, follow:
        fingerprint_of(answer.content, rule(PLAYED.thread, answer, HISTORY, PLAYED.rules).thread)
    for row in (row for content in contents for copy in content.boards for row in copy.rows):
        assert set(row.marks) <= set("SZ12345xo_?")
        assert row.red <= set(range(1, len(row.marks) + 1))


def sow(corpus):
    """Writes a mail from each imitated program, the sloppy posts, and the saved threads' ends."""
    corpus.mkdir(parents=True, exist_ok=True)
    rows = [row.replace("o", red("o")) for row in MARKS]
    for seed, program in enumerate(MAIL + FORUMS):
        parts = "".join(
            f"--b\nContent-Type: text/{'html' if body.markup is Markup.HTML else 'plain'};"
            f" charset=utf-8; format=flowed\n\n{body.content}\n"
            for body in program(mangled(rows, Random(seed)), drawn(MARKS), ["!hoch"])
        )
        mail = f"{HEAD}Content-Type: multipart/alternative; boundary=b\n\n{parts}--b--\n"
        (corpus / program.__name__).write_bytes(mail.encode())
    sloppy = (text for meanings in WORDINGS.values() for each in meanings.values() for text in each)
    step = PLAYED.board((2, 3))
    shapes = [step, step.replace("_", "⬜"), step.replace("|", "]["), step[:90], f"~~{step}~~"]
    for number, text in enumerate([*sloppy, *shapes, f"Na?\n1.1.26 9:00:\n!rechts\n{step}"]):
        (corpus / f"text{number}").write_bytes(text.encode())
    for path in CASES.glob("*/*.mbox"):
        (corpus / path.name).write_bytes(mailbox.mbox(path).values()[-1].as_bytes())
    for path in CASES.glob("*/*.jsonl"):
        last = json.loads(path.read_bytes().splitlines()[-1])
        (corpus / path.name).write_bytes(last["body"].encode())


if __name__ == "__main__":
    sow(Path(sys.argv[1]))
    atheris.Setup(sys.argv, read_every_way)
    atheris.Fuzz()
