#include "fuzz.h"

#define SEEDS(files)                                                                               \
    {                                                                                              \
        .pattern = (files)                                                                         \
    }

/* clang-format off */
const fuzz_target fuzz_targets[] = {
    {"cfg", "sprite.cfg", NULL, fuzz_sprite,
     {SEEDS("sdk/{template,examples/*}/data/*.cfg"), SEEDS("data/*/{sprites,marbles}/*.cfg"),
      SEEDS("data/chicken-crossing/{bits,chicken}.cfg")}},
    {"scene", "./scene.cfg", "zombie-run", fuzz_game,
     {SEEDS("data/zombie-run/*/[1-9]-*.cfg"), SEEDS("data/zombie-run/*/level.cfg"),
      {"data/zombie-run/game.cfg", "game.cfg"},
      {"data/zombie-run/*/background.cfg", "graveyard/background.cfg"},
      {"data/zombie-run/*/decor.cfg", "graveyard/decor.cfg"},
      {"data/zombie-run/zombies/*.cfg", "zombies/walker.cfg"}}},
    {"replay", "a.replay", NULL, fuzz_replay,
     {SEEDS("data/fuzzy-blocks/demo.replay"), SEEDS("test/plugins/fuzzy-blocks/*.replay"),
      SEEDS("sdk/template/test/*.replay")}},
    {"particles", "a.particles", NULL, fuzz_particles,
     {SEEDS("data/cutey-cute/presets/*.particles"), SEEDS("data/*/effects/*.particles")}},
    {"pex", "a.pex", NULL, fuzz_particles, {SEEDS("CORPUS/particles/{,*/,*/*/}*.pex")}},
    {"plist", "a.plist", NULL, fuzz_particles,
     {SEEDS("CORPUS/particles/{,*/,*/*/}*.plist")}},
    {"formula", "formula", NULL, fuzz_formula, {{0}}},
    {"paths", "a.paths", NULL, fuzz_paths,
     {SEEDS("data/{*,*/mazes}/*.paths"), SEEDS("sdk/examples/*/data/*.paths"),
      SEEDS("test/plugins/*/*.paths")}},
    {"grid", "a.map", NULL, fuzz_paths, {SEEDS("CORPUS/movingai/{,*/}*.map")}},
    {"snapshot", "snapshot", NULL, fuzz_snapshot, {SEEDS("test/compat/*/files/map.snapshot")}},
    {"lsys", "a.lsys", NULL, fuzz_lsystem,
     {SEEDS("data/lsys-viz/gallery/*.lsys"), SEEDS("data/*/scenery/*.lsys")}},
    {"fractint", "a.l", NULL, fuzz_fractint, {SEEDS("CORPUS/lsystem/{,*/,*/*/}*.l")}},
    {"tilemap", "a.tilemap", NULL, fuzz_tilemap, {{0}}},
    {"tmx", "a.tmx", NULL, fuzz_tilemap,
     {SEEDS("test/gp2x/games/*/data/*.tmx"), SEEDS("CORPUS/tiled/{,*/,*/*/}*.tmx")}},
    {"sound", "a.sound", NULL, fuzz_sound, {SEEDS("data/{*,*/sounds}/*.sound")}},
    {"board", "./a.board", "golli", fuzz_game, {SEEDS("data/golli/boards/*.board")}},
    {"stored", "stored.cfg", "golli", fuzz_stored, {{0}}},
    {"settings", "settings.cfg", NULL, fuzz_settings, {{0}}},
    {"image", "a.png", NULL, fuzz_image,
     {SEEDS("sdk/template/data/*.png"), SEEDS("test/gp2x-fixtures/probe/data/*.BMP")}},
    {"chicken-crossing", "traffic.cfg", "chicken-crossing", fuzz_game,
     {SEEDS("data/chicken-crossing/traffic.cfg")}},
    {"fuzzy-blocks", "tower.cfg", "fuzzy-blocks", fuzz_game,
     {SEEDS("data/fuzzy-blocks/tower.cfg")}},
    {"fire", "levels/01.cfg", "fire", fuzz_game,
     {SEEDS("data/fire/levels/*.cfg"),
      {"data/fire/effects/flame.particles", "effects/flame.particles"}}},
    {"maze-chase", "./a.paths", "maze-chase", fuzz_game,
     {SEEDS("test/plugins/maze-chase/*.paths"), SEEDS("data/maze-chase/mazes/*.paths"),
      {"data/maze-chase/chase.cfg", "chase.cfg"}}},
    {0},
};
/* clang-format on */
