#include "../../../fixtures/sky.c" /* NOLINT(bugprone-suspicious-include) */
