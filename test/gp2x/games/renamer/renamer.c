/* Saves with stdio, in the way that is safe on a desktop. */
#include <protoplay.h>

#include <stdio.h>

typedef struct {
    int unused;
} State;

static void init(State *s)
{
    (void)s;
    FILE *file = fopen("save.new", "w");
    PP_ASSERT(file && fputs("new", file) >= 0 && fclose(file) == 0);
    PP_ASSERT(rename("save.new", "save.txt") == 0);
}

PP_PLUGIN(State, .id = "renamer", .title = "Renamer", .init = init);
