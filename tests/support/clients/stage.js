// What the three.js scenes share. Like them, it runs unchanged in Node and in a browser.
import * as THREE from 'three';

/** A renderer, a scene and a camera that looks down on the origin. `draw` renders them. */
export function stage(canvas, options = {}) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, ...options });
  renderer.setSize(canvas.width, canvas.height);
  const scene = new THREE.Scene();
  if (!options.alpha) scene.background = new THREE.Color(0x283448);
  const camera = new THREE.PerspectiveCamera(40, canvas.width / canvas.height, 0.5, 40);
  camera.position.set(1.1, 2.3, 5.2);
  camera.lookAt(0, 0, 0);
  function add(geometry, material, position = [0, 0, 0]) {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(...position);
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
    return mesh;
  }
  return { renderer, scene, camera, add, draw: () => renderer.render(scene, camera) };
}

/** Gives the sun. */
export function daylight(scene) {
  const sun = new THREE.DirectionalLight(0xfff2e0, 2.4);
  sun.position.set(3, 5, 2);
  scene.add(sun, new THREE.HemisphereLight(0xb0d0ff, 0x604830, 0.9));
  return sun;
}

export const standard = (color, more) => new THREE.MeshStandardMaterial({ color, roughness: 0.5, ...more });
export const lambert = (color, more) => new THREE.MeshLambertMaterial({ color, ...more });

export const ball = (radius = 0.7) => new THREE.SphereGeometry(radius, 32, 20);
export const box = (side = 1.1) => new THREE.BoxGeometry(side, side, side).rotateY(0.6);
export const knot = (radius = 0.6) => new THREE.TorusKnotGeometry(radius, radius / 3, 80, 12);
export const ground = (side = 9) =>
  new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2).translate(0, -1, 0);

/** A floor with a ball, a knot and a box on it. */
export function stillLife(add, material = standard) {
  return [
    add(ground(), material(0xb8b0a0)),
    add(ball(), material(0xe04030), [-1.7, -0.3, 0]),
    add(knot(), material(0x30a0e0), [0, 0.1, 0]),
    add(box(), material(0x70c040), [1.7, -0.45, 0]),
  ];
}

/** Numbers from 0 to 1, the same each time. */
export function dice(seed = 1) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

export const hue = (turn) => new THREE.Color().setHSL(turn, 0.8, 0.5);

/** A square of RGBA bytes, from `color(u, v)`, whose channels go from 0 to 1. */
export function texels(size, color) {
  const data = new Uint8Array(4 * size * size);
  for (let at = 0; at < size * size; at++) {
    const [r, g, b, a = 1] = color(((at % size) + 0.5) / size, (Math.floor(at / size) + 0.5) / size);
    data.set(
      [r, g, b, a].map((channel) => Math.round(255 * channel)),
      4 * at,
    );
  }
  return data;
}

/** A repeating texture with mipmaps. */
export function painted(size, color, settings = {}) {
  return Object.assign(new THREE.DataTexture(texels(size, color), size, size), {
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    needsUpdate: true,
    ...settings,
  });
}

/** Its colours change along both axes, so a flip shows. */
export const tiles = (u, v) => ((Math.floor(4 * u) + Math.floor(4 * v)) % 2 ? [u, 0.35, v] : [0.8, 0.8, 0.6]);

export const tileMap = (settings) => painted(64, tiles, { colorSpace: THREE.SRGBColorSpace, ...settings });

export const rippleMap = () =>
  painted(64, (u, v) => [
    0.5 + 0.25 * Math.sin(8 * Math.PI * u),
    0.5 + 0.25 * Math.sin(6 * Math.PI * v),
    0.9,
  ]);

/** A panorama in half floats, with a bright sun. */
export function sky(width = 64) {
  const height = width / 2;
  const data = new Uint16Array(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    const [u, v] = [(at % width) / width, Math.floor(at / width) / height];
    const sun = 12 * Math.exp(-150 * ((u - 0.65) ** 2 + (v - 0.75) ** 2));
    const band = 0.2 * Math.sin(8 * Math.PI * u);
    const base = v > 0.5 ? [1.3 - v, 1.4 - v, 1.1] : [0.4 + band, 0.25, 0.1 + v / 3];
    data.set([...base.map((channel) => channel + sun), 1].map(THREE.DataUtils.toHalfFloat), 4 * at);
  }
  return Object.assign(new THREE.DataTexture(data, width, height, THREE.RGBAFormat, THREE.HalfFloatType), {
    mapping: THREE.EquirectangularReflectionMapping,
    minFilter: THREE.LinearFilter,
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
}

/** Fills the picture, or the target that is set, with a fragment shader that has `at`, from 0 to 1. */
export function fillWith(renderer, fragmentShader, values, more = {}) {
  const material = new THREE.ShaderMaterial({
    vertexShader: 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }',
    fragmentShader: `varying vec2 at;\n${fragmentShader}`,
    uniforms: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
    ...more,
  });
  renderer.render(
    new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material),
    new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1),
  );
}
