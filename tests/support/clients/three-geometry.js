import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import {
  ball,
  box,
  daylight,
  dice,
  ground,
  hue,
  knot,
  lambert,
  painted,
  stage,
  standard,
  stillLife,
  tileMap,
} from './stage.js';

const range = (count, make) => Array.from({ length: count }, (_, i) => make(i, i / count));

export function skinning(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  renderer.shadowMap.enabled = daylight(scene).castShadow = true;
  add(ground(), lambert(0xb8b0a0));
  const arm = new THREE.CylinderGeometry(0.3, 0.5, 3, 20, 18).translate(0, 1.5, 0);
  const heights = range(arm.attributes.position.count, (i) => arm.attributes.position.getY(i));
  const lower = (y) => Math.max(0, Math.min(Math.floor(y), 2));
  const joints = heights.flatMap((y) => [lower(y), lower(y) + 1, 0, 0]);
  const weights = heights.flatMap((y) => [1 - y + lower(y), y - lower(y), 0, 0]);
  arm.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4));
  arm.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  const mesh = new THREE.SkinnedMesh(arm, standard(0xffffff, { map: tileMap() }));
  const bones = range(4, (i) => new THREE.Bone().translateY(i ? 1 : 0));
  bones.forEach((bone, i) => (bones[i - 1] ?? mesh).add(bone));
  mesh.bind(new THREE.Skeleton(bones));
  mesh.position.set(0.8, -1, 0);
  mesh.castShadow = true;
  scene.add(mesh);
  // The second frame must not show the first one's bones.
  for (const bend of [-0.4, 0.55]) {
    for (const bone of bones.slice(1)) bone.rotation.z = bend;
    draw();
  }
}

export function morphs(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  const shape = new THREE.BoxGeometry(1.2, 1.2, 1.2, 8, 8, 8);
  const { position } = shape.attributes;
  const target = (move) => {
    const moved = range(position.count, (i) => move(new THREE.Vector3().fromBufferAttribute(position, i)));
    return new THREE.Float32BufferAttribute(
      moved.flatMap((point) => point.toArray()),
      3,
    );
  };
  shape.morphAttributes.position = [
    target((point) => point.setLength(0.8)),
    target((point) => point.applyAxisAngle(new THREE.Vector3(0, 1, 0), point.y).setY(2 * point.y)),
  ];
  [
    [1, 0],
    [0.4, 0.5],
    [0, 1],
  ].forEach((influences, i) => {
    const mesh = add(shape, standard(hue(i / 3), { flatShading: true }), [1.7 * i - 1.7, 0, 0]);
    mesh.morphTargetInfluences = influences;
  });
  draw();
}

function scatter(random) {
  const place = new THREE.Vector3(5 * random() - 2.5, 3 * random() - 1.5, 3 * random() - 2);
  return new THREE.Matrix4().makeRotationX(6 * random()).setPosition(place);
}

export function instances(canvas) {
  const { scene, draw } = stage(canvas);
  daylight(scene);
  const [random, mesh] = [dice(), new THREE.InstancedMesh(box(0.3), standard(0xffffff), 300)];
  for (let i = 0; i < mesh.count; i++) {
    mesh.setMatrixAt(i, scatter(random));
    mesh.setColorAt(i, hue(random()));
  }
  scene.add(mesh);
  draw();
}

export function batches(canvas) {
  const { scene, draw } = stage(canvas);
  daylight(scene);
  const [random, mesh] = [dice(7), new THREE.BatchedMesh(60, 4000, 16000, lambert(0xffffff))];
  const shapes = [box(0.5), ball(0.3), knot(0.25)].map((shape) => mesh.addGeometry(shape));
  for (let i = 0; i < 60; i++) {
    const id = mesh.addInstance(shapes[i % 3]);
    mesh.setMatrixAt(id, scatter(random));
    mesh.setColorAt(id, hue(random()));
  }
  scene.add(mesh);
  draw();
}

export function pointsAndSprites(canvas) {
  const { scene, draw } = stage(canvas, { antialias: false });
  const random = dice(3);
  const cloud = (count) => {
    const places = range(count, () => new THREE.Vector3().setFromMatrixPosition(scatter(random)));
    const colors = new THREE.Float32BufferAttribute(range(count, () => hue(random()).toArray()).flat(), 3);
    return new THREE.BufferGeometry().setFromPoints(places).setAttribute('color', colors);
  };
  const spot = painted(32, (u, v) => [1, 1, v, Math.max(0, 1 - 2 * Math.hypot(u - 0.5, v - 0.5))]);
  const glow = { map: spot, blending: THREE.AdditiveBlending, transparent: true, depthWrite: false };
  scene.add(
    new THREE.Points(
      cloud(300),
      new THREE.PointsMaterial({ size: 3, sizeAttenuation: false, vertexColors: true }),
    ),
    new THREE.Points(cloud(80), new THREE.PointsMaterial({ size: 1.2, vertexColors: true, ...glow })),
  );
  for (const x of [-1.4, 1.4]) {
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map: tileMap(), rotation: x, opacity: 0.8 }));
    scene.add(sprite.translateX(x));
  }
  draw();
}

const spiral = (radius) =>
  range(90, (i, along) => new THREE.Vector3().setFromCylindricalCoords(radius, 19 * along, 2.4 * along - 1));

function drawLines(canvas, antialias) {
  const { scene, add, draw } = stage(canvas, { antialias });
  const through = (points) => new THREE.BufferGeometry().setFromPoints(points);
  const dashes = new THREE.LineDashedMaterial({ color: 0xffe060, dashSize: 0.3, gapSize: 0.15 });
  const solid = add(box(1.3), new THREE.MeshBasicMaterial({ color: 0xc03060 }), [1.6, 0, 0]);
  Object.assign(solid.material, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
  solid.add(new THREE.LineSegments(new THREE.EdgesGeometry(solid.geometry)));
  add(new THREE.IcosahedronGeometry(0.7), new THREE.MeshBasicMaterial({ wireframe: true }), [-1.8, 0.4, 0]);
  scene.add(
    new THREE.GridHelper(8, 8).translateY(-1),
    new THREE.Line(through(spiral(0.6)), dashes).computeLineDistances(),
    new THREE.LineLoop(through(spiral(1).slice(0, 20)), new THREE.LineBasicMaterial({ color: 0x60ffc0 })),
  );
  draw();
}

export const lines = (canvas) => drawLines(canvas, false);
export const smoothLines = (canvas) => drawLines(canvas, true);

export function wideLines(canvas) {
  const { scene, draw } = stage(canvas);
  const path = new LineGeometry().setFromPoints(spiral(0.9));
  path.setColors(range(90, (i, along) => hue(along).toArray()).flat());
  const inPixels = new LineMaterial({ linewidth: 7, vertexColors: true });
  const inUnits = new LineMaterial({ linewidth: 0.2, worldUnits: true, vertexColors: true });
  scene.add(new Line2(path, inPixels).translateX(-1.2), new Line2(path, inUnits).translateX(1.2));
  draw();
}

export function packedAttributes(canvas) {
  const { scene, add, draw } = stage(canvas);
  daylight(scene);
  const shape = knot(1);
  const { position, normal, uv } = shape.attributes;
  const bytes = range(uv.count, (i) => [...hue(uv.getX(i)).toArray(), 1].map((channel) => 255 * channel));
  const interleaved = new THREE.InterleavedBuffer(Uint8Array.from(bytes.flat()), 4);
  shape.setAttribute('color', new THREE.InterleavedBufferAttribute(interleaved, 3, 0, true));
  shape.setAttribute(
    'position',
    new THREE.Int16BufferAttribute(
      position.array.map((part) => 1000 * part),
      3,
    ),
  );
  shape.setAttribute(
    'normal',
    new THREE.Int8BufferAttribute(
      normal.array.map((part) => 127 * part),
      3,
      true,
    ),
  );
  shape.setIndex(new THREE.Uint32BufferAttribute(shape.index.array, 1));
  shape.addGroup(0, 3000, 0);
  shape.addGroup(3600, 1800, 1);
  add(shape, [
    lambert(0xffffff, { vertexColors: true }),
    new THREE.MeshNormalMaterial({ side: THREE.DoubleSide }),
  ]).scale.setScalar(0.001);
  draw();
}

/** Buffers and textures change between draws that all stay in the picture. */
export function splitScreen(canvas) {
  const { renderer, scene, add, draw } = stage(canvas);
  renderer.setPixelRatio(2);
  renderer.setSize(140, 100);
  renderer.setScissorTest(true);
  daylight(scene);
  const [floor, sphere] = stillLife(add, (color) => lambert(color, { map: tileMap() }));
  for (let i = 0; i < 4; i++) {
    const pane = [70 * (i % 2), 50 * (i >> 1), 70, 50];
    renderer.setViewport(...pane);
    renderer.setScissor(...pane);
    scene.background = hue(i / 4);
    draw();
    sphere.geometry.translate(0, 0.5, 0);
    floor.material.map.image.data.fill(60 * i, 4096 * i, 4096 * (i + 1));
    floor.material.map.needsUpdate = true;
  }
  scene.traverse((object) => object.geometry?.dispose());
}
