/* When particles are born, and as what. Both follow from the clock and the particle's number alone,
 * so they are the same however time is cut into steps. */
#include "motion.h"

enum { SHORTEST_LIFE = 16 }; /* as a pp_fixed: a quarter of a millisecond */

static pp_fixed signed_share(uint32_t random, ppi_draw draw)
{
    return (int32_t)ppi_drawn(random, draw) >> 15;
}

static pp_vec place_in_shape(const pp_emitter *given, uint32_t random)
{
    if (given->shape == PP_EMIT_POINT)
        return (pp_vec){0, 0};
    pp_vec share = {signed_share(random, PPI_DRAW_PLACE_X), signed_share(random, PPI_DRAW_PLACE_Y)};
    if (given->shape == PP_EMIT_LINE) {
        share.y = share.x;
    } else if (given->shape != PP_EMIT_BOX) {
        /* The larger of two even draws is spread as the radius of an evenly filled disc is. */
        const pp_fixed radius =
            given->shape == PP_EMIT_RING ? PP_ONE : pp_max(pp_abs(share.x), pp_abs(share.y));
        share = ppi_turned((pp_vec){radius, 0},
                           ppi_heading((pp_angle)(ppi_drawn(random, PPI_DRAW_PLACE_ANGLE) >> 16)));
    }
    return (pp_vec){ppi_part(given->extent.x, share.x), ppi_part(given->extent.y, share.y)};
}

/* Sets the place and velocity as they would be for an effect at rest at (0, 0) and not turned. */
static void launch(const ppi_stage *stage, ppi_particle *p, uint32_t random, int32_t age)
{
    const ppi_emitter *emitter = stage->emitter;
    const pp_emitter *given = &emitter->given;
    const pp_fixed speed = ppi_vary(given->speed, random, PPI_DRAW_SPEED);
    const pp_angle direction = ppi_angle_of(ppi_vary(given->direction, random, PPI_DRAW_DIRECTION));
    p->place = place_in_shape(given, random);
    p->velocity = ppi_turned((pp_vec){speed, 0}, ppi_heading(direction));
    if (emitter->has_formula & (1 << PP_FORMULA_BIRTH_X | 1 << PP_FORMULA_BIRTH_Y)) {
        pp_fixed values[PPI_VARIABLES];
        ppi_fill_variables(values, p, stage->slot);
        values[0] = (pp_fixed)((stage->slot->time - age) >> 16 & INT32_MAX);
        p->place.x =
            ppi_sum(p->place.x, pp_formula_run(&emitter->formulas[PP_FORMULA_BIRTH_X], values));
        p->place.y =
            ppi_sum(p->place.y, pp_formula_run(&emitter->formulas[PP_FORMULA_BIRTH_Y], values));
    }
    if (given->outward && (p->place.x || p->place.y))
        p->velocity = ppi_turned(p->velocity, ppi_unit(p->place));
}

/* Brings such a particle to where the effect was `age` before the step's end. */
static void carry(const ppi_stage *stage, ppi_particle *p, int32_t age)
{
    const pp_emitter *given = &stage->emitter->given;
    pp_vec offset = given->offset;
    if (stage->slot->angle) {
        const pp_vec heading = ppi_heading(stage->slot->angle);
        offset = ppi_turned(offset, heading);
        p->place = ppi_turned(p->place, heading);
        p->velocity = ppi_turned(p->velocity, heading);
    }
    p->centre = pp_vec_add(stage->slot->place, offset);
    if (stage->travel.x || stage->travel.y) {
        const pp_fixed behind = ppi_part(ppi_during(stage->frequency, age), PP_ONE - given->follow);
        p->centre = pp_vec_sub(p->centre, pp_vec_scale(stage->travel, behind));
        p->velocity = pp_vec_add(
            p->velocity, pp_vec_scale(stage->travel, pp_mul(stage->frequency, given->inherit)));
    }
    p->place = pp_vec_add(p->place, p->centre);
    p->velocity = pp_vec_add(p->velocity, given->wind);
}

static void give_birth(const ppi_stage *stage, uint32_t random, ppi_time waited)
{
    const int32_t age = waited < stage->seconds ? (int32_t)waited : stage->seconds;
    const pp_fixed life = ppi_vary(stage->emitter->given.life, random, PPI_DRAW_LIFE);
    stage->pool->born++;
    if (life < SHORTEST_LIFE || ppi_age_of(age) >= (uint32_t)life << 8)
        return;
    const uint32_t angle = (uint32_t)(stage->slot->angle + 8) >> (16 - PPI_ANGLE_BITS);
    const uint32_t mask = (1u << PPI_ANGLE_BITS) - 1;
    ppi_particle particle = {.life = (uint32_t)life << 8,
                             .pace = ppi_inverse((uint32_t)life, 32),
                             .seed = (random & ~mask) | (angle & mask)};
    launch(stage, &particle, random, age);
    carry(stage, &particle, age);
    particle.age = ppi_age_of(age);
    if (!ppi_move_particle(stage, &particle, age))
        return;
    ppi_store(ppi_arrays_of(stage->pool), stage->pool->alive++, &particle, stage->tag);
    stage->slot->alive[stage->tag % PP_MAX_EMITTERS]++;
}

/* Particles `first` onwards of a stream, which is the rate (0) or a burst. The first has lived for
 * `age` by the step's end, and each is born `gap` after the one before. */
static void give_series(const ppi_stage *stage, int stream, int64_t first, int64_t count,
                        ppi_time age, ppi_time gap)
{
    const unsigned index = stage->tag % PP_MAX_EMITTERS;
    const int32_t cap = stage->emitter->given.max_count;
    const uint32_t seed = ppi_scramble(stage->slot->seed + index * 8 + (unsigned)stream);
    for (int i = 0; i < count; i++, age -= gap) {
        if (cap && stage->slot->alive[index] >= cap)
            return;
        if (stage->pool->alive == stage->pool->capacity) {
            stage->pool->dropped += (uint32_t)(count - i);
            return;
        }
        give_birth(stage, ppi_scramble(seed + (uint32_t)(first + i)), age > 0 ? age : 0);
    }
}

/* rate * time, in births with 16 bits of fraction. */
static int64_t progress(pp_fixed rate, ppi_time time)
{
    return (time >> 32) * rate + (int64_t)((uint64_t)(uint32_t)time * (uint32_t)rate >> 32);
}

/* Times count from the end of the delay. Births stop at `end`, and the step at `now`. */
static void give_rate(const ppi_stage *stage, ppi_time from, ppi_time end, ppi_time now)
{
    const pp_fixed rate = stage->emitter->given.rate;
    const ppi_time interval = stage->emitter->interval;
    const int64_t reached = progress(rate, end);
    const int64_t first = (progress(rate, from) + PP_HALF - 1) >> 16;
    const int64_t count = ((reached + PP_HALF - 1) >> 16) - first;
    if (count > 0)
        give_series(stage, 0, first, count,
                    now - end + ((reached - first * PP_ONE - PP_HALF) * interval >> 16), interval);
}

static void give_burst(const ppi_stage *stage, int index, ppi_time from, ppi_time end, ppi_time now)
{
    const ppi_timed_burst *burst = &stage->emitter->bursts[index];
    const int count = stage->emitter->given.bursts[index].count;
    if (from > burst->time && !burst->every)
        return;
    int64_t round = from > burst->time ? (from - burst->time - 1) / burst->every + 1 : 0;
    for (ppi_time time = burst->time + round * burst->every; time < end; time += burst->every) {
        give_series(stage, index + 1, round++ * count, count, now - time, 0);
        if (!burst->every)
            break;
    }
}

void ppi_give_births(const ppi_stage *stage, ppi_time from)
{
    const ppi_emitter *emitter = stage->emitter;
    if (from > emitter->last_birth)
        return;
    const ppi_time start = from > emitter->delay ? from - emitter->delay : 0;
    const ppi_time now = stage->slot->time - emitter->delay;
    const ppi_time end = now < emitter->duration ? now : emitter->duration;
    if (start >= end)
        return;
    for (int stream = emitter->given.rate ? 0 : 1; stream <= emitter->given.burst_count; stream++) {
        if (stream == 0)
            give_rate(stage, start, end, now);
        else
            give_burst(stage, stream - 1, start, end, now);
    }
}
