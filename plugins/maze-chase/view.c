#include "view.h"

#include "bridges.h"

enum {
    WARNING_TICKS = PP_SECONDS(2), /* a lantern or a treat blinks before it goes */
    SHOCK_TICKS = 36,
    SHAKE_PIXELS = 3,
    CLOSING_TICKS = 16
};

typedef struct {
    pp_canvas *canvas;
    const Game *game;
    const Stage *stage;
} Scene;

static const char *const ghost_sprites[GHOST_KINDS] = {"ghosts/chaser.cfg", "ghosts/ambusher.cfg",
                                                       "ghosts/wanderer.cfg", "ghosts/shy.cfg"};

void view_load(const Settings *settings)
{
    static const char *const sprites[] = {"mouse.cfg", "ghosts/scared.cfg", "lantern.cfg",
                                          "glow.cfg",  "shadow.cfg",        "hole.cfg",
                                          "treat.cfg", "things.cfg",        "bits.cfg"};
    for (int i = 0; i < PP_COUNT(sprites); i++)
        pp_get_sprite(sprites[i]);
    for (int i = 0; i < GHOST_KINDS; i++)
        pp_get_sprite(ghost_sprites[i]);
    for (int i = 0; i < settings->maze_count; i++) {
        pp_get_sprite(settings->mazes[i].walls);
        pp_get_sprite(settings->mazes[i].props);
    }
    pp_get_image("logo.png");
}

static int wave(int height, int ticks) { return pp_round(height * pp_sin((ticks & 63) * 1024)); }

static bool blinks(int ticks_left) { return ticks_left < WARNING_TICKS && ticks_left & 8; }

/* Right, down, left or up, from 0. A diagonal is seen from the side. */
static int facing(pp_angle heading)
{
    if (pp_abs(pp_cos(heading)) > PP_HALF)
        return pp_cos(heading) > 0 ? 0 : 2;
    return pp_sin(heading) > 0 ? 1 : 3;
}

static void draw(const Scene *scene, const char *sprite, const char *animation, int ticks,
                 pp_vec at, const pp_draw_options *options)
{
    pp_draw_sprite(scene->canvas, pp_get_sprite(sprite), animation, ticks, at.x, at.y, options);
}

static void draw_still(const Scene *scene, const char *sprite, int frame, pp_vec at,
                       const pp_draw_options *options)
{
    pp_draw_frame(scene->canvas, pp_get_sprite(sprite), frame, at.x, at.y, options);
}

static pp_vec pixel_of(const Actor *actor)
{
    return (pp_vec){pp_round(actor->at.x), pp_round(actor->at.y)};
}

/* ---- The maze ---- */

static void draw_node(void *user, const pp_node *node)
{
    const Scene *scene = user;
    const Game *game = scene->game;
    const Maze *maze = scene->stage->maze;
    const int index = pp_paths_node_index(scene->stage->paths, node->id);
    /* Cheese glints now and then, and the last few pieces all the time, to be found. */
    const int glint = (pp_ticks() + index * 83) & (game->food_left > 6 ? 511 : 31);
    const bool glints = game->food[index] & MARK_CHEESE && glint < 24;
    const bool treat = node->id == maze->start && game->treat_ticks && !blinks(game->treat_ticks);
    if (!glints && !treat && !(maze->marks[index] & (MARK_HOLE | MARK_LANTERN)))
        return;
    const pp_vec at = maze_to_pixel(maze, node->position);
    if (maze->marks[index] & MARK_HOLE)
        draw(scene, "hole.cfg", game->food[index] ? "baited" : "swirl", pp_ticks(), at, NULL);
    if (game->food[index] & MARK_LANTERN)
        draw(scene, "lantern.cfg", "burn", pp_ticks(), at, NULL);
    if (glints)
        draw(scene, "bits.cfg", "star", glint, (pp_vec){at.x + 2, at.y - 3}, NULL);
    if (treat)
        draw_still(scene, "treat.cfg",
                   (game->level - 1) % pp_sprite_frame_count(pp_get_sprite("treat.cfg")),
                   (pp_vec){at.x, at.y + wave(2, 2 * pp_ticks())}, NULL);
}

static void draw_ghost(const Scene *scene, const Ghost *ghost, int ticks)
{
    static const char *const ways[] = {"right", "down", "left", "up"};
    const pp_vec at = pixel_of(&ghost->actor);
    const pp_vec floating = {at.x, at.y - 1 + wave(1, 2 * ticks)};
    const char *sprite = ghost_sprites[ghost->kind];
    if (ghost_is_about(ghost))
        draw_still(scene, "shadow.cfg", 0, at, &(pp_draw_options){.fade = 110});
    switch ((GhostMood)ghost->mood) {
    case GHOST_ASLEEP:
        draw(scene, sprite, ghost->sleep_ticks > 0 && ghost->sleep_ticks < 40 ? "stir" : "sleep",
             ticks, at, NULL);
        break;
    case GHOST_HUNTING:
        draw(scene, sprite, ways[facing(ghost->actor.heading)], ticks, floating, NULL);
        break;
    case GHOST_SCARED:
        if (blinks(scene->game->lantern_ticks))
            draw(scene, sprite, "down", ticks, floating, NULL);
        else
            draw(scene, "ghosts/scared.cfg", "flee", ticks, floating, NULL);
        break;
    case GHOST_WISP: draw(scene, "ghosts/scared.cfg", "wisp", ticks, floating, NULL); break;
    }
}

static void draw_mouse(const Scene *scene)
{
    static const char *const gaits[2][4] = {{"stand-right", "stand-down", "stand-left", "stand-up"},
                                            {"run-right", "run-down", "run-left", "run-up"}};
    const Game *game = scene->game;
    const Actor *mouse = &game->mouse.actor;
    const int ticks = game->phase_ticks;
    pp_vec at = pixel_of(mouse);
    const char *animation = gaits[mouse->moving][facing(mouse->heading)];
    int fade = 0;
    draw_still(scene, "shadow.cfg", 0, at, &(pp_draw_options){.fade = 110});
    if (game->phase == PHASE_HURT && ticks < SHOCK_TICKS) {
        animation = "shock";
        at.y -= pp_max(wave(8, 2 * pp_min(ticks, 16)), 0);
    } else if (game->phase == PHASE_HURT) {
        animation = "faint";
        at = (pp_vec){at.x + wave(3, 2 * ticks), at.y - (ticks - SHOCK_TICKS) / 2};
        fade = pp_max(255 - 8 * (HURT_TICKS - ticks), 0);
    } else if (game->phase == PHASE_CLEARED) {
        animation = "cheer";
        at.y -= pp_abs(wave(7, 2 * ticks));
    } else if (!game->mouse.started) {
        animation = "wait";
    }
    draw(scene, "mouse.cfg", animation, ticks, at, &(pp_draw_options){.fade = fade});
}

/* Everyone, or those whom a bridge carries. */
static void draw_actors(const Scene *scene, const pp_crossing *bridge)
{
    const Game *game = scene->game;
    for (int i = 0; i < scene->stage->maze->ghost_count && game->phase != PHASE_CLEARED; i++)
        if (!bridge || bridge_carries(scene->stage, bridge, &game->ghosts[i].actor))
            draw_ghost(scene, &game->ghosts[i], pp_ticks() + 23 * i);
    if (game->phase != PHASE_OVER &&
        (!bridge || bridge_carries(scene->stage, bridge, &game->mouse.actor)))
        draw_mouse(scene);
}

static void draw_bridge(void *user, const pp_crossing *bridge)
{
    const Scene *scene = user;
    bridge_draw(scene->canvas, scene->stage->maze, bridge);
    draw_actors(scene, bridge);
}

static void draw_play(Scene *scene, pp_vec camera)
{
    const Game *game = scene->game;
    const Stage *stage = scene->stage;
    if (game->lantern_ticks > 0 && !blinks(game->lantern_ticks))
        draw_still(scene, "glow.cfg", 0, pixel_of(&game->mouse.actor),
                   &(pp_draw_options){.blend = PP_BLEND_ADD});
    const pp_rect view = {camera.x - TILE, camera.y - TILE, VIEW_WIDTH + 2 * TILE,
                          VIEW_HEIGHT + 2 * TILE};
    pp_paths_nodes_in(stage->paths, maze_area(stage->maze, view), draw_node, scene);
    draw_actors(scene, NULL);
    bridges_in(stage, view, draw_bridge, scene);
}

static void draw_world(const State *state, pp_canvas *canvas)
{
    const Game *game = &state->game;
    const Stage stage = state_stage(state);
    if (!maze_fits(stage.maze, stage.paths))
        return;
    Scene scene = {canvas, game, &stage};
    const pp_vec camera = state->scenery.camera;
    const int shake = pp_timer_shake(&state->effects.shake, SHAKE_PIXELS);
    /* The title has no score line, and the maze is in the middle. */
    const int top = game->phase == PHASE_TITLE ? VIEW_TOP / 2 : VIEW_TOP + shake;
    /* Beyond the view the picture has stale tiles, which a shake must not show. */
    pp_set_clip(canvas, (pp_rect){0, top, VIEW_WIDTH, state->scenery.revealed});
    pp_set_camera(canvas, camera.x, camera.y - top);
    scenery_draw(&state->scenery, canvas, &stage, state_look(state));
    if (game->phase != PHASE_TITLE)
        draw_play(&scene, camera);
    effects_draw(&state->effects, canvas);
    pp_set_camera(canvas, 0, 0);
    pp_reset_clip(canvas);
}

/* ---- Cards ---- */

/* It keeps to the half of the screen where the mouse is not. */
static void draw_banner(pp_canvas *canvas, const State *state, const char *title, pp_color accent)
{
    const int mouse_y = pp_round(state->game.mouse.actor.at.y) - state->scenery.camera.y;
    const pp_banner banner = {
        .title = title, .y = mouse_y < VIEW_HEIGHT / 3 + TILE ? 170 : 42, .accent = accent};
    pp_draw_banner(canvas, &banner, state->game.phase_ticks);
}

/* Along the bottom the cats chase the mouse one way, and it chases them back. */
static void draw_parade(pp_canvas *canvas, int ticks)
{
    enum { LAP = 512, GAP = 26, Y = 221 };
    const Scene scene = {.canvas = canvas};
    const int along = (ticks * 5 / 4 + LAP / 4) % (2 * LAP);
    const bool back = along >= LAP;
    const int x = (back ? 2 * LAP - along : along) - GAP;
    draw(&scene, "mouse.cfg", back ? "run-left" : "run-right", ticks, (pp_vec){x, Y}, NULL);
    if (back)
        draw(&scene, "lantern.cfg", "burn", ticks, (pp_vec){x - 14, Y}, NULL);
    for (int i = 0; i < GHOST_KINDS; i++)
        draw(&scene, back ? "ghosts/scared.cfg" : ghost_sprites[i], back ? "flee" : "right",
             ticks + 5 * i, (pp_vec){x - 40 - i * GAP, Y + wave(2, 2 * ticks + 16 * i)}, NULL);
}

static void draw_title(pp_canvas *canvas, const State *state)
{
    const pp_title_card card = {
        .logo = pp_get_image("logo.png"),
        .goal = "Eat all the cheese before the ghost cats get you!\n"
                "Light a lantern, and it is their turn to run.",
        .controls = CONTROLS,
        .best = state->best,
    };
    draw_parade(canvas, state->game.phase_ticks);
    pp_draw_title_card(canvas, &card, state->game.phase_ticks);
}

static void draw_score(pp_canvas *canvas, const State *state)
{
    const Game *game = &state->game;
    const pp_score_line line = {
        .score = game->score,
        .best = state->best,
        .level = game->level,
        .lives = game->lives,
        .max_lives = LIVES,
        .gauge = game->lantern_ticks,
        .max_gauge =
            game->lantern_ticks ? settings_level(&state->settings, game->level)->lantern_ticks : 0,
        .gauge_label = game->lantern_ticks ? "Light" : NULL,
    };
    pp_draw_score_line(canvas, &line);
}

static void draw_end(pp_canvas *canvas, const State *state)
{
    const int mazes = state->game.level - 1;
    const pp_end_card card = {
        .detail = mazes == 0   ? "The cats keep the rest of the cheese."
                  : mazes == 1 ? "You ate your way through one maze."
                               : pp_format("You ate your way through %d mazes.", mazes),
        .score = state->game.score,
        .best = state->best,
        .new_best = !state->own_map[0] && state->game.score > state->best_before,
    };
    pp_draw_end_card(canvas, &card, state->game.phase_ticks);
}

static void draw_problem(pp_canvas *canvas, const char *message)
{
    pp_draw_problem_card(canvas, "This maze won't play", message);
    pp_draw_sprite(canvas, pp_get_sprite("mouse.cfg"), "shock", 0, canvas->width / 2, 58,
                   &(pp_draw_options){.scale = PP_SCALE(PP_FIX(2), PP_FIX(2))});
}

void view_draw(const State *state, pp_canvas *canvas)
{
    const Game *game = &state->game;
    if (state->problem.message[0]) {
        draw_problem(canvas, state->problem.message);
        return;
    }
    draw_world(state, canvas);
    if (game->phase == PHASE_READY)
        draw_banner(canvas, state, state->own_map[0] ? "Get ready!" : state_look(state)->title,
                    PP_YELLOW);
    if (game->phase == PHASE_CLEARED) {
        const int closing = game->phase_ticks - (CLEARED_TICKS - 1 - CLOSING_TICKS);
        draw_banner(canvas, state, "All eaten!", PP_MINT);
        pp_fill_rect(canvas, 0, VIEW_TOP, VIEW_WIDTH, closing * VIEW_HEIGHT / CLOSING_TICKS,
                     PP_RGB(0, 0, 0));
    }
    if (game->phase == PHASE_TITLE)
        draw_title(canvas, state);
    else
        draw_score(canvas, state);
    if (game->phase == PHASE_OVER)
        draw_end(canvas, state);
}
