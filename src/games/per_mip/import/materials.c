/* A material's texture references, and the images that they lead to. */
#include "base/error.h"
#include "base/monitor.h"
#include "games/per_mip/image_file.h"
#include "games/per_mip/import/importer.h"
#include "io/file.h"

#include <string.h>

#define NAMED_WARNINGS 10
#define UNREAD TEXSIM_NONE /* as an image's asset */

/* Where an image's bytes are. */
typedef struct image_source {
    row_name name;
    const char *path; /* to read them from; NULL if they are in `bytes` */
    byte_span bytes;
    texsim_form form; /* its `file` is NULL if no file holds them as they are */
} image_source;

static bool read_from_disk(const char *path, buffer *head, image_file *file, texsim_error *error)
{
    if (!file_require_regular(path, error) ||
        !file_read_range(path, 0, IMAGE_HEAD_SIZE, head, error))
        return false;
    if (image_file_is_jpeg(buffer_span(head)) && !file_read(path, LIMIT_DECODED_BYTES, head, error))
        return false;
    return image_file_read(buffer_span(head), file_examine(path).size, file, error);
}

/* Gives the texture that the image counts as, and completes its form. */
static texture_info count_image(level_import *im, const image_file *file, texsim_form *form)
{
    texture_info texture = {file->texture.format,
                            .width = file->texture.width,
                            .height = file->texture.height,
                            .depth = 1,
                            .layers = 1,
                            .mips = file->texture.mips};
    if (texture.format == PIXEL_UNKNOWN) {
        texture.format = im->picture_format;
        texture.mips = pixel_full_mip_count(MAX(texture.width, texture.height));
        im->counts.picture_images++;
    }
    im->counts.one_mip_images += texture.mips == 1 && MAX(texture.width, texture.height) > 1;
    if (!file->has_mips || !form->file)
        *form = (texsim_form){0};
    form->bytes = texture_size(&texture);
    form->stored = file->has_mips ? 0 : form->bytes;
    for (uint32_t mip = 0; file->has_mips && mip < texture.mips; mip++)
        form->stored += file->mips[mip].stored;
    form->codec = file->has_mips ? file->codec : TEXSIM_CODEC_NONE;
    return texture;
}

static bool add_asset(level_import *im, const image_source *source, const image_file *file,
                      size_t index, texsim_error *error)
{
    if (file->texture.claimed_mips)
        monitor_warn(
            im->monitor, "%s: image %s claims %u mips and has %u whole ones, which are counted",
            im->gltf.path, source->name.text, file->texture.claimed_mips, file->texture.mips);
    row_name name = level_unique_name(im, texsim_scene_find_asset, source->name, index);
    texsim_asset asset = {.name = name.text, .forms[TEXSIM_LOW] = source->form};
    texture_info texture = count_image(im, file, &asset.forms[TEXSIM_LOW]);
    texsim_texture row = {.asset = im->scene->asset_count,
                          .name = name.text,
                          .forms[TEXSIM_FULL] = {texture.width, texture.height, texture.mips,
                                                 pixel_format_name(texture.format)}};
    return texsim_scene_add_asset(im->scene, &asset, error) &&
           texsim_scene_add_texture(im->scene, &row, error);
}

static bool check_flat(const image_file *file, texsim_error *error)
{
    return (file->texture.shape == TEXTURE_FLAT && file->texture.layers == 1) ||
           FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                "a glTF texture is one flat picture, and this is a cube map, an array or a volume");
}

/* One image that cannot be read does not stop the import, but the scene is then incomplete. */
static bool read_image(level_import *im, const image_source *source, size_t index, uint32_t *asset,
                       texsim_error *error)
{
    buffer head = {0};
    image_file file;
    bool is_read =
        (source->path ? read_from_disk(source->path, &head, &file, error)
                      : image_file_read(source->bytes, source->bytes.size, &file, error)) &&
        check_flat(&file, error);
    buffer_free(&head);
    *asset = is_read ? im->scene->asset_count : UNREAD;
    if (is_read)
        return add_asset(im, source, &file, index, error);
    if (error->code == TEXSIM_ERROR_MEMORY)
        return false;
    if (++im->counts.unread_images <= NAMED_WARNINGS)
        monitor_warn(im->monitor, "%s: image %s is not counted: %s", im->gltf.path,
                     source->name.text, error->message);
    return true;
}

/* `*key` is the same for two entries that are one image. */
static bool find_source(level_import *im, const json_t *entry, image_source *source,
                        buffer *decoded, const char **key, texsim_error *error)
{
    const char *uri = json_string_value(json_object_get(entry, "uri"));
    if (uri && gltf_uri_is_data(uri)) {
        *key = uri;
        bool ok = gltf_decode_data(uri, decoded, error);
        source->bytes = buffer_span(decoded);
        return ok;
    }
    if (uri) {
        gltf_link link;
        if (!gltf_follow_uri(&im->gltf, uri, &link, error))
            return false;
        *key = source->form.file = link.relative;
        source->path = link.path;
        source->name = level_name(link.relative, "image", 0);
        return true;
    }
    const json_t *index = json_object_get(entry, "bufferView");
    gltf_view view;
    if (!gltf_read_view(&im->gltf, index, &view, error))
        return false;
    source->bytes = view.bytes;
    source->form =
        (texsim_form){.file = view.file, .offset = view.offset, .length = view.bytes.size};
    *key = arena_printf(&im->gltf.memory, error, "view:%zu", gltf_index(index));
    return *key != NULL;
}

static bool meet_image(level_import *im, const json_t *entry, size_t index, uint32_t *asset,
                       texsim_error *error)
{
    image_source source = {.name = level_name(gltf_name(entry), "image", index)};
    buffer decoded = {0};
    const char *key;
    bool ok = find_source(im, entry, &source, &decoded, &key, error);
    const json_t *known = ok ? json_object_get(im->image_assets, key) : NULL;
    if (known)
        *asset = (uint32_t)json_integer_value(known);
    else
        ok = ok && read_image(im, &source, index, asset, error) &&
             (json_object_set_new_nocheck(im->image_assets, key, json_integer(*asset)) == 0 ||
              FAIL_MEMORY(error));
    buffer_free(&decoded);
    if (!ok)
        error_add_context(error, "image %zu", index);
    return ok;
}

/* A texture's own `source` is the fallback for readers that lack its extension. */
static const json_t *image_index_of(const json_t *texture)
{
    static const char *const extensions[] = {"MSFT_texture_dds", "KHR_texture_basisu",
                                             "EXT_texture_webp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const json_t *source = json_object_get(gltf_extension(texture, extensions[i]), "source");
        if (source)
            return source;
    }
    return json_object_get(texture, "source");
}

/* `*asset` is UNREAD for a texture with no image that can be counted. */
static bool find_asset(level_import *im, const json_t *reference, uint32_t *asset,
                       texsim_error *error)
{
    const json_t *texture =
        gltf_item(&im->gltf, "textures", json_object_get(reference, "index"), error);
    const json_t *index = image_index_of(texture);
    *asset = UNREAD;
    if (!index) {
        /* With an extension, it has an image in some format that is not known here. */
        im->counts.unread_images += json_object_size(json_object_get(texture, "extensions")) > 0;
        return texture != NULL;
    }
    const json_t *entry = gltf_item(&im->gltf, "images", index, error);
    if (!entry)
        return false;
    met_image *met = &im->images[gltf_index(index)];
    met->is_met = met->is_met || meet_image(im, entry, gltf_index(index), &met->asset, error);
    *asset = met->asset;
    return met->is_met;
}

typedef struct slot_list {
    material_slot items[LIMIT_GLTF_SLOTS];
    uint32_t count;
} slot_list;

static bool add_slot(level_import *im, const json_t *reference, slot_list *slots,
                     texsim_error *error)
{
    const json_t *transform = gltf_extension(reference, "KHR_texture_transform");
    const json_t *set =
        json_object_get(json_object_get(transform, "texCoord") ? transform : reference, "texCoord");
    double scale[2] = {1, 1};
    uint32_t asset;
    if (!gltf_read_numbers(transform, "scale", scale, 2, error) ||
        !find_asset(im, reference, &asset, error))
        return false;
    if (asset == UNREAD)
        return true;
    if (slots->count == LIMIT_GLTF_SLOTS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "it is past the limit of %d textures",
                    LIMIT_GLTF_SLOTS);
    slots->items[slots->count++] =
        (material_slot){asset, set ? gltf_index(set) : 0, fabs(scale[0] * scale[1])};
    return true;
}

static bool names_texture(const char *key)
{
    size_t length = strlen(key), ending = strlen("Texture");
    return length >= ending && strcmp(key + length - ending, "Texture") == 0;
}

/* One rule finds the references of every extension, those yet to be written too. The JSON parser
 * limits the depth. */
static bool find_slots(level_import *im, json_t *value, slot_list *slots, texsim_error *error)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!find_slots(im, json_array_get(value, i), slots, error))
            return false;
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member)) {
        const char *key = json_object_iter_key(member);
        json_t *inner = json_object_iter_value(member);
        if (strcmp(key, "extras") == 0)
            continue;
        bool is_reference = names_texture(key) && json_object_get(inner, "index");
        if (!(is_reference ? add_slot(im, inner, slots, error)
                           : find_slots(im, inner, slots, error)))
            return false;
    }
    return true;
}

const material *level_material(level_import *im, const json_t *index, texsim_error *error)
{
    static const material plain = {.is_read = true};
    if (!index)
        return &plain;
    const json_t *json = gltf_item(&im->gltf, "materials", index, error);
    if (!json)
        return NULL;
    material *known = &im->materials[gltf_index(index)];
    if (known->is_read)
        return known;
    slot_list slots = {.count = 0};
    if (!find_slots(im, (json_t *)json, &slots, error)) {
        error_add_context(error, "material %zu", gltf_index(index));
        return NULL;
    }
    material_slot *kept = arena_new(&im->gltf.memory, slots.count, sizeof *kept, error);
    if (!kept)
        return NULL;
    memcpy(kept, slots.items, slots.count * sizeof *kept);
    *known = (material){true, kept, slots.count};
    return known;
}
