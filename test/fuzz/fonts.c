/* Fonts: other programs' files, and the form that they become. */
#include "host.h"
#include "sdk/src/draw/font_face.h"

static void use_font(const pp_font *font, int scale)
{
    static const char text[] = "AL LA.O\tB\nΩ猫。😀 \xff";
    pp_text_style style = {.font = font, .scale = scale, .wrap_width = 60};
    const pp_vec size = pp_measure_text(text, &style);
    FUZZ_CHECK(size.x >= 0 && size.y > 0);
    FUZZ_CHECK(pp_draw_text_with(fuzz_canvas(PP_RGB565), text, -2, -3, &style) == size.y);
    style.outline = style.shadow = 0x80ff0000;
    style.bold = true;
    style.max_lines = 2;
    pp_draw_text_with(fuzz_canvas(PP_PREMULTIPLIED), text, 3, 2, &style);
}

bool fuzz_font(const fuzz_file *file)
{
    if (!pp_get_font(file->name, 0)) {
        FUZZ_CHECK(host.errors == 1);
        return false;
    }
    use_font(pp_get_font(file->name, 0), 1);
    use_font(pp_get_font(file->name, 1), 3);
    use_font(pp_get_font(file->name, 13), 1);
    return true;
}
