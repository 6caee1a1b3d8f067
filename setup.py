"""Builds the extensions. All other settings are in pyproject.toml."""

import multiprocessing
import os
import shlex
from collections import defaultdict
from pathlib import Path

import numpy as np
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/fasteval/_core")
SIMD = CORE / "simd"
GENERATED = Path("build/generated")
# No -march: kernels name their own targets. No fused multiply-add: back ends must agree exactly.
GCC_FLAGS = ["-O3", "-g0", "-fno-wrapv", "-ffp-contract=off", "-fvisibility=hidden"]


def initialiser(table: np.ndarray) -> str:
    """C fills in zeros itself, and compiles much faster without them."""
    if table.ndim == 0:
        return str(table)
    if table.ndim == 1:
        return "{" + (",".join(map(str, np.trim_zeros(table, "b").tolist())) or "0") + "}\n"
    return "{" + ",".join(map(initialiser, table if table.any() else table[:1])) + "}"


def tables_as_c() -> Path:
    """Spell out the committed tables in C, so that importing reads no file."""
    archives = sorted(Path("tables").glob("*.npz"))
    orders = sorted(Path("tables/orders").glob("*.csv"))
    target = GENERATED / "tables.c"
    newest = max(path.stat().st_mtime for path in [Path("setup.py"), *archives, *orders])
    if target.exists() and target.stat().st_mtime > newest:  # pip runs this script three times
        return target

    tables = {}
    for archive in archives:
        with np.load(archive) as arrays:
            tables |= arrays
    lines, fields = ['#include "tables.h"'], defaultdict(list)
    for name, table in tables.items():
        ranking, _, field = name.partition(".")
        if field:
            fields[ranking].append(f".{field} = {initialiser(table)}")
        else:
            shape = "".join(f"[{length}]" for length in table.shape)
            lines.append(f"ALIGNED const {table.dtype}_t {name}{shape} = {initialiser(table)};")
    lines += [f"ALIGNED const Ranking {name} = {{{','.join(of)}}};" for name, of in fields.items()]
    for order in orders:
        classes = " ".join(row.split(",")[0] for row in order.read_text().split()[1:])
        letters = initialiser(np.frombuffer(classes.encode(), np.uint8))
        lines.append(f"const char {order.stem.upper()}_ORDER[{len(classes) + 1}] = {letters};")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text("\n".join(lines) + "\n")
    return target


def extension(source: Path) -> Extension:
    """One module per .pyx. The evaluator alone links the kernels and tables, and lends them."""
    linked = [*sorted(SIMD.rglob("*.c")), tables_as_c()] if source.stem == "evaluator" else []
    return Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [path.as_posix() for path in (source, *linked)],
        depends=[path.as_posix() for path in CORE.parent.rglob("*.h")],
        include_dirs=[str(CORE), str(SIMD), np.get_include()],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_25_API_VERSION")],
    )


class BuildExtensions(build_ext):
    def build_extensions(self) -> None:
        self.parallel = os.cpu_count()
        # The evaluator takes longest, so the others are compiled beside it.
        self.extensions.sort(key=lambda module: len(module.sources), reverse=True)
        if self.compiler.compiler_type != "msvc":
            for module in self.extensions:
                module.extra_compile_args = GCC_FLAGS + shlex.split(os.environ.get("CFLAGS", ""))
        super().build_extensions()


setup(
    cmdclass={"build_ext": BuildExtensions},
    ext_modules=cythonize(
        [extension(source) for source in sorted(CORE.parent.rglob("*.pyx"))],
        build_dir=str(GENERATED),
        include_path=["src"],
        # A worker that is not forked would run this script again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "freethreading_compatible": True,
        },
    ),
)
