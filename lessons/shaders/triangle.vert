#version 300 es
// Makes one triangle of the plane's two, by moving both top corners to the same place.

in vec3 position;

uniform mat4 modelMatrix;
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;

out vec3 cornerColor;

void main() {
    vec3 corner = vec3(0.0, 0.5, 0.0);
    cornerColor = vec3(0.0, 0.0, 1.0);
    if (position.y < 0.0) {
        corner = vec3(0.866 * position.x, -0.25, 0.0);
        cornerColor = position.x < 0.0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
    }
    gl_Position = projectionMatrix * viewMatrix * modelMatrix * vec4(corner, 1.0);
}
