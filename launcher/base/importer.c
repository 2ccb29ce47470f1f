#include "importer.h"

#include "files.h"

const importer *importer_for(const char *name)
{
    const importer *row = importers;
    for (; row->endings; row++)
        for (const char *const *ending = row->endings; *ending; ending++)
            if (path_ends_with(name, *ending))
                return row;
    return row;
}
