/* XML, with expat. It is given no way to fetch an outside entity or DTD. */
#include "codecs.h"

#include <protoplay/format.h>

#include <expat.h>

typedef struct {
    XML_Parser parser;
    pp_xml_visitor *visit;
    void *user;
    int32_t depth, lines[PP_MAX_XML_DEPTH];
    buffer text;
    int32_t failed_line; /* 0 while all is well */
    pp_error why;
} xml_reader;

static int32_t current_line(const xml_reader *r)
{
    return pp_saturate((int64_t)XML_GetCurrentLineNumber(r->parser));
}

/* expat may still make a call or two afterwards. */
static void stop(xml_reader *r, int32_t line)
{
    r->failed_line = line;
    XML_StopParser(r->parser, XML_FALSE);
}

static void report(xml_reader *r, pp_xml_element element)
{
    element.size = sizeof element;
    element.depth = r->depth;
    element.line = r->lines[r->depth];
    if (!r->visit(r->user, &element, &r->why))
        stop(r, element.line);
    buffer_set_length(&r->text, 0);
}

static void on_open(void *user, const char *name, const char **attributes)
{
    xml_reader *r = user;
    if (r->failed_line)
        return;
    if (r->depth == PP_MAX_XML_DEPTH) {
        pp_fail(&r->why, "elements are nested more than %d deep", PP_MAX_XML_DEPTH);
        stop(r, current_line(r));
        return;
    }
    r->lines[r->depth] = current_line(r);
    report(r, (pp_xml_element){.name = name, .attributes = attributes, .text = ""});
    r->depth++;
}

static void on_close(void *user, const char *name)
{
    xml_reader *r = user;
    if (r->failed_line)
        return;
    r->depth--;
    report(r, (pp_xml_element){.closing = 1,
                               .name = name,
                               .attributes = (const char *const[]){NULL},
                               .text = r->text.bytes ? r->text.bytes : ""});
}

static void on_text(void *user, const char *text, int length)
{
    buffer_add(&((xml_reader *)user)->text, text, (size_t)length);
}

/* Entities, and default attributes likewise, let a small file stand for a huge one. */
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                       int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    xml_reader *r = user;
    if (has_declarations) {
        pp_fail(&r->why, "a DOCTYPE may not declare entities or anything else of its own");
        stop(r, current_line(r));
    }
}

/* Notepad saves UTF-16 and leaves a declaration that says UTF-8, so the byte-order mark wins. */
static const char *marked_encoding(const pp_bytes *file)
{
    const uint8_t *b = file->data;
    return file->length >= 2 && b[0] >= 0xfe && (b[0] ^ b[1]) == 1 ? "UTF-16" : NULL;
}

int32_t codecs_parse_xml(const char *name, const pp_bytes *file, pp_xml_visitor *visit, void *user,
                         pp_error *error)
{
    xml_reader r = {
        .parser = XML_ParserCreate(marked_encoding(file)), .visit = visit, .user = user};
    if (!r.parser)
        return pp_fail(error, "%s: there is not enough memory to read it", name);
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_open, on_close);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    if (XML_Parse(r.parser, file->data, (int)file->length, XML_TRUE) != XML_STATUS_OK &&
        !r.failed_line) {
        pp_fail(&r.why, "the XML is damaged: %s", XML_ErrorString(XML_GetErrorCode(r.parser)));
        r.failed_line = current_line(&r);
    }
    XML_ParserFree(r.parser);
    buffer_free(&r.text);
    return !r.failed_line || pp_fail(error, "%s:%d: %s", name, r.failed_line, r.why.message);
}
