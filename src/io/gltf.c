/* The container, URIs, buffers and accessors of glTF 2.0. */
#include "io/gltf.h"

#include "base/error.h"
#include "base/number.h"
#include "base/reader.h"
#include "base/text.h"
#include "io/file.h"
#include "io/path.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GLTF_VERSION 2
#define BASE64_MARK ";base64,"
#define BASE64_BITS 6
#define LIMIT_ELEMENTS UINT32_MAX /* of one accessor */

typedef struct gltf_buffer {
    bool is_loaded;
    buffer bytes;
    const char *file; /* NULL for a data URI */
} gltf_buffer;

static bool split_glb(gltf_file *gltf, byte_span bytes, byte_span *text, texsim_error *error)
{
    reader r = reader_over(bytes);
    reader_skip(&r, 4);
    uint32_t version = reader_u32(&r);
    uint32_t total_size = reader_u32(&r);
    uint32_t text_size = reader_u32(&r);
    bool is_json = reader_match(&r, "JSON", 4);
    if (!reader_check(&r, "the GLB header", error))
        return false;
    if (version != GLTF_VERSION)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 4,
                       "GLB version %u is not read; export as glTF 2.0", (unsigned)version);
    REQUIRE(is_json, error, 16, "the first chunk is not JSON" GLTF_EXPORT_AGAIN);
    *text = reader_take(&r, text_size);
    if (r.position < total_size) {
        uint32_t binary_size = reader_u32(&r);
        bool is_binary = reader_match(&r, "BIN", 4);
        gltf->binary_at = r.position;
        if (is_binary)
            gltf->binary = reader_take(&r, binary_size);
    }
    return reader_check(&r, "a chunk", error);
}

static size_t count_buffers(const gltf_file *gltf)
{
    return json_array_size(json_object_get(gltf->json, "buffers"));
}

bool gltf_open(gltf_file *gltf, const char *path, byte_span bytes, texsim_error *error)
{
    byte_span text = bytes;
    gltf->path = path;
    if (span_starts_with(bytes, "glTF", 4) && !split_glb(gltf, bytes, &text, error))
        return false;
    if (text.size > LIMIT_TEXT_BYTES)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the JSON is past the limit of %s; export the file as GLB, or in parts",
                    number_format_bytes(LIMIT_TEXT_BYTES).text);
    gltf->json = json_parse_foreign(text, error);
    if (!gltf->json)
        return false;
    const char *version =
        json_string_value(json_object_get(json_object_get(gltf->json, "asset"), "version"));
    if (!version || !text_starts_with_folded(version, "2."))
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "this is not glTF 2.0; export it as that");
    gltf->buffers = array_new(count_buffers(gltf), sizeof *gltf->buffers, error);
    return gltf->buffers != NULL;
}

void gltf_close(gltf_file *gltf)
{
    for (size_t i = 0; gltf->buffers && i < count_buffers(gltf); i++)
        buffer_free(&gltf->buffers[i].bytes);
    free(gltf->buffers);
    free(gltf->files_read.items);
    json_decref(gltf->json);
    arena_free(&gltf->memory);
}

size_t gltf_index(const json_t *number)
{
    double value = json_is_number(number) ? json_number_value(number) : -1;
    return value >= 0 && value < (double)(SIZE_MAX / 2) && value == floor(value) ? (size_t)value
                                                                                 : GLTF_NONE;
}

const json_t *gltf_item(const gltf_file *gltf, const char *list, const json_t *index,
                        texsim_error *error)
{
    const json_t *item = json_array_get(json_object_get(gltf->json, list), gltf_index(index));
    if (json_is_object(item))
        return item;
    texsim_fail(error, TEXSIM_ERROR_INPUT,
                "a reference into \"%s\" is missing or leads nowhere" GLTF_EXPORT_AGAIN, list);
    return NULL;
}

const json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

const char *gltf_name(const json_t *object)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    return name ? name : "";
}

bool gltf_read_numbers(const json_t *object, const char *key, double *numbers, size_t count,
                       texsim_error *error)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list && i < count; i++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, i)))
            return FAIL(error, TEXSIM_ERROR_INPUT, "%s is not %zu numbers" GLTF_EXPORT_AGAIN, key,
                        count);
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return true;
}

/* An offset, a length or a count; 0 if absent. */
static bool read_size(const json_t *object, const char *key, size_t *size, texsim_error *error)
{
    const json_t *number = json_object_get(object, key);
    *size = number ? gltf_index(number) : 0;
    return *size != GLTF_NONE ||
           FAIL(error, TEXSIM_ERROR_INPUT, "a %s is not a whole number from 0 up" GLTF_EXPORT_AGAIN,
                key);
}

/* URIs. */

/* -1 for a character that is not a digit. */
static int base64_value(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (text_is_digit(c))
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static int hex_value(char c)
{
    c = text_fold(c);
    return text_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

bool gltf_uri_is_data(const char *uri)
{
    return text_starts_with_folded(uri, "data:");
}

bool gltf_decode_data(const char *uri, buffer *out, texsim_error *error)
{
    const char *mark = strstr(uri, BASE64_MARK);
    const char *at = mark ? mark + strlen(BASE64_MARK) : uri;
    if (!buffer_resize(out, strlen(at) * BASE64_BITS / 8, error))
        return false;
    uint32_t bits = 0;
    int held = 0;
    out->size = 0;
    for (int value; (value = base64_value(*at)) >= 0; at++) {
        bits = bits << BASE64_BITS | (uint32_t)value;
        held += BASE64_BITS;
        if (held >= 8) {
            held -= 8;
            out->data[out->size++] = (uint8_t)(bits >> held);
        }
    }
    return (mark && !at[strspn(at, "=")]) ||
           FAIL(error, TEXSIM_ERROR_INPUT, "embedded data is not valid base64" GLTF_EXPORT_AGAIN);
}

/* Undoes %XX in place. %00 is no character of a name, and stays as it is. */
static void decode_escapes(char *text)
{
    char *out = text;
    for (; *text; text++) {
        int high = *text == '%' ? hex_value(text[1]) : -1;
        int low = high >= 0 ? hex_value(text[2]) : -1;
        bool is_escape = low >= 0 && high + low > 0;
        *out++ = (char)(is_escape ? high * 16 + low : *text);
        text += is_escape ? 2 : 0;
    }
    *out = 0;
}

/* "https:", "file:", or a drive's letter. */
static bool has_scheme(const char *uri)
{
    return uri[strcspn(uri, ":/\\")] == ':';
}

static bool fail_outside(const char *uri, texsim_error *error)
{
    return FAIL(
        error, TEXSIM_ERROR_INPUT,
        "\"%.200s\" is outside the file's folder, so it is not read; move it in, or export as GLB",
        uri);
}

static bool check_links(const char *folder, const gltf_link *link, texsim_error *error)
{
    if (file_examine(link->path).kind == FILE_ABSENT)
        return true;
    char *real = path_relative(folder, link->path, error);
    bool ok = real && (path_stays_inside(real) || fail_outside(link->relative, error));
    free(real);
    return ok;
}

bool gltf_follow_uri(gltf_file *gltf, const char *uri, gltf_link *link, texsim_error *error)
{
    char *name = arena_text(&gltf->memory, uri, error);
    if (!name)
        return false;
    decode_escapes(name);
    path_use_slashes(name);
    if (has_scheme(name) || !path_stays_inside(name))
        return fail_outside(name, error);
    while (name[0] == '.' && name[1] == '/')
        name += 1 + strspn(name + 1, "/");
    char *folder = path_parent(gltf->path, error);
    char *path = folder ? path_join(folder, name, error) : NULL;
    *link = (gltf_link){name, path ? arena_text(&gltf->memory, path, error) : NULL};
    bool ok = link->path && check_links(folder, link, error);
    free(folder);
    free(path);
    return ok;
}

/* Buffer views. */

static bool count_loaded(gltf_file *gltf, uint64_t size, texsim_error *error)
{
    if (size > LIMIT_GLTF_BYTES - gltf->loaded_bytes)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the buffers are past the limit of %s; export the file in parts",
                    number_format_bytes(LIMIT_GLTF_BYTES).text);
    gltf->loaded_bytes += size;
    return true;
}

static bool load_buffer(gltf_file *gltf, const char *uri, gltf_buffer *loaded, texsim_error *error)
{
    if (gltf_uri_is_data(uri))
        return gltf_decode_data(uri, &loaded->bytes, error);
    gltf_link link;
    if (!gltf_follow_uri(gltf, uri, &link, error))
        return false;
    loaded->file = link.relative;
    return file_require_regular(link.path, error) &&
           count_loaded(gltf, file_examine(link.path).size, error) &&
           file_read(link.path, LIMIT_GLTF_BYTES, &loaded->bytes, error) &&
           ARRAY_PUSH(&gltf->files_read, link.path, error);
}

/* The whole buffer, as a view. */
static bool find_buffer(gltf_file *gltf, const json_t *index, gltf_view *whole, texsim_error *error)
{
    const json_t *item = gltf_item(gltf, "buffers", index, error);
    if (!item)
        return false;
    const char *uri = json_string_value(json_object_get(item, "uri"));
    if (!uri) {
        *whole = (gltf_view){gltf->binary, path_name(gltf->path), gltf->binary_at, 0};
        return (gltf_index(index) == 0 && gltf->binary.data) ||
               FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "a buffer is absent or compressed; export the file again without meshopt "
                    "compression");
    }
    gltf_buffer *loaded = &gltf->buffers[gltf_index(index)];
    loaded->is_loaded = loaded->is_loaded || load_buffer(gltf, uri, loaded, error);
    *whole = (gltf_view){.bytes = buffer_span(&loaded->bytes), .file = loaded->file};
    return loaded->is_loaded;
}

bool gltf_read_view(gltf_file *gltf, const json_t *index, gltf_view *view, texsim_error *error)
{
    const json_t *json = gltf_item(gltf, "bufferViews", index, error);
    size_t offset, length, stride;
    if (!json || !read_size(json, "byteOffset", &offset, error) ||
        !read_size(json, "byteLength", &length, error) ||
        !read_size(json, "byteStride", &stride, error) ||
        !find_buffer(gltf, json_object_get(json, "buffer"), view, error))
        return false;
    reader r = reader_over(view->bytes);
    reader_skip(&r, offset);
    view->bytes = reader_take(&r, length);
    view->offset += offset;
    view->stride = stride;
    return !r.failed ||
           FAIL(error, TEXSIM_ERROR_INPUT, "a view lies outside its buffer" GLTF_EXPORT_AGAIN);
}

/* Accessors. */

/* 0 for a number that names no type. */
static size_t component_size(size_t component)
{
    if (component == GLTF_F32 || component == GLTF_U32)
        return 4;
    if (component == GLTF_I16 || component == GLTF_U16)
        return 2;
    return component == GLTF_I8 || component == GLTF_U8;
}

static size_t element_size(const gltf_accessor *accessor)
{
    return accessor->width * component_size(accessor->component);
}

static bool is_compressed(const gltf_file *gltf, const json_t *accessor)
{
    const json_t *view = json_array_get(json_object_get(gltf->json, "bufferViews"),
                                        gltf_index(json_object_get(accessor, "bufferView")));
    return gltf_extension(view, "EXT_meshopt_compression") ||
           gltf_extension(view, "KHR_meshopt_compression");
}

bool gltf_find_accessor(const gltf_file *gltf, const json_t *index, size_t width,
                        gltf_accessor *accessor, texsim_error *error)
{
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    assert(width > 0 && width < COUNT_OF(types));
    const json_t *json = gltf_item(gltf, "accessors", index, error);
    size_t component, count;
    if (!json || !read_size(json, "componentType", &component, error) ||
        !read_size(json, "count", &count, error))
        return false;
    const char *type = json_string_value(json_object_get(json, "type"));
    if (!type || strcmp(type, types[width]) != 0 || !component_size(component))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "an accessor is of the wrong type" GLTF_EXPORT_AGAIN);
    if (count > LIMIT_ELEMENTS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "an accessor is past the limit of %s elements",
                    number_format_count(LIMIT_ELEMENTS).text);
    *accessor = (gltf_accessor){.json = json,
                                .count = count,
                                .width = width,
                                .component = (gltf_component)component,
                                .normalized = json_is_true(json_object_get(json, "normalized")),
                                .is_compressed = is_compressed(gltf, json)};
    return true;
}

/* `place` has the keys "bufferView" and "byteOffset". */
static bool find_elements(gltf_file *gltf, const json_t *place, gltf_accessor *accessor,
                          texsim_error *error)
{
    gltf_view view;
    size_t offset, size = element_size(accessor);
    assert(size > 0);
    if (!read_size(place, "byteOffset", &offset, error) ||
        !gltf_read_view(gltf, json_object_get(place, "bufferView"), &view, error))
        return false;
    reader r = reader_over(view.bytes);
    reader_skip(&r, offset);
    accessor->elements = reader_take(&r, reader_remaining(&r));
    accessor->stride = MAX(size, (size_t)view.stride);
    return (accessor->count > 0 && accessor->elements.size >= size &&
            accessor->count - 1 <= (accessor->elements.size - size) / accessor->stride) ||
           FAIL(error, TEXSIM_ERROR_INPUT,
                "an accessor is empty or lies outside its buffer" GLTF_EXPORT_AGAIN);
}

static const uint8_t *element_at(const gltf_accessor *accessor, size_t index)
{
    assert(accessor->elements.data && index < accessor->count);
    return accessor->elements.data + index * accessor->stride;
}

/* Gives the accessor its own packed copy of the elements, with the sparse ones replaced. */
static bool apply_sparse(gltf_file *gltf, const json_t *sparse, gltf_accessor *accessor,
                         texsim_error *error)
{
    const json_t *place = json_object_get(sparse, "indices");
    size_t size = element_size(accessor),
           component = gltf_index(json_object_get(place, "componentType"));
    gltf_accessor values = *accessor;
    if (!gltf_is_unsigned(component))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "a sparse accessor's indices are of the wrong type" GLTF_EXPORT_AGAIN);
    if (!read_size(sparse, "count", &values.count, error))
        return false;
    gltf_accessor indices = {
        .count = values.count, .width = 1, .component = (gltf_component)component};
    if (!find_elements(gltf, place, &indices, error) ||
        !find_elements(gltf, json_object_get(sparse, "values"), &values, error) ||
        !count_loaded(gltf, (uint64_t)MAX(accessor->count, values.count) * size, error))
        return false;
    uint8_t *copy = arena_new(&gltf->memory, accessor->count, size, error);
    if (!copy)
        return false;
    for (size_t i = 0; accessor->stride > 0 && i < accessor->count; i++)
        memcpy(copy + i * size, element_at(accessor, i), size);
    for (size_t i = 0; i < values.count; i++) {
        size_t index = gltf_index_element(&indices, i);
        if (index >= accessor->count)
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "a sparse accessor replaces an element that it lacks" GLTF_EXPORT_AGAIN);
        memcpy(copy + index * size, element_at(&values, i), size);
    }
    accessor->elements = (byte_span){copy, accessor->count * size};
    accessor->stride = size;
    return true;
}

bool gltf_load_accessor(gltf_file *gltf, gltf_accessor *accessor, texsim_error *error)
{
    static const uint8_t zeros[4 * sizeof(float)] = {0};
    accessor->elements = (byte_span){zeros, sizeof zeros};
    accessor->stride = 0;
    if (json_object_get(accessor->json, "bufferView") &&
        !find_elements(gltf, accessor->json, accessor, error))
        return false;
    const json_t *sparse = json_object_get(accessor->json, "sparse");
    return !sparse || apply_sparse(gltf, sparse, accessor, error);
}

double gltf_normalize(const gltf_accessor *accessor, double stored)
{
    static const double tops[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    if (!accessor->normalized || accessor->component > GLTF_U16)
        return stored;
    return fmax(stored / tops[accessor->component - GLTF_I8], -1);
}

/* The rest is the import's inner loop. Loading has checked that every element lies within the
 * bytes. */

static inline uint32_t load_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint32_t load_unsigned(const uint8_t *at, size_t size)
{
    return size == 4 ? load_u32(at) : size == 2 ? at[0] | (uint32_t)at[1] << 8 : at[0];
}

uint32_t gltf_index_element(const gltf_accessor *accessor, size_t index)
{
    assert(gltf_is_unsigned(accessor->component));
    return load_unsigned(element_at(accessor, index), component_size(accessor->component));
}

void gltf_element(const gltf_accessor *accessor, size_t index, double *numbers)
{
    const uint8_t *at = element_at(accessor, index);
    if (accessor->component == GLTF_F32) {
        for (size_t i = 0; i < accessor->width; i++) {
            uint32_t bits = load_u32(at + i * sizeof bits);
            float number;
            memcpy(&number, &bits, sizeof number);
            numbers[i] = number;
        }
        return;
    }
    size_t size = component_size(accessor->component);
    for (size_t i = 0; i < accessor->width; i++) {
        uint32_t bits = load_unsigned(at + i * size, size);
        double stored = accessor->component == GLTF_I8    ? (int8_t)bits
                        : accessor->component == GLTF_I16 ? (int16_t)bits
                                                          : (double)bits;
        numbers[i] = gltf_normalize(accessor, stored);
    }
}
