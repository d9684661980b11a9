#version 450
// Places a triangle through Elden Ring's buffers. Like the game's shaders, it declares arrays of
// two and reads past them, within the bound range.

layout(binding = 8, std140, row_major) uniform SceneParam {
    layout(offset = 48) vec3 SC_CameraPos;
    layout(offset = 256) mat4 FC_MatrixProj;
} cbSceneParam;

layout(binding = 10, std140) uniform InstanceIdxParam {
    int VC_InstanceIdxOffset;
} cbInstanceIdxParam;

layout(binding = 25) uniform isamplerBuffer g_InstanceIndexBuffer;

struct Instance {
    vec4 mWorld[3];
    vec4 unused;
    ivec4 matricesData;
    vec4 rest[8];
};

layout(binding = 4, std140) uniform InstanceData {
    Instance records[2];
} cbInstanceData;

// Not under the game's name, so that the exporter has to find it by its register.
layout(binding = 5, std140) uniform Matrices {
    vec4 rows[6];
} renamed;

layout(location = 0) out vec2 uv;

void main()
{
    int index = cbInstanceIdxParam.VC_InstanceIdxOffset + gl_InstanceIndex;
    int record = texelFetch(g_InstanceIndexBuffer, index).x;
    int matrix = cbInstanceData.records[record].matricesData.x;
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);

    vec4 corner = vec4(uv, 0, 1);
    vec3 world;
    for (int row = 0; row < 3; row++) {
        world[row] = dot(cbInstanceData.records[record].mWorld[row], corner) +
                     0.01 * renamed.rows[3 * matrix + row].x;
    }
    gl_Position = cbSceneParam.FC_MatrixProj * vec4(world - cbSceneParam.SC_CameraPos, 1);
}
