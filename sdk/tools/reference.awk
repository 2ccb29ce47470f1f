# Writes reference.md and reference-editors.md into `folder` from the public headers, which are its
# arguments (`make reference`). A header goes on the second page if its first sentence speaks of
# editors, tools or the toolkit, or if it includes a header that goes there.
# It relies on their being formatted: a comment and a declaration each start in the first column,
# and a comment holds until the next blank line. A function or macro without a comment is an error.

function squeeze(text) {
    gsub(/[ \t]+/, " ", text)
    sub(/^ /, "", text)
    sub(/ $/, "", text)
    return text
}

function without_comments(text,    start, rest) {
    while ((start = index(text, "/*"))) {
        rest = substr(text, start + 2)
        text = substr(text, 1, start - 1) (index(rest, "*/") ? substr(rest, index(rest, "*/") + 2) : "")
    }
    return text
}

function escaped(text,    count, parts, i, result) {
    gsub(/\|/, "\\\\&", text)
    count = split(text, parts, "`")
    for (i = 1; i <= count; i++) {
        if (i % 2)
            gsub(/[*<]/, "\\\\&", parts[i])
        result = result (i > 1 ? "`" : "") parts[i]
    }
    return result
}

# A very short one says too little, so the second comes with it.
function first_sentence(text) {
    if (match(substr(text, 20), /[^ .]\. /))
        text = substr(text, 1, RSTART + 20)
    return escaped(text)
}

function row(declaration, about) {
    if (!in_table)
        body = body "\n" (section ? "### " section "\n\n" : "") "| | |\n|---|---|\n"
    in_table = 1
    body = body "| `" declaration "` | " squeeze(about) " |\n"
}

# The first to use a comment gets its first sentence.
function take_comment(    about) {
    about = comment == "" ? "" : comment_used ? "As above." : first_sentence(comment)
    comment_used = 1
    return about
}

function callable(declaration) {
    if (comment == "") {
        print FILENAME ":" FNR ": " declaration " has no comment" > "/dev/stderr"
        failed = 1
    }
    row(declaration, take_comment())
}

function last_word(text) {
    sub(/[^A-Za-z0-9_]*$/, "", text)
    sub(/.*[^A-Za-z0-9_]/, "", text)
    return text
}

# The names of a struct's fields or of an enum's values.
function members(inside,    count, parts, i, name, list) {
    gsub(/\[[^]]*\]/, "", inside)
    gsub(/\)\([^)]*\)/, "", inside)
    gsub(/=[^,]*/, "", inside)
    count = split(inside, parts, /[,;]/)
    for (i = 1; i <= count; i++)
        if ((name = last_word(parts[i])) != "" && name !~ /^(opaque|unused)$/)
            list = list (list ? " " : "") name
    return list
}

function type_with_members(text,    inside, kind, name, list) {
    inside = substr(text, index(text, "{") + 1)
    sub(/\}[^}]*$/, "", inside)
    list = members(inside)
    kind = text ~ /^(typedef )?enum/ ? "enum" : "struct"
    name = last_word(text ~ /^typedef/ ? text : substr(text, 1, index(text, "{")))
    if (name == "enum")
        constants = constants " " list
    else if (name !~ /^ppi_/)
        row(kind " " name, take_comment() (list == "" ? "" : " `" list "`"))
}

function declaration(text) {
    sub(/^__attribute__\(\([^ ]*\)\) /, "", text)
    sub(/( PP_PRINTF\([^)]*\))?;$/, "", text)
    if (text ~ /^PPI_STATIC_ASSERT|^[^(]*[ *]ppi_[a-z_]*\(/)
        return
    if (text ~ /^(typedef |struct |enum ).*\{/)
        type_with_members(text)
    else if (text ~ /^(typedef|extern) /)
        row(text, take_comment())
    else {
        sub(/^static inline /, "", text)
        sub(/ \{.*/, "", text)
        callable(text)
    }
}

function definition(text,    name) {
    match(text, /^[A-Za-z0-9_]+(\([^)]*\))?/)
    name = substr(text, 1, RLENGTH)
    if (name in defined || name ~ /^(PROTOPLAY|PPI)_/)
        return
    defined[name] = 1
    if (index(name, "("))
        callable(name)
    else
        constants = constants " " name
}

function finish_comment(text,    anchor) {
    sub(/^\/\* */, "", text)
    sub(/ *\*\/$/, "", text)
    if (!header) {
        header = FILENAME
        sub(/.*\//, "", header)
        anchor = header
        sub(/\./, "", anchor)
        headers[++header_count] = header
        summary[header] = "| [" header "](#" anchor ") | " first_sentence(text) " |\n"
        body = "\n## " header "\n\n" first_sentence(text) " [Source](../" FILENAME ").\n"
    } else if (sub(/^---- /, "", text)) {
        sub(/(\. .*)? ----.*/, "", text)
        section = text
        in_table = 0
    } else if (text !~ /^clang-format/) {
        comment = text
        comment_used = 0
    }
}

function finish_header() {
    if (constants != "")
        body = body "\nConstants: `" squeeze(constants) "`\n"
    bodies[header] = body
    header = constants = section = comment = ""
    in_table = 0
}

function is_for_editors(name,    count, included, i) {
    count = split(includes[name], included)
    for (i = 1; i <= count; i++)
        if (is_for_editors(included[i]))
            return 1
    return tolower(summary[name]) ~ /editors|editor's|tools|toolkit/
}

function write_page(name, for_editors, opening,    page, i, contents, text) {
    page = folder "/" name
    for (i = 1; i <= header_count; i++)
        if (is_for_editors(headers[i]) == for_editors) {
            contents = contents summary[headers[i]]
            text = text bodies[headers[i]]
        }
    print opening "\n" > page
    print "Each function, macro and type has a line, with a type's fields or values. The headers have the" > page
    print "full contracts. `make reference` writes this page from them, so make changes there.\n" > page
    printf "| header | |\n|---|---|\n%s%s", contents, text > page
}

FNR == 1 { finish_header() }

/^#include "/ { includes[header] = includes[header] " " substr($2, 2, length($2) - 2) }

continued { continued = /\\$/; next }

pending == "" && (open_comment != "" || /^\/\*/) {
    line = $0
    if (line !~ /^ \*\//)
        sub(/^ \*/, "", line)
    open_comment = open_comment " " line
    if (index($0, "*/")) {
        finish_comment(squeeze(open_comment))
        open_comment = ""
    }
    next
}

/^#/ {
    continued = /\\$/
    if (/^#define /)
        definition(substr($0, 9))
    next
}

pending == "" && /^(PPI_BEGIN_C|PPI_END_C)?$/ { comment = ""; next }

{
    pending = pending " " $0
    code = squeeze(without_comments(pending))
    if (gsub(/\{/, "{", code) == gsub(/\}/, "}", code) && code ~ /[;}]$/) {
        sub(/\/\* Private from here on.*\}/, "}", pending)
        declaration(squeeze(without_comments(pending)))
        pending = ""
    }
}

END {
    finish_header()
    if (failed)
        exit 1
    write_page("reference.md", 0, "# SDK reference: games\n\n" \
        "What a game needs of `<protoplay.h>`; [sdk.md](sdk.md) is the tour. Widgets, documents, files on disk\n" \
        "and other programs' formats are in the [reference for editors](reference-editors.md).")
    write_page("reference-editors.md", 1, "# SDK reference: editors\n\n" \
        "What an editor needs of `<protoplay.h>` beyond the [reference for games](reference.md);\n" \
        "[tools.md](tools.md) is the tour.")
}
