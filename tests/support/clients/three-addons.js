import * as THREE from 'three';
import { SunLight } from 'three/addons/lights/SunLight.js';
import { GPUComputationRenderer } from 'three/addons/misc/GPUComputationRenderer.js';
import { Lensflare, LensflareElement } from 'three/addons/objects/Lensflare.js';
import { Sky } from 'three/addons/objects/Sky.js';
import { Water } from 'three/addons/objects/Water.js';
import { fillWith, lambert, rippleMap, stage, stillLife, tileMap } from './stage.js';

export function skyAndWater(canvas) {
  const { renderer, scene, camera, draw } = stage(canvas);
  Object.assign(renderer, { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: 0.4 });
  Object.assign(camera, { far: 1e4 }).updateProjectionMatrix();
  camera.lookAt(0, 2.5, 0);
  const [sky, sunDirection] = [new Sky(), new THREE.Vector3(0, 0.1, -1)];
  sky.scale.setScalar(1000);
  sky.material.uniforms.sunPosition.value = sunDirection;
  const ripples = { waterNormals: rippleMap(), textureWidth: 128, textureHeight: 128, sunDirection };
  scene.add(sky, new Water(new THREE.PlaneGeometry(500, 500), ripples).rotateX(-Math.PI / 2));
  draw();
}

/** The flare learns whether it is hidden by copying from the picture, and reads that in its vertex shader. */
export function cascadesAndFlare(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  const [sun, flare] = [new SunLight(0xffffff, 3), new Lensflare()];
  sun.position.set(1, 2, 1);
  renderer.shadowMap.enabled = sun.castShadow = true;
  stillLife(add, lambert);
  for (const distance of [0, 0.5, 1]) flare.addElement(new LensflareElement(tileMap(), 50, distance));
  flare.position.set(-1.2, 1.4, 0);
  scene.add(sun, flare);
  draw();
}

/** A ring of waves, from 40 steps between two float targets. */
export function simulation(canvas) {
  const { renderer } = stage(canvas);
  const computer = new GPUComputationRenderer(64, 64, renderer);
  const start = computer.createTexture();
  start.image.data[4 * (64 * 22 + 40)] = 4;
  const step = `
    vec2 state(float x, float y) { return texture2D(waves, (gl_FragCoord.xy + vec2(x, y)) / resolution).xy; }
    void main() {
      vec2 own = state(0.0, 0.0), around = state(1.0, 0.0) + state(-1.0, 0.0) + state(0.0, 1.0) + state(0.0, -1.0);
      gl_FragColor = vec4(2.0 * own.x - own.y + 0.25 * (around.x - 4.0 * own.x), own.x, 0.0, 1.0);
    }`;
  const waves = computer.addVariable('waves', step, start);
  computer.setVariableDependencies(waves, [waves]);
  const fault = computer.init();
  if (fault) throw new Error(fault);
  for (let i = 0; i < 40; i++) computer.compute();
  const shader =
    'uniform sampler2D map; void main() { gl_FragColor = vec4(0.2 + 2.0 * texture2D(map, at).xy, 0.5, 1.0); }';
  fillWith(renderer, shader, { map: computer.getCurrentRenderTarget(waves).texture });
}
