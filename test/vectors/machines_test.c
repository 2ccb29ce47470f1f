/* The plain loops against the vector loops of other machines. */
#include "sums.h"

#include "support/browser.h"
#include "support/check.h"

#include <protoplay/format.h>

#include <stdlib.h>

static void assert_plain_bits(const char *sums)
{
    for (int i = 0; i < SUMS; i++) {
        char *end;
        if (strtoul(sums, &end, 10) != sum_of(i, 0))
            fail_msg("sum %d differs", i);
        sums = end;
    }
}

SCRATCH_TEST(neon_gives_the_plain_loops_bits)
{
    assert_plain_bits(RUN("qemu-aarch64", TEST_OUT "build/test/vectors/neon").out);
}

/* The module calls on its system only to report a failed assertion. */
SCRATCH_TEST(webassembly_gives_the_plain_loops_bits)
{
    char *page = realpath(TEST_OUT "build/test/vectors/wasm.html", NULL);
    assert_non_null(page);
    browser_open(page);
    free(page);
    WAIT_UNTIL(browser_is_true("typeof code == 'string'"));
    assert_plain_bits(browser_evaluate(pp_format(
        "WebAssembly.instantiate(Uint8Array.from(atob(code), c => c.charCodeAt(0)),"
        "  {wasi_snapshot_preview1: new Proxy({}, {get: () => () => { throw 'it failed'; }})})"
        ".then(m => Array.from({length: %d}, (_, i) => m.instance.exports.sum_of(i, 16) >>> "
        "0).join(' '))",
        SUMS)));
    browser_close();
}
