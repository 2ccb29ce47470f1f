# The promises to users (docs/compatibility.md). A release's folder holds what its users wrote and
# saved, and the tests beside it, and test/plugins/ID/compat_test.c, try that on today's build.

TEST_PACKAGES += g++ clang

$(patsubst %,%.run,$(filter $(BUILD)/test/compat/%,$(TEST_PROGRAMS))): all $(FIXTURES)
