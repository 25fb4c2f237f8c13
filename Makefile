# Each command sets up what it needs in a virtual environment of its own, .venv.
PYTHON ?= python3
VENV ?= .venv
DEMO ?= sparks
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NATIVE := $(wildcard native/*/*.?pp)
BINDING := $(wildcard src/hitmask/_core/*.* src/hitmask/_core/*/*.*)

.PHONY: run test lint format bench demo fuzz stub docs wheels clean

run: $(VENV)/built
	@mkdir -p build
	$(BIN)/hitmask check examples/troll.png examples/sword.png --at -36 22 --picture build/check.png

test: $(VENV)/test
	$(BIN)/python -m pytest -q -n auto $(ARGS)

lint: $(VENV)/test $(VENV)/lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pyright --pythonpath $(BIN)/python
	$(BIN)/python -m mypy.stubtest hitmask._core --allowlist tests/stubtest-allowlist.txt
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/cython-lint $(filter %.pyx %.pxi %.pxd,$(BINDING))
	@$(BIN)/clang-format --dry-run --Werror $(NATIVE) $(filter %.hpp,$(BINDING)) tests/native/*.?pp

format: $(VENV)/lint
	$(BIN)/ruff format
	@$(BIN)/clang-format -i $(NATIVE) $(filter %.hpp,$(BINDING)) tests/native/*.?pp

bench: $(VENV)/demos $(VENV)/bench
	$(BIN)/python benchmarks/run.py $(ARGS)

demo: $(VENV)/demos
	$(BIN)/hitmask demo $(DEMO) $(ARGS)

fuzz: $(VENV)/demos $(VENV)/fuzz
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python fuzz/run.py $(ARGS)

stub: $(VENV)/built
	$(BIN)/python tools/write_stub.py

docs: $(VENV)/docs
	rm -rf build/site
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env -d build/doctrees docs build/site
	@echo "Open build/site/index.html"

wheels: $(VENV)/wheels
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python tools/wheels $(ARGS)

clean:
	rm -rf $(VENV) build

# Each of these files records that a step has been done.
$(VENV)/tools: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --group build
	@touch $@

$(VENV)/built: $(VENV)/tools CMakeLists.txt $(NATIVE) $(BINDING)
	PATH="$(abspath $(BIN)):$$PATH" $(INSTALL) --no-build-isolation -Cbuild-dir=$(VENV)/build -e .
	@touch $@

$(VENV)/demos: $(VENV)/tools | $(VENV)/built
	$(INSTALL) --no-build-isolation -Cbuild-dir=$(VENV)/build -e ".[demos]"
	@touch $@

$(VENV)/test: $(VENV)/tools | $(VENV)/built
	$(INSTALL) --no-build-isolation -Cbuild-dir=$(VENV)/build -e ".[arcade,demos,zstd]" --group test
	$(INSTALL) --no-deps --group engines
	@touch $@

$(VENV)/bench $(VENV)/docs $(VENV)/fuzz $(VENV)/lint $(VENV)/wheels: $(VENV)/tools
	$(INSTALL) --group $(notdir $@)
	@touch $@
