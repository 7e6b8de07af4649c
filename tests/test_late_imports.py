"""The app's threads may each be the first to need a library."""

import ast
import subprocess
import sys
from pathlib import Path

import pubthemes

SOURCE = Path(pubthemes.__file__).parent
ALREADY_LOADED = {"scipy", "scipy.sparse"}
LOADS_NO_PARTS = {"pubthemes", "HanTa", "pylatexenc", "rich", "sklearn", *sys.stdlib_module_names}

TWO_THREADS = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
from pubthemes.progress import SILENT
from pubthemes.themes.em import load_kernel

def midway():
    while "numba.core.types" not in sys.modules:
        time.sleep(0.0005)
    load_kernel(SILENT)

sys.setswitchinterval(1e-4)
second = ThreadPoolExecutor().submit(midway)
load_kernel(SILENT)
second.result()
"""


def test_a_thread_can_ask_for_the_kernel_while_another_loads_it():
    subprocess.run([sys.executable, "-c", TWO_THREADS], check=True, timeout=120)


def entered_by_a_part(function):
    """Python locks each module by its name, so `import a.b` does not wait for `a` to finish."""
    loaded = set(ALREADY_LOADED)
    for node in ast.walk(function):
        if isinstance(node, ast.Import | ast.ImportFrom):
            name = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
            parent = name.rpartition(".")[0]
            if parent and parent not in loaded and name.split(".")[0] not in LOADS_NO_PARTS:
                yield name
            loaded.add(name)


def test_a_library_that_is_imported_late_is_entered_from_its_top():
    faults = [
        (path.name, name)
        for path in SOURCE.rglob("*.py")
        for function in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef)
        for name in entered_by_a_part(function)
    ]
    assert faults == []
