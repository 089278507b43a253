// The race's three.js scenes, which run unchanged in Node and in Chromium. Each gives a function that draws it as
// it is at a time. All but `grove` were profiled while the engine was tuned.
import * as THREE from 'three';

function checks(side) {
  const data = new Uint8Array(4 * side * side);
  for (let at = 0; at < side * side; at++)
    data.set(
      (((at % side) >> 5) + ((at / side) >> 5)) % 2 ? [200, 190, 170, 255] : [90, 110, 130, 255],
      4 * at,
    );
  return Object.assign(new THREE.DataTexture(data, side, side), {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
}

/** A textured floor under a sun that casts shadows, with 4 samples. What is added turns above it. */
function stage(canvas, Material = THREE.MeshStandardMaterial) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x283448);
  const camera = new THREE.PerspectiveCamera(40, canvas.width / canvas.height, 0.5, 40);
  camera.position.set(1.1, 2.6, 5.6);
  camera.lookAt(0, 0, 0);

  const sun = new THREE.DirectionalLight(0xfff2e0, 2.4);
  sun.position.set(3, 5, 2);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.normalBias = 0.03;
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(12, 12), new Material({ map: checks(256) }));
  floor.rotateX(-Math.PI / 2).translateZ(-1).receiveShadow = true;
  const table = new THREE.Group();
  scene.add(sun, new THREE.HemisphereLight(0xb0d0ff, 0x604830, 0.9), floor, table);

  function add(geometry, material, ...position) {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(...position);
    mesh.castShadow = mesh.receiveShadow = true;
    table.add(mesh);
  }
  function player(render = () => renderer.render(scene, camera)) {
    return (time) => {
      table.rotation.y = time;
      render();
    };
  }
  return { renderer, scene, camera, add, player };
}

const standard = (color, more) => new THREE.MeshStandardMaterial({ color, roughness: 0.4, ...more });

function addThree(add, [ball, knot, box] = [0xe04030, 0x30a0e0, 0x70c040].map((color) => standard(color))) {
  add(new THREE.SphereGeometry(0.7, 48, 32), ball, -1.7, -0.3, 0);
  add(new THREE.TorusKnotGeometry(0.6, 0.2, 200, 24), knot, 0, 0.1, 0);
  add(new THREE.BoxGeometry(1.1, 1.1, 1.1), box, 1.7, -0.45, 0);
}

export const scenes = {
  'still-life'(canvas) {
    const { add, player } = stage(canvas);
    addThree(add);
    return player();
  },

  crowd(canvas) {
    const { add, player } = stage(canvas, THREE.MeshPhongMaterial);
    const geometry = new THREE.SphereGeometry(0.14, 16, 12);
    for (let i = 0; i < 500; i++) {
      const material = new THREE.MeshPhongMaterial({ color: new THREE.Color().setHSL(i / 61, 0.8, 0.5) });
      add(
        geometry,
        material,
        0.4 * (i % 10) - 1.8,
        0.4 * Math.floor(i / 100) - 0.8,
        0.4 * (Math.floor(i / 10) % 10) - 1.8,
      );
    }
    return player();
  },

  async glass(canvas) {
    const { RoomEnvironment } = await import('three/addons/environments/RoomEnvironment.js');
    const { renderer, scene, add, player } = stage(canvas);
    scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture;
    scene.environmentIntensity = 0.5;
    addThree(add, [
      new THREE.MeshPhysicalMaterial({ transmission: 1, thickness: 0.6, roughness: 0.1 }),
      standard(0xffd080, { metalness: 1, roughness: 0.25 }),
      new THREE.MeshPhysicalMaterial({ color: 0x70c040, clearcoat: 1 }),
    ]);
    return player();
  },

  async bloom(canvas) {
    const [{ EffectComposer }, { RenderPass }, { UnrealBloomPass }, { OutputPass }] = await Promise.all(
      ['EffectComposer', 'RenderPass', 'UnrealBloomPass', 'OutputPass'].map(
        (name) => import(`three/addons/postprocessing/${name}.js`),
      ),
    );
    const { renderer, scene, camera, add, player } = stage(canvas);
    addThree(add);
    const composer = new EffectComposer(renderer);
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new UnrealBloomPass(new THREE.Vector2(canvas.width, canvas.height), 0.4, 0.4, 0.6));
    composer.addPass(new OutputPass());
    return player(() => composer.render(0));
  },

  grove(canvas) {
    const { scene, add, player } = stage(canvas, THREE.MeshLambertMaterial);
    scene.fog = new THREE.Fog(0x283448, 5, 12);
    const trees = new THREE.InstancedMesh(new THREE.ConeGeometry(0.2, 0.8, 12), standard(0x409050), 300);
    for (let i = 0; i < trees.count; i++) {
      const [radius, angle] = [1.5 + 0.01 * i, 2.4 * i];
      trees.setMatrixAt(
        i,
        new THREE.Matrix4().setPosition(radius * Math.cos(angle), -0.6, radius * Math.sin(angle)),
      );
    }
    const lamp = new THREE.PointLight(0xffb060, 12);
    lamp.position.set(-1, 1.2, 1);
    trees.castShadow = trees.receiveShadow = lamp.castShadow = true;
    scene.add(trees, lamp);
    const mist = { transparent: true, opacity: 0.4, side: THREE.DoubleSide };
    add(new THREE.IcosahedronGeometry(1, 3), standard(0x80c0ff, mist), 0.3, 0, 0);
    return player();
  },
};

/** Gives a function that draws so many frames, and gives each one's milliseconds. Reading waits for the picture. */
export async function timerOf(name, canvas, [width, height]) {
  const draw = await scenes[name](canvas);
  const [gl, pixels] = [canvas.getContext('webgl2'), new Uint8Array(4 * width * height)];
  let frame = 0;
  return (count) =>
    Array.from({ length: count }, () => {
      const start = performance.now();
      draw(0.01 * frame++);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return performance.now() - start;
    });
}
