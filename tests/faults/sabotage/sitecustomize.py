"""Python runs this at its start. It gives the reader faults, which a mail's subject sets off."""

import ctypes
import os
import resource
import signal
import time

import referee.reading

_read = referee.reading.read


def _faulty_read(post, language, **known):
    match post.subject:
        case "exception":
            raise ZeroDivisionError
        case "segfault":
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            ctypes.string_at(0)
        case "out of memory" | "in hand at kill -9":
            os.kill(os.getpid(), signal.SIGKILL)
        case "in hand at SIGTERM":
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(0.5)
    return _read(post, language, **known)


referee.reading.read = _faulty_read
