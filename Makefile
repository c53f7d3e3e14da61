PYTHON ?= python3
CORES ?= 8
GPU ?= $(shell nvidia-smi >/dev/null 2>&1 && echo yes)
TORCH := $(shell grep -s '^torch==' requirements.lock)
TORCH_CPU_INDEX ?= https://download.pytorch.org/whl/cpu

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check

.PHONY: all install install-dev test test-cluster lint benchmark accuracy lock

all: install
	$(BIN)/snakemake --cores $(CORES)

test: install-dev
	$(BIN)/pytest -n 2

test-cluster: install-dev
	bash tests/cluster/with-slurm.sh $(BIN)/pytest tests/cluster/test_slurm.py

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: install-dev
	$(BIN)/python benchmarks/run.py

accuracy: install-dev
	$(BIN)/python benchmarks/accuracy.py

# Pins the newest releases that pyproject.toml allows. PyTorch moves only with `make lock TORCH=torch==VERSION`.
lock: | $(BIN)/pip
	$(INSTALL) --quiet --dry-run --ignore-installed --report .venv/resolved.json '$(TORCH)' --editable '.[dev]'
	$(BIN)/python .ci/pins.py .venv/resolved.json requirements.lock

install: .venv/installed
install-dev: .venv/installed-dev

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "firstlang needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# On Linux, plain PyTorch brings gigabytes of CUDA. With no GPU, look for the CPU build where pip usually looks, then
# at PyTorch's own index. If neither has it, the last line installs the plain one.
.venv/installed: pyproject.toml requirements.lock | $(BIN)/pip
	@if [ "$$(uname)" = Linux ] && [ "$(GPU)" != yes ]; then \
	    $(INSTALL) --no-deps '$(TORCH)+cpu' 2>/dev/null \
	    || $(INSTALL) --no-deps '$(TORCH)+cpu' --index-url $(TORCH_CPU_INDEX) || true; \
	fi
	$(INSTALL) --constraint requirements.lock --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --constraint requirements.lock --editable '.[dev]'
	@touch $@
