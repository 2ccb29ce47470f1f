#include "road.h"

#include "support/check.h"

bool read_settings_text(Settings *settings, const char *text, pp_error *error)
{
    pp_reader reader;
    pp_reader_start(&reader, SETTINGS_FILE, text, strlen(text), SETTINGS_VERSION);
    return settings_read(settings, &reader, error);
}

Settings shipped_settings(void)
{
    const pp_embedded_file *file = pp_plugin_assets;
    while (file->name && strcmp(file->name, SETTINGS_FILE) != 0)
        file++;
    assert_non_null(file->name);
    pp_reader reader;
    pp_reader_start(&reader, file->name, file->data, file->length, SETTINGS_VERSION);
    Settings settings = {0};
    pp_error error;
    if (!settings_read(&settings, &reader, &error))
        fail_msg("%s", error.message);
    return settings;
}
