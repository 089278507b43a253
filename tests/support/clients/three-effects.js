import * as THREE from 'three';
import { BokehPass } from 'three/addons/postprocessing/BokehPass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { FXAAPass } from 'three/addons/postprocessing/FXAAPass.js';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { SMAAPass } from 'three/addons/postprocessing/SMAAPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { daylight, lambert, stage, stillLife } from './stage.js';

/** `passesFor` gives the passes that follow the scene's own. */
async function compose(canvas, samples, passesFor) {
  const set = stage(canvas, { antialias: false });
  const { renderer, scene, camera, add } = set;
  daylight(scene);
  const things = stillLife(add, lambert);
  const size = new THREE.Vector2(canvas.width, canvas.height);
  const target = new THREE.WebGLRenderTarget(size.x, size.y, { type: THREE.HalfFloatType, samples });
  const composer = new EffectComposer(renderer, target);
  for (const pass of [
    new RenderPass(scene, camera),
    ...(await passesFor({ ...set, composer, things, size })),
  ])
    composer.addPass(pass);
  composer.render(0);
}

export const bloom = (canvas) =>
  compose(canvas, 4, ({ renderer, things, size }) => {
    renderer.toneMapping = THREE.ReinhardToneMapping;
    things[2].material.emissive.setRGB(0.1, 0.8, 2);
    return [new UnrealBloomPass(size, 0.25, 0.2, 0.8), new OutputPass()];
  });

const OCCLUSION = `
  #include <packing>
  uniform sampler2D tDiffuse, depths;
  varying vec2 at;
  float away(vec2 place) { return -perspectiveDepthToViewZ(texture2D(depths, place).r, 0.5, 40.0); }
  void main() {
    float own = away(at), hidden = 0.0;
    for (float i = 0.5; i < 12.0; i++) {
      vec2 reach = 0.005 * i * vec2(cos(2.4 * i), sin(2.4 * i));
      float crease = own - 0.5 * (away(at + reach) + away(at - reach));
      hidden += smoothstep(0.0, 0.1, crease) * (1.0 - smoothstep(0.3, 1.0, crease));
    }
    gl_FragColor = vec4(texture2D(tDiffuse, at).rgb * max(1.0 - hidden / 6.0, 0.0), 1.0);
  }`;

/** From the depths of a multisampled target. */
export const ambientOcclusion = (canvas) =>
  compose(canvas, 4, ({ composer, size }) => {
    const pass = new ShaderPass({
      uniforms: { tDiffuse: { value: null }, depths: { value: null } },
      vertexShader: 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }',
      fragmentShader: OCCLUSION,
    });
    pass.uniforms.depths.value = composer.readBuffer.depthTexture = new THREE.DepthTexture(size.x, size.y);
    return [pass, new OutputPass()];
  });

/** Its tables are pictures that it loads with `Image`. */
export const smaa = (canvas) =>
  compose(canvas, 0, async () => {
    const pass = new SMAAPass();
    const loaded = ({ image }) => new Promise((resolve) => image.addEventListener('load', resolve));
    await Promise.all([pass._areaTexture, pass._searchTexture].map(loaded));
    return [pass, new OutputPass()];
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
