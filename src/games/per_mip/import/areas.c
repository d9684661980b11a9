/* The areas of a primitive's triangles: in each UV set, and in the world for each of its copies.
 *
 * A triangle's area vector is its normal, as long as its area. A copy's matrix takes the squared
 * length of that vector through a symmetric matrix, the copy's stretch. Most copies are only moved,
 * turned and evenly scaled, so their area is the primitive's own times a factor. Each other stretch
 * needs its own sum over the triangles. */
#include "base/error.h"
#include "base/monitor.h"
#include "games/per_mip/import/importer.h"

#include <stdio.h>
#include <stdlib.h>

#define STRETCH_TOLERANCE 1e-6 /* relative; the file's numbers were once floats */

/* Past this many triangles times stretches in one import, triangles that face nearly one way are
 * summed first. Directions are binned on the faces of a cube. */
#define MOST_EXACT_WORK 100000000
enum { BIN_SIDE = 16, BINS = 3 * BIN_SIDE * BIN_SIDE };

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };
enum { PROGRESS_TRIANGLES = 1 << 20 };

typedef struct stretch {
    double xx, yy, zz, xy, xz, yz;
    double area; /* the sum so far */
} stretch;

typedef struct uv_set {
    size_t number;
    gltf_accessor accessor;
    double area;
} uv_set;

typedef struct measurement {
    level_import *im;
    size_t mode, triangles;
    gltf_accessor positions, indices; /* without indices, their count is 0 */
    size_t vertices;                  /* that every attribute has */
    uv_set *sets;
    size_t set_count;
    ARRAY(stretch) stretches; /* the uneven ones, in the copies' order */
    texsim_vec3 *bins;        /* NULL while each triangle is taken through each stretch */
    double own_area;
} measurement;

static stretch stretch_of(const affine_map *map)
{
    texsim_vec3 axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = (texsim_vec3){map->weights[0][i], map->weights[1][i], map->weights[2][i]};
    texsim_vec3 x = vec3_cross(axes[1], axes[2]), y = vec3_cross(axes[2], axes[0]),
                z = vec3_cross(axes[0], axes[1]);
    return (stretch){vec3_dot(x, x),
                     vec3_dot(y, y),
                     vec3_dot(z, z),
                     vec3_dot(x, y),
                     vec3_dot(x, z),
                     vec3_dot(y, z),
                     0};
}

static double stretched_length(const stretch *s, texsim_vec3 v)
{
    double squared = s->xx * v.x * v.x + s->yy * v.y * v.y + s->zz * v.z * v.z +
                     2 * (s->xy * v.x * v.y + s->xz * v.x * v.z + s->yz * v.y * v.z);
    return sqrt(MAX(squared, 0));
}

static bool is_close(double a, double b, double squared_size)
{
    return (a - b) * (a - b) <= STRETCH_TOLERANCE * STRETCH_TOLERANCE * squared_size;
}

/* Each entry is judged by its own axes, which may be of very different lengths. */
static bool is_same(const stretch *a, const stretch *b)
{
    return is_close(a->xx, b->xx, a->xx * a->xx) && is_close(a->yy, b->yy, a->yy * a->yy) &&
           is_close(a->zz, b->zz, a->zz * a->zz) && is_close(a->xy, b->xy, a->xx * a->yy) &&
           is_close(a->xz, b->xz, a->xx * a->zz) && is_close(a->yz, b->yz, a->yy * a->zz);
}

static bool is_even(const stretch *s)
{
    return is_same(s, &(stretch){.xx = s->xx, .yy = s->xx, .zz = s->xx});
}

/* Whether `s` needs a sum of its own, when the first `count` stretches are those before it. */
static bool is_new(const measurement *m, size_t count, const stretch *s)
{
    return !is_even(s) && (count == 0 || !is_same(s, &m->stretches.items[count - 1]));
}

static bool list_stretches(measurement *m, const mesh_copy *copies, size_t count,
                           texsim_error *error)
{
    for (size_t i = 0; i < count; i++) {
        stretch s = stretch_of(&copies[i].to_world);
        if (is_new(m, m->stretches.count, &s) && !ARRAY_PUSH(&m->stretches, s, error))
            return false;
    }
    uint64_t work = (uint64_t)m->stretches.count * m->triangles;
    bool is_little = m->stretches.count <= 1 || m->triangles <= BINS;
    if (is_little || work <= MOST_EXACT_WORK - m->im->exact_work) {
        m->im->exact_work += is_little ? 0 : work;
        return true;
    }
    m->im->counts.estimated_primitives++;
    m->bins = array_new(BINS, sizeof *m->bins, error);
    return m->bins != NULL;
}

static size_t bin_along(double part, double longest)
{
    return (size_t)fmin((part / longest + 1) * (BIN_SIDE / 2.0), BIN_SIDE - 1);
}

/* A vector and its opposite have one length under any stretch, so they share a bin. */
static void add_to_bin(texsim_vec3 *bins, texsim_vec3 v)
{
    const double parts[3] = {v.x, v.y, v.z};
    size_t axis = fabs(v.x) >= fabs(v.y) ? 0 : 1;
    axis = fabs(parts[axis]) >= fabs(v.z) ? axis : 2;
    double longest = parts[axis];
    texsim_vec3 *bin =
        &bins[(axis * BIN_SIDE + bin_along(parts[(axis + 1) % 3], longest)) * BIN_SIDE +
              bin_along(parts[(axis + 2) % 3], longest)];
    *bin = vec3_add(*bin, longest < 0 ? vec3_scale(v, -1) : v);
}

/* A bin's vector is a little shorter than its triangles' together, which is made good. */
static void sum_bins(measurement *m)
{
    double binned_area = 0;
    for (size_t bin = 0; bin < BINS; bin++)
        binned_area += vec3_length(m->bins[bin]);
    for (size_t bin = 0; bin < BINS; bin++) {
        if (vec3_length(m->bins[bin]) == 0)
            continue;
        texsim_vec3 v = vec3_scale(m->bins[bin], m->own_area / binned_area);
        for (size_t i = 0; i < m->stretches.count; i++)
            m->stretches.items[i].area += stretched_length(&m->stretches.items[i], v);
    }
}

static void add_triangle(measurement *m, const size_t corners[3])
{
    double p[3][3];
    for (int i = 0; i < 3; i++)
        gltf_element(&m->positions, corners[i], p[i]);
    texsim_vec3 first = {p[1][0] - p[0][0], p[1][1] - p[0][1], p[1][2] - p[0][2]};
    texsim_vec3 second = {p[2][0] - p[0][0], p[2][1] - p[0][1], p[2][2] - p[0][2]};
    texsim_vec3 v = vec3_scale(vec3_cross(first, second), 0.5);
    double area = vec3_length(v);
    m->own_area += area;
    if (m->bins && area > 0 && isfinite(area))
        add_to_bin(m->bins, v);
    for (size_t i = 0; !m->bins && i < m->stretches.count; i++)
        m->stretches.items[i].area += stretched_length(&m->stretches.items[i], v);

    for (uv_set *set = m->sets; set < m->sets + m->set_count; set++) {
        for (int i = 0; i < 3; i++)
            gltf_element(&set->accessor, corners[i], p[i]);
        set->area += 0.5 * fabs((p[1][0] - p[0][0]) * (p[2][1] - p[0][1]) -
                                (p[2][0] - p[0][0]) * (p[1][1] - p[0][1]));
    }
}

static bool find_corners(const measurement *m, size_t triangle, size_t corners[3],
                         texsim_error *error)
{
    for (size_t i = 0; i < 3; i++) {
        corners[i] = m->mode == MODE_TRIANGLES       ? 3 * triangle + i
                     : m->mode == MODE_FAN && i == 0 ? 0
                                                     : triangle + i;
        if (m->indices.count)
            corners[i] = gltf_index_element(&m->indices, corners[i]);
        if (corners[i] >= m->vertices)
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "a triangle uses vertex %zu, and there are only %zu" GLTF_EXPORT_AGAIN,
                        corners[i], m->vertices);
    }
    return true;
}

static bool sum_triangles(measurement *m, texsim_error *error)
{
    for (size_t triangle = 0; triangle < m->triangles; triangle++) {
        size_t corners[3];
        if (!find_corners(m, triangle, corners, error) ||
            ((triangle + 1) % PROGRESS_TRIANGLES == 0 &&
             !monitor_progress(m->im->monitor, "measuring a mesh", triangle, m->triangles, error)))
            return false;
        add_triangle(m, corners);
    }
    if (m->bins)
        sum_bins(m);
    return true;
}

static size_t mode_of(const json_t *primitive)
{
    const json_t *mode = json_object_get(primitive, "mode");
    return mode ? gltf_index(mode) : MODE_TRIANGLES;
}

uint64_t level_count_triangles(const level_import *im, const json_t *primitive)
{
    const json_t *index = json_object_get(primitive, "indices");
    index = index ? index : json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    const json_t *accessor =
        json_array_get(json_object_get(im->gltf.json, "accessors"), gltf_index(index));
    size_t corners = gltf_index(json_object_get(accessor, "count")), mode = mode_of(primitive);
    if (corners == GLTF_NONE || corners < 3 || mode < MODE_TRIANGLES || mode > MODE_FAN)
        return 0;
    return mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
}

static const uv_set *find_set(const measurement *m, size_t number)
{
    for (size_t i = 0; i < m->set_count; i++)
        if (m->sets[i].number == number)
            return &m->sets[i];
    return NULL;
}

static bool find_accessors(measurement *m, const json_t *primitive, const material *surface,
                           bool *is_compressed, texsim_error *error)
{
    const gltf_file *gltf = &m->im->gltf;
    const json_t *attributes = json_object_get(primitive, "attributes"),
                 *indices = json_object_get(primitive, "indices");
    if (!gltf_find_accessor(gltf, json_object_get(attributes, "POSITION"), 3, &m->positions,
                            error) ||
        (indices && !gltf_find_accessor(gltf, indices, 1, &m->indices, error)))
        return false;
    if (indices && (!gltf_is_unsigned(m->indices.component) || m->indices.normalized))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "its indices are of the wrong type" GLTF_EXPORT_AGAIN);
    m->vertices = m->positions.count;
    *is_compressed = gltf_extension(primitive, "KHR_draco_mesh_compression") ||
                     m->positions.is_compressed || m->indices.is_compressed;
    for (uint32_t i = 0; i < surface->slot_count; i++) {
        char key[32];
        snprintf(key, sizeof key, "TEXCOORD_%zu", surface->slots[i].uv_set);
        const json_t *index = json_object_get(attributes, key);
        if (!index || find_set(m, surface->slots[i].uv_set))
            continue;
        uv_set *set = &m->sets[m->set_count++];
        *set = (uv_set){.number = surface->slots[i].uv_set};
        if (!gltf_find_accessor(gltf, index, 2, &set->accessor, error))
            return false;
        m->vertices = MIN(m->vertices, set->accessor.count);
        *is_compressed |= set->accessor.is_compressed;
    }
    return true;
}

static bool load_accessors(measurement *m, texsim_error *error)
{
    gltf_file *gltf = &m->im->gltf;
    bool ok = gltf_load_accessor(gltf, &m->positions, error) &&
              (!m->indices.count || gltf_load_accessor(gltf, &m->indices, error));
    for (size_t i = 0; ok && i < m->set_count; i++)
        ok = gltf_load_accessor(gltf, &m->sets[i].accessor, error);
    return ok;
}

static void give_areas(const measurement *m, const material *surface, const mesh_copy *copies,
                       size_t count, primitive_areas *areas)
{
    for (uint32_t i = 0; i < surface->slot_count; i++) {
        const uv_set *set = find_set(m, surface->slots[i].uv_set);
        areas->uv[i] = set ? set->area * surface->slots[i].uv_area_scale : 0;
    }
    for (size_t i = 0, passed = 0; i < count; i++) {
        stretch s = stretch_of(&copies[i].to_world);
        passed += passed < m->stretches.count && is_new(m, passed, &s);
        areas->world[i] = is_even(&s) || passed == 0 ? sqrt(s.xx) * m->own_area
                                                     : m->stretches.items[passed - 1].area;
    }
}

bool level_measure(level_import *im, const json_t *primitive, const material *surface,
                   const mesh_copy *copies, size_t copy_count, primitive_areas *areas,
                   texsim_error *error)
{
    uv_set sets[LIMIT_GLTF_SLOTS];
    measurement m = {.im = im,
                     .mode = mode_of(primitive),
                     .triangles = (size_t)level_count_triangles(im, primitive),
                     .sets = sets};
    bool is_compressed = false;
    bool ok =
        surface->slot_count == 0 || find_accessors(&m, primitive, surface, &is_compressed, error);
    im->counts.compressed_primitives += is_compressed;
    if (ok && !is_compressed && m.set_count > 0 && m.triangles > 0) {
        im->counts.triangles += m.triangles;
        ok = load_accessors(&m, error) && list_stretches(&m, copies, copy_count, error) &&
             sum_triangles(&m, error);
    }
    if (ok)
        give_areas(&m, surface, copies, copy_count, areas);
    free(m.stretches.items);
    free(m.bins);
    return ok;
}
