"""Builds the extensions. All other settings are in pyproject.toml."""

import hashlib
import multiprocessing
import os
import re
import shlex
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/fasteval/_core")
SIMD = CORE / "simd"
GENERATED = Path("build/generated")
OBJECTS = Path("build/objects")
# No -march: kernels name their own targets. No fused multiply-add: back ends must agree exactly.
GCC_FLAGS = ["-O3", "-g0", "-fno-wrapv", "-ffp-contract=off", "-fvisibility=hidden"]
# These two passes take half the time that GCC spends on the kernels, and gain nothing there.
GCC_FLAGS += ["-fno-gcse", "-fno-gcse-after-reload"]
MSVC_FLAGS = ["/std:c11", "/utf-8"]
# MSVC has no targets for functions, and would mix slow SSE instructions in with the AVX ones.
MSVC_TARGETS = {"avx2": "/arch:AVX2", "avx2_floats": "/arch:AVX2", "avx512": "/arch:AVX512"}


def initialiser(table: np.ndarray) -> str:
    """C fills in zeros itself, and compiles much faster without them, and with bytes as text."""
    if table.ndim == 0:
        return str(table)
    if table.ndim == 1 and table.dtype == np.uint8 and len(table) < 4000:  # MSVC's limit for text
        digits = table.tobytes().rstrip(b"\0").hex(" ")
        return '"' + (f" {digits}".replace(" ", "\\x") if digits else "") + '"\n'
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
    """One module per .pyx. The one that scores links the kernels and tables, and lends them."""
    linked = [*sorted(SIMD.rglob("*.c")), tables_as_c()] if source.parent.name == "score" else []
    return Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [path.as_posix() for path in (source, *linked)],
        include_dirs=[str(source.parent), str(SIMD), "src/fasteval/include", np.get_include()],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_25_API_VERSION")],
    )


def with_headers(source: Path, folders: list[Path], found: dict[Path, bytes]) -> dict[Path, bytes]:
    """The text of a C file, and of all that it includes from these folders."""
    found[source] = source.read_bytes()
    for name in re.findall(rb'#include "(.+?)"', found[source]):
        for header in (folder / name.decode() for folder in (source.parent, *folders)):
            if header not in found and header.is_file():
                with_headers(header, folders, found)
    return found


class BuildExtensions(build_ext):
    """Compiles the C files side by side, and each only if it or one of its headers has changed."""

    def build_extensions(self) -> None:
        if not getattr(self.compiler, "initialized", True):
            self.compiler.initialize()  # MSVC, which two threads must not do at once
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = [
                (module, pool.submit(self.object_of, source, module))
                for module in sorted(self.extensions, key=lambda module: -len(module.sources))
                for source in module.sources
            ]
        for module, job in jobs:
            module.sources, module.extra_objects = [], [*module.extra_objects, job.result()]
        self.force = True
        super().build_extensions()

    def flags_for(self, source: str) -> list[str]:
        if self.compiler.compiler_type != "msvc":
            return GCC_FLAGS + shlex.split(os.environ.get("CFLAGS", ""))
        target = self.plat_name == "win-amd64" and MSVC_TARGETS.get(Path(source).stem)
        return [*MSVC_FLAGS, target] if target else MSVC_FLAGS

    def object_of(self, source: str, module: Extension) -> str:
        flags = self.flags_for(source)
        texts = with_headers(Path(source), list(map(Path, module.include_dirs)), {})
        tools = sys.version, getattr(self.compiler, "compiler_so", ""), flags
        digest = hashlib.sha256(b"".join([repr(tools).encode(), *texts.values()])).hexdigest()
        (target,) = self.compiler.object_filenames([source], output_dir=str(OBJECTS))
        stamp = Path(f"{target}.sha256")
        if not (stamp.exists() and stamp.read_text() == digest):
            stamp.unlink(missing_ok=True)
            options = {"macros": module.define_macros, "include_dirs": module.include_dirs}
            self.compiler.compile([source], str(OBJECTS), extra_postargs=flags, **options)
            stamp.write_text(digest)
        return target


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
            "auto_pickle": False,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "freethreading_compatible": True,
        },
    ),
)
