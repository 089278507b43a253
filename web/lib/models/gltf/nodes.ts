/** A glTF scene's hierarchy: which nodes are shown, and where each is. */
import { type GLTF, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { ModelError } from '../../errors.ts';
import { item } from './container.ts';

/** 4 × 4, by column. In doubles, since a node may be millions of units from the origin. */
export type Matrix = ArrayLike<number>;

export const identity: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function multiply(a: Matrix, b: Matrix): number[] {
  const product = [];
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      product.push(
        a[row] * b[column] +
          a[row + 4] * b[column + 1] +
          a[row + 8] * b[column + 2] +
          a[row + 12] * b[column + 3],
      );
    }
  }
  return product;
}

export function compose(translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]): Matrix {
  // A quaternion that is rounded, or was typed by hand, would also scale.
  const length = Math.sqrt(rotation.reduce((sum, part) => sum + part * part, 0)) || 1;
  const unit = rotation.map((part) => part / length);
  return MathUtils.compose(translation as vec3, unit as vec4, scale as vec3, [] as unknown as mat4);
}

function localMatrix(node: GLTF.INode, index: number): Matrix {
  const sizes = { matrix: 16, translation: 3, rotation: 4, scale: 3 };
  for (const key of Object.keys(sizes) as (keyof typeof sizes)[]) {
    const value: unknown = node[key];
    if (
      value === undefined ||
      (Array.isArray(value) && value.length === sizes[key] && value.every(Number.isFinite))
    )
      continue;
    throw new ModelError(`the ${key} of node ${index} is not ${sizes[key]} finite numbers`);
  }
  return node.matrix ?? compose(node.translation, node.rotation, node.scale);
}

export interface Hierarchy {
  /** The nodes of the default scene, in the file's order. */
  shown: number[];
  /** By node, shown or not: a skin may use any. */
  worlds: Matrix[];
}

/** Visits parents before their children, without recursion, since a chain of nodes may be very long. */
function walk(
  nodes: GLTF.INode[],
  roots: number[],
  visit: (index: number, parent?: number) => boolean,
): void {
  const pending = roots.map((index): [number, number?] => [index]).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [index, parent] = next;
    const { children = [] } = item(nodes, index, 'node');
    if (visit(index, parent)) for (const child of children.toReversed()) pending.push([child, index]);
  }
}

export function readHierarchy({ nodes = [], scenes = [], scene }: GLTF.IGLTF): Hierarchy {
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const roots = [...nodes.keys()].filter((index) => !children.has(index));
  const worlds = new Array<Matrix>(nodes.length);
  const notTree = (index: number) => new ModelError(`node ${index} has two parents, or is its own ancestor`);
  walk(nodes, roots, (index, parent) => {
    if (index in worlds) throw notTree(index);
    worlds[index] = multiply(
      parent === undefined ? identity : worlds[parent],
      localMatrix(nodes[index], index),
    );
    return true;
  });
  const inLoop = nodes.findIndex((_, index) => !(index in worlds));
  if (inLoop >= 0) throw notTree(inLoop);

  const shown = new Set<number>();
  walk(nodes, scenes.length > 0 ? (item(scenes, scene ?? 0, 'scene').nodes ?? []) : roots, (index) => {
    const visibility = nodes[index].extensions?.KHR_node_visibility as { visible?: boolean } | undefined;
    if (shown.has(index) || visibility?.visible === false) return false;
    shown.add(index);
    return true;
  });
  return { shown: [...shown], worlds };
}
