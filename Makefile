# A thin front for CMake. Each target first installs the Debian packages that it lacks.

JOBS ?= $(shell nproc)
# Several tests mostly wait.
TEST_JOBS ?= $(shell expr $(JOBS) + 2)
SOURCES = $(shell find include src sdk tools tests bench examples -name '*.[ch]')
ROM_SOURCES = $(filter sdk/demo/%.c sdk/probes/%.c sdk/kit/%.c tests/roms/%.c tests/kit/roms/%.c,$(SOURCES))
HOST_SOURCES = $(filter-out $(ROM_SOURCES) %.h,$(SOURCES))
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,PACKAGES,OPTIONS[,TARGET])
define build
	@tools/install-packages $(2)
	@cmake -S . -B $(1) --log-level=WARNING $(3)
	@cmake --build $(1) --parallel $(JOBS) $(if $(4),--target $(4))
endef

.PHONY: all install package library demo test sanitize fuzz lint format bench outside developer-build clean

all:
	$(call build,build,build,)

PREFIX ?= /usr/local
install: all
	DESTDIR="$(DESTDIR)" cmake --install build --prefix "$(PREFIX)" --strip

package:
	$(call build,build/package,package,-DCMAKE_INSTALL_PREFIX=/usr)
	cpack --config build/package/CPackConfig.cmake -B build

# The cable library alone, which needs no package but CMake.
library:
	cmake -S src/cable -B build/library -DCMAKE_BUILD_TYPE=Release
	cmake --build build/library

demo: all
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then build/linkcable demo; else \
	    echo "There is no display, so the demo runs without a window."; \
	    build/linkcable demo --frames 300 --press 70:1:start,220:1:down,225:2:up \
	        --screenshot build/demo.png; fi

developer-build:
	$(call build,build,test,-DLINKCABLE_TESTS=ON -DLINKCABLE_STRICT=ON)

test: developer-build
	ctest --test-dir build --parallel $(TEST_JOBS) --output-on-failure

# These spend their time on code that runs inside the consoles, where no sanitizer sees.
OF_CONSOLE_CODE = test_(demo|kit_lockstep)$$
sanitize:
	$(call build,build/sanitize,test,-DLINKCABLE_TESTS=ON -DLINKCABLE_SANITIZE=ON)
	ctest --test-dir build/sanitize --parallel $(TEST_JOBS) --output-on-failure \
	    --exclude-regex '$(OF_CONSOLE_CODE)'

FUZZ ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 600
fuzz:
	$(call build,build/fuzz,fuzz,-DCMAKE_C_COMPILER=clang-22 -DLINKCABLE_TESTS=ON \
	    -DLINKCABLE_SANITIZE=ON -DLINKCABLE_FUZZ=ON,fuzzers)
	@echo $(FUZZ) | xargs -n 1 -P $(JOBS) tests/fuzz/run build/fuzz $(FUZZ_SECONDS)

# Unbounded, the analyser spends minutes on the emulators' loops. Enums name plain numbers here.
TIDY = clang-tidy-22 --quiet --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-enum-float-conversion \
    $(addprefix --extra-arg=,-Xclang -analyzer-config -Xclang max-nodes=10000)

# A ROM's registers are integers made into pointers.
lint: developer-build
	@tools/install-packages lint
	@clang-format-22 --dry-run --Werror $(SOURCES)
	@echo $(HOST_SOURCES) | xargs -n 1 -P $(JOBS) $(TIDY) -p build
	@$(TIDY) --checks=-performance-no-int-to-ptr,-clang-analyzer-core.FixedAddressDereference \
	    $(ROM_SOURCES) -- -Isdk -Isdk/kit -ffreestanding --target=arm-none-eabi

format:
	@clang-format-22 -i $(SOURCES)

# ROMS names a folder of other people's ROMs; docs/testing.md lists them. CORES names libretro
# cores, to be timed beside ours.
bench:
	$(call build,build/timed,test,-DLINKCABLE_TESTS=ON -DLINKCABLE_TIMED=ON,bench relay linkcable)
	build/timed/bench $(if $(ROMS),--roms "$(ROMS)") $(addprefix --core ,$(CORES))

outside: developer-build
	build/tests/outside_roms "$(ROMS)"
	build/tests/outside_ports "$(ROMS)"

clean:
	rm -rf build
