/* From the other engines' fields to an emitter. A .plist follows cocos2d, and a .pex Starling. */
#include "import.h"
#include "names.h"

#include <math.h>

enum { MAX_RATE = 32767 };

/* OpenGL's blend factors. */
enum {
    ZERO = 0,
    ONE = 1,
    SOURCE_ALPHA = 770,
    INVERSE_SOURCE_ALPHA = 771,
    DESTINATION_ALPHA = 772,
    INVERSE_DESTINATION_ALPHA = 773
};

static pp_varied varied(import_varied from)
{
    return (pp_varied){names_fixed(from.value), names_fixed(fabs(from.variance))};
}

static uint32_t channel(double share)
{
    return (uint32_t)pp_clamp((int32_t)(share * 255 + 0.5), 0, 255);
}

static pp_color color(import_color from)
{
    /* Not PP_RGBA, which never gives 0: a variance of nothing must stay nothing. */
    const pp_color rgb = PP_RGB(channel(from.red), channel(from.green), channel(from.blue));
    return (rgb & 0xffffff) | (pp_color)channel(from.alpha) << 24;
}

static pp_color color_variance(import_color from)
{
    return color(
        (import_color){fabs(from.red), fabs(from.green), fabs(from.blue), fabs(from.alpha)});
}

/* Neither format stores the rate: the engines work it out from the count and the life. */
static void carry_births(pp_emitter *to, const import_file *file)
{
    const import_fields *from = &file->fields;
    const int32_t count = (int32_t)from->max_particles;
    const double life = from->life.value;
    to->max_count = count;
    to->duration = from->duration < 0 ? PP_ENDLESS : names_fixed(from->duration);
    to->life = varied(from->life);

    double rate;
    if (!file->is_plist) {
        rate = pp_max(count - 1, 0) / (life > 0.01 ? life : 0.01);
    } else if (life > 0) {
        rate = count / life;
    } else {
        /* cocos2d's rate is then infinite: it fills up to the cap on every frame. */
        to->bursts[to->burst_count++] = (pp_burst){.count = count};
        const bool refills = from->duration < 0 || from->duration * PP_TICKS_PER_SECOND > 1;
        rate = refills ? pp_min(count * PP_TICKS_PER_SECOND, MAX_RATE) : 0;
    }
    if (rate > MAX_RATE)
        notes_add(file->warnings, "%s: births are held to the limit of %d a second", file->path,
                  MAX_RATE);
    to->rate = names_fixed(rate < MAX_RATE ? rate : MAX_RATE);
    if ((to->rate == 0 && to->bursts[0].count == 0) || to->duration == 0 ||
        to->life.value + to->life.variance <= 0)
        notes_add(file->warnings, "%s: with this count, duration and lifespan no particle lives",
                  file->path);
}

static void carry_gravity_mode(pp_emitter *to, const import_fields *from)
{
    to->extent = (pp_vec){names_fixed(fabs(from->box_x)), names_fixed(fabs(from->box_y))};
    to->shape = to->extent.x || to->extent.y ? PP_EMIT_BOX : PP_EMIT_POINT;
    to->direction = varied(from->angle);
    to->speed = varied(from->speed);
    to->gravity = (pp_vec){names_fixed(from->gravity_x), names_fixed(from->gravity_y)};
    to->radial = varied(from->radial);
    to->tangential = varied(from->tangential);
}

static void carry_radial_mode(pp_emitter *to, const import_file *file)
{
    const import_fields *from = &file->fields;
    to->radial_mode = true;
    /* The engines subtract the radius. */
    to->direction = varied((import_varied){from->angle.value + 180, from->angle.variance});
    to->orbit = varied(from->orbit);
    to->start_radius = varied(from->start_radius);
    const bool stays = file->is_plist && from->end_radius.value == -1;
    to->end_radius = stays ? to->start_radius : varied(from->end_radius);
    if (stays && to->start_radius.variance)
        notes_add(file->warnings,
                  "%s: the end radius varies on its own instead of keeping the start's",
                  file->path);
}

static void carry_looks(pp_emitter *to, const import_fields *from)
{
    to->size = varied(from->start_size);
    to->has_end_size = from->end_size.value != -1;
    to->end_size = to->has_end_size ? varied(from->end_size) : to->size;
    to->rotation = varied(from->start_rotation);
    to->end_rotation = varied(from->end_rotation);
    to->has_end_rotation = to->rotation.value != to->end_rotation.value || to->rotation.variance ||
                           to->end_rotation.variance;
    to->colors.count = 2;
    to->colors.stops[0].color = color(from->start_color);
    to->colors.stops[1].at = PP_ONE;
    to->colors.stops[1].color = color(from->end_color);
    to->start_color_variance = color_variance(from->start_color_variance);
    to->end_color_variance = color_variance(from->end_color_variance);
}

static int over_opaque_screen(int factor)
{
    if (factor == DESTINATION_ALPHA)
        return ONE;
    return factor == INVERSE_DESTINATION_ALPHA ? ZERO : factor;
}

static void carry_blend(pp_emitter *to, const import_file *file)
{
    const int stated[2] = {(int)file->fields.blend_source, (int)file->fields.blend_destination};
    const int source = over_opaque_screen(stated[0]), destination = over_opaque_screen(stated[1]);
    to->blend = destination == ONE ? PP_BLEND_ADD : PP_BLEND_ALPHA;
    /* Light that is added without the source's alpha as its factor fades only if its colour is
     * premultiplied. cocos2d's is not, and a .pex's is taken to be. */
    if (file->is_plist && destination == ONE && source != SOURCE_ALPHA) {
        to->colors.stops[0].color = pp_with_alpha(to->colors.stops[0].color, 255);
        to->colors.stops[1].color = pp_with_alpha(to->colors.stops[1].color, 255);
        to->start_color_variance &= 0xffffff;
        to->end_color_variance &= 0xffffff;
    }
    const char *name = destination == ONE ? "add" : "alpha";
    if ((source != ONE && source != SOURCE_ALPHA) ||
        (destination != ONE && destination != INVERSE_SOURCE_ALPHA))
        notes_add(file->warnings, "%s: the blend function %d, %d has no match here, and became %s",
                  file->path, stated[0], stated[1], name);
    else if (source != stated[0] || destination != stated[1])
        notes_add(file->warnings,
                  "%s: the blend function %d, %d reads the destination's alpha; with that taken as "
                  "1 it became %s",
                  file->path, stated[0], stated[1], name);
}

pp_emitter import_emitter(const import_file *file)
{
    pp_emitter emitter = pp_default_emitter();
    carry_births(&emitter, file);
    if (file->fields.emitter_type == 1)
        carry_radial_mode(&emitter, file);
    else
        carry_gravity_mode(&emitter, &file->fields);
    /* cocos2d's "relative" and "grouped" particles go where their emitter goes. So do Starling's
     * radial ones, which it places from where the emitter is now. */
    const bool follows = file->fields.position_type || (emitter.radial_mode && !file->is_plist);
    emitter.follow = follows ? PP_ONE : 0;
    carry_looks(&emitter, &file->fields);
    carry_blend(&emitter, file);
    return emitter;
}
