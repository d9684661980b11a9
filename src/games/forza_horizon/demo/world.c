/* Packs the countryside into archives as the game's are, imports them, and drives along the road.
 */
#include "commands/demo/world.h"

#include "codec/compress.h"
#include "games/forza_horizon/demo/landscape.h"
#include "games/forza_horizon/format/geochunk.h"
#include "games/forza_horizon/game.h"
#include "io/output.h"
#include "io/parallel.h"
#include "texsim/import_forza_horizon.h"
#include "texsim/rings.h"
#include "texsim/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRACK_FOLDER "media/Tracks/Brio/"
#define DRIVING_SPEED 40.0
#define PICTURE_SECONDS 6.0

/* Each job makes one splat map, or the two files of one texture. */
enum { JOBS = LAND_CELLS + LAND_COVERS * LAYER_KINDS, CHAIN_CHUNK = 0, TOP_CHUNK = 2 };

typedef struct packed_file {
    char name[2 * LAYER_NAME_SIZE]; /* empty if the job made no such file */
    uint32_t chunk, method, size;
    buffer stored;
} packed_file;

typedef struct packed_land {
    char names[LAND_COVERS][LAYER_KINDS][LAYER_NAME_SIZE];
    splat_layer layers[LAND_COVERS];
    packed_file files[2 * JOBS];
} packed_land;

static bool pack(const buffer *content, uint32_t chunk, uint32_t method, packed_file *file,
                 texsim_error *error)
{
    compression packing;
    file->chunk = chunk;
    file->method = method;
    file->size = (uint32_t)content->size;
    return geochunk_compression(&(geochunk_entry){.method = method}, &packing, error) &&
           compress_append(packing, COMPRESS_FAST, buffer_span(content), &file->stored, error);
}

static bool make_cell(const packed_land *w, int32_t cell, packed_file *file, texsim_error *error)
{
    int32_t x = LAND_WEST_CELL + cell % LAND_COLUMNS, z = LAND_SOUTH_CELL + cell / LAND_COLUMNS;
    snprintf(file->name, sizeof file->name,
             "scene\\intheightfield\\autoterrain_x%d_z%d_summer" SPLAT_EXTENSION,
             x * SPLAT_NAME_STEP, z * SPLAT_NAME_STEP);
    buffer map = {0};
    bool ok = land_write_splat(x, z, w->layers, &map, error) &&
              pack(&map, CHAIN_CHUNK, GEOCHUNK_DEFLATE, file, error);
    buffer_free(&map);
    return ok;
}

static bool make_texture(land_cover cover, layer_kind kind, packed_file files[2],
                         texsim_error *error)
{
    char name[LAYER_NAME_SIZE];
    land_texture_name(cover, kind, name);
    for (int i = 0; i < 2; i++)
        snprintf(files[i].name, sizeof files[i].name, "builtmegatexture\\%.*s_%s.%s",
                 (int)strcspn(name, "."), name, i == 0 ? "top" : "chain",
                 kind == LAYER_HEIGHT ? "hqdxt" : "dxt");
    buffer top = {0}, chain = {0};
    bool ok = land_write_texture(cover, kind, &top, &chain, error) &&
              pack(&top, TOP_CHUNK, kind == LAYER_NORMAL ? GEOCHUNK_STORED : GEOCHUNK_LZ4,
                   &files[0], error) &&
              pack(&chain, CHAIN_CHUNK, GEOCHUNK_DEFLATE, &files[1], error);
    buffer_free(&top);
    buffer_free(&chain);
    return ok;
}

static bool make_files(void *context, size_t job, uint32_t worker, texsim_error *error)
{
    (void)worker;
    packed_land *w = context;
    if (job < LAND_CELLS)
        return make_cell(w, (int32_t)job, &w->files[2 * job], error);
    land_cover cover = (land_cover)((job - LAND_CELLS) / LAYER_KINDS);
    layer_kind kind = (layer_kind)((job - LAND_CELLS) % LAYER_KINDS);
    return !land_owns_texture(cover, kind) || make_texture(cover, kind, &w->files[2 * job], error);
}

static bool put_archive(const packed_land *w, uint32_t chunk, output_set *set, texsim_error *error)
{
    geochunk_member members[COUNT_OF(w->files)];
    uint32_t count = 0;
    for (const packed_file *file = w->files; file < w->files + COUNT_OF(w->files); file++)
        if (file->name[0] && file->chunk == chunk)
            members[count++] =
                (geochunk_member){file->name, file->method, file->size, buffer_span(&file->stored)};
    buffer archive = {0}, list = {0};
    geochunk_write(members, count, &archive, &list);
    char archive_name[64], list_name[64];
    snprintf(archive_name, sizeof archive_name, TRACK_FOLDER "GeoChunk%u.minizip", chunk);
    snprintf(list_name, sizeof list_name, TRACK_FOLDER "ChunkContentsMiniZip%u.txt", chunk);
    bool ok = buffer_check(&archive, error) && buffer_check(&list, error) &&
              output_set_put(set, list_name, buffer_span(&list), error) &&
              output_set_put(set, archive_name, buffer_span(&archive), error);
    buffer_free(&archive);
    buffer_free(&list);
    return ok;
}

static bool write_install(const char *directory, const texsim_monitor *monitor, texsim_error *error)
{
    packed_land *w = array_new(1, sizeof *w, error);
    if (!w)
        return false;
    for (land_cover cover = 0; cover < LAND_COVERS; cover++) {
        for (layer_kind kind = 0; kind < LAYER_KINDS; kind++) {
            land_texture_name(cover, kind, w->names[cover][kind]);
            w->layers[cover].names[kind] = w->names[cover][kind];
        }
    }
    parallel_work work = {
        .task = "painting the countryside", .count = JOBS, .context = w, .job = make_files};
    output_set *set =
        parallel_run(&work, monitor, error) ? output_set_create(directory, error) : NULL;
    bool ok = set && put_archive(w, TOP_CHUNK, set, error) &&
              put_archive(w, CHAIN_CHUNK, set, error) && output_set_commit(set, error);
    output_set_free(set);
    for (size_t i = 0; i < COUNT_OF(w->files); i++)
        buffer_free(&w->files[i].stored);
    free(w);
    return ok;
}

static bool add_place(texsim_trace *trace, double time, double x, texsim_error *error)
{
    return texsim_trace_add_row(trace, time, (texsim_camera){{x, 1.5, land_road_z(x)}, 50}, error);
}

/* East along the road, where four cells meet at 6 s, then a fast travel back and a slower run. */
static bool add_drive(texsim_trace *trace, texsim_error *error)
{
    for (int step = 0; step <= 96; step++)
        if (!add_place(trace, step / 4.0, DRIVING_SPEED * (step / 4.0 - 6), error))
            return false;
    if (!texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_BEGIN, 0, error) ||
        !add_place(trace, 26, -240, error) ||
        !texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_END, 0, error))
        return false;
    for (int second = 1; second <= 10; second++)
        if (!add_place(trace, 26 + second, -240 + DRIVING_SPEED / 2 * second, error))
            return false;
    return true;
}

static bool write_trace(const char *path, texsim_error *error)
{
    texsim_trace *trace = texsim_trace_create(error);
    bool ok = trace && add_drive(trace, error) && texsim_trace_save(trace, path, error);
    texsim_trace_free(trace);
    return ok;
}

static bool write_world(const demo_paths *paths, const texsim_monitor *monitor, texsim_error *error)
{
    if (!write_install(paths->install, monitor, error))
        return false;
    texsim_forza_import options = texsim_forza_import_default();
    options.install = paths->install;
    options.out = paths->scene;
    char *summary = texsim_import_forza_horizon(&options, monitor, error);
    bool ok = summary && write_trace(paths->trace, error);
    texsim_text_free(summary);
    return ok;
}

static bool replay_with_pictures(const demo_run *run, texsim_error *error)
{
    texsim_rings *rings = texsim_rings_create(run->trace, PICTURE_SECONDS, false, error);
    bool ok = rings && demo_replay(run, texsim_rings_policy(rings),
                                   (texsim_report_setup){.rings = rings}, error);
    texsim_rings_free(rings);
    buffer_text(run->remarks, "\nSharpness is not measured for " FORZA_HORIZON
                              ", which draws its ground from rings and\nnot from textures that "
                              "switch. Its report shows stale tiles instead.\n");
    return ok;
}

const demo_world forza_horizon_demo = {.write = write_world, .show = replay_with_pictures};
