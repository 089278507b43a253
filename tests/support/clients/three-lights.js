import * as THREE from 'three';
import { RectAreaLightUniformsLib } from 'three/addons/lights/RectAreaLightUniformsLib.js';
import { daylight, hue, lambert, rippleMap, stage, standard, stillLife, tileMap } from './stage.js';

function shadowed(canvas, type, options) {
  const set = stage(canvas, options);
  Object.assign(set.renderer.shadowMap, { enabled: true, type });
  return set;
}

function cast(light, settings) {
  light.castShadow = true;
  light.shadow.mapSize.set(256, 256);
  Object.assign(light.shadow, { normalBias: 0.05, ...settings });
  return light;
}

export function sunShadows(canvas) {
  const { scene, add, draw } = shadowed(canvas, THREE.PCFShadowMap);
  cast(daylight(scene), { radius: 2 });
  stillLife(add);
  draw();
}

export function pointShadows(canvas) {
  const { scene, add, draw } = shadowed(canvas, THREE.PCFShadowMap);
  const lamp = cast(new THREE.PointLight(0xffe0b0, 25));
  lamp.position.set(0.6, 1.8, -0.9);
  scene.add(lamp, new THREE.AmbientLight(0x8090ff, 0.4));
  stillLife(add, (color) => new THREE.MeshPhongMaterial({ color }));
  draw();
}

export function spotShadows(canvas) {
  const { scene, add, draw } = shadowed(canvas, THREE.BasicShadowMap, { antialias: false });
  const spot = cast(new THREE.SpotLight(0xffffff, 120, 0, 0.6, 0.4));
  spot.position.set(-2, 4, 2);
  spot.map = tileMap();
  scene.add(spot, new THREE.AmbientLight(0xffffff, 0.2));
  stillLife(add, lambert);
  draw();
}

export function varianceShadows(canvas) {
  const { scene, add, draw } = shadowed(canvas, THREE.VSMShadowMap);
  cast(daylight(scene), { radius: 4, bias: -0.001 }).shadow.camera.far = 15;
  stillLife(add, lambert);
  draw();
}

export function areaLights(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  renderer.toneMapping = THREE.NeutralToneMapping;
  RectAreaLightUniformsLib.init();
  for (const [color, x] of [
    [0xff6030, -2],
    [0x4080ff, 2],
  ]) {
    const panel = new THREE.RectAreaLight(color, 9, 1.5, 2.5);
    panel.position.set(x, 1.2, -x);
    panel.lookAt(0, 0, 0);
    scene.add(panel);
  }
  stillLife(add, (color) => standard(color, { roughness: 0.3 }));
  draw();
}

/** It needs more varyings and samplers than the least that WebGL2 promises. */
export function manyMapsAndShadows(canvas) {
  const { scene, add, draw } = shadowed(canvas, THREE.PCFShadowMap);
  for (let i = 0; i < 9; i++) {
    const sun = cast(new THREE.DirectionalLight(hue(i / 9), 1.2));
    sun.position.set(4 * Math.cos(0.7 * i), 4, 4 * Math.sin(0.7 * i));
    scene.add(sun);
  }
  const [tile, ripple] = [tileMap(), rippleMap()];
  const slots = [
    'map',
    'aoMap',
    'roughnessMap',
    'metalnessMap',
    'clearcoatMap',
    'sheenColorMap',
    'specularColorMap',
  ];
  const maps = {
    ...Object.fromEntries(slots.map((slot) => [slot, tile])),
    normalMap: ripple,
    clearcoatNormalMap: ripple,
  };
  stillLife(add, (color) => new THREE.MeshPhysicalMaterial({ color, clearcoat: 1, sheen: 0.5, ...maps }));
  draw();
}
