#include "road.h"

#include "support/check.h"
#include "support/playing.h"

bool read_settings_text(Settings *settings, const char *text, pp_error *error)
{
    pp_reader reader;
    pp_reader_start(&reader, SETTINGS_FILE, text, strlen(text), SETTINGS_VERSION);
    return settings_read(settings, &reader, error);
}

Settings shipped_settings(void)
{
    pp_reader reader;
    read_embedded(&reader, SETTINGS_FILE, SETTINGS_VERSION);
    Settings settings = {0};
    pp_error error;
    if (!settings_read(&settings, &reader, &error))
        fail_msg("%s", error.message);
    return settings;
}
