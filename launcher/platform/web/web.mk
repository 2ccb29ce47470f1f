# The menu and the games as one web page. The steps are those of `protoplay pack`, in launcher/dev/pack/.

WEB_PACKAGES := clang lld wasi-libc libclang-rt-dev-wasm32
WEB_SOURCES := $(filter launcher/platform/web/% launcher/programs/web/%,$(call listed,web/sources))
WEB_FLAGS := $(strip $(file <launcher/platform/web/compile.flags))

.PHONY: web web-page

web: ## install what is missing and build the menu with the games as build/web/index.html
	@sdk/tools/need-packages $(BUILD_PACKAGES) $(WEB_PACKAGES)
	@$(MAKE) $(SUBMAKE_FLAGS) web-page
	@echo "$(BUILD)/web/index.html: $$((($$(wc -c < $(BUILD)/web/index.html) + 1023) / 1024)) KB"

web-page: $(BUILD)/web/index.html
$(BUILD)/web/index.html: $(LINKER_NEEDS)
	$(call step,LINK) $(call link_plugins,web) $(PLUGINS)
