/* In a file of its own, so that the linker takes it only if the plugin brings no assets. */
#include <protoplay/plugin.h>

const pp_embedded_file pp_plugin_assets[] = {{0}};
