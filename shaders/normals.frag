#version 300 es
// @title Normals
// @title.ja 法線
// @summary The direction that the surface faces, as a colour: x is red, y is green and z is blue.
// @summary.ja 面の向きを色で表します。x が赤、y が緑、z が青です。
// The encoding of normal maps, as in the glTF 2.0 specification (material.normalTexture), here in world space.
precision highp float;

in vec3 worldNormal;
out vec4 fragColor;

void main() {
    vec3 N = normalize(worldNormal);
    // Each component runs from -1 to 1, and a colour from 0 to 1.
    vec3 encoded = 0.5 * N + 0.5;
    fragColor = vec4(encoded, 1.0);
}
