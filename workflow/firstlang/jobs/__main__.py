"""python -m firstlang.jobs MODULE.FUNCTION CALL_AS_JSON

`snakemake --dry-run --printshellcmds` shows each job's command, which can be run by hand.
"""

import os
import sys

from firstlang.jobs.launcher import hand_over

try:
    status = hand_over(sys.argv[1:])
except KeyboardInterrupt:
    status = 130
if status is None:
    from firstlang.jobs.running import main

    status = main(*sys.argv[1:])
    sys.stdout.flush()
os._exit(status)  # taking the modules apart would be slow
