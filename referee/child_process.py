"""Calling functions in a child process, which may be killed or die without harm to its parent.

Calls and results go pickled through the child's standard input and output. The child ends with its
input, so it never outlives the parent.
"""

import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_SIGNALS = {each.value: each.name for each in signal.Signals}


class ChildDiedError(Exception):
    """The child ended during a call. The message says how."""


class ChildRaisedError(Exception):
    """The function raised. The message is its traceback."""


class ChildProcess:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        process = self._process
        assert process.stdin and process.stdout  # noqa: PT018
        try:
            pickle.dump(partial(function, *arguments, **options), process.stdin)
            process.stdin.flush()
            result, trace = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            status = process.returncode
            raise ChildDiedError(_SIGNALS.get(-status, f"exit status {status}")) from None
        if trace:
            raise ChildRaisedError(trace)
        return cast(T, result)

    def kill(self) -> None:
        """Another thread may call this, to cut a call short."""
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:  # Leaving it closes the pipes.
            pass
        self._process.wait()


def _answer_calls() -> None:
    answer: tuple[object, str | None]
    while True:
        call = pickle.load(sys.stdin.buffer)
        try:
            answer = call(), None
        except Exception:  # noqa: BLE001 (the parent raises it)
            answer = None, traceback.format_exc()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    # Ctrl-C and systemd signal all of the service's processes, but the parent decides when to end.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        _answer_calls()
