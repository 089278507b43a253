// The code under test. It would run in a page as it is.
import * as THREE from 'three';

export function drawKnot(canvas, color) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.setSize(canvas.width, canvas.height);
  const camera = new THREE.PerspectiveCamera(40, canvas.width / canvas.height).translateZ(6);
  const sun = new THREE.DirectionalLight(0xffffff, 3).translateZ(1);
  const knot = new THREE.Mesh(
    new THREE.TorusKnotGeometry(),
    new THREE.MeshStandardMaterial({ color, name: 'paint' }),
  );
  renderer.render(new THREE.Scene().add(sun, knot), camera);
}
