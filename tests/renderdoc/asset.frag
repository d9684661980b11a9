#version 450
// Samples two of its three textures. The build names the output as the game names its passes.

layout(binding = 30) uniform sampler2D g_AlbedoMap;
layout(binding = 31) uniform sampler2D g_NormalMap;
layout(binding = 32) uniform sampler2D g_NeverSampled;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 PASS_MARK;

void main()
{
    PASS_MARK = texture(g_AlbedoMap, uv) * texture(g_NormalMap, uv);
}
