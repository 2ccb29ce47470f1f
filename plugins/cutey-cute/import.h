/* Particle Designer's and Starling's .pex, and cocos2d's .plist. Both hold the same fields for one
 * emitter: import_file.c reads them, import_emitter.c and import_texture.c carry them over. */
#ifndef CUTEY_IMPORT_H
#define CUTEY_IMPORT_H

#include "notes.h"

/* Whether the bytes, or failing that the name, are those of such a file. */
bool import_recognizes(const char *path, const char *bytes, size_t length);

/* As load_effect. */
bool import_effect(pp_effect *effect, const char *path, const char *bytes, size_t length,
                   notes *warnings, pp_error *error);

/* ---- Between the three files ---- */

typedef struct import_varied {
    double value, variance;
} import_varied;

typedef struct import_color {
    double red, green, blue, alpha;
} import_color;

/* The file's own numbers, held to what an emitter can store. */
typedef struct import_fields {
    double max_particles, duration, emitter_type, position_type, y_flipped;
    double box_x, box_y, gravity_x, gravity_y, blend_source, blend_destination;
    import_varied life, speed, angle, radial, tangential, start_radius, end_radius, orbit;
    import_varied start_size, end_size, start_rotation, end_rotation;
    import_color start_color, start_color_variance, end_color, end_color_variance;
} import_fields;

typedef struct import_file {
    const char *path;
    bool is_plist;
    import_fields fields;
    char *texture_name, *texture_data; /* NULL where the file has none */
    notes *warnings;
} import_file;

/* All but the texture, with y running as it does in the file. */
pp_emitter import_emitter(const import_file *file);

/* Gives the effect's first emitter the file's texture, or warns and leaves it as it is. */
void import_texture(pp_effect *effect, const import_file *file);

#endif
