#include "checkout.h"

#include "check.h"
#include "process.h"

#include <protoplay/format.h>

#include <sys/stat.h>
#include <unistd.h>

/* A link would not do: the program follows it to find out where it is. */
static const char *copy_into(const char *folder, const char *name)
{
    const char *copy = scratch(pp_format("%s/%s", folder, name));
    if (access(copy, F_OK) != 0) {
        copy_file(pp_format("%s%s", TEST_OUT, name), copy);
        assert_int_equal(chmod(copy, 0755), 0);
    }
    return copy;
}

const char *checkout_with(const char *folder, const char *id)
{
    copy_into(folder, pp_format("plugins/%s.so", id));
    return copy_into(folder, "build/protoplay");
}
