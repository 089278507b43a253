// OGL's usual shaders are in WebGL 1's GLSL.
import {
  Box,
  Camera,
  Mesh,
  Plane,
  Post,
  Program,
  Renderer,
  Shadow,
  Sphere,
  Texture,
  Torus,
  Transform,
} from 'ogl';
import { texels, tiles } from './stage.js';

const vertex = `
  attribute vec3 position, normal;
  attribute vec2 uv;
  uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix, lightView, lightLens;
  uniform mat3 normalMatrix;
  varying vec3 facing;
  varying vec2 at;
  varying vec4 fromLight;
  void main() {
    facing = normalMatrix * normal;
    at = uv;
    fromLight = lightLens * lightView * modelMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

function start(canvas, fragment, options) {
  const renderer = new Renderer({ canvas, width: canvas.width, height: canvas.height, ...options });
  const { gl } = renderer;
  gl.clearColor(0.2, 0.15, 0.3, 1);
  const camera = new Camera(gl, { fov: 40, aspect: canvas.width / canvas.height });
  camera.position.set(1, 2.5, 5.5);
  camera.lookAt([0, 0, 0]);
  const light = new Camera(gl, { left: -4, right: 4, bottom: -4, top: 4, near: 1, far: 14 });
  light.position.set(3, 6, 2);
  light.lookAt([0, 0, 0]);
  const uniforms = {
    map: { value: new Texture(gl, { image: texels(32, tiles), width: 32, height: 32 }) },
    lightView: { value: light.viewMatrix },
    lightLens: { value: light.projectionMatrix },
  };
  const [scene, program] = [new Transform(), new Program(gl, { vertex, fragment, uniforms })];
  const shapes = [new Sphere(gl, { radius: 0.7 }), new Torus(gl, { radius: 0.6, tube: 0.25 }), new Box(gl)];
  const meshes = [...shapes, new Plane(gl, { width: 6, height: 6 })].map((geometry, i) => {
    const mesh = new Mesh(gl, { geometry, program });
    mesh.position.set(i < 3 ? 1.7 * i - 1.7 : 0, i < 3 ? 0 : -1, 0);
    mesh.rotation.x = (-i * Math.PI) / 6;
    mesh.setParent(scene);
    return mesh;
  });
  return { renderer, gl, scene, camera, light, meshes };
}

export function oglShadows(canvas) {
  const fragment = `
    precision highp float;
    uniform sampler2D map, tShadow;
    varying vec2 at;
    varying vec4 fromLight;
    void main() {
      vec3 place = 0.5 + 0.5 * fromLight.xyz / fromLight.w;
      float nearest = dot(texture2D(tShadow, place.xy), 1.0 / vec4(1.0, 255.0, 65025.0, 16581375.0));
      gl_FragColor = vec4(texture2D(map, at).rgb * (place.z - 0.015 > nearest ? 0.4 : 1.0), 1.0);
    }`;
  const { renderer, gl, scene, camera, light, meshes } = start(canvas, fragment, { antialias: true });
  const shadow = new Shadow(gl, { light, width: 256 });
  for (const mesh of meshes) shadow.add({ mesh });
  shadow.render({ scene });
  renderer.render({ scene, camera });
}

export function oglPost(canvas) {
  const fragment = `
    precision highp float;
    uniform sampler2D map;
    varying vec3 facing;
    varying vec2 at;
    void main() { gl_FragColor = vec4(texture2D(map, at).rgb * (0.6 + 0.4 * normalize(facing)), 1.0); }`;
  const { gl, scene, camera } = start(canvas, fragment);
  const post = new Post(gl);
  post.addPass({
    fragment: `
      precision highp float;
      uniform sampler2D tMap;
      varying vec2 vUv;
      void main() {
        vec2 shift = 0.04 * (vUv - 0.5);
        gl_FragColor = vec4(texture2D(tMap, vUv + shift).r, texture2D(tMap, vUv - shift).gb, 1.0);
      }`,
  });
  post.render({ scene, camera });
}
