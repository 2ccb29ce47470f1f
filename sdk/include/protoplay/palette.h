/* The 32 colours that the menu and the bundled games share. Each ramp runs from dark to light. */
#ifndef PROTOPLAY_PALETTE_H
#define PROTOPLAY_PALETTE_H

#define PP_BLACK 0xff0b0812u
#define PP_INK 0xff1a1428u
#define PP_NIGHT 0xff2b2545u
#define PP_SLATE 0xff44405fu
#define PP_STONE 0xff6b6a85u
#define PP_STEEL 0xff9a9db3u
#define PP_MIST 0xffc9cfdcu
#define PP_WHITE 0xfff8f6eeu

#define PP_WINE 0xff6e2143u
#define PP_RED 0xffd23c43u
#define PP_CORAL 0xfff2765au
#define PP_ORANGE 0xfff59a2fu
#define PP_YELLOW 0xffffd541u
#define PP_CREAM 0xfffff0b0u

#define PP_BARK 0xff4a2c2au
#define PP_BROWN 0xff7d4a33u
#define PP_TAN 0xffb9804fu
#define PP_SAND 0xffe3b97fu

#define PP_PINE 0xff17443fu
#define PP_FOREST 0xff25704au
#define PP_GREEN 0xff45a548u
#define PP_LIME 0xff9bd655u

#define PP_TEAL 0xff1f8f94u
#define PP_MINT 0xff62d9b9u

#define PP_NAVY 0xff1f3470u
#define PP_BLUE 0xff2f64c4u
#define PP_SKY 0xff4fa8eeu
#define PP_ICE 0xffa8e4f5u

#define PP_PLUM 0xff4b2670u
#define PP_PURPLE 0xff8544b5u
#define PP_MAGENTA 0xffd156a8u
#define PP_PINK 0xfff7a3b8u

#endif
