import * as THREE from 'three';
import { BokehPass } from 'three/addons/postprocessing/BokehPass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { FXAAPass } from 'three/addons/postprocessing/FXAAPass.js';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { SSAOPass } from 'three/addons/postprocessing/SSAOPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { daylight, dice, lambert, stage, stillLife } from './stage.js';

/** `passesFor` gives the passes that follow the scene's own. */
function compose(canvas, samples, passesFor) {
  const set = stage(canvas, { antialias: false });
  const { renderer, scene, camera, add } = set;
  daylight(scene);
  const things = stillLife(add, lambert);
  const size = new THREE.Vector2(canvas.width, canvas.height);
  const target = new THREE.WebGLRenderTarget(size.x, size.y, { type: THREE.HalfFloatType, samples });
  const composer = new EffectComposer(renderer, target);
  for (const pass of [new RenderPass(scene, camera), ...passesFor({ ...set, things, size })]) composer.addPass(pass);
  composer.render(0);
}

export const bloom = (canvas) =>
  compose(canvas, 4, ({ renderer, things, size }) => {
    renderer.toneMapping = THREE.ReinhardToneMapping;
    things[2].material.emissive.setRGB(0.5, 2, 4);
    return [new UnrealBloomPass(size, 0.5, 0.3, 0.9), new OutputPass()];
  });

export const ambientOcclusion = (canvas) =>
  compose(canvas, 0, ({ scene, camera, size }) => {
    // The pass makes its kernel and its noise with Math.random.
    const { random } = Math;
    Math.random = dice();
    const pass = new SSAOPass(scene, camera, size.x, size.y, 16);
    Math.random = random;
    return [Object.assign(pass, { kernelRadius: 0.6, minDistance: 0.001 }), new OutputPass()];
  });

export const outlineAndFxaa = (canvas) =>
  compose(canvas, 0, ({ scene, camera, things, size }) => [
    Object.assign(new OutlinePass(size, scene, camera, things.slice(2)), { edgeStrength: 6 }),
    new OutputPass(),
    new FXAAPass(),
  ]);

export const depthOfField = (canvas) =>
  compose(canvas, 0, ({ scene, camera }) => [
    new BokehPass(scene, camera, { focus: 4, aperture: 0.01, maxblur: 0.03 }),
    new OutputPass(),
  ]);
