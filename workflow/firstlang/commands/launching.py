"""Keep a launcher of jobs running for as long as the workflow does."""

import atexit
import os
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory

from firstlang.jobs.launcher import ADDRESS

# A job spreads its folds over processes, so each of those needs one thread.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# The C library would hand each large array's memory back to the system, and ask for it again for the next.
KEEPING_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(256 << 20)}
FORK_SAFE_CUDA = {"PYTORCH_NVML_BASED_CUDA_CHECK": "1"}  # or looking for a GPU would keep the forks from using it


def start_launcher() -> None:
    """Only Linux forks safely. The socket is in a folder that no other user can enter."""
    if sys.platform != "linux":
        return
    with suppress(OSError):  # the jobs then start on their own
        folder, pipe = TemporaryDirectory(prefix="firstlang-"), subprocess.PIPE
        command = [sys.executable, "-P", "-m", "firstlang.jobs.launcher", address := f"{folder.name}/jobs"]
        environment = os.environ | ONE_THREAD | KEEPING_MEMORY | FORK_SAFE_CUDA
        launcher = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
        assert launcher.stdout
        launcher.stdout.readline()
        os.environ[ADDRESS] = address
        atexit.register(folder.cleanup)
        atexit.register(launcher.communicate)
