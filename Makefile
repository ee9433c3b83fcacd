# Needs only Python 3.11+ and make: uv goes into .tools, the project into .venv.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: serve test lint bench install

serve: install  ## start the service; pass options as ARGS="--port 9000"
	$(BIN)/minbf serve $(ARGS)

test: install
	$(BIN)/pytest $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: install  ## needs wrk; pick parts as ARGS="http client"
	$(BIN)/python -m benchmarks $(ARGS)

install: $(UV)
	$(UV) sync --locked --quiet --python $(PYTHON)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.14,<0.15"
