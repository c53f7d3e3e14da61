"""Run one job, and record its time, its memory and any mistake of the user's.

python -m firstlang.jobs MODULE.FUNCTION RESULTS_FOLDER ARGUMENTS_AS_JSON LOG
"""

import gc
import importlib
import json
import os
import resource
import sys
import time
from contextlib import suppress
from pathlib import Path

from firstlang.errors import UserError, explained
from firstlang.files import write_json
from firstlang.results import Results


def main(job: str, root: str, arguments: str, log: str) -> int:
    started, error = time.monotonic(), None
    module, function = job.split(".")
    try:
        with explained():
            getattr(importlib.import_module(f"firstlang.jobs.{module}"), function)(
                Results(Path(root)), **json.loads(arguments)
            )
    except UserError as mistake:
        error = str(mistake)
        print(error, file=sys.stderr)
    usage = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    record = {
        "seconds": round(time.monotonic() - started, 2),
        "cpu_seconds": round(sum(part.ru_utime + part.ru_stime for part in usage), 2),
        "peak_megabytes": max(part.ru_maxrss for part in usage) // (2**20 if sys.platform == "darwin" else 2**10),
    }
    with suppress(OSError):  # on a full disk, the error above matters more
        write_json(Path(log), record)
        if error:  # It may name a writer's file, so it stays in work/.
            write_json(Results(Path(root)).work / "errors" / f"{os.getpid()}.json", error)
    return 1 if error else 0


if __name__ == "__main__":
    # A job is short, and most of its objects are modules: searching them for cycles, or taking them apart at the end,
    # would cost a fifth of its time.
    gc.set_threshold(200_000)
    status = main(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)
