#include "plugins/cutey-cute/load.h"
#include "plugins/cutey-cute/playback.h"
#include "support/check.h"
#include "support/harness.h"
#include "support/process.h"

#include <stdlib.h>

static pp_effect effect;
static const pp_emitter *const emitter = &effect.emitters[0];
static notes warnings;
static pp_error error;

static int start(void **unused)
{
    const int result = scratch_setup(unused);
    harness_start(1, NULL);
    return result;
}

static int stop(void **unused)
{
    harness_stop();
    return scratch_teardown(unused);
}

#define IMPORT_TEST(name) TEST_WITH(name, start, stop)

static pp_load_result load(const char *name, const char *bytes, size_t length)
{
    warnings = (notes){0};
    return load_effect(&effect, scratch(name), bytes, length, &warnings, &error);
}

static bool load_text(const char *name, const char *before, const char *text, const char *after)
{
    buffer file = {0};
    buffer_print(&file, "%s%s%s", before, text, after);
    const pp_load_result result = load(name, file.bytes, file.length);
    buffer_free(&file);
    assert_int_not_equal(result, PP_LOAD_DONE);
    return result == PP_LOAD_IMPORTED;
}

/* Each has 101 particles that live for 2 seconds. The text given starts on line 2. */
static bool pex(const char *elements)
{
    return load_text("a.pex",
                     "<particleEmitterConfig><maxParticles value='101'/>"
                     "<particleLifeSpan value='2'/>\n",
                     elements, "</particleEmitterConfig>");
}

#define KEY(name, value) "<key>" name "</key><real>" #value "</real>"

static bool plist(const char *entries)
{
    return load_text("a.plist",
                     "<plist><dict>" KEY("maxParticles", 101.0) KEY("particleLifespan", 2) "\n",
                     entries, "</dict></plist>");
}

/* Plays the effect, and gives its oldest particle. */
static pp_particle play(int ticks, int *alive)
{
    playback p = {0};
    pp_prepared_effect *prepared = load_prepare(&effect, NULL, NULL);
    assert_true(playback_start(&p, (playback_options){.capacity = 2000}));
    while (p.frame < ticks)
        playback_step(&p, prepared);
    const pp_particle oldest = pp_particles_get(p.pool, 0);
    if (alive)
        *alive = pp_particles_count(p.pool).alive;
    playback_free(&p);
    pp_prepared_effect_free(prepared);
    return oldest;
}

static void expect_after_a_second(int x, int y)
{
    const pp_particle oldest = play(60, NULL);
    assert_between(pp_round(oldest.x), x - 2, x + 2);
    assert_between(pp_round(oldest.y), y - 2, y + 2);
}

IMPORT_TEST(each_engine_has_its_own_rate)
{
    assert_true(pex(""));
    assert_int_equal(emitter->rate, PP_FIX(50));
    assert_true(plist(""));
    assert_int_equal(emitter->rate, PP_FIX(50.5));
    assert_int_equal(emitter->max_count, 101);
}

IMPORT_TEST(y_points_down_in_a_pex_unless_flipped_and_up_in_a_plist)
{
#define THROWN "<angle value='90'/><speed value='50'/><gravity x='40' y='20'/>"
    assert_true(pex(THROWN));
    expect_after_a_second(20, 60);
    assert_true(pex(THROWN "<yCoordFlipped value='1'/>"));
    expect_after_a_second(20, -60);
    assert_true(plist(KEY("angle", 90) KEY("speed", 50) KEY("gravityx", 40) KEY("gravityy", 20)));
    expect_after_a_second(20, -60);
    load_flip(&effect);
    expect_after_a_second(20, 60);
}

IMPORT_TEST(radial_mode_subtracts_a_radius_that_goes_from_max_to_min)
{
    assert_true(pex("<emitterType value='1'/><maxRadius value='20'/><minRadius value='100'/>"
                    "<rotatePerSecond value='90'/><gravity x='500' y='0'/>"));
    expect_after_a_second(0, -60);
    assert_true(plist(KEY("emitterType", 1.0) KEY("maxRadius", 20) KEY("minRadius", -1)
                          KEY("rotatePerSecond", 90)));
    expect_after_a_second(0, 20);
}

IMPORT_TEST(the_radial_particles_of_a_pex_follow_their_emitter_and_no_others_do)
{
    assert_true(pex("<emitterType value='1'/>"));
    assert_int_equal(emitter->follow, PP_ONE);
    assert_true(pex("<emitterType value='0'/>"));
    assert_int_equal(emitter->follow, 0);
    assert_true(plist(KEY("emitterType", 1)));
    assert_int_equal(emitter->follow, 0);
}

IMPORT_TEST(blend_one_one_fades_in_a_pex_and_not_in_a_plist)
{
    assert_true(pex("<blendFuncSource value='1'/><blendFuncDestination value='1'/>"
                    "<finishColor alpha='0'/>"));
    assert_int_equal(emitter->colors.stops[1].color >> 24, 0);
    assert_true(
        plist(KEY("blendFuncSource", 1) KEY("blendFuncDestination", 1) KEY("finishColorAlpha", 0)));
    assert_int_equal(emitter->colors.stops[1].color >> 24, 255);
}

IMPORT_TEST(the_finish_size_variance_is_read_in_either_case_or_absent)
{
    assert_true(pex("<finishParticleSize value='9'/><FinishParticleSizeVariance value='3'/>"));
    assert_true(emitter->has_end_size && emitter->end_size.variance == PP_FIX(3));
    assert_true(pex("<finishParticleSizeVariance VALUE='-4'/>"));
    assert_int_equal(emitter->end_size.variance, PP_FIX(4));
    assert_true(pex("<finishParticleSize value='9'/>"));
    assert_true(emitter->end_size.value == PP_FIX(9) && emitter->end_size.variance == 0);
    assert_true(plist(KEY("FINISHPARTICLESIZE", -1)));
    assert_false(emitter->has_end_size);
}

IMPORT_TEST(lifespan_0_with_a_variance_fills_up_to_the_cap)
{
    int alive;
    assert_true(plist(KEY("particleLifespan", 0.0) KEY("particleLifespanVariance", 2)));
    play(30, &alive);
    assert_between(alive, 95, 101);
    assert_true(pex("<particleLifeSpan value='0'/><particleLifespanVariance value='2'/>"));
    play(30, &alive);
    assert_between(alive, 95, 101);
    assert_true(plist(KEY("particleLifespan", 0)));
    assert_contains(warnings.text, "no particle lives");
}

IMPORT_TEST(numbers_may_have_exponents_commas_and_spaces)
{
    assert_true(pex("<speed value=' 1,5 '/><speedVariance value='2.5E+1'/><angle value='-5e-1'/>"
                    "<startColor red='1' green='.2' blue='-3' alpha='0.5'/>"));
    assert_true(emitter->speed.value == PP_FIX(1.5) && emitter->speed.variance == PP_FIX(25));
    assert_int_equal(emitter->direction.value, PP_FIX(-0.5));
    assert_int_equal(emitter->colors.stops[0].color, PP_RGBA(255, 51, 0, 128));
}

IMPORT_TEST(blend_functions_become_add_or_alpha_with_a_word_on_those_that_differ)
{
    const struct {
        int source, destination;
        pp_blend blend;
        uint32_t alpha;
        const char *warning;
    } cases[] = {{770, 1, PP_BLEND_ADD, 51, NULL},
                 {1, 1, PP_BLEND_ADD, 51, NULL},
                 {770, 771, PP_BLEND_ALPHA, 51, NULL},
                 {1, 771, PP_BLEND_ALPHA, 51, NULL},
                 {770, 772, PP_BLEND_ADD, 51, "770, 772 reads the destination's alpha"},
                 {772, 771, PP_BLEND_ALPHA, 51, "772, 771 reads the destination's alpha"},
                 {774, 0, PP_BLEND_ALPHA, 51, "774, 0 has no match"}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        assert_true(pex(pp_format("<blendFuncSource value='%d'/><blendFuncDestination value='%d'/>"
                                  "<startColor alpha='0.2'/>",
                                  cases[i].source, cases[i].destination)));
        assert_int_equal(emitter->blend, cases[i].blend);
        assert_int_equal(emitter->colors.stops[0].color >> 24, cases[i].alpha);
        if (cases[i].warning)
            assert_contains(warnings.text, cases[i].warning);
        else
            assert_lacks(warnings.text, "blend");
    }
}

IMPORT_TEST(what_cannot_be_carried_over_is_named)
{
    assert_true(plist("<key>wobble</key><dict>" KEY("speed", 5) "</dict>\n" KEY(
        "gravityx", 1e30) "<key>absolutePosition</key><false/>" KEY("sparkle", 1)));
    assert_contains(warnings.text, "unknown keys were left out: wobble, sparkle\n");
    assert_contains(warnings.text, "a.plist:3: gravityx is beyond the limit, and became 30000");
    assert_true(emitter->speed.value == 0 && emitter->gravity.x == PP_FIX(30000));
}

/* ---- Textures ---- */

/* An image of one colour from ImageMagick, such as "tiff", at the returned path. */
static const char *make_image(const char *name, const char *kind, const char *size)
{
    assert_status(RUN("convert", "-size", size, "xc:#ffffff80", "-depth", "8", "-type",
                      "TrueColorAlpha", "-define", "tiff:endian=msb",
                      pp_format("%s:%s", kind, scratch(name))),
                  0);
    return scratch(name);
}

static const char *gzipped(const char *path)
{
    assert_status(RUN("gzip", "-f", path), 0);
    return pp_format("%s.gz", path);
}

static const char *base64_of(const char *path) { return RUN("base64", path).out; }

static void pex_with_texture(const char *name, const char *data)
{
    buffer element = {0};
    buffer_print(&element, "<texture name='%s' data='%s'/>", name, data);
    assert_true(pex(element.bytes));
    buffer_free(&element);
}

static void expect_picture(int width, int height)
{
    assert_int_equal(effect.picture_count, 1);
    assert_string_equal(emitter->texture, effect.pictures[0].name);
    assert_true(effect.pictures[0].width == width && effect.pictures[0].height == height);
    assert_int_equal(effect.pixels[0], PP_RGBA(255, 255, 255, 128));
}

static void expect_stand_in(const char *why)
{
    assert_int_equal(effect.picture_count, 0);
    assert_string_equal(emitter->texture, "dot");
    assert_contains(warnings.text, "stands in for the texture");
    assert_contains(warnings.text, why);
}

IMPORT_TEST(embedded_png_and_tiff_keep_straight_alpha_with_or_without_gzip)
{
    for (int i = 0; i < 4; i++) {
        const char *path = make_image("image", i % 2 ? "tiff" : "png32", "4x2");
        pex_with_texture("absent.png", base64_of(i / 2 ? gzipped(path) : path));
        expect_picture(4, 2);
        assert_string_equal(warnings.text, "");
    }
}

IMPORT_TEST(the_file_beside_it_wins_and_only_cocos2d_makes_it_square)
{
    make_image("spark.png", "png32", "6x3");
    pex_with_texture("C:\\Users\\me\\spark.png", base64_of(make_image("other", "png32", "4x2")));
    expect_picture(6, 3);
    assert_true(plist("<key>textureFileName</key><string>spark.png</string>"));
    expect_picture(6, 6);
    pex_with_texture(make_image("big.png", "png32", "256x64"), "");
    expect_picture(128, 32);
    assert_contains(warnings.text, "reduced from 256 x 64 to 128 x 32");
}

IMPORT_TEST(a_textures_name_does_not_lead_out_of_the_effects_folder)
{
    const char *const names[] = {"../outside.png", make_image("outside.png", "png32", "2x2")};
    write_text(scratch("inner/keep"), "");
    for (int i = 0; i < PP_COUNT(names); i++) {
        assert_true(load_text("inner/a.pex", "<particleEmitterConfig><texture name='", names[i],
                              "'/><maxParticles value='9'/></particleEmitterConfig>"));
        expect_stand_in("inner/outside.png");
    }
}

IMPORT_TEST(a_missing_damaged_or_bloated_texture_gets_a_stand_in_and_a_warning)
{
    pex_with_texture("absent.png", "");
    expect_stand_in("absent.png");
    pex_with_texture("", "what?");
    expect_stand_in("not base64");
    pex_with_texture("", "aGVsbG8=");
    expect_stand_in("it is not an image");
    pex_with_texture("", pp_format("%.40s", base64_of(gzipped(make_image("cut", "tiff", "9x9")))));
    expect_stand_in("damaged");
    write_text(scratch("bomb"), "");
    assert_status(RUN("truncate", "-s", "20M", scratch("bomb")), 0);
    pex_with_texture("", base64_of(gzipped(scratch("bomb"))));
    expect_stand_in("limit of 16777216 bytes");
}

/* ---- Refusals ---- */

static void expect_refused(bool loaded, const char *why)
{
    assert_false(loaded);
    assert_contains(error.message, why);
    assert_int_equal(emitter->max_count, 77);
}

IMPORT_TEST(bad_files_are_refused_with_file_and_line_and_change_nothing)
{
    assert_true(pex("<maxParticles value='77'/>"));
    expect_refused(pex("<speed value='fast'/>"), "a.pex:2: speed: expected a number, not \"fast\"");
    expect_refused(pex("\n<speed value='nan'/>"), "a.pex:3: speed");
    expect_refused(pex("<speed value=''/>"), "a.pex:2: speed");
    expect_refused(pex("<maxParticles value='2000000000'/>"),
                   "a.pex:2: maxParticles: expected 0 to");
    expect_refused(pex("<maxParticles value='-1'/>"), "a.pex:2: maxParticles");
    expect_refused(pex("<emitterType value='2'/>"), "a.pex:2: emitterType");
    expect_refused(pex("<speed>"), "a.pex:2: the XML is damaged");
    expect_refused(plist("<real>1</real>"), "a.plist:2: expected a <key>");
    expect_refused(plist("<key>speed</key><key>angle</key>"),
                   "a.plist:2: expected a value for speed");
    expect_refused(load_text("a.plist", "\n<plist><dict/></plist>", "", ""),
                   "a.plist:2: this is not a particle effect");
    expect_refused(load_text("a.txt", "<svg/>", "", ""),
                   "a.txt:1: expected <particleEmitterConfig>");
    expect_refused(load_text("a.pex", "", "", ""), "a.pex:1: ");
    expect_refused(load_text("a.plist", "bplist00", "", ""), "a.plist: this is a binary .plist");
    expect_refused(load_text("a.pex", "<!DOCTYPE a [<!ENTITY x 'ha'>]>", "<a>&x;</a>", ""),
                   "a.pex:1: a DOCTYPE may not");
    enum { TOO_LONG = (16 << 20) + 1 };
    char *huge = must_alloc(TOO_LONG + 1);
    huge[0] = '<';
    expect_refused(load("a.pex", huge, TOO_LONG) != PP_LOAD_FAILED, "limit of 16 MB");
    free(huge);
}

IMPORT_TEST(utf16_and_a_wrong_extension_give_the_same_effect)
{
    static pp_effect plain;
    const char text[] = "<particleEmitterConfig>\r\n<maxParticles value='9'/>\r\n"
                        "<speed value='7'/></particleEmitterConfig>";
    assert_int_equal(load("a.pex", text, strlen(text)), PP_LOAD_IMPORTED);
    plain = effect;
    char wide[2 * sizeof text + 1] = "\xfe\xff";
    for (size_t i = 0; text[i]; i++)
        wide[3 + 2 * i] = text[i];
    memset(&effect, 0, sizeof effect);
    assert_int_equal(load("a.particles", wide, sizeof wide - 1), PP_LOAD_IMPORTED);
    assert_memory_equal(&effect, &plain, sizeof effect);
}
