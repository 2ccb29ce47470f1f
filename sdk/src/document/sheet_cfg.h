/* The text of an exported sheet's .cfg. Not public. */
#ifndef PPI_SHEET_CFG_H
#define PPI_SHEET_CFG_H

#include <protoplay/files.h>
#include <protoplay/writer.h>

/* Copies the name on the `image` line of a .cfg, or "". */
void ppi_sheet_image(const pp_writer *cfg, char *name, size_t size);

/* `old` with the lines that describe the image renewed, and all others kept. With `keeps_replaced`
 * those lines are kept too, as comments. `set_aside` counts the animations that have become
 * comments because the sheet lacks their frames. */
pp_writer ppi_sheet_cfg(const pp_writer *old, const char *image, const pp_sheet_layout *layout,
                        bool keeps_replaced, int *set_aside);

#endif
