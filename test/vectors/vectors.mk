# The same seeded work for the vector loops, built for this machine, 64-bit ARM and WebAssembly.

VECTORS_OUT := $(BUILD)/test/vectors
SUM_SOURCES := test/vectors/sums.c test/gp2x/drawing/scenes.c
NEON_CC := aarch64-linux-gnu-gcc
WASM_CC := clang $(WEB_FLAGS)

$(VECTORS_OUT)/widths_test $(VECTORS_OUT)/machines_test: $(call objects,$(SUM_SOURCES))
$(VECTORS_OUT)/machines_test.run: $(VECTORS_OUT)/neon $(VECTORS_OUT)/wasm.html

# $(eval $(call cross_rules,NAME,COMPILER)). Only the loops are worth optimising.
define cross_rules
$(VECTORS_OUT)/$1-obj/%.o: %.c
	$$(call step,CC) $2 $(BASE_FLAGS) $(ARITHMETIC_FLAGS) $$(if $$(findstring /loops_,$$<),-O2,-O0) -MMD -MP -c $$< -o $$@
endef
$(eval $(call cross_rules,neon,$(NEON_CC)))
$(eval $(call cross_rules,wasm,$(WASM_CC)))
-include $(shell find $(VECTORS_OUT) -name '*.d' 2>/dev/null)

$(VECTORS_OUT)/neon: $(patsubst %.c,$(VECTORS_OUT)/neon-obj/%.o,test/vectors/program.c $(SUM_SOURCES) $(SDK_SOURCES))
	$(call step,LINK) $(NEON_CC) -static $^ -lm -o $@

$(VECTORS_OUT)/wasm.html: $(patsubst %.c,$(VECTORS_OUT)/wasm-obj/%.o,$(SUM_SOURCES) $(SDK_SOURCES))
	$(call step,LINK) $(WASM_CC) -mexec-model=reactor -Wl,--export=sum_of,-z,stack-size=2097152 $^ -lm -o $@.wasm && \
		{ printf '<script>var code = "'; base64 -w0 $@.wasm; echo '"</script>'; } > $@
