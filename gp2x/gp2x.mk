# The two static programs: `make gp2x` for the handheld, and `make static` for the desktop.
# Each has every plugin under plugins/, and the folders that EXTRA names.

GP2X_PACKAGES := gcc-arm-none-eabi binutils-arm-none-eabi libnewlib-arm-none-eabi zip
export GP2X_CROSS ?= arm-none-eabi-
export GP2X_CFLAGS ?= -O2 -g
# As it was typed, for a folder's name may have a $.
export EXTRA_PATHS := $(value EXTRA)

GP2X_OUT := $(BUILD)/gp2x
GP2X_ELF := $(GP2X_OUT)/protoplay.elf
GP2X_PROGRAM := $(GP2X_OUT)/protoplay/protoplay.gpe
GP2X_FILES := $(GP2X_PROGRAM) $(addprefix $(GP2X_OUT)/protoplay/,protoplay.png readme.txt)
GP2X_ZIP := $(GP2X_OUT)/protoplay.zip
STATIC_PROGRAM := $(BUILD)/protoplay-static
STATIC_OBJECTS := $(call objects,$(call listed,protoplay/static)) $(BUILD)/assets/launcher.o \
	$(STATIC_PROGRAM)-plugins.o

.PHONY: gp2x static

gp2x: ## install what is missing and build for the GP2X; EXTRA=FOLDER[:FOLDER] adds your games
	@sdk/tools/need-packages $(BUILD_PACKAGES) $(GP2X_PACKAGES)
	@$(MAKE) $(SUBMAKE_FLAGS) $(GP2X_ZIP)
	@echo "$(GP2X_PROGRAM): $$((($$(wc -c < $(GP2X_PROGRAM)) + 1023) / 1024)) KB"
	@echo 'Copy the folder $(GP2X_OUT)/protoplay to the SD card, or unpack $(GP2X_ZIP) there.'

static: ## link the same plugins into build/protoplay-static, for the desktop; takes EXTRA too
	@$(MAKE) $(SUBMAKE_FLAGS) $(STATIC_PROGRAM)

$(STATIC_PROGRAM)-plugins.o: $(LINKER_NEEDS)
	$(call step,MERGE) $(call link_plugins,static) $(PLUGINS)

$(STATIC_PROGRAM): $(STATIC_OBJECTS)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(DESKTOP_LIBS) -o $@

$(GP2X_ELF): $(LINKER_NEEDS)
	$(call step,LINK) $(call link_plugins,gp2x) $(PLUGINS)

%/protoplay/protoplay.gpe: %/protoplay.elf
	$(call step,STRIP) $(GP2X_CROSS)strip $< -o $@ && chmod +x $@

$(GP2X_OUT)/protoplay/protoplay.png: data/launcher/icon.png
	$(call step,COPY) cp $< $@

$(GP2X_OUT)/protoplay/readme.txt: gp2x/readme.txt LICENSE
	$(call step,COPY) cat $^ | sed 's/$$/\r/' > $@

$(GP2X_ZIP): $(GP2X_FILES)
	$(call step,ZIP) rm -f $@ && cd $(GP2X_OUT) && zip -q -X $(@F) $(^:$(GP2X_OUT)/%=%)
