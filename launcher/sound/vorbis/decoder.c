/* The library itself. */
#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define alloca __builtin_alloca /* it knows no header for that on the web */
#include <stb_vorbis.h>
