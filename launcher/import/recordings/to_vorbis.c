/* Encoding, with libvorbisenc. */
#include "rendering.h"

#include <protoplay/format.h>

#include <vorbis/vorbisenc.h>

enum { BLOCK_FRAMES = 1024 };

typedef struct {
    vorbis_info info;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state pages;
} encoder;

static void write_pages(encoder *e, int (*next_page)(ogg_stream_state *, ogg_page *), buffer *out)
{
    for (ogg_page page; next_page(&e->pages, &page);) {
        buffer_add(out, page.header, (size_t)page.header_len);
        buffer_add(out, page.body, (size_t)page.body_len);
    }
}

static void write_headers(encoder *e, buffer *out)
{
    vorbis_comment comments;
    ogg_packet headers[3];
    vorbis_comment_init(&comments);
    vorbis_analysis_headerout(&e->state, &comments, &headers[0], &headers[1], &headers[2]);
    for (int i = 0; i < PP_COUNT(headers); i++)
        ogg_stream_packetin(&e->pages, &headers[i]);
    write_pages(e, ogg_stream_flush, out);
    vorbis_comment_clear(&comments);
}

/* No frames end the file. */
static void write_frames(encoder *e, const int16_t *samples, int count, buffer *out)
{
    float **planes = vorbis_analysis_buffer(&e->state, BLOCK_FRAMES);
    for (int frame = 0; frame < count; frame++)
        for (int channel = 0; channel < e->info.channels; channel++)
            planes[channel][frame] = (float)*samples++ / 32768;
    vorbis_analysis_wrote(&e->state, count);
    while (vorbis_analysis_blockout(&e->state, &e->block) == 1) {
        ogg_packet packet;
        vorbis_analysis(&e->block, &packet);
        ogg_stream_packetin(&e->pages, &packet);
        write_pages(e, ogg_stream_pageout, out);
    }
}

bool rendering_write_vorbis(rendering *r, float quality, buffer *out, pp_error *error)
{
    encoder e;
    vorbis_info_init(&e.info);
    if (vorbis_encode_init_vbr(&e.info, r->form.channels, r->form.rate, quality) != 0)
        return pp_fail(error, "it cannot be encoded as Vorbis");
    vorbis_analysis_init(&e.state, &e.info);
    vorbis_block_init(&e.state, &e.block);
    ogg_stream_init(&e.pages, 1);
    write_headers(&e, out);
    int16_t samples[BLOCK_FRAMES * 2];
    uint32_t count;
    do {
        count = rendering_read(r, samples, BLOCK_FRAMES);
        write_frames(&e, samples, (int)count, out);
    } while (count > 0);
    write_pages(&e, ogg_stream_flush, out);
    ogg_stream_clear(&e.pages);
    vorbis_block_clear(&e.block);
    vorbis_dsp_clear(&e.state);
    vorbis_info_clear(&e.info);
    return true;
}
