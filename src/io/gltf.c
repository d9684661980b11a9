/* The container, URIs, buffers and accessors of glTF 2.0. */
#include "io/gltf.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"
#include "base/text.h"
#include "io/file.h"
#include "io/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BASE64_MARK ";base64,"
#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define BASE64_BITS 6
#define HEX_DIGITS "0123456789abcdef"

/* -1 if `c` is not among the digits. */
static int digit_value(const char *digits, char c)
{
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (int)(found - digits) : -1;
}

static bool uri_is_data(const char *uri)
{
    return text_starts_with_folded(uri, "data:");
}

static bool uri_decode_data(const char *uri, buffer *out, texsim_error *error)
{
    const char *mark = strstr(uri, BASE64_MARK);
    const char *at = mark ? mark + strlen(BASE64_MARK) : uri;
    uint32_t bits = 0;
    int held = 0;
    out->size = 0;
    for (int value; (value = digit_value(BASE64_DIGITS, *at)) >= 0; at++) {
        bits = bits << BASE64_BITS | (uint32_t)value;
        held += BASE64_BITS;
        if (held >= 8) {
            held -= 8;
            buffer_u8(out, (uint8_t)(bits >> held));
        }
    }
    if (!mark || at[strspn(at, "=")])
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "an embedded buffer is not valid base64; export the file again");
    return buffer_check(out, error);
}

static char *uri_decode_path(const char *uri, texsim_error *error)
{
    buffer path = {0};
    for (; *uri; uri++) {
        int high = *uri == '%' ? digit_value(HEX_DIGITS, text_fold(uri[1])) : -1;
        int low = high >= 0 ? digit_value(HEX_DIGITS, text_fold(uri[2])) : -1;
        buffer_u8(&path, low >= 0 ? (uint8_t)(high * 16 + low) : (uint8_t)*uri);
        if (low >= 0)
            uri += 2;
    }
    return buffer_take_text(&path, error);
}

#define GLTF_VERSION 2
#define EXPORT_AGAIN "; export the file again"

enum { TYPE_I8 = 5120, TYPE_U8, TYPE_I16, TYPE_U16, TYPE_F32 = 5126 };

static bool split_glb(byte_span bytes, byte_span *text, byte_span *binary, texsim_error *error)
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
    REQUIRE(is_json, error, 16, "the first chunk is not JSON" EXPORT_AGAIN);
    *text = reader_take(&r, text_size);
    if (r.position < total_size) {
        uint32_t binary_size = reader_u32(&r);
        if (reader_match(&r, "BIN", 4))
            *binary = reader_take(&r, binary_size);
    }
    return reader_check(&r, "a chunk", error);
}

bool gltf_open(gltf_file *gltf, const char *path, byte_span bytes, texsim_error *error)
{
    byte_span text = bytes;
    gltf->path = path;
    if (span_starts_with(bytes, "glTF", 4) && !split_glb(bytes, &text, &gltf->binary, error))
        return false;
    gltf->json = json_parse(text, error);
    if (!gltf->json)
        return false;
    const char *version =
        json_string_value(json_object_get(json_object_get(gltf->json, "asset"), "version"));
    return (version && text_starts_with_folded(version, "2.")) ||
           FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "this is not glTF 2.0; export it as that");
}

void gltf_close(gltf_file *gltf)
{
    json_decref(gltf->json);
    buffer_free(&gltf->loaded);
    arena_free(&gltf->numbers);
}

const json_t *gltf_item(const gltf_file *gltf, const char *list, const json_t *index,
                        texsim_error *error)
{
    const json_t *items = json_object_get(gltf->json, list);
    const json_t *item = json_array_get(items, (size_t)json_integer_value(index));
    if (json_is_integer(index) && json_is_object(item))
        return item;
    texsim_fail(error, TEXSIM_ERROR_INPUT,
                "a reference into \"%s\" is missing or leads nowhere" EXPORT_AGAIN, list);
    return NULL;
}

static bool load_beside(gltf_file *gltf, const char *uri, texsim_error *error)
{
    char *name = uri_decode_path(uri, error);
    if (name && !path_stays_inside(name)) {
        texsim_fail(error, TEXSIM_ERROR_INPUT,
                    "buffer \"%.200s\" is outside the file's folder; move it in, or export as GLB",
                    name);
        free(name);
        return false;
    }
    char *folder = name ? path_parent(gltf->path, error) : NULL;
    char *path = folder ? path_join(folder, name, error) : NULL;
    bool ok = path && file_read(path, LIMIT_TEXT_BYTES, &gltf->loaded, error);
    free(name);
    free(folder);
    free(path);
    return ok;
}

static bool find_buffer(gltf_file *gltf, const json_t *index, byte_span *bytes, texsim_error *error)
{
    const json_t *item = gltf_item(gltf, "buffers", index, error);
    if (!item)
        return false;
    const char *uri = json_string_value(json_object_get(item, "uri"));
    if (!uri) {
        *bytes = gltf->binary;
        return (json_integer_value(index) == 0 && bytes->data) ||
               FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "the animation's buffer is absent or compressed; export the file again without "
                    "meshopt compression");
    }
    if (item != gltf->loaded_from && !(uri_is_data(uri) ? uri_decode_data(uri, &gltf->loaded, error)
                                                        : load_beside(gltf, uri, error)))
        return false;
    gltf->loaded_from = item;
    *bytes = buffer_span(&gltf->loaded);
    return true;
}

/* 0 if absent. A negative one becomes too large for any file. */
static uint64_t size_field(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

/* A reader at the accessor's first element. `*stride` stays as it is if elements are packed. */
static bool find_elements(gltf_file *gltf, const json_t *accessor, reader *elements,
                          uint64_t *stride, texsim_error *error)
{
    if (json_object_get(accessor, "sparse"))
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "the animation is in a sparse accessor; export the file again without those");
    const json_t *view =
        gltf_item(gltf, "bufferViews", json_object_get(accessor, "bufferView"), error);
    byte_span bytes;
    if (!view || !find_buffer(gltf, json_object_get(view, "buffer"), &bytes, error))
        return false;
    reader whole = reader_over(bytes);
    reader_skip(&whole, size_field(view, "byteOffset"));
    *elements = reader_over(reader_take(&whole, size_field(view, "byteLength")));
    reader_skip(elements, size_field(accessor, "byteOffset"));
    *stride = MAX(*stride, size_field(view, "byteStride"));
    return (!whole.failed && !elements->failed) ||
           FAIL(error, TEXSIM_ERROR_INPUT, "an accessor lies outside its buffer" EXPORT_AGAIN);
}

static size_t component_size(uint64_t type)
{
    if (type == TYPE_F32)
        return 4;
    if (type == TYPE_I16 || type == TYPE_U16)
        return 2;
    return type == TYPE_I8 || type == TYPE_U8;
}

/* Animations allow whole numbers only as shares of their type's range. */
static double read_component(reader *r, uint64_t type)
{
    switch (type) {
    case TYPE_I8:
        return fmax((int8_t)reader_u8(r) / (double)INT8_MAX, -1);
    case TYPE_U8:
        return reader_u8(r) / (double)UINT8_MAX;
    case TYPE_I16:
        return fmax(reader_i16(r) / (double)INT16_MAX, -1);
    case TYPE_U16:
        return reader_u16(r) / (double)UINT16_MAX;
    default:
        return reader_f32(r);
    }
}

static bool has_shape(const json_t *accessor, size_t width)
{
    static const char *const shapes[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    const char *shape = json_string_value(json_object_get(accessor, "type"));
    uint64_t type = size_field(accessor, "componentType");
    return shape && strcmp(shape, shapes[width]) == 0 && component_size(type) &&
           (type == TYPE_F32 || json_is_true(json_object_get(accessor, "normalized")));
}

static double *reserve_numbers(gltf_file *gltf, uint64_t count, texsim_error *error)
{
    if (count > LIMIT_GLTF_NUMBERS - gltf->number_count) {
        texsim_fail(error, TEXSIM_ERROR_LIMIT,
                    "the animation is past the limit of %d numbers; export it with fewer keys",
                    LIMIT_GLTF_NUMBERS);
        return NULL;
    }
    gltf->number_count += (size_t)count;
    return arena_new(&gltf->numbers, (size_t)count, sizeof(double), error);
}

bool gltf_read_accessor(gltf_file *gltf, const json_t *index, size_t width, const double **numbers,
                        size_t *count, texsim_error *error)
{
    const json_t *accessor = gltf_item(gltf, "accessors", index, error);
    if (!accessor)
        return false;
    if (!has_shape(accessor, width))
        return FAIL(error, TEXSIM_ERROR_INPUT, "an accessor is of the wrong type" EXPORT_AGAIN);
    uint64_t type = size_field(accessor, "componentType");
    uint64_t total = size_field(accessor, "count");
    uint64_t size = width * component_size(type);
    uint64_t stride = size;
    reader r;
    if (!find_elements(gltf, accessor, &r, &stride, error))
        return false;
    if (total == 0 || reader_remaining(&r) < size ||
        total - 1 > (reader_remaining(&r) - size) / stride)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "an accessor is empty or is longer than its buffer" EXPORT_AGAIN);
    double *values = reserve_numbers(gltf, total * width, error);
    if (!values)
        return false;
    for (size_t i = 0; i < total * width; i++) {
        if (i && i % width == 0)
            reader_skip(&r, stride - size);
        values[i] = read_component(&r, type);
        if (!isfinite(values[i]))
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "a key of the animation is not finite" EXPORT_AGAIN);
    }
    *numbers = values;
    *count = (size_t)total;
    return true;
}
