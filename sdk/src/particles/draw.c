/* Where each live particle is and what shape it has, for drawing it or for measuring it. */
#include "../draw/zoom.h"
#include "loops.h"

/* Keeps the rarer work from taking the registers of the loop over particles. */
#define OUT_OF_LINE __attribute__((noinline))

enum { MAX_ZOOM = 64, FAR_AWAY = 1 << 22, AHEAD = 3 };

typedef struct {
    ppi_run run;
    pp_fixed zoom;
    pp_vec camera;
    ppi_painter painter;
    ppi_stamper *stamper;         /* NULL when measuring */
    int left, top, right, bottom; /* of what has been measured */
} scene;

/* An orbit moves a particle without being part of its velocity. */
static pp_vec motion_of(const pp_emitter *given, const ppi_particle *p)
{
    const pp_fixed orbit = given->radial_mode ? 0 : ppi_vary(given->orbit, p->seed, PPI_DRAW_ORBIT);
    if (!orbit)
        return p->velocity;
    return pp_vec_add(p->velocity, ppi_turned(pp_vec_sub(p->place, p->centre),
                                              (pp_vec){0, ppi_radians_of(orbit)}));
}

static pp_angle rotation_of(const pp_emitter *given, const ppi_particle *p)
{
    int64_t degrees = ppi_vary(given->rotation, p->seed, PPI_DRAW_ROTATION);
    if (given->has_end_rotation)
        degrees += (ppi_vary(given->end_rotation, p->seed, PPI_DRAW_END_ROTATION) - degrees) *
                       ppi_share_lived(p) >>
                   16;
    degrees += (int64_t)ppi_vary(given->spin, p->seed, PPI_DRAW_SPIN) * p->age >> 24;
    return ppi_angle_of(degrees) + (given->face_travel ? 0 : ppi_birth_angle(p));
}

/* What is thinner than a pixel is drawn a pixel thick and that much fainter, so that it neither
 * vanishes nor flickers as it crosses the grid. */
PPI_INLINE pp_color thinned(pp_color color, pp_fixed thickness)
{
    return thickness < PP_ONE ? ppi_with_alpha_times(color, (uint32_t)thickness >> 8) : color;
}

static void measure(scene *s, pp_rect rect)
{
    s->left = pp_min(s->left, rect.x);
    s->top = pp_min(s->top, rect.y);
    s->right = pp_max(s->right, rect.x + rect.width);
    s->bottom = pp_max(s->bottom, rect.y + rect.height);
}

OUT_OF_LINE static void show_quad(scene *s, int index, ppi_look seen)
{
    const ppi_particle p = ppi_load(s->run.arrays, index);
    const pp_emitter *given = &s->run.emitter->given;
    const int64_t x = (int64_t)p.place.x * s->zoom >> 16, y = (int64_t)p.place.y * s->zoom >> 16;
    ppi_quad quad = {{(int)(x >> 16) - s->camera.x, (int)(y >> 16) - s->camera.y},
                     {(pp_fixed)(x & 0xffff), (pp_fixed)(y & 0xffff)},
                     {seen.width, pp_mul(seen.width, s->run.emitter->texture->aspect)},
                     ppi_heading(rotation_of(given, &p))};
    if (given->face_travel || given->stretch) {
        const pp_vec motion = motion_of(given, &p), unit = ppi_unit(motion);
        if (given->face_travel && (unit.x || unit.y))
            quad.heading = ppi_turned(quad.heading, unit);
        quad.size.x =
            ppi_sum(quad.size.x, ppi_part(ppi_length_along(motion, unit), given->stretch));
    }
    if (given->flutter.value || given->flutter.variance) {
        const int64_t turns =
            (int64_t)ppi_vary(given->flutter, p.seed, PPI_DRAW_FLUTTER) * p.age >> 24;
        const pp_angle phase =
            (pp_angle)((turns + ppi_drawn(p.seed, PPI_DRAW_FLUTTER_PHASE)) & 0xffff);
        quad.size.y = ppi_part(quad.size.y, pp_abs(pp_cos(phase)));
    }
    quad.size = pp_vec_scale(quad.size, s->zoom);
    const pp_color color = thinned(seen.color, pp_min(quad.size.x, quad.size.y));
    quad.size = (pp_vec){pp_clamp(quad.size.x, PP_ONE, PPI_MAX_QUAD_SIDE),
                         pp_clamp(quad.size.y, PP_ONE, PPI_MAX_QUAD_SIDE)};
    /* A speck has no direction to show, and only upright does its light add up exactly. */
    if (pp_max(quad.size.x, quad.size.y) < PP_FIX(1.5))
        quad.heading = (pp_vec){PP_ONE, 0};
    if (s->stamper)
        ppi_paint_quad(&s->painter, &quad, color);
    else
        measure(s, ppi_quad_bounds(s->run.emitter->texture, &quad));
}

/* The stamp for a particle that is upright and small enough, or NULL. */
PPI_INLINE const ppi_stamp *stamp_of(const ppi_emitter *emitter, const ppi_particle *p,
                                     pp_fixed side)
{
    const ppi_texture *texture = emitter->texture;
    const pp_varied rotation = emitter->given.rotation;
    if (emitter->animated ||
        (!texture->round && (rotation.value || rotation.variance || ppi_birth_angle(p))))
        return NULL;
    const int index = side > PP_ONE ? ppi_stamp_for(side) : 0;
    return index < texture->stamp_count ? &texture->stamps[index] : NULL;
}

/* A large canvas is seldom in the cache, so ask early for the pixels under a particle to come. */
PPI_INLINE void fetch_under(const scene *s, int index, const ppi_stamp *like)
{
    const ppi_particle p = ppi_load(s->run.arrays, index);
    const ppi_painter *painter = &s->painter;
    const int x = (int)((int64_t)p.place.x * s->zoom >> 32) - like->width / 2 - s->camera.x;
    const int y = (int)((int64_t)p.place.y * s->zoom >> 32) - like->height / 2 - s->camera.y;
    if (painter->narrow || x < painter->left || y < painter->top ||
        x + like->pitch > painter->right || y + like->height > painter->bottom)
        return;
    const uint8_t *row = painter->pixels + (ptrdiff_t)y * painter->pitch + x * 4;
    for (int i = 0; i < like->height; i++, row += painter->pitch) {
        __builtin_prefetch(row);
        __builtin_prefetch(row + like->pitch * 4 - 1);
    }
}

/* `looks` are those of these particles, or NULL to work each out on the way. */
PPI_INLINE void show_each(scene *s, int first, int end, const ppi_look *looks)
{
    const pp_fixed scale = pp_mul(s->zoom, pp_max(s->run.emitter->texture->aspect, PP_ONE));
    for (int i = first; i < end; i++) {
        const ppi_particle p = ppi_load(s->run.arrays, i);
        const ppi_look seen = looks ? looks[i - first] : ppi_look_of(&s->run, i, &p);
        if (seen.width <= 0 || !(seen.color >> 24))
            continue;
        const pp_fixed side = scale == PP_ONE ? seen.width : pp_mul(seen.width, scale);
        const ppi_stamp *stamp = stamp_of(s->run.emitter, &p, side);
        if (!stamp) {
            show_quad(s, i, seen);
            continue;
        }
        /* In halves of a pixel, so that an odd stamp centres on a pixel and an even one between. */
        const int x =
            (((int)((int64_t)p.place.x * s->zoom >> 31) + 1 - stamp->width) >> 1) - s->camera.x;
        const int y =
            (((int)((int64_t)p.place.y * s->zoom >> 31) + 1 - stamp->height) >> 1) - s->camera.y;
        if (looks && s->stamper && i + AHEAD < end)
            fetch_under(s, i + AHEAD, stamp);
        if (s->stamper)
            s->stamper(&s->painter, stamp, x, y, thinned(seen.color, side));
        else
            measure(s, (pp_rect){x, y, stamp->width, stamp->height});
    }
}

OUT_OF_LINE static void show_run(scene *s, int first, int end)
{
    /* Without vectors, a pass of its own for the looks would only cost instructions. */
    if (!PPI_HAS_VECTORS) {
        show_each(s, first, end, NULL);
        return;
    }
    for (ppi_look looks[PPI_BATCH]; first < end; first += PPI_BATCH) {
        const int count = pp_min(end - first, PPI_BATCH);
        ppi_find_looks(&s->run, first, count, looks);
        show_each(s, first, first + count, looks);
    }
}

static void enter_run(scene *s, const ppi_pool *pool, ppi_finder *finder, unsigned tag)
{
    s->run.slot = &pool->slots[tag / PP_MAX_EMITTERS];
    s->run.emitter = ppi_emitter_of(ppi_find_effect(finder, s->run.slot->effect), tag);
    if (s->run.emitter && s->painter.pixels) {
        s->painter.texture = s->run.emitter->texture;
        s->painter.adds = s->run.emitter->given.blend == PP_BLEND_ADD;
        s->stamper = ppi_stamper_for(&s->painter);
    }
}

static void show_layer(scene *s, const ppi_pool *pool, ppi_finder *finder, unsigned layer,
                       pp_playing only)
{
    const ppi_tag *const tags = s->run.arrays.tags;
    const int alive = pool->alive;
    unsigned entered = UINT32_MAX;
    for (int end = 0; end < alive;) {
        const int first = end++;
        const unsigned tag = tags[first];
        if (tag % PP_MAX_EMITTERS != layer)
            continue;
        end = ppi_end_of_run(tags, first, alive);
        if (tag != entered)
            enter_run(s, pool, finder, tag);
        entered = tag;
        if (s->run.emitter && (!only || s->run.slot->handle == only))
            show_run(s, first, end);
    }
}

static void show_pool(scene *s, const pp_particles *pool, const pp_effect_source *source,
                      const pp_particle_view *view, pp_fixed canvas_zoom)
{
    const ppi_pool *p = (const ppi_pool *)pool;
    ppi_finder finder = {.source = source};
    s->run.arrays = ppi_arrays_of(p);
    s->zoom = PP_ONE + (view ? pp_min(view->extra_zoom, PP_FIX(MAX_ZOOM - 1)) : 0);
    s->zoom = pp_min(pp_mul(s->zoom, canvas_zoom), PP_FIX(MAX_ZOOM));
    if (s->zoom <= 0)
        return;
    for (unsigned layer = 0; layer < PP_MAX_EMITTERS; layer++) {
        bool used = false;
        for (int i = 0; i < p->slot_count && !used; i++)
            used = p->slots[i].alive[layer] > 0;
        if (used)
            show_layer(s, p, &finder, layer, view ? view->playing : 0);
    }
}

void pp_particles_draw(pp_canvas *canvas, const pp_particles *pool, const pp_effect_source *source,
                       const pp_particle_view *view)
{
    const pp_rect clip =
        pp_rect_intersection(canvas->clip, (pp_rect){0, 0, canvas->width, canvas->height});
    const pp_vec camera = {pp_saturate(-ppi_zoomed_x(canvas, 0)),
                           pp_saturate(-ppi_zoomed_y(canvas, 0))};
    /* No particle can be seen from that far, and nearer nothing overflows. */
    if (!canvas->pixels || pp_max(pp_abs(camera.x), pp_abs(camera.y)) > FAR_AWAY)
        return;
    scene s = {.camera = camera,
               .painter = {.pixels = canvas->pixels,
                           .pitch = canvas->pitch,
                           .narrow = canvas->format == PP_RGB565,
                           .left = clip.x,
                           .top = clip.y,
                           .right = clip.x + clip.width,
                           .bottom = clip.y + clip.height}};
    show_pool(&s, pool, source, view, ppi_zoom_of(canvas));
}

pp_rect pp_particles_bounds(const pp_particles *pool, const pp_effect_source *source,
                            const pp_particle_view *view)
{
    scene s = {.left = INT32_MAX, .top = INT32_MAX, .right = INT32_MIN, .bottom = INT32_MIN};
    show_pool(&s, pool, source, view, PP_ONE);
    return s.left < s.right ? (pp_rect){s.left, s.top, s.right - s.left, s.bottom - s.top}
                            : (pp_rect){0};
}
