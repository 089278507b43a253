#version 300 es
// The vertex shader that a scene gets unless it brings its own.

in vec3 position;
in vec3 normal;
in vec2 texCoord;
in vec4 color;

uniform mat4 modelMatrix;
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform mat3 normalMatrix; // the inverse transpose of the model matrix

out vec3 worldPosition;
out vec3 worldNormal;
out vec2 uv;
out vec4 vertexColor;

void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    worldPosition = world.xyz;
    worldNormal = normalize(normalMatrix * normal);
    uv = texCoord;
    vertexColor = color;
    gl_Position = projectionMatrix * viewMatrix * world;
}
