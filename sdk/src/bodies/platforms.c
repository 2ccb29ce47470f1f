/* Moving platforms. They have all moved already; from where each was, a body can tell which it was
 * standing on, and on which side of the others it belongs. */
#include "mover.h"

/* Each array is by axis. */
typedef struct {
    int64_t low[2], high[2];
    pp_fixed moved[2];
} span;

static span span_of(const pp_platform *platform)
{
    const pp_rect box = platform->box;
    return (span){{box.x, box.y},
                  {(int64_t)box.x + box.width, (int64_t)box.y + box.height},
                  {pp_clamp(platform->moved.x, -PPI_LARGEST_BODY, PPI_LARGEST_BODY),
                   pp_clamp(platform->moved.y, -PPI_LARGEST_BODY, PPI_LARGEST_BODY)}};
}

static bool is_there(const pp_platform *platform)
{
    return platform->box.width > 0 && platform->box.height > 0;
}

/* -1 if the body lies before the platform along an axis, 1 if after it, and 0 if beside it. */
static int side_of(const ppi_mover *m, const span *s, int axis, pp_fixed back)
{
    if (m->low[axis] + m->size[axis] <= s->low[axis] - back)
        return -1;
    return m->low[axis] >= s->high[axis] - back;
}

/* Of two that it stands on it goes with the one that stays the higher. */
static void carry(ppi_mover *m)
{
    span carrier = {.moved = {0, PP_FIXED_MAX}};
    for (int i = 0; i < m->platform_count; i++) {
        const span s = span_of(&m->platforms[i]);
        if (is_there(&m->platforms[i]) && !(m->platforms[i].one_way && m->drops_through) &&
            m->low[Y] + m->size[Y] == s.low[Y] - s.moved[Y] && side_of(m, &s, X, s.moved[X]) == 0 &&
            s.moved[Y] < carrier.moved[Y])
            carrier = s;
    }
    if (carrier.moved[Y] == PP_FIXED_MAX)
        return;
    /* Up before across, and across before down, so that the platform itself is never in the way. */
    ppi_shove(m, Y, pp_min(carrier.moved[Y], 0));
    ppi_shove(m, X, carrier.moved[X]);
    ppi_shove(m, Y, pp_max(carrier.moved[Y], 0));
}

/* Puts the body back on the side on which it started. Returns false if there is no room. */
static bool push(ppi_mover *m, const ppi_mover *start, const pp_platform *platform)
{
    const span s = span_of(platform);
    for (int axis = Y; axis >= X; axis--) {
        const int side = side_of(start, &s, axis, s.moved[axis]);
        if (side == 0 || side == side_of(m, &s, axis, 0) || side_of(m, &s, !axis, 0) != 0 ||
            (platform->one_way && (axis == X || side > 0 || m->drops_through)))
            continue;
        const int64_t place = side < 0 ? s.low[axis] - m->size[axis] : s.high[axis];
        /* A platform that has leapt over the body must not be what stops it. */
        ppi_mover pushed = *m;
        pushed.pusher = platform;
        ppi_shove(&pushed, axis, place - m->low[axis]);
        m->low[X] = pushed.low[X];
        m->low[Y] = pushed.low[Y];
        return platform->one_way || side == side_of(m, &s, axis, 0) ||
               side_of(m, &s, !axis, 0) != 0;
    }
    return true;
}

bool ppi_meet_platforms(ppi_mover *m, bool may_ride)
{
    const ppi_mover start = *m;
    bool is_crushed = false;
    if (may_ride)
        carry(m);
    for (int i = 0; i < m->platform_count; i++)
        if (is_there(&m->platforms[i]))
            is_crushed |= !push(m, &start, &m->platforms[i]);
    const pp_rect box = {m->low[X], m->low[Y], m->size[X], m->size[Y]};
    for (int i = 0; i < m->platform_count; i++)
        is_crushed |= !m->platforms[i].one_way && pp_rects_overlap(box, m->platforms[i].box);
    return is_crushed;
}

void pp_move_platform(pp_platform *platform, pp_vec middle)
{
    pp_rect *box = &platform->box;
    const pp_vec corner = pp_vec_sub(middle, (pp_vec){box->width / 2, box->height / 2});
    platform->moved = pp_vec_sub(corner, (pp_vec){box->x, box->y});
    box->x = corner.x;
    box->y = corner.y;
}
