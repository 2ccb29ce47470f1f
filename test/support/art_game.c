#include "art_game.h"

#include "aseprite.h"
#include "check.h"

#include <protoplay/format.h>

#define DATA(name) scratch(TRIAL "/data/" name)

static const char code[] =
    "typedef int State;\n"
    "static const char *const names[] = {\"hero.aseprite\", \"art/hero.dat\", \"art/atlas.json\",\n"
    "                                    \"dots.gif\", \"C#4.qoi\", \"dots.tga\"};\n"
    "static void count(void *user, const char *name) { (void)name; ++*(int *)user; }\n"
    "static void tick(State *s)\n"
    "{\n"
    "    int files = 0;\n"
    "    for (int i = 0; i < PP_COUNT(names); i++)\n"
    "        *s = (i ? *s * 10 : 0) + pp_sprite_frame_count(pp_get_sprite(names[i]));\n"
    "    pp_list_assets(\"\", count, &files);\n"
    "    pp_watch(\"frames\", *s);\n"
    "    pp_watch(\"files\", files);\n"
    "    pp_watch(\"json\", pp_get_text(\"art/atlas.json\", NULL)[0]);\n"
    "    pp_watch(\"own\", pp_get_text(\"art/hero.dat\", NULL)[12]);\n"
    "}\n"
    "static void render(const State *s, pp_canvas *canvas)\n"
    "{\n"
    "    (void)s;\n"
    "    static const char *const maps[] = {\"world.ldtk#B\", \"map.tmx\", \"art/hex.json\"};\n"
    "    for (int i = 0; i < PP_COUNT(maps); i++) {\n"
    "        const pp_tilemap map = pp_get_tilemap(maps[i]);\n"
    "        pp_set_camera(canvas, 80 * i - 160, 0);\n"
    "        pp_draw_tilemap(canvas, &map);\n"
    "    }\n"
    "    for (int i = 0; i < PP_COUNT(names); i++) {\n"
    "        pp_draw_sprite(canvas, pp_get_sprite(names[i]), NULL, pp_ticks(), 50 * i, 70, NULL);\n"
    "        if (i != 2)\n"
    "            pp_draw_image(canvas, pp_get_image(names[i]), 50 * i, 160);\n"
    "    }\n"
    "}\n"
    "PP_PLUGIN(State, .id = \"trial\", .tick = tick, .render = render);\n";

void write_art_hero(pp_color corner)
{
    aseprite hero = aseprite_sample(128, 5, corner);
    write_file(DATA("hero.aseprite"), hero.bytes.bytes, hero.bytes.length);
    buffer_free(&hero.bytes);
}

void write_art_game(void)
{
    static const char gif[] = "GIF89a\2\0\1\0\x80\0\0\xff\0\0\0\xff\0"
                              ",\0\0\0\0\1\0\1\0\0\2\2D\1\0,\1\0\0\0\1\0\1\0\0\2\2D\1\0;";
    static const char qoi[] = "qoif\0\0\0\3\0\0\0\1\4\0\xff\x10\xf0\x30\x80\xc1\0\0\0\0\0\0\0\1";
    static const char tga[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0\xff\x80\0";
    write_text(scratch(TRIAL "/game.c"), pp_format("#include <protoplay.h>\n%s", code));
    write_art_hero(PP_RGB(255, 0, 0));
    copy_file(DATA("hero.aseprite"), DATA("art/hero.dat"));
    write_file(DATA("dots.gif"), gif, sizeof gif - 1);
    write_file(DATA("C#4.qoi"), qoi, sizeof qoi - 1);
    write_file(DATA("dots.tga"), tga, sizeof tga - 1);
    write_text(DATA("art/atlas.json"),
               "{\"frames\":[{\"frame\":{\"x\":50,\"y\":40,\"w\":30,\"h\":60},\"rotated\":true}],"
               "\"meta\":{\"image\":\"../hero.aseprite\"}}");
    write_text(DATA("map.tmx"),
               "<map width='2' height='1' tilewidth='64' tileheight='64'><tileset firstgid='1' "
               "tilewidth='64' tileheight='64'><image source='hero.aseprite'/></tileset>"
               "<layer><data encoding='csv'>1,3</data></layer></map>");
    write_text(DATA("art/hex.json"),
               "{\"orientation\":\"hexagonal\",\"width\":1,\"height\":2,\"tilewidth\":64,"
               "\"tileheight\":64,"
               "\"tilesets\":[{\"tilewidth\":64,\"tileheight\":64,\"image\":\"../hero.aseprite\"}],"
               "\"layers\":[{\"type\":\"tilelayer\",\"data\":[1,536870914]}]}");
    write_text(
        DATA("world.ldtk"),
        "{\"defs\":{\"tilesets\":[{\"uid\":1,\"relPath\":\"hero.aseprite\",\"tileGridSize\":64}]},"
        "\"levels\":[{\"identifier\":\"A\",\"pxWid\":8,\"pxHei\":8},{\"identifier\":\"B\","
        "\"pxWid\":99,"
        "\"pxHei\":70,\"layerInstances\":[{\"__gridSize\":64,\"__tilesetDefUid\":1,\"gridTiles\":["
        "{\"px\":[0,0]},{\"px\":[9,5],\"f\":1,\"a\":0.5}]}]}]}");
    write_text(scratch(ART_REPLAY), "seed 1\n9 end\n");
}

const char *art_game_report(void)
{
    const outcome run = RUN(PROGRAM, "dev", scratch(TRIAL), "--headless", "--report", "--replay",
                            scratch(ART_REPLAY));
    assert_status(run, 0);
    assert_int_equal(times_in_text(run.err, "\n"), times_in_text(run.err, "built in"));
    return run.out;
}
