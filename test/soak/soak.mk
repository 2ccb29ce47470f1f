# The tests in this folder are short under `make test` and `make sanitize`. `make soak` runs them at
# full length, under the sanitizers.

SOAK := $(BUILD)/test/soak

.PHONY: soak run-soak
soak: ## a million random ticks in each plugin, and 1,000 switches; takes ONLY, TICKS, SEED, REPLAY
	@sdk/tools/need-packages $(TEST_PACKAGES)
	@$(MAKE) $(filter-out --output-sync=%,$(SUBMAKE_FLAGS)) run-soak OUT=build/sanitize/ CFLAGS='-O1 -g $(SANITIZE)'

SOAKS_SWITCHES := $(if $(REPLAY),,$(if $(ONLY),$(filter switches,$(ONLY)),yes))
SWITCH_TESTS := $(SOAK)/switches_test $(SOAK)/static_switches_test
run-soak: $(if $(filter switches,$(ONLY)),,$(SOAK)/plugins_test) $(if $(SOAKS_SWITCHES),$(SWITCH_TESTS)) | $(PLUGINS)
	@for program in $^; do \
		SOAK_ONLY='$(ONLY)' SOAK_TICKS='$(or $(TICKS),1000000)' SOAK_SEED='$(SEED)' \
		SOAK_REPLAY='$(REPLAY)' SOAK_SWITCHES=1000 $$program || exit; done

$(SOAK)/plugins_test.run $(SOAK)/switches_test.run: $(PLUGINS)
$(SOAK)/plugins_test: $(call objects,test/soak/pen.c test/soak/trail.c)
$(SWITCH_TESTS): $(call objects,test/soak/switching.c)

# Put together as the GP2X program is, but for the desktop's window, sound and files.
$(SOAK)/static_switches_test: $(filter-out %/main.o,$(STATIC_OBJECTS))
$(SOAK)/static_switches_test: private TEST_LIBS += -Wl,--wrap=platform
