/* Reading TPF texture packages. */
#include "games/elden_ring/format/tpf.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "texture/dds.h"

enum { COUNT_AT = 0x8, PLATFORM_AT = 0xC, ENCODING_AT = 0xE, DESCRIPTOR_SIZE = 20 };
enum { ENCODING_UTF16 = 1, ENCODING_LAST = 2 };

bool tpf_is(byte_span file)
{
    return span_starts_with(file, "TPF\0", 4);
}

/* A console's package has other descriptors, and swizzled pixels without DDS headers. */
static bool refuse_platform(uint8_t platform, texsim_error *error)
{
    static const char *const consoles[] = {[1] = "Xbox 360",
                                           [2] = "PlayStation 3",
                                           [4] = "PlayStation 4",
                                           [5] = "Xbox One",
                                           [8] = "PlayStation 5"};
    REQUIRE(platform < COUNT_OF(consoles) && consoles[platform], error, PLATFORM_AT,
            "this TPF is for platform %u, which is neither the PC nor a known console", platform);
    return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, PLATFORM_AT,
                   "this is a console TPF, for the %s; use the PC game's file", consoles[platform]);
}

bool tpf_open(byte_span file, tpf_package *package, texsim_error *error)
{
    REQUIRE(tpf_is(file), error, 0, "this is not a texture package, which starts with \"TPF\"");
    reader r = reader_over(file);
    reader_seek(&r, COUNT_AT);
    uint32_t count = reader_u32(&r);
    uint8_t platform = reader_u8(&r);
    reader_skip(&r, 1);
    uint8_t encoding = reader_u8(&r);
    reader_skip(&r, 1);
    if (!reader_check(&r, "the TPF header", error))
        return false;
    if (platform != 0)
        return refuse_platform(platform, error);
    REQUIRE(encoding <= ENCODING_LAST, error, ENCODING_AT,
            "the TPF's name encoding is %u, which is neither UTF-16 nor bytes", encoding);
    REQUIRE(reader_holds(&r, count, DESCRIPTOR_SIZE), error, COUNT_AT,
            "the TPF claims %u textures, which its %zu bytes cannot hold", count, file.size);
    if (count > LIMIT_ENTRIES)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, COUNT_AT, "%u textures are past the limit of %d",
                       count, LIMIT_ENTRIES);
    *package = (tpf_package){.count = count, .utf16 = encoding == ENCODING_UTF16, .next = r};
    return true;
}

static bool read_name(const tpf_package *package, uint32_t offset, tpf_entry *entry,
                      texsim_error *error)
{
    /* Looking no further than the limit keeps the walk linear, wherever the names point. */
    reader r = reader_at(&package->next, offset);
    reader name = reader_over(reader_take(&r, MIN(reader_remaining(&r), LIMIT_TPF_NAME_BYTES)));
    entry->utf16 = package->utf16;
    entry->name = reader_string(&name, package->utf16 ? 2 : 1);
    REQUIRE(!name.failed, error, offset,
            "a texture's name does not end within the file, or within %d bytes",
            LIMIT_TPF_NAME_BYTES);
    return true;
}

bool tpf_next_descriptor(tpf_package *package, tpf_entry *entry, texsim_error *error)
{
    reader *r = &package->next;
    size_t descriptor_at = r->position;
    *entry = (tpf_entry){.dds_at = reader_u32(r)};
    entry->dds_size = reader_u32(r);
    entry->format_code = reader_u8(r);
    reader_skip(r, 2); /* the shape and the mip count, which the DDS header repeats */
    entry->flags = reader_u8(r);
    uint32_t name_at = reader_u32(r);
    uint32_t has_metadata = reader_u32(r);
    REQUIRE(has_metadata <= 1, error, descriptor_at,
            "a texture's metadata flag is %u, not 0 or 1; the package is damaged", has_metadata);
    if (has_metadata) {
        reader_skip(r, 4);
        reader_skip(r, reader_u32(r));
    }
    return reader_check(r, "a texture's descriptor", error) &&
           read_name(package, name_at, entry, error);
}

bool tpf_next(tpf_package *package, tpf_entry *entry, texsim_error *error)
{
    if (!tpf_next_descriptor(package, entry, error))
        return false;
    reader payload = reader_at(&package->next, entry->dds_at);
    entry->dds = reader_take(&payload, entry->dds_size);
    if (!reader_check(&payload, "a texture", error))
        return false;
    if (dds_read(entry->dds, &entry->texture, error) || error->code == TEXSIM_ERROR_UNSUPPORTED)
        return true;
    error->offset = entry->dds_at + MAX(error->offset, 0);
    return false;
}

bool tpf_append_name(const tpf_entry *entry, buffer *out, texsim_error *error)
{
    return text_decode(entry->name, entry->utf16 ? "UTF-16LE" : "CP932", out, error);
}

bool tpf_check(byte_span file, texsim_error *error)
{
    tpf_package package;
    if (!tpf_open(file, &package, error))
        return false;
    for (uint32_t i = 0; i < package.count; i++) {
        tpf_entry entry;
        if (!tpf_next(&package, &entry, error)) {
            error_add_context(error, "texture %u of %u", i + 1, package.count);
            return false;
        }
    }
    return true;
}
