# A thin front for CMake. Each target installs the Debian packages that it lacks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS,TARGET)
build = cmake -S . -B $(1) --log-level=WARNING $(2) && cmake --build $(1) --parallel $(JOBS) --target $(3)
ctest = ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all python page editor edit run demo install deb test distribution faults limits sanitize fuzz coverage bench lint format docs clean

all:
	@scripts/need build
	@$(call build,build,,cyano)

python:
	@scripts/need build python
	@$(call build,build,-DCYANOTYPE_PYTHON=ON,cyano cyanotype_python)

editor/node_modules/.package-lock.json: editor/package-lock.json
	@scripts/need editor
	cd editor && npm ci --no-audit --no-fund

editor/dist/editor.js: editor/node_modules/.package-lock.json editor/index.html $(shell find editor/src -type f)
	cd editor && npm run --silent build

page: editor/dist/editor.js
	@scripts/need build editor

editor: page
	@$(call build,build,-DCYANOTYPE_EDITOR=ON,cyano)

# On copies, which keep their edits until `make clean`.
edit: editor
	mkdir -p build/playground
	for file in examples/door.t3d $(foreach name,animation character combat quest resources,examples/$(name)/*.json); \
		do [ -e build/playground/$${file##*/} ] || cp $$file build/playground; done
	build/cyano edit build/playground

run: all
	build/cyano run examples/door.t3d

installed = cyano cyanotype_shared cyanotype_runtime_shared

install:
	@scripts/need build
	@$(call build,build,,$(installed))
	cmake --install build --prefix "$(PREFIX)"

deb:
	@scripts/need build deb
	@$(call build,build,,$(installed))
	cpack --config build/CPackConfig.cmake -B build

# The game plays without its editor where the page cannot be built.
demo:
	@scripts/need build demo
	@$(MAKE) page && editor=ON || editor=OFF; $(call build,build,-DCYANOTYPE_DEMO=ON -DCYANOTYPE_EDITOR=$$editor,arcade)
	build/examples/arcade/arcade examples/arcade build/arcade.save

everything = -DCYANOTYPE_TESTS=ON -DCYANOTYPE_PYTHON=ON -DCYANOTYPE_DEMO=ON -DCYANOTYPE_EDITOR=ON

test: page
	@scripts/need build python demo test browser
	@$(call build,build,$(everything),all)
	$(call ctest,build)

# The slow checks: a git URL, ThreadSanitizer, MinGW-w64 and the .deb.
distribution:
	@scripts/need build test package deb cross
	@$(call build,build,,$(installed))
	$$(command -v pytest-3 || command -v pytest) -v -p no:cacheprovider tests/package/check_distribution.py

# The costly side of each limit, with its time and memory. It needs 8 GB.
limits: all
	@scripts/need test
	FULL_LIMITS=1 $$(command -v pytest-3 || command -v pytest) -q -p no:cacheprovider tests/limits/test_limits.py

# With the switch in place of threaded dispatch, so that between them the two test runs cover both.
sanitize: page
	@scripts/need build python demo test
	@$(call build,build-sanitize,$(everything) -DCYANOTYPE_WERROR=ON -DCYANOTYPE_SWITCH_DISPATCH=ON \
		-DCYANOTYPE_SANITIZE='address$(comma)undefined$(comma)float-cast-overflow' \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-g1 -Og',all)
	$(call ctest,build-sanitize)
comma := ,

fuzz:
	@scripts/need build test fuzz
	scripts/fuzz

coverage: page
	@scripts/need build python demo test coverage
	JOBS=$(JOBS) scripts/coverage

# Fails the first allocation from each chain of calls. FAULTS=all fails every one.
FAULTS ?= callers
faults:
	@scripts/need build test
	@$(call build,build,-DCYANOTYPE_TESTS=ON,cyano $(addprefix faults_allocation_,worlds commands editing library))
	CYANO_FAULTS=$(FAULTS) $(call ctest,build) --verbose --timeout 0 -R '^faults_(allocation_|memory_limit)'

bench: page
	@scripts/need build test bench browser
	@$(call build,build,-DCYANOTYPE_TESTS=ON -DCYANOTYPE_EDITOR=ON,cyano bench_reload bench_embedding)
	bench/speed.py build/cyano --chart build/speed.svg
	bench/growth.py build/cyano --instructions
	bench/world_growth.py build/cyano
	mkdir -p build/bench/reload && build/bench/bench_reload build/bench/reload
	build/bench/bench_embedding
	cd editor && npm run --silent bench

lint: page
	@scripts/need build python demo test lint
	JOBS=$(JOBS) scripts/lint

format: page
	@scripts/need lint
	git ls-files -z '*.c' '*.h' | xargs -0 clang-format -i
	cd editor && npm run --silent format

docs:
	@scripts/need build
	@$(call build,build,,write_reference cyano)
	rm -f docs/reference/*.md docs/images/graphs/*.svg
	build/write_reference docs/reference
	scripts/draw-graphs build/cyano docs/images/graphs

clean:
	rm -rf build build-* editor/dist editor/test-results
