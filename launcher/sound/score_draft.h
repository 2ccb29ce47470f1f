/* A score while it is being read: shared by score_lines.c and score_notes.c. */
#ifndef SOUND_SCORE_DRAFT_H
#define SOUND_SCORE_DRAFT_H

#include "score.h"

#include <protoplay/reader.h>

#define DRAFT_MAX_PATTERNS 64
#define DRAFT_MAX_NOTES 16384
#define DRAFT_MAX_MINUTES 10
#define DRAFT_NAME_SIZE 24
#define DRAFT_NO_INSTRUMENT 255 /* in a pattern: that of the place where it is used */

/* A voice or a pattern. */
typedef struct phrase {
    char name[DRAFT_NAME_SIZE]; /* empty for a `play` line */
    bool is_pattern;
    score_note *notes;
    int count, capacity;
    int64_t nanoseconds; /* finer than a note's times, so that rounding does not add up */
    bool ends_in_note;
    int instrument, volume; /* for the notes that follow */
} phrase;

typedef struct draft {
    pp_reader reader;
    int64_t step_nanoseconds;
    bool tempo_is_set;
    int instrument_count, pattern_count, voice_count, note_count;
    unsigned settings_seen; /* a bit for each setting of the latest instrument */
    phrase *open;           /* what a line that starts with | continues */
    char instrument_names[SCORE_MAX_INSTRUMENTS][DRAFT_NAME_SIZE];
    score_instrument instruments[SCORE_MAX_INSTRUMENTS];
    phrase patterns[DRAFT_MAX_PATTERNS], voices[SCORE_MAX_VOICES];
} draft;

static inline int32_t draft_microseconds(int64_t nanoseconds)
{
    return (int32_t)((nanoseconds + 500) / 1000);
}

/* Reads the rest of the line as notes, onto the end of a phrase. */
void draft_read_notes(draft *work, phrase *into);

/* Reads one note, such as c#4, and returns its key. */
int draft_read_key(draft *work);

/* Reads a name into `name`, in lower case. Returns false after a mistake. */
bool draft_read_name(draft *work, char name[DRAFT_NAME_SIZE]);

/* These return DRAFT_NO_INSTRUMENT or NULL if there is none of that name. */
int draft_find_instrument(const draft *work, const char *name);
phrase *draft_find_phrase(phrase *phrases, int count, const char *name);

#endif
