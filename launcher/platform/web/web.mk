# The menu and the games as one web page. The steps are those of `protoplay pack`, in launcher/dev/pack/.

WEB_PACKAGES := clang lld wasi-libc libclang-rt-dev-wasm32
WEB_SOURCES := $(wildcard launcher/platform/web/*.c) launcher/programs/web/main.c
WEB_FLAGS := $(file <launcher/platform/web/compile.flags)
MAKE_SITE := $(BUILD)/make-site

.PHONY: web web-page

web: ## install what is missing and build the menu with the games as build/web/index.html
	@sdk/tools/need-packages $(BUILD_PACKAGES) $(WEB_PACKAGES)
	@$(MAKE) $(SUBMAKE_FLAGS) web-page
	@echo "$(BUILD)/web/index.html: $$((($$(wc -c < $(BUILD)/web/index.html) + 1023) / 1024)) KB"

web-page: $(MAKE_SITE) $(PLUGINS) $(foreach id,$(PLUGIN_IDS),$(call preview_of,$(id)))
	@mkdir -p $(BUILD)/web
	@XDG_CACHE_HOME="$$PWD/build/cache" $(MAKE_SITE) $(BUILD)/web \
		$(foreach id,$(PLUGIN_IDS),$(id) $(OUT)plugins/$(id).so '$(strip $(call preview_of,$(id)))')

$(MAKE_SITE): $(OBJ)/launcher/programs/site/main.o $(LAUNCHER_LIBRARY) $(SDK_LIBRARY)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(DESKTOP_LIBS) -o $@
