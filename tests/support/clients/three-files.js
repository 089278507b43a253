// These load files and use the document, as a page's code does. Node needs `installGlobals` for them.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { ball, daylight, stage } from './stage.js';

export async function pictureFiles(canvas) {
  const { scene, add, draw } = stage(canvas);
  const names = ['baseline.jpg', 'phone.jpg', 'lossy-alpha.webp', 'tiles.png'];
  const maps = await Promise.all(names.map((name) => new THREE.TextureLoader().loadAsync(name)));
  const bitmaps = new THREE.ImageBitmapLoader().setOptions({ imageOrientation: 'flipY' });
  maps.push(new THREE.CanvasTexture(await bitmaps.loadAsync('tiles.png')));
  maps.forEach((map, i) => {
    map.colorSpace = THREE.SRGBColorSpace;
    const position = [1.6 * (i % 3) - 1.6, i < 3 ? 0.9 : -0.7, 0];
    add(new THREE.PlaneGeometry(1.5, 1.5), new THREE.MeshBasicMaterial({ map, transparent: true }), position);
  });
  scene.background = await new THREE.CubeTextureLoader().loadAsync(Array(6).fill('tiles.png'));
  const envMap = await new HDRLoader().loadAsync('sky.hdr');
  envMap.mapping = THREE.EquirectangularReflectionMapping;
  add(ball(), new THREE.MeshBasicMaterial({ envMap }), [1.6, -0.7, 0]);
  draw();
}

/** It makes its own canvas, and draws in its third animation frame. */
export async function wholePage({ width, height }) {
  const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.setPixelRatio(window.devicePixelRatio);
  renderer.setSize(width, height);
  document.body.appendChild(renderer.domElement);
  const scene = new THREE.Scene();
  daylight(scene);
  const camera = new THREE.PerspectiveCamera(40, width / height);
  camera.position.set(2, 2, 4);
  const controls = new OrbitControls(camera, renderer.domElement);
  for (const [name, x] of [
    ['crate.glb', -1],
    ['crate.gltf', 1],
  ])
    scene.add((await new GLTFLoader().loadAsync(name)).scene.translateX(x));
  let frames = 0;
  await new Promise((resolve) =>
    renderer.setAnimationLoop(() => {
      scene.rotation.y += 0.1;
      controls.update();
      renderer.render(scene, camera);
      if (++frames === 3) resolve();
    }),
  );
  renderer.setAnimationLoop(null);
  return renderer.domElement;
}
