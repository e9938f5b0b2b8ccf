"""`referee doctor`"""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from referee.admin.doctor import examine
from referee.cli.options import ConfigOption, JsonOption
from referee.cli.terminal import counted, say
from referee.errors import Finding
from referee.settings.loading import load


def doctor(
    config: ConfigOption,
    as_json: JsonOption = False,
    test_reply: Annotated[
        bool, typer.Option("--test-reply", help="Post one reply in each forum, and read it back.")
    ] = False,
) -> None:
    """Try the database and every connection and credential, and say how to mend what fails.

    It shows a forum's last posts as it reads them, and sends nothing without --test-reply.
    Exits with 1 if anything fails.
    """
    findings = []
    for part, finding in examine(load(config), test_reply=test_reply):
        findings.append(finding)
        if as_json:
            print(json.dumps({"part": part, "ok": not finding.problem, **asdict(finding)}))
        else:
            _print(part, finding)
    problems = sum(bool(finding.problem) for finding in findings)
    if not as_json:
        say(f"{counted(problems, 'problem')}." if problems else "No problem was found.")
        if unchecked := [f.subject[0].lower() + f.subject[1:] for f in findings if f.unchecked]:
            say(f"Not checked: {'; '.join(dict.fromkeys(unchecked))}.")
    raise typer.Exit(1 if problems else 0)


def _print(part: str, finding: Finding) -> None:
    mark = ("?     ", "yellow") if finding.unchecked else ("ok    ", "green")
    say(("FAIL  ", "bold red") if finding.problem else mark, (f"{part}: ", "bold"), finding.subject)
    for line in filter(
        None, (finding.problem, finding.remedy, finding.unchecked, *finding.details)
    ):
        say("      ", line)
