/* Where the files that came with this program are. It is either CHECKOUT/build/protoplay or
 * PREFIX/bin/protoplay, and may be reached through a link. */
#ifndef LINUX_INSTALLATION_H
#define LINUX_INSTALLATION_H

#include "platform.h"

/*                                  in a checkout           under PREFIX */
typedef enum installed_part {
    INSTALLED_HEADERS,  /*          sdk/include             include */
    INSTALLED_LIBRARY,  /*          build/libprotoplay.a    lib/libprotoplay.a */
    INSTALLED_TEMPLATE, /*          sdk/template            share/protoplay/template */
    INSTALLED_SOURCES,  /*          .                       share/protoplay/source */
    INSTALLED_PLUGINS   /*          plugins                 lib/protoplay/plugins */
} installed_part;

/* Writes its full path. Returns false if it is not there. */
bool installation_find(installed_part part, char path[PATH_SIZE], pp_error *error);

#endif
