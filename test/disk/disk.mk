# The tests in this folder run the real program on a disk that fails.

FAILING_DISK := $(BUILD)/test/disk/failing_disk.so

# Without CFLAGS: a library that is loaded first cannot bring a sanitizer with it.
$(FAILING_DISK): test/disk/failing_disk.c
	$(call step,CC) $(CC) $(BASE_FLAGS) -D_GNU_SOURCE -O1 -shared -fPIC $< -o $@

$(patsubst %,%.run,$(filter $(BUILD)/test/disk/%,$(TEST_PROGRAMS))): all $(FIXTURES) $(FAILING_DISK)
