/** Three-component vectors, in double precision. */

export const add = (...vectors) => vectors.reduce((sum, v) => sum.map((x, i) => x + v[i]));
export const subtract = (a, b) => a.map((x, i) => x - b[i]);
export const scale = (v, factor) => v.map((x) => x * factor);
export const multiply = (...vectors) => vectors.reduce((product, v) => product.map((x, i) => x * v[i]));
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const length = (v) => Math.hypot(...v);
export const unit = (v) => (length(v) === 0 ? v : scale(v, 1 / length(v)));
export const lerp = (a, b, t) => add(scale(a, 1 - t), scale(b, t));
export const clamp = (x, low = 0, high = 1) => Math.min(Math.max(x, low), high);
export const angleBetween = (a, b) => Math.atan2(length(cross(a, b)), dot(a, b));
export const radians = (degrees) => (degrees * Math.PI) / 180;
export const flipZ = ([x, y, z]) => [x, y, -z];

/** Turns `v` by Euler angles in degrees: about Z, then X, then Y. */
export function rotate(v, [aboutX, aboutY, aboutZ]) {
  const turn = (vector, from, to, degrees) => {
    const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
    return vector
      .with(from, cos * vector[from] - sin * vector[to])
      .with(to, sin * vector[from] + cos * vector[to]);
  };
  return turn(turn(turn(v, 0, 1, aboutZ), 1, 2, aboutX), 2, 0, aboutY);
}

// The sRGB curve, from IEC 61966-2-1.
export const decodeSrgb = (x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
export const encodeSrgb = (x) => (x <= 0.0031308 ? x * 12.92 : 1.055 * x ** (1 / 2.4) - 0.055);
