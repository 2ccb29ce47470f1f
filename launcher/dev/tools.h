/* The table of developer.h, for main. */
#ifndef DEV_TOOLS_H
#define DEV_TOOLS_H

#include "base/developer.h"

extern const developer_tools all_developer_tools;

#endif
