/* `make gp2x-run`: window PROGRAM SYMBOLS CARD f100|f200 shows the model, in step with the clock.
 */
#include "model/model.h"

#include <SDL.h>

#include <stdio.h>
#include <string.h>

enum { SCALE = 3, SOUND_BUFFER = 512, MOST_QUEUED_MS = 150, LEAVING_FRAMES = 300 };

static const char help[] =
    "Arrows: stick   Enter or Z, X, C, V: A, B, X, Y   Q, E: L, R   Escape: Start\n"
    "Backspace: Select   + and -: volume   Tab: press the stick in (F100)   mouse: touch (F200)\n";

static const struct {
    SDL_Scancode key;
    uint32_t button;
} bindings[] = {
    {SDL_SCANCODE_UP, PAD_UP},
    {SDL_SCANCODE_DOWN, PAD_DOWN},
    {SDL_SCANCODE_LEFT, PAD_LEFT},
    {SDL_SCANCODE_RIGHT, PAD_RIGHT},
    {SDL_SCANCODE_A, PAD_A},
    {SDL_SCANCODE_Z, PAD_A},
    {SDL_SCANCODE_SPACE, PAD_A},
    {SDL_SCANCODE_X, PAD_B},
    {SDL_SCANCODE_C, PAD_X},
    {SDL_SCANCODE_V, PAD_Y},
    {SDL_SCANCODE_Q, PAD_L},
    {SDL_SCANCODE_E, PAD_R},
    {SDL_SCANCODE_RETURN, PAD_A},
    {SDL_SCANCODE_ESCAPE, PAD_START},
    {SDL_SCANCODE_BACKSPACE, PAD_SELECT},
    {SDL_SCANCODE_EQUALS, PAD_VOLUME_UP},
    {SDL_SCANCODE_KP_PLUS, PAD_VOLUME_UP},
    {SDL_SCANCODE_MINUS, PAD_VOLUME_DOWN},
    {SDL_SCANCODE_KP_MINUS, PAD_VOLUME_DOWN},
    {SDL_SCANCODE_TAB, PAD_CLICK},
};

/* A tap is held for this many frames at least, as the program looks only now and then. */
enum { SHORTEST_PRESS = 2 };

static struct {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int flips_shown;
    SDL_AudioDeviceID speaker;
    int rate;
    int key_frames[PP_COUNT(bindings)], touch_frames;
    bool is_touching, needs_drawing;
    SDL_Point pointer;
} host;

static bool open_window(const char *title)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_Window *window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, MODEL_WIDTH * SCALE,
                         MODEL_HEIGHT * SCALE, SDL_WINDOW_RESIZABLE);
    host.renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    if (!host.renderer)
        return false;
    SDL_RenderSetLogicalSize(host.renderer, MODEL_WIDTH, MODEL_HEIGHT);
    host.texture = SDL_CreateTexture(host.renderer, SDL_PIXELFORMAT_RGB565,
                                     SDL_TEXTUREACCESS_STREAMING, MODEL_WIDTH, MODEL_HEIGHT);
    return host.texture != NULL;
}

static void take_event(const SDL_Event *event)
{
    for (int i = 0; event->type == SDL_KEYDOWN && i < PP_COUNT(bindings); i++)
        if (bindings[i].key == event->key.keysym.scancode && !event->key.repeat)
            host.key_frames[i] = SHORTEST_PRESS;
    if (event->type == SDL_MOUSEMOTION)
        host.pointer = (SDL_Point){event->motion.x, event->motion.y};
    if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
        event->button.button == SDL_BUTTON_LEFT) {
        host.pointer = (SDL_Point){event->button.x, event->button.y};
        host.is_touching = event->type == SDL_MOUSEBUTTONDOWN;
        host.touch_frames = host.is_touching ? SHORTEST_PRESS : host.touch_frames;
    }
    host.needs_drawing |= event->type == SDL_WINDOWEVENT;
}

/* Returns false when the window is closed. */
static bool pass_input(model *m)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        take_event(&event);
    }
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    uint32_t held = 0;
    for (int i = 0; i < PP_COUNT(bindings); i++) {
        held |= keys[bindings[i].key] || host.key_frames[i] ? bindings[i].button : 0;
        host.key_frames[i] -= host.key_frames[i] > 0;
    }
    model_hold(m, held);
    if (host.is_touching || host.touch_frames)
        model_touch(m, SDL_clamp(host.pointer.x, 0, MODEL_WIDTH - 1),
                    SDL_clamp(host.pointer.y, 0, MODEL_HEIGHT - 1));
    else
        model_lift(m);
    host.touch_frames -= host.touch_frames > 0;
    return true;
}

static void show_picture(const model *m)
{
    static model_picture picture;
    int flips;
    model_frames(m, &flips);
    if (flips == host.flips_shown && !host.needs_drawing)
        return;
    host.flips_shown = flips;
    host.needs_drawing = false;
    SDL_RenderClear(host.renderer);
    if (!model_screen(m, &picture)) {
        SDL_UpdateTexture(host.texture, NULL, picture.pixels, sizeof picture.pixels[0]);
        SDL_RenderCopy(host.renderer, host.texture, NULL, NULL);
    }
    SDL_RenderPresent(host.renderer);
}

static void open_speaker(int rate)
{
    const SDL_AudioSpec wanted = {
        .freq = rate, .format = AUDIO_S16SYS, .channels = 2, .samples = SOUND_BUFFER};
    if (host.speaker)
        SDL_CloseAudioDevice(host.speaker);
    host.rate = rate;
    host.speaker =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    if (host.speaker)
        SDL_PauseAudioDevice(host.speaker, 0);
    else
        fprintf(stderr, "There will be no sound: %s\n", SDL_GetError());
}

static void play_sound(model *m)
{
    const uint32_t pair = 2 * sizeof(int16_t);
    model_sound sound = model_get_sound(m);
    if (sound.sample_count && sound.rate != host.rate)
        open_speaker(sound.rate);
    if (sound.sample_count && host.speaker &&
        SDL_GetQueuedAudioSize(host.speaker) < sound.rate * pair * MOST_QUEUED_MS / 1000)
        SDL_QueueAudio(host.speaker, sound.samples, sound.sample_count * pair);
    model_clear_sound(m);
}

static void pass_output(const model *m)
{
    static size_t printed;
    const char *text = model_output(m) + printed;
    fputs(text, stderr);
    printed += strlen(text);
}

/* On a host that cannot keep up, the model runs slowly and misses nothing. */
static void keep_time(const model *m)
{
    enum { MOST_BEHIND_MS = 100 };
    static int64_t lost;
    int64_t ahead = model_time(m) / 1000 + lost - (int64_t)SDL_GetTicks64();
    if (ahead > 0)
        SDL_Delay((Uint32)ahead);
    else if (ahead < -MOST_BEHIND_MS)
        lost -= ahead;
}

static int report_ending(const model *m)
{
    model_ending ending = model_get_ending(m);
    if (model_fault(m))
        fprintf(stderr, "The model stopped: %s\n", model_fault(m));
    else if (ending.menu_started)
        fprintf(stderr, "The program has returned to the GP2X's menu.\n");
    else if (ending.has_ended)
        fprintf(stderr, "The program ended with status %d and no menu.\n", ending.status);
    else
        fprintf(stderr, "The program would not leave, and was switched off.\n");
    return !ending.menu_started;
}

int main(int argc, char **argv)
{
    if (argc != 5 || (strcmp(argv[4], "f100") != 0 && strcmp(argv[4], "f200") != 0)) {
        fprintf(stderr, "Usage: window PROGRAM SYMBOLS CARD f100|f200\n");
        return 2;
    }
    model_setup setup = {.program = argv[1], .symbols = argv[2], .card = card_new()};
    setup.takes_card = true;
    setup.skips_reads = true; /* or a desktop could hardly keep up */
    setup.is_f200 = strcmp(argv[4], "f200") == 0;
    if (!card_mirror(setup.card, argv[3])) {
        perror(argv[3]);
        return 1;
    }
    if (!open_window(setup.is_f200 ? "GP2X F200 (model)" : "GP2X F100 (model)")) {
        fprintf(stderr, "The window cannot be opened: %s\n", SDL_GetError());
        return 1;
    }
    fprintf(stderr, "%sThe card is %s.\n", help, argv[3]);

    model *m = model_boot(&setup);
    while (pass_input(m) && model_run(m, 1)) {
        show_picture(m);
        play_sound(m);
        pass_output(m);
        keep_time(m);
    }
    model_hold(m, PAD_L | PAD_R | PAD_START);
    model_run(m, LEAVING_FRAMES);
    pass_output(m);
    int status = report_ending(m);
    model_free(m);
    SDL_Quit();
    return status;
}
