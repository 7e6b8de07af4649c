import os
import subprocess
import sys

LOAD = """
from pubthemes.progress import Progress
from pubthemes.themes.em import load_kernel

class Printed(Progress):
    def note(self, message):
        print(message)

load_kernel(Printed())
"""


def test_only_the_run_that_compiles_says_so(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, later = (
        subprocess.check_output([sys.executable, "-c", LOAD], env=environment, text=True)
        for _ in range(2)
    )
    assert first.count("Compiling") == 1
    assert later == ""
