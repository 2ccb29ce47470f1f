#include "workbench.h"

void workbench_develop(void (*poll)(void *user), void *user) { (void)poll, (void)user; }
void workbench_show_building(bool building) { (void)building; }
void workbench_show_build_error(const char *text) { (void)text; }
void workbench_reload(void) {}
