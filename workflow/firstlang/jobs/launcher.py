"""Start the local jobs from one Python that has loaded the libraries already. Loading takes longer than most jobs do.

A job's own command only passes its arguments and streams here, and waits. The job runs in a fork, and dies with that
command. Where there is no launcher, as on a cluster's nodes, the command runs the job itself.
"""

import fcntl
import gc
import importlib
import json
import os
import selectors
import signal
import socket
import sys
import traceback
from contextlib import suppress
from typing import Any, NoReturn

ADDRESS = "FIRSTLANG_LAUNCHER"
STREAMS = [0, 1, 2]
KILLED = 137
# What some jobs load only while they work.
LEARNING = ["firstlang.learners.loops", "scipy.optimize", "sklearn.linear_model", "sklearn.svm"]
DRAWING = ["matplotlib.backends.backend_agg", "matplotlib.backends.backend_pdf", "matplotlib.backends.backend_svg"]
LATE_IMPORTS = {
    "annotation.annotate_shard": ["firstlang.tagging.tagger"],
    "training.cross_validate": LEARNING,
    "training.train": LEARNING,
    "figures.confusion_matrices": DRAWING,
}


def hand_over(arguments: list[str]) -> int | None:
    """Have the launcher run a job, and return its exit status. Return None if there is no launcher."""
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(os.environ[ADDRESS])
        except (KeyError, OSError):
            return None
        request = {"arguments": arguments, "folder": os.getcwd(), "environment": dict(os.environ)}  # noqa: PTH109
        with suppress(OSError):
            socket.send_fds(connection, [b"."], STREAMS)
            connection.sendall(json.dumps(request).encode() + b"\n")
            if status := connection.recv(1):
                return status[0]
        return KILLED


def serve(address: str) -> None:
    """Serve until standard input is closed, which happens however the workflow ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    with socket.socket(socket.AF_UNIX) as listener, selectors.DefaultSelector() as waiting:
        with suppress(OSError):  # the jobs then start on their own
            listener.bind(address)
            listener.listen(256)
            waiting.register(listener, selectors.EVENT_READ)
        waiting.register(sys.stdin, selectors.EVENT_READ)
        print(flush=True)
        while all(ready.fileobj is listener for ready, _ in waiting.select()):
            with listener.accept()[0] as connection, suppress(OSError, ValueError):  # its command was killed
                _start(connection, listener)
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
    with suppress(ChildProcessError):
        while os.wait():
            pass


def _start(connection: socket.socket, listener: socket.socket) -> None:
    _, streams, _, _ = socket.recv_fds(connection, 1, len(STREAMS))
    with connection.makefile("rb") as file:
        request = json.loads(file.readline())
    job = request["arguments"][0]
    for name in ("firstlang.jobs.running", f"firstlang.jobs.{job.partition('.')[0]}", *LATE_IMPORTS.get(job, ())):
        with suppress(Exception):  # the job will meet the same error, and report it
            importlib.import_module(name)
    gc.freeze()
    if not os.fork():
        listener.close()
        _work(connection, streams, request)
    for stream in streams:
        os.close(stream)


def _work(connection: socket.socket, streams: list[int], request: dict[str, Any]) -> NoReturn:
    status = 1
    try:
        for stream, number in zip(streams, STREAMS, strict=True):
            os.dup2(stream, number)
        os.chdir(request["folder"])
        os.environ.clear()
        os.environ.update(request["environment"])
        signal.signal(signal.SIGINT, signal.default_int_handler)
        # When the command at the other end goes, the system sends SIGIO, which ends this process.
        fcntl.fcntl(connection, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(connection, fcntl.F_SETFL, os.O_ASYNC)
        os.register_at_fork(after_in_child=connection.close)
        from firstlang.jobs.running import main

        status = main(*request["arguments"])
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            connection.send(bytes([status]))
        os._exit(status)


if __name__ == "__main__":
    serve(sys.argv[1])
    os._exit(0)
