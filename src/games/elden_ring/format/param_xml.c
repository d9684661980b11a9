/* Params as WitchyBND writes them in XML. */
#include "games/elden_ring/format/param_schema.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

#include <expat.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The elements that matter, by the path that leads to them. */
typedef enum element {
    DOCUMENT,
    ROOT,
    TYPE_NAME,
    CELL_STYLE,
    FIELDS,
    FIELD_DEFINITION,
    ROWS,
    ROW,
    ROW_FIELD,
    ELEMENT_COUNT
} element;

static const struct {
    element parent;
    const char *name;
} elements[ELEMENT_COUNT] = {[ROOT] = {DOCUMENT, "param"},
                             [TYPE_NAME] = {ROOT, "type"},
                             [CELL_STYLE] = {ROOT, "cellStyle"},
                             [FIELDS] = {ROOT, "fields"},
                             [FIELD_DEFINITION] = {FIELDS, "field"},
                             [ROWS] = {ROOT, "rows"},
                             [ROW] = {ROWS, "row"},
                             [ROW_FIELD] = {ROW, "field"}};

#define LIMIT_XML_DEPTH 64

typedef struct reading {
    XML_Parser parser;
    const param_schema *schema;
    param_rows *rows;
    param_row defaults;
    element inside;
    size_t ignored_depth; /* within an element that does not matter */
    size_t field;         /* that ROW_FIELD gives; the field count if it is not kept */
    char text[80];        /* of the open element, without white space; longer text is cut */
    size_t text_size;
    bool has_rows, failed;
    texsim_error *error;
} reading;

static const char *attribute(const XML_Char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}

static size_t field_named(const param_schema *schema, const char *name)
{
    size_t i = 0;
    while (i < schema->field_count && !(name && text_equal_folded(name, schema->fields[i].name)))
        i++;
    return i;
}

static param_row *open_row(const reading *xml)
{
    return &xml->rows->items[xml->rows->count - 1];
}

static bool read_default(reading *xml, const XML_Char **attributes)
{
    size_t field = field_named(xml->schema, attribute(attributes, "name"));
    const char *value = attribute(attributes, "defaultValue");
    if (field == xml->schema->field_count || !value ||
        param_set_text(xml->schema, &xml->defaults, field, value, xml->error))
        return true;
    return FAIL(xml->error, TEXSIM_ERROR_INPUT, "the defaultValue \"%s\" does not suit %s", value,
                xml->schema->fields[field].name);
}

static bool begin_row(reading *xml, const XML_Char **attributes)
{
    const char *id_text = attribute(attributes, "id");
    int64_t id;
    if (!id_text || !number_parse_integer(id_text, &id))
        return FAIL(xml->error, TEXSIM_ERROR_INPUT, "a row needs a whole number as its id");
    if (!param_add_row(xml->rows, id, xml->error))
        return false;
    for (; *attributes; attributes += 2) {
        size_t field = field_named(xml->schema, attributes[0]);
        if (field < xml->schema->field_count &&
            !param_set_text(xml->schema, open_row(xml), field, attributes[1], xml->error))
            return false;
    }
    return true;
}

/* The tool leaves out a value that most rows share, so an absent one is the default, not zero. */
static bool end_row(reading *xml)
{
    param_row *row = open_row(xml);
    for (size_t i = 0; i < xml->schema->field_count; i++) {
        if (isnan(row->values[i]))
            row->values[i] = xml->defaults.values[i];
        if (isnan(row->values[i]))
            return FAIL(xml->error, TEXSIM_ERROR_INPUT,
                        "row %" PRId32 " has no %s, and the field has no defaultValue", row->id,
                        xml->schema->fields[i].name);
    }
    return true;
}

static bool begin(reading *xml, const XML_Char **attributes)
{
    xml->text_size = 0;
    xml->has_rows |= xml->inside == ROWS;
    if (xml->inside == ROW_FIELD)
        xml->field = field_named(xml->schema, attribute(attributes, "name"));
    if (xml->inside == FIELD_DEFINITION)
        return read_default(xml, attributes);
    return xml->inside != ROW || begin_row(xml, attributes);
}

static bool end(reading *xml)
{
    const param_schema *schema = xml->schema;
    xml->text[xml->text_size] = '\0';
    if (xml->inside == TYPE_NAME && strcmp(xml->text, schema->type_name) != 0)
        return FAIL(xml->error, TEXSIM_ERROR_INPUT,
                    "this is a table of type \"%s\", and %s has the type %s", xml->text,
                    schema->name, schema->type_name);
    if (xml->inside == CELL_STYLE && strcmp(xml->text, "0") != 0 && strcmp(xml->text, "1") != 0)
        return FAIL(xml->error, TEXSIM_ERROR_UNSUPPORTED,
                    "cellStyle %s does not say which value is which; have WitchyBND write cells as "
                    "attributes or elements",
                    xml->text);
    if (xml->inside == ROW_FIELD && xml->field < schema->field_count)
        return param_set_text(schema, open_row(xml), xml->field, xml->text, xml->error);
    return xml->inside != ROW || end_row(xml);
}

static void stop_unless(bool ok, reading *xml)
{
    if (ok)
        return;
    xml->failed = true;
    xml->error->line = XML_GetCurrentLineNumber(xml->parser);
    XML_StopParser(xml->parser, XML_FALSE);
}

static void XMLCALL on_start(void *context, const XML_Char *name, const XML_Char **attributes)
{
    reading *xml = context;
    for (element e = ROOT; xml->ignored_depth == 0 && e < ELEMENT_COUNT; e++) {
        if (elements[e].parent == xml->inside && strcmp(elements[e].name, name) == 0) {
            xml->inside = e;
            stop_unless(begin(xml, attributes), xml);
            return;
        }
    }
    if (++xml->ignored_depth > LIMIT_XML_DEPTH)
        stop_unless(FAIL(xml->error, TEXSIM_ERROR_LIMIT,
                         "elements are nested deeper than the limit of %d", LIMIT_XML_DEPTH),
                    xml);
}

static void XMLCALL on_end(void *context, const XML_Char *name)
{
    (void)name;
    reading *xml = context;
    if (xml->failed) /* expat still closes an empty element after a stop */
        return;
    if (xml->ignored_depth > 0) {
        xml->ignored_depth--;
        return;
    }
    stop_unless(end(xml), xml);
    xml->inside = elements[xml->inside].parent;
}

static void XMLCALL on_text(void *context, const XML_Char *text, int size)
{
    reading *xml = context;
    for (int i = 0; i < size && xml->text_size < sizeof xml->text - 1; i++)
        if (xml->ignored_depth == 0 && (unsigned char)text[i] > ' ')
            xml->text[xml->text_size++] = text[i];
}

static bool run_parser(reading *xml, byte_span file)
{
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    enum XML_Status status =
        XML_Parse(xml->parser, (const char *)file.data, (int)file.size, XML_TRUE);
    if (xml->failed)
        return false;
    if (XML_GetErrorCode(xml->parser) == XML_ERROR_NO_MEMORY)
        return FAIL_MEMORY(xml->error);
    if (status != XML_STATUS_OK)
        return FAIL_IN(xml->error, TEXSIM_ERROR_INPUT, NULL, XML_GetCurrentLineNumber(xml->parser),
                       "not valid XML: %s", XML_ErrorString(XML_GetErrorCode(xml->parser)));
    if (!xml->has_rows)
        return FAIL(xml->error, TEXSIM_ERROR_INPUT,
                    "not a param from WitchyBND: it has no <rows> inside a <param>");
    return true;
}

bool param_read_xml(const param_schema *schema, byte_span file, param_rows *rows,
                    texsim_error *error)
{
    if (file.size > LIMIT_TEXT_BYTES)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the file is larger than the limit of %s",
                    number_format_bytes((double)LIMIT_TEXT_BYTES).text);
    /* A file that was converted from UTF-16 still declares that encoding. */
    bool text_is_valid = text_valid_length(file) == file.size;
    reading xml = {.parser = XML_ParserCreate(text_is_valid ? "UTF-8" : NULL),
                   .schema = schema,
                   .rows = rows,
                   .error = error};
    if (!xml.parser)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < PARAM_MOST_FIELDS; i++)
        xml.defaults.values[i] = NAN;
    bool ok = run_parser(&xml, file);
    XML_ParserFree(xml.parser);
    return ok;
}
