/* How each live particle looks at this moment, for drawing it or for measuring it. */
#include "paint.h"
#include "pool.h"

/* Keeps the rarer work from taking the registers of the loop over particles. */
#define OUT_OF_LINE __attribute__((noinline))

enum { MAX_ZOOM = 64, FAR_AWAY = 1 << 22 };

typedef struct {
    ppi_arrays arrays;
    pp_fixed zoom;
    pp_vec camera;
    const ppi_slot *slot;
    const ppi_emitter *emitter;
    ppi_painter painter;
    ppi_stamper *stamper;         /* NULL when measuring */
    int left, top, right, bottom; /* of what has been measured */
} scene;

typedef struct {
    pp_fixed width;
    pp_color color;
} look;

PPI_INLINE pp_color with_alpha_times(pp_color color, uint32_t alpha)
{
    return (color & 0xffffff) | ppi_times(color >> 24, alpha) << 24;
}

/* By how much one channel of a gradient's end is varied, once the result is held to its range. */
static int shift_of(pp_color end, pp_color variance, uint32_t random, int shift)
{
    const int channel = (int)(end >> shift & 255), draw = (int)(random >> shift & 255) * 2 - 255;
    return pp_clamp(channel + (((int)(variance >> shift & 255) * draw + 128) >> 8), 0, 255) -
           channel;
}

static pp_color varied_color(const ppi_emitter *emitter, uint32_t seed, pp_color color,
                             pp_fixed share)
{
    const pp_emitter *given = &emitter->given;
    const pp_color first = given->random_color ? color : emitter->colors[0];
    const pp_color last = given->random_color ? color : emitter->colors[PPI_LIFE_STEPS - 1];
    const uint32_t start_draw = ppi_drawn(seed, PPI_DRAW_START_COLOR);
    const uint32_t end_draw = ppi_drawn(seed, PPI_DRAW_END_COLOR);
    pp_color result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int start = shift_of(first, given->start_color_variance, start_draw, shift);
        const int end = shift_of(last, given->end_color_variance, end_draw, shift);
        const int channel = (int)(color >> shift & 255) + start + pp_round((end - start) * share);
        result |= (pp_color)pp_clamp(channel, 0, 255) << shift;
    }
    return result;
}

/* Colour variance, and the formulas for size and colour. */
OUT_OF_LINE static look shaded(const scene *s, int index, look plain)
{
    static const uint8_t shifts[] = {16, 8, 0, 24};
    const ppi_emitter *emitter = s->emitter;
    const ppi_particle p = ppi_load(s->arrays, index);
    look result = plain;
    if (emitter->given.start_color_variance || emitter->given.end_color_variance)
        result.color = varied_color(emitter, p.seed, plain.color, ppi_share_lived(&p));
    if (!(emitter->has_formula >> PP_FORMULA_SIZE))
        return result;
    pp_fixed values[PPI_VARIABLES];
    ppi_fill_variables(values, &p, s->slot);
    if (emitter->has_formula & 1 << PP_FORMULA_SIZE)
        result.width =
            pp_mul(plain.width, pp_formula_run(&emitter->formulas[PP_FORMULA_SIZE], values));
    for (int i = 0; i < PP_COUNT(shifts); i++) {
        if (!(emitter->has_formula & 1u << (PP_FORMULA_RED + i)))
            continue;
        const pp_fixed factor = pp_formula_run(&emitter->formulas[PP_FORMULA_RED + i], values);
        const int channel =
            pp_round(pp_mul(PP_FIX((int)(result.color >> shifts[i] & 255)), factor));
        result.color &= ~(255u << shifts[i]);
        result.color |= (pp_color)pp_clamp(channel, 0, 255) << shifts[i];
    }
    return result;
}

PPI_INLINE look look_of(const scene *s, int index, const ppi_particle *p)
{
    const ppi_emitter *emitter = s->emitter;
    const pp_emitter *given = &emitter->given;
    const pp_fixed share = ppi_share_lived(p);
    const int step = share >> 8;
    look result = {pp_max(ppi_vary(given->size, p->seed, PPI_DRAW_SIZE), 0),
                   emitter->colors[given->random_color ? ppi_drawn(p->seed, PPI_DRAW_GRADIENT) >> 24
                                                       : (uint32_t)step]};
    if (given->has_end_size)
        result.width += ppi_part(
            pp_max(ppi_vary(given->end_size, p->seed, PPI_DRAW_END_SIZE), 0) - result.width, share);
    if (given->size_curve.count)
        result.width = pp_mul(result.width, emitter->sizes[step]);
    if (emitter->shaded)
        result = shaded(s, index, result);
    if (given->alpha_curve.count)
        result.color = with_alpha_times(result.color, emitter->alphas[step]);
    if (s->slot->tint)
        result.color = ppi_times_each(result.color, s->slot->tint);
    return result;
}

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
    return thickness < PP_ONE ? with_alpha_times(color, (uint32_t)thickness >> 8) : color;
}

static void measure(scene *s, pp_rect rect)
{
    s->left = pp_min(s->left, rect.x);
    s->top = pp_min(s->top, rect.y);
    s->right = pp_max(s->right, rect.x + rect.width);
    s->bottom = pp_max(s->bottom, rect.y + rect.height);
}

OUT_OF_LINE static void show_quad(scene *s, int index, look seen)
{
    const ppi_particle p = ppi_load(s->arrays, index);
    const pp_emitter *given = &s->emitter->given;
    const int64_t x = (int64_t)p.place.x * s->zoom >> 16, y = (int64_t)p.place.y * s->zoom >> 16;
    ppi_quad quad = {{(int)(x >> 16) - s->camera.x, (int)(y >> 16) - s->camera.y},
                     {(pp_fixed)(x & 0xffff), (pp_fixed)(y & 0xffff)},
                     {seen.width, pp_mul(seen.width, s->emitter->texture->aspect)},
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
        measure(s, ppi_quad_bounds(s->emitter->texture, &quad));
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

OUT_OF_LINE static void show_run(scene *s, int first, int end)
{
    const pp_fixed scale = pp_mul(s->zoom, pp_max(s->emitter->texture->aspect, PP_ONE));
    for (int i = first; i < end; i++) {
        const ppi_particle p = ppi_load(s->arrays, i);
        const look seen = look_of(s, i, &p);
        if (seen.width <= 0 || !(seen.color >> 24))
            continue;
        const pp_fixed side = scale == PP_ONE ? seen.width : pp_mul(seen.width, scale);
        const ppi_stamp *stamp = stamp_of(s->emitter, &p, side);
        if (!stamp) {
            show_quad(s, i, seen);
            continue;
        }
        /* In halves of a pixel, so that an odd stamp centres on a pixel and an even one between. */
        const int x =
            (((int)((int64_t)p.place.x * s->zoom >> 31) + 1 - stamp->width) >> 1) - s->camera.x;
        const int y =
            (((int)((int64_t)p.place.y * s->zoom >> 31) + 1 - stamp->height) >> 1) - s->camera.y;
        if (s->stamper)
            s->stamper(&s->painter, stamp, x, y, thinned(seen.color, side));
        else
            measure(s, (pp_rect){x, y, stamp->width, stamp->height});
    }
}

static void enter_run(scene *s, const ppi_pool *pool, ppi_finder *finder, unsigned tag)
{
    s->slot = &pool->slots[tag / PP_MAX_EMITTERS];
    s->emitter = ppi_emitter_of(ppi_find_effect(finder, s->slot->effect), tag);
    if (s->emitter && s->painter.pixels) {
        s->painter.texture = s->emitter->texture;
        s->painter.adds = s->emitter->given.blend == PP_BLEND_ADD;
        s->stamper = ppi_stamper_for(&s->painter);
    }
}

static void show_layer(scene *s, const ppi_pool *pool, ppi_finder *finder, unsigned layer,
                       pp_playing only)
{
    const ppi_tag *const tags = s->arrays.tags;
    const int alive = pool->alive;
    unsigned entered = UINT32_MAX;
    for (int end = 0; end < alive;) {
        const int first = end++;
        const unsigned tag = tags[first];
        if (tag % PP_MAX_EMITTERS != layer)
            continue;
        while (end < alive && tags[end] == tag)
            end++;
        if (tag != entered)
            enter_run(s, pool, finder, tag);
        entered = tag;
        if (s->emitter && (!only || s->slot->handle == only))
            show_run(s, first, end);
    }
}

static void show_pool(scene *s, const pp_particles *pool, const pp_effect_source *source,
                      const pp_particle_view *view)
{
    const ppi_pool *p = (const ppi_pool *)pool;
    ppi_finder finder = {.source = source};
    s->arrays = ppi_arrays_of(p);
    s->zoom = view && view->zoom > 0 ? pp_min(view->zoom, PP_FIX(MAX_ZOOM)) : PP_ONE;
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
    /* No particle can be seen from that far, and nearer nothing overflows. */
    if (!canvas->pixels || pp_max(pp_abs(canvas->camera.x), pp_abs(canvas->camera.y)) > FAR_AWAY)
        return;
    scene s = {.camera = canvas->camera,
               .painter = {.pixels = canvas->pixels,
                           .pitch = canvas->pitch,
                           .narrow = canvas->format == PP_RGB565,
                           .left = clip.x,
                           .top = clip.y,
                           .right = clip.x + clip.width,
                           .bottom = clip.y + clip.height}};
    show_pool(&s, pool, source, view);
}

pp_rect pp_particles_bounds(const pp_particles *pool, const pp_effect_source *source,
                            const pp_particle_view *view)
{
    scene s = {.left = INT32_MAX, .top = INT32_MAX, .right = INT32_MIN, .bottom = INT32_MIN};
    show_pool(&s, pool, source, view);
    return s.left < s.right ? (pp_rect){s.left, s.top, s.right - s.left, s.bottom - s.top}
                            : (pp_rect){0};
}
