import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import {
  ball,
  box,
  daylight,
  ground,
  hue,
  knot,
  lambert,
  painted,
  rippleMap,
  sky,
  stage,
  standard,
  stillLife,
  texels,
  tileMap,
  tiles,
} from './stage.js';

export function standardMaps(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  const stripes = painted(32, (u, v) => [0.5 + v / 2, 0.3 + 0.6 * u, Math.floor(6 * v) % 2]);
  add(ground(), standard(0xffffff, { map: tileMap({ repeat: new THREE.Vector2(2, 2) }) }));
  add(ball(0.9), standard(0xffffff, { map: tileMap(), normalMap: rippleMap() }), [-1.5, 0, 0]);
  const maps = { roughnessMap: stripes, metalnessMap: stripes, aoMap: stripes, emissiveMap: tileMap() };
  add(box(1.4), standard(0xffc080, { ...maps, metalness: 0.7, emissive: 0x303060 }), [1.1, 0, 0]);
  draw();
}

export function classicMaterials(canvas) {
  const { scene, add, draw } = stage(canvas, { antialias: false });
  daylight(scene);
  const steps = new THREE.DataTexture(Uint8Array.of(40, 130, 255), 3, 1, THREE.RedFormat);
  steps.needsUpdate = true;
  [
    new THREE.MeshPhongMaterial({ color: 0xd04080, shininess: 60, specular: 0x888888, bumpMap: rippleMap() }),
    lambert(0x40c090, { flatShading: true }),
    new THREE.MeshToonMaterial({ color: 0xffa030, gradientMap: steps }),
    new THREE.MeshMatcapMaterial({ matcap: painted(32, (u, v) => [u * v, v, 1 - u]) }),
    new THREE.MeshNormalMaterial(),
    new THREE.MeshBasicMaterial({ map: tileMap() }),
  ].forEach((material, i) => add(knot(0.45), material, [1.6 * (i % 3) - 1.6, i < 3 ? 0.9 : -0.9, 0]));
  draw();
}

export function physicalLayers(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  daylight(scene);
  scene.environment = scene.background = sky();
  [
    {
      color: 0x901020,
      roughness: 0.6,
      clearcoat: 1,
      clearcoatRoughness: 0.1,
      sheen: 1,
      sheenColor: 0x4060ff,
    },
    { color: 0xd0d0d0, roughness: 0.35, metalness: 1, iridescence: 1, anisotropy: 0.8 },
  ].forEach((layers, i) => add(ball(1.1), new THREE.MeshPhysicalMaterial(layers), [2.4 * i - 1.2, 0, 0]));
  draw();
}

export function transmission(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  add(ground(), lambert(0xffffff, { map: tileMap() }));
  add(knot(), lambert(0xff5020), [-0.5, 0, -1.5]);
  const glass = { transmission: 1, thickness: 1, attenuationColor: 0x80ffc0, attenuationDistance: 2 };
  add(ball(0.9), new THREE.MeshPhysicalMaterial({ ...glass, roughness: 0.05 }), [-0.9, 0, 0.8]);
  add(box(1.3), new THREE.MeshPhysicalMaterial({ ...glass, roughness: 0.4 }), [1.2, 0, 0.8]);
  draw();
}

export function roomEnvironment(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  renderer.toneMapping = THREE.AgXToneMapping;
  const room = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, {
    size: 32,
  });
  scene.environment = scene.background = room.texture;
  scene.backgroundBlurriness = 0.2;
  for (let i = 0; i < 8; i++) {
    const material = standard(hue(i / 8), { roughness: (i % 4) / 3, metalness: i < 4 ? 1 : 0 });
    add(ball(0.55), material, [1.2 * (i % 4) - 1.8, i < 4 ? 0.7 : -0.7, 0]);
  }
  draw();
}

export function cubeMaps(canvas) {
  const { scene, add, draw } = stage(canvas);
  const cube = (mapping) => {
    const faces = [0, 1, 2, 3, 4, 5].map((face) => {
      const tint = hue(face / 6).toArray();
      const data = texels(32, (u, v) => tiles(u, v).map((channel, i) => (channel + tint[i]) / 2));
      return new THREE.DataTexture(data, 32, 32);
    });
    return Object.assign(new THREE.CubeTexture(faces, mapping), { needsUpdate: true });
  };
  scene.background = cube(THREE.CubeReflectionMapping);
  add(ball(1), new THREE.MeshBasicMaterial({ envMap: scene.background }), [-1.2, 0, 0]);
  const lens = { envMap: cube(THREE.CubeRefractionMapping), refractionRatio: 0.7 };
  add(ball(1), new THREE.MeshBasicMaterial(lens), [1.2, 0, 0]);
  draw();
}

export function textureSettings(canvas) {
  const { scene, add, draw } = stage(canvas, { antialias: false });
  const floats = Float32Array.from(texels(8, tiles), (byte) => byte / 255);
  const smooth = { magFilter: THREE.LinearFilter, needsUpdate: true };
  const repeat = new THREE.Vector2(2.3, 1.7);
  const maps = [
    tileMap({ repeat, wrapS: THREE.MirroredRepeatWrapping, wrapT: THREE.ClampToEdgeWrapping }),
    painted(5, tiles, { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter, flipY: true }),
    tileMap({ repeat, rotation: 0.5, minFilter: THREE.LinearMipmapNearestFilter }),
    Object.assign(new THREE.DataTexture(floats, 8, 8, THREE.RGBAFormat, THREE.FloatType), smooth),
    Object.assign(new THREE.DataTexture(texels(8, tiles), 16, 8, THREE.RGFormat), smooth),
    painted(48, (u, v) => [1, v, 0.3, u], { premultiplyAlpha: true }),
  ];
  maps.forEach((map, i) => {
    const position = [1.6 * (i % 3) - 1.6, i < 3 ? 0.9 : -0.7, 0];
    add(new THREE.PlaneGeometry(1.5, 1.5), new THREE.MeshBasicMaterial({ map }), position);
  });
  scene.background = tileMap();
  scene.backgroundIntensity = 0.2;
  draw();
}

export function anisotropicFloor(canvas) {
  const { renderer, camera, add, draw } = stage(canvas);
  camera.position.y = 0.6;
  camera.lookAt(0, -1, 0);
  const map = tileMap({
    repeat: new THREE.Vector2(6, 6),
    anisotropy: renderer.capabilities.getMaxAnisotropy(),
  });
  add(ground(20), new THREE.MeshBasicMaterial({ map }));
  draw();
}

export function transparency(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  stillLife(add, lambert);
  const blendings = ['Normal', 'Additive', 'Subtractive', 'Multiply'].map((name) => THREE[`${name}Blending`]);
  blendings.forEach((blending, i) => {
    const pane = {
      color: hue(i / 4 + 0.1),
      opacity: 0.6,
      transparent: true,
      premultipliedAlpha: true,
      blending,
    };
    add(new THREE.PlaneGeometry(1.2, 1.4), new THREE.MeshBasicMaterial(pane), [
      0.9 * i - 1.1,
      0.4,
      1.2 + i / 10,
    ]);
  });
  const holes = painted(32, (u, v) => [0, 0.5 + 0.5 * Math.sin(19 * u) * Math.sin(19 * v), 0]);
  const cut = { alphaMap: holes, alphaTest: 0.5, side: THREE.DoubleSide };
  add(ball(), lambert(0xffe040, cut), [-1.5, 1.1, 0]);
  add(ball(), lambert(0xff80ff, { ...cut, alphaToCoverage: true }), [1.6, 1.1, -0.5]);
  draw();
}

export function clearBackground(canvas) {
  const { scene, add, draw } = stage(canvas, { alpha: true });
  daylight(scene);
  add(knot(0.9), standard(0xf09030), [-0.8, 0, 0]);
  add(
    ball(1.1),
    standard(0x3080ff, { transparent: true, opacity: 0.5, side: THREE.DoubleSide }),
    [0.9, 0, 0.5],
  );
  draw();
}

export function fogAndClipping(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  daylight(scene);
  scene.fog = new THREE.FogExp2(0xc0c8d8, 0.12);
  scene.background = scene.fog.color;
  renderer.localClippingEnabled = true;
  renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 2)];
  const clippingPlanes = [new THREE.Plane(new THREE.Vector3(0.3, -1, -0.4).normalize(), 0.1)];
  stillLife(add, (color) => lambert(color, { clippingPlanes, side: THREE.DoubleSide }));
  for (let i = 1; i < 6; i++) add(box(), lambert(hue(i / 6)), [-i, 0, -2.5 * i]);
  draw();
}

export function stencilWindow(canvas) {
  const { scene, add, draw } = stage(canvas, { stencil: true });
  daylight(scene);
  const stencil = { stencilWrite: true, stencilRef: 1 };
  const mask = { ...stencil, colorWrite: false, depthWrite: false, stencilZPass: THREE.ReplaceStencilOp };
  add(new THREE.CircleGeometry(1, 40), new THREE.MeshBasicMaterial(mask), [0.3, 0.5, 1.5]).renderOrder = -1;
  stillLife(add, (color) => lambert(color, { ...stencil, stencilFunc: THREE.NotEqualStencilFunc }));
  add(knot(1.1), new THREE.MeshNormalMaterial({ ...stencil, stencilFunc: THREE.EqualStencilFunc }));
  draw();
}

export function logarithmicDepth(canvas) {
  const { scene, camera, add, draw } = stage(canvas, { logarithmicDepthBuffer: true });
  Object.assign(camera, { near: 0.01, far: 1e7 }).updateProjectionMatrix();
  daylight(scene);
  add(knot(), lambert(0xffc020), [-1.2, 0, 0]);
  add(box(), lambert(0x20c0a0), [-0.8, 0, 0]);
  // Ordinary depths could not tell these two apart.
  add(ball(2e4), lambert(0xe04030), [0, -4e4, -1e5]);
  add(ball(2e4), lambert(0x4060ff), [1.5e4, -3.5e4, -1e5]);
  draw();
}

export function customShaders(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  const shared = new THREE.UniformsGroup().setName('Shared');
  for (const value of [new THREE.Color(1, 0.5, 0.1), 7, new THREE.Matrix3().makeRotation(-0.7)])
    shared.add(new THREE.Uniform(value));
  const striped = new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    uniforms: {
      lamps: { value: [-1, 1].map((x) => ({ towards: new THREE.Vector3(x, 1, 0.5), color: hue(x / 5) })) },
    },
    vertexShader: `
      uniform mat4 projectionMatrix, modelViewMatrix;
      in vec3 position, normal;
      out vec3 place, facing;
      void main() {
        place = position;
        facing = normal;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1);
      }`,
    fragmentShader: `
      precision highp float;
      uniform Shared { vec3 ink; float stripes; mat3 turn; };
      struct Lamp { vec3 towards, color; };
      uniform Lamp lamps[2];
      in vec3 place, facing;
      out vec4 color;
      void main() {
        vec3 light = vec3(0.1);
        for (int i = 0; i < 2; i++) light += lamps[i].color * max(dot(facing, normalize(lamps[i].towards)), 0.0);
        float wave = sin(stripes * (turn * place).x);
        color = vec4(mix(light, ink, smoothstep(-fwidth(wave), fwidth(wave), wave - 0.5)), 1);
      }`,
  });
  striped.uniformsGroups = [shared];
  add(ball(1.1), striped, [-1.2, 0, 0]);
  const twisted = standard(0x60d0ff, { flatShading: true });
  twisted.onBeforeCompile = (shader) => {
    const twist =
      'transformed.xz *= mat2(cos(position.y), sin(position.y), -sin(position.y), cos(position.y));';
    shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', `$&\n${twist}`);
  };
  add(new THREE.BoxGeometry(1.1, 2.4, 1.1, 2, 12, 2), twisted, [1.3, 0, 0]);
  draw();
}
