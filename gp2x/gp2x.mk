# The two static programs: `make gp2x` for the handheld, and `make static` for the desktop.
# Each has every plugin under plugins/, and the folders that EXTRA names.

GP2X_PACKAGES := gcc-arm-none-eabi binutils-arm-none-eabi libnewlib-arm-none-eabi zip
GP2X_CROSS ?= arm-none-eabi-
GP2X_CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy

# What depends on the choice of plugins goes to GP2X_OUT or beside STATIC_PROGRAM; the rest to ARM.
ARM := $(BUILD)/arm
GP2X_OUT := $(BUILD)/gp2x
GP2X_ELF := $(GP2X_OUT)/protoplay.elf
GP2X_PROGRAM := $(GP2X_OUT)/protoplay/protoplay.gpe
GP2X_FILES := $(GP2X_PROGRAM) $(addprefix $(GP2X_OUT)/protoplay/,protoplay.png readme.txt)
GP2X_ZIP := $(GP2X_OUT)/protoplay.zip
STATIC_PROGRAM := $(BUILD)/protoplay-static
GP2X_SOURCES := $(wildcard gp2x/*.c)

.PHONY: gp2x static gp2x-objects

# Make cannot cope with spaces, so each of the user's folders is reached through a link.
export EXTRA_PATHS := $(value EXTRA)
with_extras = $(MAKE) -s $(SUBMAKE_FLAGS) $(EMBED) && \
	names=$$(EMBED=$(EMBED) gp2x/tools/link-extras $(BUILD)/extra "$$EXTRA_PATHS") && \
	$(MAKE) $(SUBMAKE_FLAGS) EXTRA_NAMES="$$names"

gp2x: ## install what is missing and build for the GP2X; EXTRA=FOLDER[:FOLDER] adds your games
	@sdk/tools/need-packages $(BUILD_PACKAGES) $(GP2X_PACKAGES)
	@+$(with_extras) $(GP2X_ZIP)
	@echo "$(GP2X_PROGRAM): $$((($$(wc -c < $(GP2X_PROGRAM)) + 1023) / 1024)) KB"
	@echo 'Copy the folder $(GP2X_OUT)/protoplay to the SD card, or unpack $(GP2X_ZIP) there.'

static: ## link the same plugins into build/protoplay-static, for the desktop; takes EXTRA too
	@+$(with_extras) $(STATIC_PROGRAM)

# ---- The plugins ----

LINKED := $(EXTRA_NAMES) $(PLUGIN_IDS)
is_extra = $(filter $1,$(EXTRA_NAMES))
folder_of = $(if $(is_extra),$(BUILD)/extra/$1,plugins/$1)
sources_of = $(if $(is_extra),$(addprefix $(folder_of)/,\
	$(shell EMBED=$(EMBED) gp2x/tools/list-sources $(folder_of))), $(wildcard $(folder_of)/*.c))
data_of = $(if $(is_extra),$(folder_of)/data,data/$1)
library_of = $(if $(is_extra),$(BUILD)/extra,$(OUT)plugins)/$1.so
entry_of = linked_entry_$(subst .,_dot_,$(subst -,__,$1))

# A user's code is compiled as a plain `cc` would, without this project's dialect and warnings.
# Headers are looked for where `protoplay build` looks.
extra_flags_for = -Wall -Isdk/include $(foreach name,$(EXTRA_NAMES),$(if $(filter $(BUILD)/extra/$(name)/%,$1), \
	-iquote $(BUILD)/extra/$(name) -iquote $(BUILD)/extra/$(name)/include))
$(OBJ)/$(BUILD)/extra/%.o: $(BUILD)/extra/%.c $(BUILD)/lists/flags
	$(call step,CC) $(CC) $(call extra_flags_for,$<) $(PLUGIN_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(foreach name,$(EXTRA_NAMES),$(eval $(call plugin_rules,$(name),$(call sources_of,$(name)), \
	$(call data_of,$(name)),$(call library_of,$(name)))))

# $(call merge,LD,OBJCOPY) makes one object of the plugin $*, with its entry renamed and every other
# name local. Hidden names would still clash with another plugin's.
merge = $1 -r -d $(filter %.o,$^) -o $@ && \
	$2 --redefine-sym pp_plugin_entry=$(call entry_of,$*) --keep-global-symbol=$(call entry_of,$*) $@ && \
	{ grep -q $(call entry_of,$*) $@ || { echo '$(call folder_of,$*): no file there has a PP_PLUGIN' >&2; false; }; }

LINKED_LIST := \#include "linked.h"\n \
	$(foreach name,$(LINKED),const pp_plugin *$(call entry_of,$(name))(void);\n) \
	const linked_plugin linked_plugins[] = {\n \
	$(foreach name,$(LINKED),{"$(name)", $(call entry_of,$(name))},\n) {0}};\n
$(eval $(call remember,$(GP2X_OUT)/plugins.list,LINKED))
$(eval $(call remember,$(STATIC_PROGRAM)-parts/plugins.list,LINKED))
$(GP2X_OUT)/plugins.c $(STATIC_PROGRAM)-parts/plugins.c: %.c: %.list
	$(call step,LIST) printf '$(LINKED_LIST)' > $@

# ---- The desktop's static program ----

$(LINKED:%=$(BUILD)/merged/%.o): $(BUILD)/merged/%.o: $$(call objects,$$(call sources_of,$$*)) \
		$(BUILD)/assets/%.o
	$(call step,MERGE) $(call merge,$(LD),$(OBJCOPY))

$(STATIC_PROGRAM): $(STATIC_PROGRAM)-parts/plugins.c $(call objects,$(call listed,protoplay/static)) \
		$(LINKED:%=$(BUILD)/merged/%.o) $(BUILD)/assets/launcher.o
	$(call step,LINK) $(CC) -Isdk/include -Ilauncher/platform/static $(CFLAGS) $(LDFLAGS) $^ $(DESKTOP_LIBS) -o $@

# ---- Objects for the GP2X. The desktop's CC, CFLAGS and LDFLAGS have no part in them. ----

# ARM code only, as the kernel has no Thumb; and chars, enums and padding as on the desktop.
# `protoplay pack` reads the two .flags files too.
ARM_TARGET := $(strip $(file <gp2x/compile.flags)) $(ARITHMETIC_FLAGS)
ARM_CC := $(GP2X_CROSS)gcc $(ARM_TARGET) $(GP2X_CFLAGS)
ARM_PLUGIN_FLAGS = $(eval ARM_PLUGIN_FLAGS := $(call game_flags_for,$(GP2X_CROSS)gcc))$(ARM_PLUGIN_FLAGS)
GP2X_LINT_FLAGS = --target=arm-none-eabi $(ARM_TARGET) -include gp2x/types.h -isystem \
	$(dir $(filter %/newlib.h,$(shell $(GP2X_CROSS)gcc -M -include newlib.h -xc /dev/null)))
$(eval $(call remember,$(ARM)/flags,ARM_CC))

arm_objects = $(patsubst %,$(ARM)/obj/%.o,$(basename $1))
arm_flags_for = $(if $(filter $(BUILD)/extra/%,$1),$(extra_flags_for),$(BASE_FLAGS)) \
	$(if $(filter plugins/% $(BUILD)/extra/%,$1),$(ARM_PLUGIN_FLAGS) -D_DEFAULT_SOURCE,$(if $(filter sdk/%,$1),,-Ilauncher))

$(ARM)/obj/%.o: %.c $(ARM)/flags
	$(call step,ARM) $(ARM_CC) -include gp2x/types.h $(call arm_flags_for,$<) -MMD -MP -c $< -o $@
$(ARM)/obj/%.o: %.S $(ARM)/flags
	$(call step,ARM) $(ARM_CC) -c $< -o $@

ARM_PLATFORM := $(call arm_objects,$(filter-out $(PORTABLE_SOURCES),$(call listed,gp2x/sources)))
ARM_LIBRARY := $(ARM)/libportable.a
$(ARM_LIBRARY): $(call arm_objects,$(PORTABLE_SOURCES)) $(BUILD)/lists/sources
	$(call step,AR) rm -f $@ && $(GP2X_CROSS)ar qcs $@ $(filter %.o,$^)

$(LINKED:%=$(ARM)/merged/%.o): $(ARM)/merged/%.o: $$(call arm_objects,$$(call sources_of,$$*)) \
		$(ARM)/assets/%.o
	$(call step,MERGE) $(call merge,$(GP2X_CROSS)ld,$(GP2X_CROSS)objcopy)

# All the C that only these two programs use, or that they compile afresh, for `make lint`.
gp2x-objects: $(ARM_PLATFORM) $(ARM_LIBRARY) $(call arm_objects,$(wildcard plugins/*/*.c)) \
	$(call objects,launcher/platform/static/plugins.c launcher/programs/linux/main.c)

# ---- Assets for the GP2X ----

# The menu shows a still. A game that brings none gets one from ten seconds into its demo.
PREVIEW_TICKS := 600
preview_of = $(if $(wildcard $(data_of)/preview.png),,$(if $(wildcard $(data_of)/demo.replay), \
	$(ARM)/previews/$1.png))
$(LINKED:%=$(ARM)/previews/%.png): $(ARM)/previews/%.png: $$(call library_of,$$*) $(PROGRAM)
	$(call step,SHOT) $(PROGRAM) run $< --headless --replay $(call data_of,$*)/demo.replay \
		--ticks $(PREVIEW_TICKS) --shot $@

# NAME.sizes lists what is in the folder NAME beside it.
ARM_ASSETS := $(addprefix $(ARM)/assets/,launcher $(LINKED))
$(ARM_ASSETS:%=%.sizes): $(ARM)/assets/%.sizes: $(EMBED) $(BUILD)/lists/contents-% $$(call preview_of,$$*)
	$(call step,DECODE) mkdir -p $(@D)/$* && $(EMBED) $(call data_of,$*) $(@D)/$* \
		$(if $(filter launcher,$*),launcher_assets,pp_plugin_assets) --gp2x $(filter %.png,$^) > $@

# Too much data would take minutes to compile, so it is weighed first, and again with the code.
$(GP2X_OUT)/assets.fit: $(ARM_ASSETS:%=%.sizes) $(GP2X_OUT)/plugins.list
	$(call step,WEIGH) gp2x/tools/check-memory 0 $(filter %.sizes,$^) && touch $@

$(ARM_ASSETS:%=%.o): $(ARM)/assets/%.o: $(ARM)/assets/%.sizes $(EMBED) $(ARM)/flags | $(GP2X_OUT)/assets.fit
	$(call step,EMBED) $(ARM_CC) -Isdk/include -w -c $(@D)/$*/assets.c -o $@

# ---- The GP2X's program ----

$(GP2X_ELF): $(GP2X_OUT)/plugins.c $(ARM_PLATFORM) $(LINKED:%=$(ARM)/merged/%.o) \
		$(ARM)/assets/launcher.o $(ARM_LIBRARY)
	$(call step,LINK) $(ARM_CC) -Isdk/include -Ilauncher/platform/static $(file <gp2x/link.flags) $^ -lm -o $@
	@gp2x/tools/check-memory "$$($(GP2X_CROSS)size $@ | awk 'NR == 2 { print $$4 }')" \
		$(ARM_ASSETS:%=%.sizes)

$(GP2X_PROGRAM): $(GP2X_ELF)
	$(call step,STRIP) $(GP2X_CROSS)strip $< -o $@

$(GP2X_OUT)/protoplay/protoplay.png: data/launcher/icon.png
	$(call step,COPY) cp $< $@

$(GP2X_OUT)/protoplay/readme.txt: gp2x/readme.txt LICENSE
	$(call step,COPY) cat $^ | sed 's/$$/\r/' > $@

$(GP2X_ZIP): $(GP2X_FILES)
	$(call step,ZIP) rm -f $@ && cd $(GP2X_OUT) && zip -q -X $(@F) $(^:$(GP2X_OUT)/%=%)

-include $(shell find $(ARM)/obj -name '*.d' 2>/dev/null)
