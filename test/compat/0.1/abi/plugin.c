/* A plugin as release 0.1 built them, against the headers beside it and without the SDK. It calls
 * every function of the host and of each extension, and prints what it is told. With AS_TOOL it is
 * a tool. */
#include "codecs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef AS_TOOL
#define KIND PP_TOOL
#else
#define KIND PP_GAME
#endif

typedef struct {
    int32_t closes, gravity;
} State;

static const _Alignas(4) char greeting[] = "hello", beep[] = "play c4";

/* One pixel of red 1, green 2 and blue 3. */
static const _Alignas(4) char dot[] =
    "BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\1\0\0\0\1\0"
    "\x18\0\0\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\3\2\1";

static const pp_embedded_file assets[] = {{"beep.sound", beep, sizeof beep - 1},
                                          {"dot.bmp", dot, sizeof dot},
                                          {"texts/greeting.txt", greeting, sizeof greeting - 1},
                                          {NULL, NULL, 0}};

#define NEED(condition) ((condition) ? (void)0 : host->fail(host, #condition))

static void print_name(void *user, const char *name) { printf("%s %s\n", (char *)user, name); }

static void use_assets(const pp_host *host)
{
    pp_error error;
    pp_bytes bytes;
    pp_pixels pixels = {.size = sizeof pixels};
    const uint32_t id = host->asset_id(host, "texts/greeting.txt");
    printf("id %08x %s\n", (unsigned)id, host->asset_name(host, id));
    NEED(!host->asset_name(host, id + 1));
    NEED(host->asset_bytes(host, "texts/greeting.txt", &bytes, &error));
    printf("bytes %.*s\n", (int)bytes.length, (const char *)bytes.data);
    NEED(!host->asset_bytes(host, "absent", &bytes, &error) && strstr(error.message, "absent"));
    NEED(host->asset_pixels(host, "dot.bmp", &pixels, &error) && pixels.format == PP_ARGB);
    printf("pixels %dx%d %08x\n", pixels.width, pixels.height, *(unsigned *)pixels.data);
    host->list_assets(host, "", print_name, (char[]){"asset"});
}

static void use_sound(const pp_host *host)
{
    const uint32_t id = host->asset_id(host, "beep.sound");
    for (uint32_t action = PP_SOUND_PLAY; action <= PP_SOUND_STOP; action++)
        host->sound(host,
                    &(pp_sound_command){sizeof(pp_sound_command), action, id, 3, 60, 110, -4});
    host->context->music = (pp_track){id, 70, 100, 0, 30};
    host->context->loops[PP_CHANNELS - 1] = (pp_track){id, 50, 200, 10, 0};
}

static void use_files(const pp_host *host)
{
    char path[4200];
    pp_error error;
    pp_bytes bytes;
    snprintf(path, sizeof path, "%s/inner/kept", host->folder);
    NEED(host->write_file(host, path, &(pp_bytes){"abc", 3}, &error));
    NEED(host->read_file(host, path, &bytes, &error));
    printf("file %.*s\n", (int)bytes.length, (const char *)bytes.data);
    NEED(host->list_files(host, host->folder, print_name, (char[]){"listed"}, &error));
    NEED(host->remove_file(host, path, &error) && !host->read_file(host, path, &bytes, &error));
    NEED(host->working_folder(host)[0] == '/');
}

static void *allocate(uint32_t size) { return malloc(size); }

static int32_t print_element(void *user, const pp_xml_element *e, pp_error *error)
{
    (void)user;
    (void)error;
    printf("xml %d %d %d %s %s\n", e->closing, e->line, e->depth, e->name,
           e->closing ? e->text : e->attributes[1]);
    return e->size >= sizeof *e;
}

static void use_codecs(const pp_host *host)
{
    static const char xml[] = "<a k='1'>\n<b k='2'>in</b>out</a>";
    static const char packed[] = "\x78\x9c\xcb\x48\xcd\xc9\xc9\x07\x00\x06\x2c\x02\x15";
    const pp_codecs_table *codecs = host->extension(host, PP_CODECS_EXTENSION);
    uint32_t color = 0xff102030;
    const pp_pixels one = {sizeof one, PP_ARGB, 1, 1, 4, 0, &color, NULL};
    pp_error error;
    pp_bytes bytes;
    NEED(codecs->size >= sizeof *codecs);
    for (uint32_t format = PP_PNG; format <= PP_TIFF; format++) {
        pp_pixels back = {.size = sizeof back};
        NEED(codecs->encode_image(&one, format, allocate, &bytes, &error));
        NEED(codecs->decode_image(&bytes, allocate, &back, &error));
        printf("coded %c %08x\n", ((const char *)bytes.data)[1], *(unsigned *)back.data);
        free((void *)bytes.data);
        free(back.data);
    }
    pp_gif *gif = codecs->gif_start(1, 1, 25, PP_GIF_TRANSPARENT | PP_GIF_ONCE, &error);
    NEED(gif && codecs->gif_add(gif, &one, &error));
    NEED(codecs->gif_finish(gif, allocate, &bytes, &error));
    codecs->gif_free(gif);
    printf("gif %.6s\n", (const char *)bytes.data);
    free((void *)bytes.data);
    NEED(codecs->parse_xml("a", &(pp_bytes){xml, sizeof xml - 1}, print_element, NULL, &error));
    NEED(codecs->inflate(&(pp_bytes){packed, sizeof packed - 1}, 9, allocate, &bytes, &error));
    printf("inflated %s\n", (const char *)bytes.data);
    free((void *)bytes.data);
}

/* Those that a headless run lacks. */
static void use_desk(const pp_host *host)
{
    const pp_clipboard_table *clipboard = host->extension(host, PP_CLIPBOARD_EXTENSION);
    const pp_launch_table *launch = host->extension(host, PP_LAUNCH_EXTENSION);
    const pp_autosave_table *autosave = host->extension(host, PP_AUTOSAVE_EXTENSION);
    NEED(clipboard->size >= sizeof *clipboard && launch->size >= sizeof *launch &&
         autosave->size >= sizeof *autosave);
    clipboard->set(host, "copied");
    launch->launch(host, "other", (const char *const[]){"first", NULL});
    NEED(host->write_file(host, autosave->path(host), &(pp_bytes){"work", 4}, NULL));
    use_sound(host);
}

static bool is_asked_to(const pp_host *host, const char *word)
{
    return host->argument_count > 0 && strcmp(host->arguments[0], word) == 0;
}

static void init(const pp_host *host, void *state)
{
    const pp_context *c = host->context;
    NEED(host->size >= sizeof *host && c->size >= sizeof *c && !((State *)state)->closes);
    NEED(!*host->cache && !host->extension(host, "no such thing"));
    *host->cache = state;
    if (is_asked_to(host, "fail"))
        host->fail(host, "as asked");
    if (is_asked_to(host, "desk")) {
        use_desk(host);
        return;
    }
    for (int i = 0; i < host->argument_count; i++)
        printf("argument %s\n", host->arguments[i]);
    printf("canvas %d %d %d\n", c->width, c->height, c->ui_scale);
    printf("random %08x %08x %08x %08x\n", (unsigned)c->random[0], (unsigned)c->random[1],
           (unsigned)c->random[2], (unsigned)c->random[3]);
    host->log(host, PP_LOG_INFO, "all is well");
    NEED(host->progress(host, "Working", 1, 2));
    if (KIND == PP_TOOL) {
        use_files(host);
        use_codecs(host);
        return;
    }
    printf("stored %s\n", host->stored(host, "name"));
    host->store(host, "name", NULL);
    host->store(host, "other", "value");
    NEED(!host->stored(host, "name") && strcmp(host->stored(host, "other"), "value") == 0);
    use_assets(host);
}

static void tick(const pp_host *host, void *state)
{
    const pp_context *c = host->context;
    const pp_rest_table *rest = host->extension(host, PP_REST_EXTENSION);
    State *s = state;
    if (KIND == PP_TOOL) {
        rest->rest(host);
        return;
    }
    s->gravity = host->tweak(host, "jump height", 40, 0, 200);
    host->watch(host, "height", s->gravity);
    printf("tick %u: tweak %d pointer %d %d keys %x %x", (unsigned)c->tick, s->gravity,
           c->pointer_x, c->pointer_y, (unsigned)c->keys[0], (unsigned)c->keys[7]);
    for (int i = 0; i < PP_MAX_PLAYERS; i++)
        printf(" pad %x %x %x %d", (unsigned)c->pads[i].down, (unsigned)c->pads[i].pressed,
               (unsigned)c->pads[i].released, c->pads[i].axes[PP_RIGHT_TRIGGER]);
    printf("\n");
}

static void render(const pp_host *host, const void *state, const pp_pixels *target)
{
    NEED(*host->cache == state && target->size >= sizeof *target);
    NEED(target->width == host->context->width && target->height == host->context->height);
    NEED(target->format == (KIND == PP_TOOL ? PP_PREMULTIPLIED : PP_RGB565));
    void *second_row = (char *)target->data + target->pitch;
    if (KIND == PP_TOOL)
        ((uint32_t *)second_row)[2] = 0xffff0000;
    else
        ((uint16_t *)second_row)[2] = 0xf800;
}

static void event(const pp_host *host, void *state, const pp_event *e)
{
    NEED(e->size >= sizeof *e);
    if (e->type > PP_EVENT_SHUTDOWN || is_asked_to(host, "desk"))
        return;
    printf("event %u: player %d code %d at %d %d modifiers %u character %u [%s]\n",
           (unsigned)e->type, e->player, e->code, e->x, e->y, (unsigned)e->modifiers,
           (unsigned)e->character, e->text);
    if (e->type == PP_EVENT_CLOSE && ((State *)state)->closes++ == 0)
        host->refuse_close(host);
    else if (e->type == PP_EVENT_CLOSE)
        host->quit(host, 2);
}

const pp_plugin *pp_plugin_entry(void)
{
    static const pp_plugin plugin = {
        .magic = PP_ABI_MAGIC,
        .size = sizeof plugin,
        .abi_version = PP_ABI_VERSION,
        .kind = KIND,
        .flags = PP_WANTS_KEYS,
        .players = 4,
        .width = 64,
        .height = 48,
        .state_size = sizeof(State),
        .state_version = 3,
        .id = "elder",
        .title = "The Elder",
        .summary = "Its summary.",
        .controls = "A: its controls",
        .usage = "WORD  its usage",
        .assets = assets,
        .init = init,
        .tick = tick,
        .render = render,
        .event = event,
    };
    return &plugin;
}
