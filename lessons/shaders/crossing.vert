#version 300 es
// Makes two triangles that pass through each other, from the front and the back of the cube.

in vec3 position;
in vec3 normal;

uniform float push; // @number default(0) range(-0.4, 0.4) label(Push the blue one back) label.ja(青い三角形を奥へ)
uniform mat4 modelMatrix;
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;

out vec3 paint;
out float distanceAhead;

void main() {
    bool blue = normal.z > 0.0;
    vec2 corner = position.y > 0.0 ? vec2(0.0, 0.45) : vec2(position.x, -0.4);
    vec3 placed = blue ? vec3(-corner.yx, push + 0.4 * corner.y) : vec3(corner.yx, 0.4 * corner.y);
    // The other four sides shrink to a point.
    if (normal.z == 0.0) placed = vec3(0.0);

    vec4 world = modelMatrix * vec4(placed, 1.0);
    gl_Position = projectionMatrix * viewMatrix * world;
    paint = blue ? vec3(0.35, 0.6, 1.0) : vec3(1.0, 0.65, 0.3);
    distanceAhead = world.z;
}
