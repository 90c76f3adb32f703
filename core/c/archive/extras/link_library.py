"""PlatformIO runs this to link the library that suits the board's compiler and flags."""

from __future__ import annotations

import subprocess
from pathlib import Path
from typing import Any

from SCons.Script import Import  # type: ignore

Import("env")
env: Any = globals()["env"]

# The best comes first.
LIBRARIES = ("cortex-m3", "cortex-m0", "rv32imafc", "rv32imc", "host")


def words(text: str) -> list[str]:
    """Expand PlatformIO's variables into the words of a command."""
    return [str(word).strip('"') for word in env.subst_list(text)[0]]


def macros_of(header: Path) -> list[str]:
    """Preprocess with only the flags that name the processor, as others may need more files."""
    prefixes = ("-m", "--target=", "@")
    flags = [flag for flag in words("$CFLAGS $CCFLAGS") if flag.startswith(prefixes)]
    command = [*words("$CC"), *flags, "-E", "-dM", str(header)]
    # With no library there is no macro, and the header gives the error where it is included.
    run = subprocess.run(command, env=env["ENV"], capture_output=True, text=True, check=False)
    return run.stdout.split()


# PlatformIO runs the script in the script's own folder.
source = Path.cwd().parent / "src"
macros = macros_of(source / "gridhop_chip.h")
for library in LIBRARIES:
    if "GRIDHOP_RUNS_" + library.upper().replace("-", "_") in macros:
        env.Append(LIBPATH=[str(source / library)], LIBS=["gridhop"])
        break
