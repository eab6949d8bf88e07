"""Runs a command. Its last line of output is the command's status, CPU time and peak memory, which Node cannot get."""

import json
import os
import sys

_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
unit = 1 if sys.platform == "darwin" else 1024
measured = {
    "status": os.waitstatus_to_exitcode(status),
    "seconds": usage.ru_utime + usage.ru_stime,
    "bytes": usage.ru_maxrss * unit,
}
print(json.dumps(measured))
