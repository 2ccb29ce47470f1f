#include "display.h"

#include "check.h"

#include <protoplay.h>

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 960, MAX_SCALE = 9, MAX_TEXT_WIDTH = 640 };

static char window[24];
static uint32_t pixels[HEIGHT][WIDTH];

void display_start(void)
{
    if (getenv("DISPLAY"))
        return;
    const process server = START("Xvfb", "-displayfd", "1", "-screen", "0", "1280x960x24",
                                 "-nolisten", "tcp", "-noreset");
    WAIT_UNTIL(strchr(read_file(server.out_path, NULL), '\n'));
    setenv("DISPLAY", pp_format(":%ld", strtol(read_file(server.out_path, NULL), NULL, 10)), 1);
}

void display_adopt_window(void)
{
    outcome found;
    WAIT_UNTIL((found = RUN("xdotool", "search", "--onlyvisible", "--name", "Protoplay")).status ==
               0);
    pp_copy_text(window, sizeof window, pp_format("%ld", strtol(found.out, NULL, 10)));
    XDOTOOL("mousemove", "1279", "959", "windowmove", window, "0", "0", "windowfocus", "--sync",
            window);
}

process display_open(const char *const *arguments)
{
    display_start();
    const process p = start_arguments(arguments);
    display_adopt_window();
    return p;
}

const char *display_window(void) { return window; }

void display_type(const char *text) { XDOTOOL("type", "--delay", "20", "--", text); }

void display_click(pp_vec point)
{
    XDOTOOL("mousemove", pp_format("%d", point.x), pp_format("%d", point.y), "click", "1");
}

static Display *connect_to_display(void)
{
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    return display;
}

void display_take_focus(void)
{
    Display *display = connect_to_display();
    XSetInputFocus(display, None, RevertToNone, CurrentTime);
    XCloseDisplay(display);
}

void display_close_window(void)
{
    Display *display = connect_to_display();
    XEvent request = {
        .xclient = {.type = ClientMessage,
                    .window = strtoul(window, NULL, 10),
                    .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                    .format = 32,
                    .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, request.xclient.window, False, NoEventMask, &request);
    XCloseDisplay(display);
}

const pp_canvas *display_capture(void)
{
    static pp_canvas canvas;
    Display *display = connect_to_display();
    XImage *image =
        XGetImage(display, DefaultRootWindow(display), 0, 0, WIDTH, HEIGHT, AllPlanes, ZPixmap);
    assert_int_equal(image->bytes_per_line, sizeof pixels[0]);
    memcpy(pixels, image->data, sizeof pixels);
    XDestroyImage(image);
    XCloseDisplay(display);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] |= PP_RGB(0, 0, 0);
    canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, WIDTH, HEIGHT);
    return &canvas;
}

typedef struct {
    uint16_t ink[PP_LINE_HEIGHT][MAX_TEXT_WIDTH];
    int width;
    pp_vec first; /* a pixel that has ink */
} stencil;

static void cut_stencil(stencil *s, const char *text, bool bold)
{
    const pp_text_style style = {.bold = bold};
    pp_canvas canvas = pp_canvas_over(s->ink, PP_RGB565, MAX_TEXT_WIDTH, PP_LINE_HEIGHT);
    pp_clear(&canvas, PP_RGB(0, 0, 0));
    pp_draw_text_with(&canvas, text, 0, 0, &style);
    s->width = pp_min(pp_measure_text(text, &style).x, MAX_TEXT_WIDTH);
    for (int y = 0; y < PP_LINE_HEIGHT; y++)
        for (int x = 0; x < s->width; x++)
            if (s->ink[y][x])
                s->first = (pp_vec){x, y};
}

/* Only the capitals' rows count, as a neighbour's outline may reach into the others. */
static bool fits(const stencil *s, int left, int top, int scale)
{
    static const int rows[] = {5, 4, 6, 8, 2, 3, 7};
    const uint32_t color = pixels[top + s->first.y * scale][left + s->first.x * scale];
    for (int i = 0; i < PP_COUNT(rows); i++)
        for (int x = 0; x < s->width; x++)
            if ((pixels[top + rows[i] * scale][left + x * scale] == color) !=
                (s->ink[rows[i]][x] != 0))
                return false;
    return true;
}

bool display_find_text(const char *text, pp_vec *middle)
{
    static stencil s;
    display_capture();
    for (int bold = 0; bold < 2; bold++) {
        cut_stencil(&s, text, bold);
        for (int scale = MAX_SCALE; scale >= 1; scale--) {
            for (int y = 0; y + PP_LINE_HEIGHT * scale <= HEIGHT; y += scale) {
                for (int x = 0; x + s.width * scale <= WIDTH; x += scale) {
                    if (!fits(&s, x, y, scale))
                        continue;
                    if (middle)
                        *middle = (pp_vec){x + s.width * scale / 2, y + 5 * scale};
                    return true;
                }
            }
        }
    }
    return false;
}

pp_vec display_await_text(const char *text)
{
    pp_vec middle = {0};
    WAIT_UNTIL(display_find_text(text, &middle));
    return middle;
}

void display_click_text(const char *text) { display_click(display_await_text(text)); }
