"""Python runs this at its start. It gives the reader faults, which a mail's subject sets off."""

import ctypes
import os
import resource
import signal
import sys
import time

import referee.reading

_read = referee.reading.read


def _faulty_read(post, language, **known):
    worker = os.getppid() if "referee.child_process" in sys.orig_argv else os.getpid()
    match post.subject:
        case "exception":
            raise ZeroDivisionError
        case "segfault":
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            ctypes.string_at(0)
        case "out of memory":
            os.kill(os.getpid(), signal.SIGKILL)
        case "in hand at SIGTERM":
            os.kill(worker, signal.SIGTERM)
            time.sleep(0.5)
        case "in hand at kill -9":
            for process in worker, os.getpid():
                os.kill(process, signal.SIGKILL)
    return _read(post, language, **known)


referee.reading.read = _faulty_read
