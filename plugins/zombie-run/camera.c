#include "camera.h"

enum { SLACK = 10, LEAD = 48, STOMP_SHAKE = 6, DEATH_SHAKE = 14 };

void camera_subscribe(pp_bus *bus)
{
    pp_bus_subscribe(bus, READER_CAMERA, TYPE(STARTED) | TYPE(STOMPED) | TYPE(DIED));
}

void camera_tick(Camera *camera, const Stage *stage, pp_bus *bus)
{
    const int hero = stage->scene->left + stage->world->entities[HERO].x;
    Message message;
    camera->shake_ticks -= camera->shake_ticks > 0;
    for (int type; receive(bus, READER_CAMERA, &type, &message);) {
        if (type == STARTED)
            *camera = (Camera){.anchor = hero - SLACK, .lead = PP_FIX(LEAD)};
        else
            camera->shake_ticks = type == DIED ? DEATH_SHAKE : STOMP_SHAKE;
    }
    const int push = pp_clamp(camera->anchor, hero - SLACK, hero + SLACK) - camera->anchor;
    camera->anchor += push;
    camera->lead = pp_approach(camera->lead, pp_sign(push) * PP_FIX(LEAD), pp_abs(push) * PP_HALF);
    camera->x = pp_clamp(camera->anchor + pp_round(camera->lead) - SCREEN_WIDTH / 2, 0,
                         stage->level->width - SCREEN_WIDTH);
    /* Only upwards, so that it never shows what lies below the scene. */
    camera->y = camera->shake_ticks & 2 ? -1 - camera->shake_ticks / 4 : 0;
}
