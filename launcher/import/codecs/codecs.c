/* The table of codecs, and the smallest of them: gzip and zlib. */
#include "codecs.h"

#include <protoplay/format.h>

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { INFLATE_CHUNK = 65536, GZIP_OR_ZLIB = MAX_WBITS + 32 };

bool codecs_hand_over(const buffer *result, pp_allocator *allocate, pp_bytes *bytes,
                      pp_error *error)
{
    char *copy = result->length < INT32_MAX ? allocate((uint32_t)result->length + 1) : NULL;
    if (!copy)
        return pp_fail(error, "there is not enough memory for the result");
    if (result->length)
        memcpy(copy, result->bytes, result->length);
    copy[result->length] = '\0';
    *bytes = (pp_bytes){copy, (uint32_t)result->length};
    return true;
}

static bool inflate_all(z_stream *stream, uint32_t limit, buffer *result, pp_error *error)
{
    int status = Z_OK;
    while (status == Z_OK) {
        if (!buffer_reserve(result, result->length + INFLATE_CHUNK))
            return pp_fail(error, "there is not enough memory to unpack it");
        stream->next_out = (Bytef *)result->bytes + result->length;
        stream->avail_out = INFLATE_CHUNK;
        status = inflate(stream, Z_NO_FLUSH);
        buffer_set_length(result, result->length + INFLATE_CHUNK - stream->avail_out);
        if (result->length > limit)
            return pp_fail(error, "it unpacks to more than the limit of %u bytes", limit);
    }
    return status == Z_STREAM_END || pp_fail(error, "the compressed data are damaged: %s",
                                             stream->msg ? stream->msg : "they end too soon");
}

static int32_t codecs_inflate(const pp_bytes *packed, uint32_t limit, pp_allocator *allocate,
                              pp_bytes *bytes, pp_error *error)
{
    z_stream stream = {.next_in = packed->data, .avail_in = packed->length};
    if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK)
        return pp_fail(error, "there is not enough memory to unpack it");
    buffer result = {0};
    const bool inflated = inflate_all(&stream, limit, &result, error) &&
                          codecs_hand_over(&result, allocate, bytes, error);
    inflateEnd(&stream);
    buffer_free(&result);
    return inflated;
}

const pp_codecs_table desktop_codecs = {
    .size = sizeof(pp_codecs_table),
    .decode_image = codecs_decode_image,
    .encode_image = codecs_encode_image,
    .gif_start = codecs_gif_start,
    .gif_add = codecs_gif_add,
    .gif_finish = codecs_gif_finish,
    .gif_free = codecs_gif_free,
    .parse_xml = codecs_parse_xml,
    .inflate = codecs_inflate,
};
