#include "scenery.h"

enum {
    STARS = 120,
    STAR_FIELD_HEIGHT = 512,
    FIRST_STARS = 590, /* pixels up the sky's picture */
    SIGHT_MARGIN = 70, /* a drifting sight goes this far off the screen before it comes round */
    PAVEMENT_Y = 218,
    CROWD_ROWS = 6
};

/* From the back. Each stands on the bottom of the screen, and sinks at its share of the speed. */
static const struct {
    const char *image;
    int sixteenths;
} layers[] = {{"scenery/hills.png", 5}, {"scenery/city.png", 9}, {"scenery/street.png", 16}};

void scenery_load(const Settings *settings)
{
    pp_get_image("scenery/sky.png");
    pp_get_sprite("scenery/stars.cfg");
    pp_get_sprite("scenery/crowd.cfg");
    pp_get_sprite("scenery/cars.cfg");
    for (int i = 0; i < PP_COUNT(layers); i++)
        pp_get_image(layers[i].image);
    for (int i = 0; i < settings->sight_count; i++)
        pp_get_sprite(settings->sights[i].sprite);
}

/* A narrow, tall picture, whose top stays once the view has reached it. */
static void draw_sky(pp_canvas *canvas, int32_t altitude)
{
    const pp_image *sky = pp_get_image("scenery/sky.png");
    const pp_vec size = pp_image_size(sky);
    const int y = pp_min(SCREEN_HEIGHT - size.y + altitude / 2, 0);
    for (int x = 0; x < SCREEN_WIDTH; x += size.x)
        pp_draw_image(canvas, sky, x, y);
}

/* Three sizes, of which the smaller are further and so slower. They thin out towards the dusk. */
static void draw_stars(pp_canvas *canvas, int32_t altitude)
{
    static const char *const sizes[] = {"far", "far", "middle", "near"};
    const int32_t lowest = SCREEN_HEIGHT + altitude / 2 - FIRST_STARS;
    if (lowest <= 0)
        return;
    const pp_sprite *sprite = pp_get_sprite("scenery/stars.cfg");
    pp_rng field = pp_rng_seeded(1);
    for (int i = 0; i < STARS; i++) {
        const uint32_t bits = pp_rng_next(&field);
        const int size = i % PP_COUNT(sizes);
        const int x = (int)(bits & 1023) * SCREEN_WIDTH / 1024;
        const int y =
            (int)(((bits >> 16) + (uint32_t)altitude * (2 + size) / 16) % STAR_FIELD_HEIGHT) - 4;
        if (y < SCREEN_HEIGHT + 4 && y < lowest - i)
            pp_draw_sprite(canvas, sprite, sizes[size], pp_ticks() + 37 * i, x, y, NULL);
    }
}

/* Where something that set out from `x` is by now, going round and round the screen. */
static int drifted(int x, int pixels_a_second)
{
    const int32_t lap = SCREEN_WIDTH + 2 * SIGHT_MARGIN;
    const int32_t ticks = pp_ticks() % (lap * PP_TICKS_PER_SECOND);
    return pp_wrap(x + SIGHT_MARGIN + ticks * pixels_a_second / PP_TICKS_PER_SECOND, lap) -
           SIGHT_MARGIN;
}

static void draw_sight(pp_canvas *canvas, const Sight *sight, int32_t altitude)
{
    const int32_t period = sight->every * BLOCK_HEIGHT;
    int32_t passed = altitude - (sight->floor - UNSCROLLED_FLOORS) * BLOCK_HEIGHT;
    if (period > 0 && passed > period / 2)
        passed = (passed + period / 2) % period - period / 2;
    const int32_t hundredths = pp_clamp(passed, -10000, 10000) * sight->depth_percent;
    if (pp_abs(hundredths) > 100 * (SCREEN_HEIGHT / 2 + SIGHT_MARGIN))
        return;
    pp_draw_sprite(canvas, pp_get_sprite(sight->sprite), "idle", pp_ticks() + 7 * sight->x,
                   drifted(sight->x, sight->drift), SCREEN_HEIGHT / 2 + hundredths / 100,
                   &(pp_draw_options){.flip_x = sight->drift < 0});
}

static void draw_crowd(pp_canvas *canvas, int32_t altitude, bool cheering)
{
    static const int16_t watchers[] = {52, 88, 104, 121, 200, 216, 243, 290};
    const pp_sprite *crowd = pp_get_sprite("scenery/crowd.cfg");
    const int columns = pp_sprite_frame_count(crowd) / CROWD_ROWS;
    for (int i = 0; i < PP_COUNT(watchers); i++) {
        const int frame =
            pp_animation_frame(crowd, cheering ? "cheer" : "watch", pp_ticks() + 23 * i);
        pp_draw_frame(canvas, crowd, i % CROWD_ROWS * columns + frame, watchers[i],
                      PAVEMENT_Y + altitude, NULL);
    }
}

void scenery_draw_traffic(pp_canvas *canvas, int32_t altitude)
{
    if (altitude >= SCREEN_HEIGHT)
        return;
    const pp_sprite *cars = pp_get_sprite("scenery/cars.cfg");
    pp_draw_sprite(canvas, cars, "van", pp_ticks(), drifted(60, -34), 233 + altitude,
                   &(pp_draw_options){.flip_x = true});
    pp_draw_sprite(canvas, cars, "car", pp_ticks(), drifted(250, 52), 240 + altitude, NULL);
}

/* Sights go in among the layers by their depth. */
void scenery_draw(pp_canvas *canvas, const Settings *settings, int32_t altitude, bool cheering)
{
    draw_sky(canvas, altitude);
    draw_stars(canvas, altitude);
    const Sight *sight = settings->sights, *const end = sight + settings->sight_count;
    for (int i = 0; i < PP_COUNT(layers); i++) {
        for (; sight < end && sight->depth_percent * 16 < layers[i].sixteenths * 100; sight++)
            draw_sight(canvas, sight, altitude);
        const pp_image *image = pp_get_image(layers[i].image);
        const int sunk = pp_min(altitude, 1 << 20) * layers[i].sixteenths / 16;
        pp_draw_image(canvas, image, 0, SCREEN_HEIGHT - pp_image_size(image).y + sunk);
    }
    for (; sight < end; sight++)
        draw_sight(canvas, sight, altitude);
    if (altitude < SCREEN_HEIGHT)
        draw_crowd(canvas, altitude, cheering);
}
