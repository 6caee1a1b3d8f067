"""Builds the extensions. All other settings are in pyproject.toml."""

import os
import shlex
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


def tables_as_c() -> Path:
    """Spell out the committed tables as C arrays, so that importing reads no file."""
    lines = ['#include "tables.h"']
    for archive in sorted(Path("tables").glob("*.npz")):
        with np.load(archive) as tables:
            for name, table in tables.items():
                shape = "".join(f"[{length}]" for length in table.shape)
                values = str(table.tolist()).replace("[", "{").replace("]", "}\n")
                lines.append(f"ALIGNED const {table.dtype.name}_t {name}{shape} = {values};")
    rows = Path("tables/order.csv").read_text().split()[1:]
    lines.append(f'const char HAND_ORDER[] = "{" ".join(row.split(",")[0] for row in rows)}";')
    source, target = "\n".join(lines) + "\n", GENERATED / "tables.c"
    if not target.exists() or target.read_text() != source:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(source)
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
        if self.compiler.compiler_type != "msvc":
            for module in self.extensions:
                module.extra_compile_args = GCC_FLAGS + shlex.split(os.environ.get("CFLAGS", ""))
        super().build_extensions()


setup(
    cmdclass={"build_ext": BuildExtensions},
    ext_modules=cythonize(
        [extension(source) for source in sorted(CORE.rglob("*.pyx"))],
        build_dir=str(GENERATED),
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "freethreading_compatible": True,
        },
    ),
)
