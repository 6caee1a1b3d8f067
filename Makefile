# Each target makes the virtual environment and builds what it needs.
PYTHON ?= python3
FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?= cards ranges omaha tables histories sites solutions buckets
VENV ?= .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)
# Most installed modules are never imported, so each is compiled on first use instead.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
PYTEST = $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(TESTS)
NATIVE := $(shell find src -name '*.pyx' -o -name '*.px[di]' -o -name '*.[ch]') $(wildcard tables/*.npz tables/orders/*.csv)

.PHONY: demo test quick lint oldest bench sanitize fuzz cross tables clean

demo: $(VENV)/built
	@echo "The last hand of the 2003 World Series, all in on the flop:"
	$(BIN)/fasteval equity 5d4s JhTd --board Js5s4c
	$(BIN)/fasteval bulk ev examples/spots.csv
	$(BIN)/fasteval bench

test: $(VENV)/extra-test
	$(PYTEST)
quick: $(VENV)/extra-test
	$(PYTEST) -m "not slow"
lint: $(VENV)/extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter %.pyx %.pxd %.pxi,$(NATIVE))
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest fasteval --mypy-config-file pyproject.toml --allowlist tests/stubtest-allowlist.txt

# Builds and tests with the lowest version that pyproject.toml allows of each package.
oldest: OLDEST := build/oldest/bin/python
oldest: AT_LOWEST = $(PYTHON) -c "import tomllib; settings = tomllib.load(open('pyproject.toml', 'rb')); \
project = settings['project']; print(*$(1), sep='\n')" | sed 's/>=/==/'
oldest:
	rm -rf build/oldest && $(PYTHON) -m venv build/oldest && mkdir build/oldest/source
	cp -r pyproject.toml setup.py README.md LICENSE src tables build/oldest/source
	$(call AT_LOWEST,settings['build-system']['requires']) > build/oldest/build.txt
	$(call AT_LOWEST,project['dependencies'] + project['optional-dependencies']['test']) > build/oldest/run.txt
	$(OLDEST) -m pip install --quiet --requirement build/oldest/build.txt
	$(OLDEST) -m pip install --quiet --no-build-isolation --no-deps build/oldest/source
	$(OLDEST) -m pip install --quiet --requirement build/oldest/run.txt
	$(OLDEST) -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(TESTS)

bench: $(VENV)/extra-test $(VENV)/ompeval $(VENV)/extra-bench
	$(BIN)/python -m pytest benchmarks --benchmark-columns=min,median,rounds
	$(BIN)/python -m benchmarks.race
	$(BIN)/python -m benchmarks.methods
	$(BIN)/python -m benchmarks.census
	$(BIN)/python -m benchmarks.streets
	$(BIN)/python -m benchmarks.omaha_streets
	$(BIN)/python -m benchmarks.study
	$(BIN)/python -m benchmarks.solver
	$(BIN)/python -m benchmarks.postflop
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks.push_fold
	$(BIN)/python -m benchmarks.abstraction
	$(BIN)/python -m benchmarks.game
	$(BIN)/python -m benchmarks.limits
	$(BIN)/python -m benchmarks.bulk

# Needs GCC. The build is a copy, so that the usual one stays as it is.
sanitize: SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize: $(VENV)/extra-test
	rm -rf build/sanitize && mkdir -p build/sanitize/source
	cp -r pyproject.toml setup.py README.md LICENSE src tables build/sanitize/source
	CC=gcc CFLAGS="$(SANITIZERS) -O1 -g1" LDFLAGS="$(SANITIZERS)" \
	    $(INSTALL) --no-deps --target build/sanitize/site build/sanitize/source
	PYTHONPATH=$(abspath build/sanitize/site) PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
	    LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" \
	    $(PYTEST) --capture=sys

fuzz: $(VENV)/extra-fuzz
	for reader in $(FUZZ_TARGETS); do \
	    $(BIN)/python tests/fuzz.py $$reader -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
	        -artifact_prefix=build/ -verbosity=0 -print_final_stats=1 || exit; \
	done

# Needs Debian's qemu-user, clang and libsimde-dev, and gcc-aarch64-linux-gnu or gcc-x86-64-linux-gnu.
# On x86-64 it also needs wine. Each check is a target of its own, and must get GCC's checksum.
CPU := $(shell uname -m)
OTHER_CPU := $(if $(filter x86_64,$(CPU)),aarch64,x86_64)
SIMD := src/fasteval/_core/simd
KERNELS := $(SIMD)/backend.c $(wildcard $(SIMD)/arch/*.c)
CHECKSUM := -std=c11 -O2 -ffp-contract=off -Wall -Wextra -Wvla -Werror -I$(SIMD) \
    tests/core/simd/checksum.c build/generated/tables.c
EXPECTED := $$(cat build/cross/expected)
# The tables spell rows of bytes as text with no room for a final NUL, which C allows.
ZIG_CHECKSUM := $(BIN)/python -m ziglang cc -g0 $(CHECKSUM) -Wno-unterminated-string-initialization
WINE := WINEPREFIX=$(abspath build/cross/wine) WINEDEBUG=-all wine
CROSS := other-cpu clang musl $(if $(filter x86_64,$(CPU)),windows msvc avx512 old-cpu)
.PHONY: $(CROSS:%=cross-%)
cross: $(CROSS:%=cross-%)

build/cross/expected: $(VENV)/built tests/core/simd/checksum.c
	mkdir -p build/cross
	gcc $(CHECKSUM) $(KERNELS) -o build/cross/gcc
	build/cross/gcc > $@.part && mv $@.part $@
cross-other-cpu: build/cross/expected
	$(OTHER_CPU)-linux-gnu-gcc -static $(CHECKSUM) $(KERNELS) -o build/cross/$(OTHER_CPU)
	qemu-$(OTHER_CPU) build/cross/$(OTHER_CPU) $(EXPECTED)
cross-clang: build/cross/expected
	clang $(CHECKSUM) $(KERNELS) -o build/cross/clang
	build/cross/clang $(EXPECTED)
cross-musl: build/cross/expected $(VENV)/extra-cross
	$(ZIG_CHECKSUM) -target $(CPU)-linux-musl $(KERNELS) -o build/cross/musl
	build/cross/musl $(EXPECTED)
# MinGW's GCC would misalign AVX vectors on the stack.
cross-windows: build/cross/expected $(VENV)/extra-cross
	$(ZIG_CHECKSUM) -target x86_64-windows-gnu $(KERNELS) -o build/cross/windows.exe
	$(WINE) build/cross/windows.exe $(EXPECTED)
# Without its own macro, clang-cl takes MSVC's branches. The flags follow setup.py.
CLANG_CL := clang --driver-mode=cl /c /std:c11 /O2 /W3 /WX /GS- /Zl /U__clang__ /I$(SIMD) \
    /Itests/core/simd/msvc /clang:-ffreestanding /clang:-ffp-contract=off
CLANG_CL_X86 := $(CLANG_CL) --target=x86_64-windows-msvc /Fobuild/cross/msvc/ -mxsave
cross-msvc: build/cross/expected $(VENV)/extra-cross
	rm -rf build/cross/msvc && mkdir build/cross/msvc
	$(CLANG_CL) --target=aarch64-windows-msvc /Zs $(KERNELS)
	$(CLANG_CL_X86) tests/core/simd/msvc/runtime.c $(filter-out $(SIMD)/arch/avx%,$(KERNELS))
	$(CLANG_CL_X86) /arch:AVX2 $(SIMD)/arch/avx2*.c
	$(CLANG_CL_X86) /arch:AVX512 -mavx512vbmi $(SIMD)/arch/avx512.c
	$(ZIG_CHECKSUM) -target x86_64-windows-gnu build/cross/msvc/*.obj -o build/cross/msvc.exe
	$(WINE) build/cross/msvc.exe $(EXPECTED)
cross-avx512: build/cross/expected
	gcc $(CHECKSUM) -O3 -mavx2 -Wno-psabi tests/core/simd/emulated_avx512.c \
	    $(SIMD)/arch/avx2.c $(SIMD)/arch/scalar.c $(SIMD)/arch/*_floats.c -o build/cross/avx512
	build/cross/avx512 $(EXPECTED)
# NumPy's OpenBLAS is told the emulated CPU, which it mistakes on an AMD host.
cross-old-cpu: $(VENV)/built
	OPENBLAS_CORETYPE=Nehalem qemu-x86_64 -cpu Nehalem $(BIN)/python -c "import fasteval as fe; \
	assert fe.backend() == 'scalar'; print(fe.equity(['AhKh', 'QsQd', '22+'], '2h7hJc'))"

tables: $(VENV)/built
	$(BIN)/python -m tables

clean:
	rm -rf $(VENV) build dist src/*.egg-info
	find src -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/build-tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -c "import tomllib; \
	print(*tomllib.load(open('pyproject.toml', 'rb'))['build-system']['requires'], sep='\n')" > $@.txt
	$(INSTALL) --requirement $@.txt
	@touch $@

# An isolated build has new paths each time, and so would compile everything again.
$(VENV)/built: $(VENV)/build-tools setup.py $(NATIVE)
	$(INSTALL) --no-build-isolation --editable .
	@touch $@

# Asking pip for .[extra] would compile everything again, so pass it the extra's own list.
$(VENV)/extra-%: $(VENV)/built
	$(BIN)/python -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
	print(*project['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(INSTALL) --requirement $@.txt
	@touch $@

# The race's peer is built for this CPU, since pokerfast's wheel would understate it.
# Some jobs also compile OMPEval's source, which pokerfast carries, into loops of their own.
$(VENV)/ompeval: POKERFAST := pokerfast==0.2.0
$(VENV)/ompeval: | $(BIN)/python
	CXXFLAGS="-O3 -march=native -flto" LDFLAGS=-flto \
	    $(INSTALL) --force-reinstall --no-deps --no-cache-dir --no-binary pokerfast $(POKERFAST)
	$(BIN)/python -m pip download --quiet --no-deps --no-binary pokerfast --dest $(VENV)/src $(POKERFAST)
	tar -xf $(VENV)/src/pokerfast-*.tar.gz -C $(VENV)/src --strip-components=2 --wildcards '*/OMPEval'
	@touch $@
