// Scenes that are mostly edges, so that they match only if corners are snapped as Chromium snaps them.
import * as THREE from 'three';
import { daylight, dice, ground, hue, lambert, painted, stage, standard, stillLife } from './stage.js';

const colored = (places, colors) =>
  new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(places, 3))
    .setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));

export function galaxy(canvas) {
  const { scene, draw } = stage(canvas, { antialias: false });
  const random = dice(7);
  const spread = () => 0.5 * (2 * random() - 1) ** 3;
  const [places, colors] = [[], []];
  for (let i = 0; i < 30000; i++) {
    const radius = 3 * random();
    const angle = ((i % 3) * 2 * Math.PI) / 3 + 1.4 * radius;
    places.push(radius * Math.cos(angle) + spread(), spread(), radius * Math.sin(angle) + spread());
    colors.push(...hue(0.05 + radius / 5).toArray());
  }
  const glow = { size: 0.07, vertexColors: true, blending: THREE.AdditiveBlending, depthWrite: false };
  scene.add(new THREE.Points(colored(places, colors), new THREE.PointsMaterial(glow)));
  draw();
}

export function confetti(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  const random = dice(13);
  const [places, colors] = [[], []];
  for (let i = 0; i < 30000; i++) {
    const middle = [random(), random(), random()];
    for (let corner = 0; corner < 3; corner++) {
      places.push(...middle.map((x) => 3 * x - 1.5 + 0.1 * random()));
      colors.push(...middle);
    }
  }
  const geometry = colored(places, colors);
  geometry.computeVertexNormals();
  const shiny = { vertexColors: true, side: THREE.DoubleSide, specular: 0xffffff, shininess: 250 };
  add(geometry, new THREE.MeshPhongMaterial(shiny));
  draw();
}

/** The lines lie in the surfaces, so their depths decide which pixels show. */
export function wiresOnSurfaces(canvas) {
  const { scene, add, draw } = stage(canvas, { antialias: false });
  daylight(scene);
  for (const mesh of stillLife(add, () => lambert(0x303030)))
    mesh.add(new THREE.LineSegments(new THREE.WireframeGeometry(mesh.geometry)));
  scene.add(new THREE.GridHelper(9, 30, 0xffffff, 0xffffff).translateY(-1));
  draw();
}

/** It runs out of the picture on three sides, but not behind the camera, where SwiftShader would lose lines. */
export function wideGrid(canvas) {
  const { scene, draw } = stage(canvas);
  scene.add(new THREE.GridHelper(30, 60, 0xffffff, 0xffffff).translateY(-1).translateZ(-12));
  draw();
}

export function floorToHorizon(canvas) {
  const { camera, add, draw } = stage(canvas);
  camera.position.set(0, 0.5, 5);
  camera.lookAt(0, -0.8, 0);
  const checks = (u, v) => Array(3).fill((Math.floor(8 * u) + Math.floor(8 * v)) % 2 ? 1 : 0.05);
  const map = painted(256, checks, { colorSpace: THREE.SRGBColorSpace, repeat: new THREE.Vector2(10, 10) });
  add(ground(60), new THREE.MeshBasicMaterial({ map }));
  draw();
}

export function alphaToCoverage(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  const opacities = [0.39, 0.15, 0.65, 0.85];
  stillLife(add, (color) => standard(color, { alphaToCoverage: true, opacity: opacities.shift() }));
  draw();
}
