/* Makes one HTML file of launcher/platform/web/page/ and a WebAssembly program. */
#ifndef PACK_WEB_PAGE_H
#define PACK_WEB_PAGE_H

#include <protoplay/base.h>

/* `root` is that of the sources. In its index.html, {{title}} and {{program}} are filled in, and
 * any other {{name}} becomes that file, from the page's folder. */
bool web_page_write(const char *path, const char *root, const char *title, const char *program,
                    pp_error *error);

#endif
