/* Bytes that grow, as a plugin's pp_writer and as the launcher's buffer. */
#include "base/buffer.h"
#include "sdk/src/core/debug_hooks.h"
#include "support/check.h"

#include <protoplay/debug.h>

static void count_leak(void *count, const char *file, int line, size_t size)
{
    (void)file, (void)line, (void)size;
    ++*(int *)count;
}

static int leaks(void)
{
    int count = 0;
    ppi_take_leaks(count_leak, &count);
    return count;
}

TEST(only_a_plugins_bytes_are_in_the_leak_report)
{
    buffer own = {0};
    assert_true(buffer_reserve(&own, 10));
    buffer_print(&own, "%500d", 1);
    buffer_add(&own, (char[1000]){0}, 1000);
    assert_int_equal(leaks(), 0);
    pp_writer writer = {0};
    pp_write_text(&writer, "%500d", 1);
    assert_int_equal(leaks(), 1);
    pp_free(writer.bytes);
    buffer_free(&own);
}

TEST(text_of_every_length_is_printed_whole)
{
    for (int width = 1; width < 300; width++) {
        pp_writer writer = {0};
        pp_write_bytes(&writer, "a", 1);
        pp_write_text(&writer, "%*s", width, "z");
        assert_int_equal(writer.length, width + 1);
        assert_string_equal(writer.bytes + width, "z");
        pp_free(writer.bytes);
    }
}

TEST(a_buffer_filled_to_its_room_still_ends_with_a_zero)
{
    buffer b = {0};
    assert_int_equal(buffer_room(&b), 0);
    assert_true(buffer_reserve(&b, 1000));
    assert_string_equal(b.bytes, "");
    const size_t room = buffer_room(&b);
    assert_true(room >= 1000 && room < b.capacity);
    memset(b.bytes, 'x', room);
    buffer_set_length(&b, room);
    assert_int_equal(strlen(b.bytes), room);
    buffer_free(&b);
}

TEST(a_refused_size_stops_a_writer_and_leaves_a_buffer_usable)
{
    pp_writer writer = {0};
    pp_write_text(&writer, "kept");
    pp_write_bytes(&writer, "", INT32_MAX);
    pp_write_text(&writer, "dropped");
    assert_true(writer.failed);
    assert_string_equal(writer.bytes, "kept");
    pp_free(writer.bytes);

    buffer b = {0};
    assert_false(buffer_reserve(&b, SIZE_MAX));
    buffer_print(&b, "kept");
    assert_string_equal(b.bytes, "kept");
    buffer_free(&b);
}
