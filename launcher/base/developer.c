#include "developer.h"

const developer_tools *developer;
