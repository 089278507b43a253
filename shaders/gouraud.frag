#version 300 es
// @title Gouraud shading
// @title.ja グーローシェーディング
// @summary Blinn-Phong worked out at the vertices only, and blended across each triangle.
// @summary.ja ブリン・フォンの計算を頂点だけで行い、その色を三角形の中で補間します。
// After Henri Gouraud, "Continuous Shading of Curved Surfaces" (1971). The lighting is in gouraud.vert.
precision highp float;

in vec3 litColor;
out vec4 fragColor;

void main() {
    fragColor = vec4(litColor, 1.0);
}
