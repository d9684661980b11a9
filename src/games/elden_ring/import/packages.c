/* Making an asset of each texture package and its twin, from their headers alone. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "games/elden_ring/format/tpf.h"
#include "io/path.h"
#include "texture/dds.h"

#include <stdlib.h>
#include <string.h>

#define LIMIT_PACKAGE_TEXTURES 4096
#define USUAL_INDEX_BYTES (64 * KIB) /* hold the descriptors and names of hundreds of textures */
#define TWIN_ENDING "_l"

static const missing_kind absent_package = {"texture package", "texture packages",
                                            "left out, so memory is understated"};
static const missing_kind absent_twin = {
    "twin of a package", "twins of packages",
    "the _l file is missing, so the full form is drawn at every distance"};
static const missing_kind absent_full = {"package beside its twin", "packages beside their twins",
                                         "only the _l file is counted, so memory is understated"};
static const missing_kind unreadable_package = {"unreadable package", "unreadable packages",
                                                "taken as absent"};
static const missing_kind unsized_package = {
    "package with an unreadable texture", "packages with unreadable textures",
    "the memory is counted, but not those textures' sharpness"};

/* Reading one file, on the pool. */

typedef struct listed_texture {
    const char *name;
    uint32_t dds_at, dds_size;
} listed_texture;

typedef ARRAY(listed_texture) texture_index;

static bool parse_index(byte_span start, arena *memory, texture_index *index, texsim_error *error)
{
    tpf_package package;
    if (!tpf_open(start, &package, error))
        return false;
    if (package.count > LIMIT_PACKAGE_TEXTURES)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the package has %u textures, and the limit is %d",
                    package.count, LIMIT_PACKAGE_TEXTURES);
    buffer name = {0};
    bool ok = true;
    index->count = 0;
    for (uint32_t i = 0; ok && i < package.count; i++) {
        tpf_entry entry;
        name.size = 0;
        ok = tpf_next_descriptor(&package, &entry, error) && tpf_append_name(&entry, &name, error);
        if (!ok)
            break;
        listed_texture texture = {
            arena_text_sized(memory, name.size ? (const char *)name.data : "", name.size, error),
            entry.dds_at, entry.dds_size};
        ok = texture.name && ARRAY_PUSH(index, texture, error);
    }
    buffer_free(&name);
    return ok;
}

static bool read_index(game_file *file, texture_index *index, texsim_error *error)
{
    arena *memory = &file->reader->kept;
    byte_span start;
    if (!game_file_read_at(file, 0, USUAL_INDEX_BYTES, &start, error))
        return false;
    if (parse_index(start, memory, index, error))
        return true;
    return error->code == TEXSIM_ERROR_INPUT && tpf_is(start) && start.size < file->size &&
           game_file_read_at(file, 0, file->size, &start, error) &&
           parse_index(start, memory, index, error);
}

static bool read_texture(game_file *file, const listed_texture *listed, package_texture *texture,
                         texsim_error *error)
{
    REQUIRE((uint64_t)listed->dds_at + listed->dds_size <= file->size, error, listed->dds_at,
            "the package ends inside it");
    byte_span head;
    texture_info info;
    if (!game_file_read_at(file, listed->dds_at, MIN(listed->dds_size, DDS_HEAD_SIZE), &head,
                           error))
        return false;
    if (!dds_read_header(head, listed->dds_size, &info, NULL, error)) {
        error->offset = listed->dds_at + MAX(error->offset, 0);
        return false;
    }
    *texture =
        (package_texture){listed->name,
                          {info.width, info.height, info.mips, pixel_format_name(info.format)},
                          texture_size(&info),
                          info.shape == TEXTURE_FLAT && info.layers == 1};
    return true;
}

/* A texture in a format that texsim does not know is no damage: the game may well draw it. */
static bool read_textures(game_file *file, const texture_index *index, package_content *content,
                          texsim_error *error)
{
    game_reader *r = file->reader;
    package_texture *textures = arena_new(&r->kept, index->count, sizeof *textures, error);
    const char **names = arena_new(&r->kept, index->count, sizeof *names, error);
    if (!textures || !names)
        return false;
    content->textures = textures;
    content->names = names;
    for (size_t i = 0; i < index->count; i++) {
        names[content->name_count++] = index->items[i].name;
        if (read_texture(file, &index->items[i], &textures[content->texture_count], error)) {
            content->texture_count++;
            continue;
        }
        error_add_context(error, "texture %s", index->items[i].name);
        if (error->code != TEXSIM_ERROR_UNSUPPORTED ||
            (!content->texture_failure &&
             !game_reader_keep_failure(r, file->path, &content->texture_failure, error)))
            return false;
    }
    return true;
}

bool package_read(game_file *file, package_content *content, texsim_error *error)
{
    decompressor *decoder = &file->reader->decoder;
    byte_span start;
    decoder->lacked_checksum = false;
    if (!file->header.tag) {
        if (!game_file_read_at(file, 0, sizeof "TPF", &start, error))
            return false;
        REQUIRE(tpf_is(start), error, 0,
                "not a texture package: it starts with neither DCX nor TPF");
    }
    texture_index index = {0};
    bool ok = read_index(file, &index, error) && read_textures(file, &index, content, error);
    free(index.items);
    content->lacks_checksum = decoder->lacked_checksum;
    content->form = (texsim_form){.exists = true,
                                  .bytes = file->size,
                                  .stored = file->stored_size,
                                  .codec = file->header.codec};
    return ok;
}

static bool read_package(game_reader *r, const char *path, void *content, texsim_error *error)
{
    game_file file;
    return game_file_open(&file, r, path, error) && package_read(&file, content, error);
}

/* The headers of a Kraken file can be read though later blocks are damaged. */
static bool read_whole_package(game_reader *r, const char *path, void *content, texsim_error *error)
{
    game_file file;
    byte_span all;
    return game_file_open(&file, r, path, error) && package_read(&file, content, error) &&
           (file.header.method != COMPRESSION_KRAKEN ||
            game_file_read_at(&file, 0, file.size, &all, error));
}

static const cached_kind whole_package_kind = {.task = "reading the mods' packages",
                                               .content_size = sizeof(package_content),
                                               .read = read_whole_package};
static const cached_kind package_kind = {
    .task = "measuring packages", .content_size = sizeof(package_content), .read = read_package};

const cached_file *source_request_package(game_source *source, const install_file *file,
                                          texsim_error *error)
{
    bool is_whole = source->is_checked && file->layer != INSTALL_BASE;
    return file_cache_request(source->cache, is_whole ? &whole_package_kind : &package_kind,
                              file->path, error);
}

/* Adding to the scene. */

static const package_content *content_of(const import_package *package, texsim_level form)
{
    static const package_content none = {0};
    return package->entries[form] ? package->entries[form]->content : &none;
}

/* In captured frames these two ignore the distance of whatever they are drawn on. */
static texsim_pin pin_of(const char *package)
{
    if (strcmp(package, "aet003_347") == 0)
        return TEXSIM_PIN_FULL;
    return strcmp(package, "aet098_004") == 0 ? TEXSIM_PIN_LOW : TEXSIM_PIN_NONE;
}

static bool request_files(importer *im, import_package *package, texsim_error *error)
{
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        install_file *file = &package->files[form];
        game_path path = game_package_path(package->name, form == TEXSIM_LOW);
        if (!game_file_find(im->source->game, path.text, file, error))
            return false;
        if (!file->path)
            continue;
        package->entries[form] = source_request_package(im->source, file, error);
        if (!package->entries[form])
            return false;
    }
    return true;
}

/* A scene's paths are relative to the install, also those of a mod's files. */
static const char *path_in_scene(importer *im, const install_file *file, texsim_error *error)
{
    if (file->layer == INSTALL_BASE)
        return file->relative;
    char *way = path_relative(install_layer_path(im->source->game, INSTALL_BASE),
                              install_layer_path(im->source->game, file->layer), error);
    const char *path = way ? arena_printf(&im->memory, error, "%s/%s", way, file->relative) : NULL;
    free(way);
    return path;
}

static bool list_absent_form(importer *im, const import_package *package, texsim_level form,
                             const char *file_name, texsim_error *error)
{
    if (form == TEXSIM_FULL)
        return !content_of(package, TEXSIM_LOW)->form.exists ||
               missing_add(&im->missing, &absent_full, file_name, package->first_user, error);
    if (!content_of(package, TEXSIM_FULL)->form.exists)
        return true;
    if (im->without_twin++ == 0)
        im->first_without_twin = package->name;
    return missing_add(&im->missing, &absent_twin, file_name, package->first_user, error);
}

static bool take_form(importer *im, const import_package *package, texsim_level level,
                      texsim_form *form, texsim_error *error)
{
    const cached_file *entry = package->entries[level];
    game_path path = game_package_path(package->name, level == TEXSIM_LOW);
    const char *name = path_name(path.text);
    if (!importer_need(im, path.text, entry, error))
        return false;
    if (!entry)
        return list_absent_form(im, package, level, name, error);

    const package_content *content = entry->content;
    if (!content->form.exists)
        return missing_add_damaged(&im->missing, &unreadable_package, name, package->first_user,
                                   entry->failure, error);
    if (content->lacks_checksum && im->without_checksum++ == 0)
        monitor_warn(im->source->monitor, "%s: " DECOMPRESS_NO_CHECKSUM, entry->path);
    *form = content->form;
    form->file = path_in_scene(im, &package->files[level], error);
    const texsim_error *failure = entry->failure ? entry->failure : content->texture_failure;
    return form->file && (!failure || missing_add_damaged(&im->missing, &unsized_package, name,
                                                          package->first_user, failure, error));
}

size_t texture_stem_length(const char *name)
{
    return strlen(name) - (text_ends_with_folded(name, TWIN_ENDING) ? strlen(TWIN_ENDING) : 0);
}

bool texture_stems_match(const char *a, const char *b)
{
    const char *shorter = strlen(a) < strlen(b) ? a : b, *longer = shorter == a ? b : a;
    const char *rest = longer + strlen(shorter);
    return text_starts_with_folded(longer, shorter) &&
           (!*rest || text_equal_folded(rest, TWIN_ENDING));
}

const package_texture *package_find_texture(const package_content *content, const char *name)
{
    for (uint32_t i = 0; content && i < content->texture_count; i++)
        if (texture_stems_match(content->textures[i].name, name))
            return &content->textures[i];
    return NULL;
}

static bool add_textures(importer *im, const import_package *package, texsim_error *error)
{
    const package_content *full = content_of(package, TEXSIM_FULL);
    const package_content *twin = content_of(package, TEXSIM_LOW);
    const package_content *listed = full->form.exists ? full : twin;
    name_map seen = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < listed->texture_count; i++) {
        const package_texture *own = &listed->textures[i];
        char *name = arena_text_sized(
            &im->memory, own->name,
            listed == twin ? texture_stem_length(own->name) : strlen(own->name), error);
        uint32_t first;
        ok = name && name_map_add(&seen, name, i, &first, error);
        if (!ok || first != i || !*name)
            continue;
        for (char *c = name; *c; c++)
            *c = text_fold(*c);
        const package_texture *low = listed == twin ? NULL : package_find_texture(twin, name);
        texsim_texture texture = {
            .asset = package->in_scene, .name = name, .forms[TEXSIM_FULL] = own->shape};
        if (low)
            texture.forms[TEXSIM_LOW] = low->shape;
        ok = texsim_scene_add_texture(im->scene, &texture, error);
    }
    name_map_free(&seen);
    return ok;
}

/* The mod of the full form, or else that of the twin. */
static bool record_mod(importer *im, const import_package *package, texsim_error *error)
{
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        uint32_t layer = package->files[form].layer;
        if (content_of(package, form)->form.exists && layer != INSTALL_BASE)
            return texsim_scene_set_asset_mod(im->scene, package->in_scene,
                                              install_layer_path(im->source->game, layer), error);
    }
    return true;
}

/* A mod's damaged file is counted when the mods are judged, but a folder in its place is not. */
void import_package_count(const import_package *package, texsim_incomplete *counts)
{
    counts->named_packages++;
    counts->missing_packages += !package->entries[TEXSIM_FULL];
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++)
        counts->unmeasured_forms +=
            package->entries[form] && !content_of(package, form)->form.exists &&
            (package->files[form].layer == INSTALL_BASE || package->files[form].is_directory);
}

static bool add_package(importer *im, import_package *package, texsim_error *error)
{
    texsim_asset asset = {.name = package->name, .pin = pin_of(package->name)};
    import_package_count(package, &im->incomplete);
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++)
        if (!take_form(im, package, form, &asset.forms[form], error))
            return false;
    if (!asset.forms[TEXSIM_FULL].exists && !asset.forms[TEXSIM_LOW].exists)
        return missing_add(&im->missing, &absent_package, asset.name, package->first_user, error);
    package->in_scene = im->scene->asset_count;
    return texsim_scene_add_asset(im->scene, &asset, error) && record_mod(im, package, error) &&
           add_textures(im, package, error);
}

static int compare_names(const void *left, const void *right)
{
    const import_package *const *a = left, *const *b = right;
    return strcmp((*a)->name, (*b)->name);
}

bool importer_add_packages(importer *im, texsim_error *error)
{
    size_t count = im->packages.count;
    import_package **by_name = arena_new(&im->memory, count, sizeof *by_name, error);
    if (!by_name)
        return false;
    for (size_t i = 0; i < count; i++) {
        by_name[i] = &im->packages.items[i];
        if (!(by_name[i]->is_split ? importer_request_split : request_files)(im, by_name[i], error))
            return false;
    }
    if (!file_cache_read(im->source->cache, im->source->monitor, error))
        return false;
    array_sort(by_name, count, sizeof *by_name, compare_names);
    for (size_t i = 0; i < count; i++)
        if (!add_package(im, by_name[i], error))
            return false;
    return importer_need_split_binders(im, error);
}
