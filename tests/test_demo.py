import re
import subprocess
import urllib.request

from imapclient import IMAPClient

from tests.support.command import REFEREE


def read_until(demo, pattern):
    seen = ""
    for line in demo.stdout:
        seen += line
        if re.search(pattern, line):
            return seen
    raise AssertionError(f"The demo ended without {pattern!r}:\n{seen}")


def test_the_demo_plays_its_script_and_then_with_a_person(tmp_path):
    errors = tmp_path / "errors"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        errors.open("w") as stderr,
        subprocess.Popen([*REFEREE, "demo", "--play"], stderr=stderr, **pipes) as demo,
    ):
        try:
            shown = read_until(demo, "Ctrl-C ends")
            assert all(words in shown for words in ("twice in a row", "Lost", "Won", "Zug 4: Emma"))

            with urllib.request.urlopen(re.search(r"web pages: (\S+)", shown)[1]) as page:
                assert b"t/" in page.read()
            port = int(re.search(r"IMAP 127.0.0.1:(\d+)", shown)[1])
            with IMAPClient("127.0.0.1", port, ssl=False, timeout=60) as mail_program:
                mail_program.login("guest@example.org", "cheese")
                assert mail_program.select_folder("INBOX")[b"EXISTS"] == 2

            print("up", file=demo.stdin, flush=True)
            read_until(demo, "does not work")
            demo.stdin.close()
            assert demo.wait(timeout=60) == 0
            assert errors.read_text() == ""
        finally:
            demo.kill()
