/* global bundle */
/* exported reduceInput, runJob, serializeResult */

const THREE = bundle;

// Returns the outline of a gear with `toothCount` teeth and a hole for its axle.
function createGearShape(toothCount) {
  const outline = Array.from({ length: 4 * toothCount }, (_, index) => {
    const radius = index % 4 < 2 ? 1 : 0.8;
    const angle = (index * Math.PI) / (2 * toothCount);
    return new THREE.Vector2(radius * Math.cos(angle), radius * Math.sin(angle));
  });
  const shape = new THREE.Shape(outline);
  shape.holes.push(new THREE.Path().absarc(0, 0, 0.25, 0, 2 * Math.PI, true));
  return shape;
}

function createScene(gearCount) {
  const scene = new THREE.Scene();
  for (let index = 0; index < gearCount; index++) {
    const geometry = new THREE.ExtrudeGeometry(createGearShape(8 + index), {
      depth: 0.3,
      bevelSize: 0.02,
      bevelThickness: 0.02,
      bevelSegments: 1,
      curveSegments: 6,
    });
    const gear = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial());
    gear.name = `gear ${index}`;
    gear.position.set(2 * (index % 6) - 5, 2 * Math.floor(index / 6) - 3, 0);
    gear.add(new THREE.LineSegments(new THREE.EdgesGeometry(geometry, 30)));
    scene.add(gear);
  }
  return scene;
}

// Builds a scene of extruded gears, rotates them, and casts a row of rays in each frame.
function runJob({ gearCount, frameCount }) {
  const scene = createScene(gearCount);
  const camera = new THREE.PerspectiveCamera(50, 1.5);
  camera.position.z = 9;
  camera.updateMatrixWorld();
  const raycaster = new THREE.Raycaster();
  const intersections = [];
  for (let frame = 0; frame < frameCount; frame++) {
    scene.children.forEach((gear, index) => gear.rotateZ(index % 2 ? 0.1 : -0.1).rotateX(0.02));
    scene.updateMatrixWorld();
    for (let column = 0; column < 8; column++) {
      const pointer = new THREE.Vector2(0.23 * column - 0.8, (1.7 * frame) / frameCount - 0.83);
      raycaster.setFromCamera(pointer, camera);
      intersections.push(...raycaster.intersectObjects(scene.children, false));
    }
  }
  return { scene, intersections };
}

// Distances are rounded because Math.sin and Math.cos may differ in the last bit between engines.
function serializeResult({ scene, intersections }) {
  const vertexCounts = [];
  scene.traverse(
    ({ geometry }) => geometry && vertexCounts.push(geometry.attributes.position.count),
  );
  const hits = intersections.map(({ object, distance }) => [object.name, distance.toFixed(3)]);
  return JSON.stringify({ vertexCounts, hits });
}

function reduceInput() {
  return { gearCount: 4, frameCount: 4 };
}
