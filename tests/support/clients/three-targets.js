import * as THREE from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import {
  ball,
  box,
  daylight,
  fillWith,
  hue,
  knot,
  lambert,
  stage,
  stillLife,
  texels,
  tiles,
} from './stage.js';

export function renderTarget(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  daylight(scene);
  const things = stillLife(add, lambert);
  const filters = { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter };
  const target = new THREE.WebGLRenderTarget(128, 128, {
    samples: 4,
    colorSpace: THREE.SRGBColorSpace,
    ...filters,
  });
  renderer.setRenderTarget(target);
  draw();
  const pixel = new Uint8Array(4);
  renderer.readRenderTargetPixels(target, 20, 10, 1, 1, pixel);
  renderer.setRenderTarget(null);
  scene.remove(...things);
  scene.background.setRGB(pixel[0] / 900, pixel[1] / 500, pixel[2] / 700);
  add(box(2.2), new THREE.MeshBasicMaterial({ map: target.texture }));
  draw();
}

export function depthTexture(canvas) {
  const { renderer, scene, add, draw } = stage(canvas, { antialias: false });
  daylight(scene);
  stillLife(add, lambert);
  const { width, height } = canvas;
  const target = new THREE.WebGLRenderTarget(width, height, {
    depthTexture: new THREE.DepthTexture(width, height),
  });
  renderer.setRenderTarget(target);
  draw();
  renderer.setRenderTarget(null);
  const shader = `
    #include <packing>
    uniform sampler2D colors, depths;
    void main() {
      float away = -perspectiveDepthToViewZ(texture2D(depths, at).r, 0.5, 40.0);
      gl_FragColor = vec4(mix(texture2D(colors, at).rgb, vec3(0.5 + 0.5 * sin(4.0 * away)), 0.5), 1.0);
    }`;
  fillWith(renderer, shader, { colors: target.texture, depths: target.depthTexture });
}

export function severalOutputs(canvas) {
  const { renderer, add, draw } = stage(canvas, { antialias: false });
  const material = (color) =>
    new THREE.ShaderMaterial({
      glslVersion: THREE.GLSL3,
      uniforms: { tint: { value: new THREE.Color(color) } },
      vertexShader: `
        out vec3 facing;
        void main() {
          facing = normalMatrix * normal;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1);
        }`,
      fragmentShader: `
        uniform vec3 tint;
        in vec3 facing;
        layout(location = 0) out vec4 albedo;
        layout(location = 1) out vec4 direction;
        void main() {
          albedo = vec4(tint, 1);
          direction = vec4(normalize(facing), 1);
        }`,
    });
  stillLife(add, material);
  const target = new THREE.WebGLRenderTarget(canvas.width, canvas.height, {
    count: 2,
    type: THREE.FloatType,
  });
  renderer.setRenderTarget(target);
  draw();
  renderer.setRenderTarget(null);
  const shader = `
    uniform sampler2D albedos, directions;
    void main() {
      vec3 facing = texture2D(directions, at).xyz;
      gl_FragColor = vec4(at.x < 0.5 ? texture2D(albedos, at).rgb * (1.0 - facing.x) : 0.5 + 0.5 * facing, 1.0);
    }`;
  fillWith(renderer, shader, { albedos: target.textures[0], directions: target.textures[1] });
}

export function volumesAndLayers(canvas) {
  const { renderer } = stage(canvas, { antialias: false });
  const density = Uint8Array.from({ length: 16 ** 3 }, (_, at) => {
    const [x, y, z] = [at & 15, (at >> 4) & 15, at >> 8];
    return Math.max(0, 255 - 36 * Math.hypot(x - 6, y - 9, z - 8));
  });
  const smooth = { minFilter: THREE.LinearFilter, magFilter: THREE.LinearFilter, needsUpdate: true };
  const volume = Object.assign(new THREE.Data3DTexture(density, 16, 16, 16), smooth, {
    format: THREE.RedFormat,
  });
  const slices = [0, 1, 2].flatMap((layer) => [...texels(16, (u, v) => tiles(u, v).with(layer, 1))]);
  const layers = Object.assign(new THREE.DataArrayTexture(Uint8Array.from(slices), 16, 16, 3), smooth);
  const drawn = new THREE.WebGLArrayRenderTarget(16, 16, 3);
  for (let layer = 0; layer < 3; layer++) {
    renderer.setRenderTarget(drawn, layer);
    fillWith(renderer, 'uniform vec3 tint; void main() { gl_FragColor = vec4(tint * at.y, 1.0); }', {
      tint: hue(layer / 3),
    });
  }
  renderer.setRenderTarget(null);
  const shader = `
    uniform sampler3D volume;
    uniform sampler2DArray layers, drawn;
    void main() {
      vec3 cell = vec3(fract(3.0 * at.x), fract(2.0 * at.y), floor(3.0 * at.x));
      vec3 color = (at.y < 0.5 ? texture(layers, cell) : texture(drawn, cell)).rgb;
      for (float z = 0.0; z < 1.0; z += 0.0625)
        color = mix(color, vec3(z, 1.0, 1.0 - z), 0.5 * texture(volume, vec3(at + 0.2 * (z - 0.5), z)).r);
      gl_FragColor = vec4(color, 1.0);
    }`;
  fillWith(renderer, shader, { volume, layers, drawn: drawn.texture });
}

export function cubeCamera(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  daylight(scene);
  scene.remove(stillLife(add, lambert)[2]);
  const filters = { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter };
  const target = new THREE.WebGLCubeRenderTarget(64, { type: THREE.HalfFloatType, ...filters });
  new THREE.CubeCamera(0.1, 20, target).update(renderer, scene);
  add(ball(0.95), new THREE.MeshBasicMaterial({ envMap: target.texture }));
  draw();
}

export function mirror(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  scene.remove(stillLife(add, lambert)[0]);
  const pool = new Reflector(new THREE.CircleGeometry(3, 40), {
    textureWidth: 256,
    textureHeight: 256,
    color: 0xa0b0c0,
  });
  scene.add(pool.translateY(-1).rotateX(-Math.PI / 2));
  draw();
}

export function copies(canvas) {
  const { renderer, scene, add, draw } = stage(canvas, { antialias: false, alpha: true });
  renderer.setClearColor(0x405020, 1);
  daylight(scene);
  add(knot(0.9), lambert(0xff8040), [-1, 0, 0]);
  draw();
  const copy = new THREE.FramebufferTexture(128, 128);
  renderer.copyFramebufferToTexture(copy, new THREE.Vector2(20, 30));
  const patch = new THREE.DataTexture(texels(32, tiles), 32, 32);
  renderer.copyTextureToTexture(patch, copy, null, new THREE.Vector2(90, 8));
  copy.magFilter = copy.minFilter = THREE.LinearFilter;
  add(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ map: copy }), [1.4, 0, 0]);
  draw();
}
