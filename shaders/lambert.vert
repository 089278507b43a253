#version 300 es
// The vertex half of lambert.frag, as published.

in vec3 position;
in vec3 normal;

uniform mat4 modelMatrix;
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;

out vec3 worldNormal;

void main() {
    // Fault 2: this should be the inverse transpose, normalMatrix. Under scale (2, 1, 1) a normal at
    // 45 degrees ends up 36.9 degrees off.
    worldNormal = mat3(modelMatrix) * normal;

    vec4 world = modelMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * viewMatrix * world;
}
