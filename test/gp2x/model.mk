# The model of the GP2X and what uses it:
#   model/      the machine, on Unicorn; model.h and card.h are its interface
#   probe/      a tiny ARM program with which model_test.c tests the model
#   drawing/    an ARM program of drawing alone, for drawing_test.c and `make gp2x-drawing`
#   particle_probe/  the ARM side of particle_bench.c, which is `make gp2x-particles`
#   bare/       the start-up code of those two
#   games/      plugins that show the tests what they get, linked into a program of their own
#   *_test.c    the tests, with handheld.c; window.c is `make gp2x-run`, bench.c `make gp2x-bench`

MODEL_PACKAGES := $(BUILD_PACKAGES) $(GP2X_PACKAGES) libunicorn-dev
MODEL_OUT := $(BUILD)/test/gp2x
MODEL_LIBRARY := $(BUILD)/libmodel.a
MODEL_TESTS := $(filter $(MODEL_OUT)/%,$(TEST_PROGRAMS))
MODEL_TOOLS := $(addprefix $(MODEL_OUT)/,window bench drawing_costs particle_bench)
MODEL_GAMES := $(MODEL_OUT)/games/protoplay/protoplay.gpe
MODEL_CARD := $(BUILD)/gp2x-card
MODEL := f200

.PHONY: gp2x-run gp2x-bench gp2x-drawing gp2x-particles gp2x-objects

gp2x-run: ## try the GP2X program in a model of the handheld; takes EXTRA, and MODEL=f100
	@sdk/tools/need-packages $(MODEL_PACKAGES)
	@$(MAKE) $(SUBMAKE_FLAGS) -s $(GP2X_PROGRAM) $(MODEL_OUT)/window
	@mkdir -p $(MODEL_CARD)
	@$(MODEL_OUT)/window $(GP2X_PROGRAM) $(GP2X_ELF) $(MODEL_CARD) $(MODEL)

gp2x-bench: ## count the GP2X's instructions in each frame; takes EXTRA, ONLY=id and PROFILE=1
	@sdk/tools/need-packages $(MODEL_PACKAGES)
	@$(MAKE) $(SUBMAKE_FLAGS) -s $(GP2X_PROGRAM) $(MODEL_OUT)/bench
	@$(MODEL_OUT)/bench $(GP2X_PROGRAM) $(GP2X_ELF) '$(ONLY)' '$(PROFILE)' "$$EXTRA_PATHS"

gp2x-drawing: ## count the GP2X's instructions and bytes read for each kind of drawing
	@sdk/tools/need-packages $(MODEL_PACKAGES)
	@$(MAKE) $(SUBMAKE_FLAGS) -s $(MODEL_OUT)/drawing.elf $(MODEL_OUT)/drawing_costs
	@$(MODEL_OUT)/drawing_costs $(MODEL_OUT)/drawing.elf

gp2x-particles: ## count the GP2X's instructions for particles
	@sdk/tools/need-packages $(MODEL_PACKAGES)
	@$(MAKE) $(SUBMAKE_FLAGS) -s $(MODEL_OUT)/particle_bench $(MODEL_OUT)/particle_probe.elf
	@$(MODEL_OUT)/particle_bench $(MODEL_OUT)/particle_probe.elf data/cutey-cute/presets/*.particles

$(MODEL_LIBRARY): $(call objects,$(wildcard test/gp2x/model/*.c test/gp2x/handheld.c test/gp2x/cost.c))

model_for = $(if $(filter gp2x/%,$1),$(MODEL_LIBRARY)) \
	$(if $(filter gp2x/drawing_test,$1),$(OBJ)/test/gp2x/drawing/scenes.o)
$(MODEL_TESTS): TEST_LIBS += -lunicorn

$(MODEL_TOOLS): $(MODEL_OUT)/%: $(OBJ)/test/gp2x/%.o $(MODEL_LIBRARY) $(LAUNCHER_LIBRARY) $(SDK_LIBRARY)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(DESKTOP_LIBS) -lunicorn -o $@

$(MODEL_OUT)/probe.elf: $(wildcard test/gp2x/probe/*)
	$(call step,ARM) $(GP2X_CROSS)gcc $(BASE_FLAGS) -march=armv4t -marm -O1 -nostartfiles \
		-Wl,-z,max-page-size=4096 $^ -o $@

# ARM objects with the project's warnings, for the two programs without a launcher and `make lint`.
ARM := $(BUILD)/arm
ARM_TARGET := $(strip $(file <gp2x/compile.flags)) $(ARITHMETIC_FLAGS)
ARM_CC := $(GP2X_CROSS)gcc $(ARM_TARGET) $(GP2X_CFLAGS)
ARM_LIBRARY := $(ARM)/libportable.a
GP2X_SOURCES := $(wildcard gp2x/*.c)
GP2X_LINT_FLAGS = --target=arm-none-eabi $(ARM_TARGET) -include gp2x/types.h -isystem \
	$(dir $(filter %/newlib.h,$(shell $(GP2X_CROSS)gcc -M -include newlib.h -xc /dev/null)))
arm_objects = $(patsubst %,$(ARM)/obj/%.o,$(basename $1))
$(eval $(call remember,$(ARM)/flags,ARM_CC))

$(ARM)/obj/%.o: %.c $(ARM)/flags
	$(call step,ARM) $(ARM_CC) -include gp2x/types.h $(BASE_FLAGS) \
		$(if $(filter plugins/%,$<),-D_DEFAULT_SOURCE,-Ilauncher) -MMD -MP -c $< -o $@
$(ARM)/obj/%.o: %.S $(ARM)/flags
	$(call step,ARM) $(ARM_CC) -c $< -o $@
$(ARM_LIBRARY): $(call arm_objects,$(PORTABLE_SOURCES)) $(BUILD)/lists/sources
	$(call step,AR) rm -f $@ && $(GP2X_CROSS)ar qcs $@ $(filter %.o,$^)
-include $(shell find $(ARM)/obj -name '*.d' 2>/dev/null)

gp2x-objects: $(call arm_objects,$(call listed,gp2x/sources) $(wildcard plugins/*/*.c))

$(MODEL_OUT)/drawing.elf $(MODEL_OUT)/particle_probe.elf: $(MODEL_OUT)/%.elf: \
		$$(call arm_objects,$$(wildcard test/gp2x/$$*/*.c)) \
		$(call arm_objects,test/gp2x/bare/start.c $(addprefix gp2x/,libc.c directive.c printing.c scanning.c) \
		$(wildcard gp2x/*.S)) $(ARM_LIBRARY)
	$(call step,LINK) $(ARM_CC) $(strip $(file <gp2x/link.flags)) $^ -lm -o $@

$(MODEL_OUT)/drawing_test.run: $(MODEL_OUT)/drawing.elf

$(MODEL_OUT)/games/protoplay.elf: $(LINKER_NEEDS)
	$(call step,LINK) EXTRA_PATHS="$$(printf %s: test/gp2x/games/*)" $(call link_plugins,gp2x)

$(MODEL_OUT)/model_test.run: $(MODEL_OUT)/probe.elf $(MODEL_TOOLS)
$(patsubst %,%.run,$(filter-out %/model_test %/drawing_test,$(MODEL_TESTS))): all $(GP2X_PROGRAM) $(MODEL_GAMES)
