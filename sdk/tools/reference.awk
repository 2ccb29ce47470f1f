# Prints docs/reference.md from the public headers, which are its arguments (`make reference`).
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
        contents = contents "| [" header "](#" anchor ") | " first_sentence(text) " |\n"
        body = body "\n## " header "\n\n" first_sentence(text) " [Source](../" FILENAME ").\n"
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
    header = constants = section = comment = ""
    in_table = 0
}

FNR == 1 { finish_header() }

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
    print "# SDK reference\n"
    print "Every function, macro and type of `<protoplay.h>`, in a line each, with a type's fields or"
    print "values. The headers have the full contracts, and [sdk.md](sdk.md) is the tour.\n"
    print "`make reference` writes this page from the headers, so make changes there.\n"
    print "| header | |\n|---|---|"
    printf "%s%s", contents, body
    exit failed
}
