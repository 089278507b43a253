/** `NAME=VALUE` on the command line: a shader's parameter, or one of the scene's own numbers. */
import { quote, suggest } from '../lib/text.ts';
import type { ParamInfo, ParamValue, Scene } from '../lib/types.ts';
import { UsageError } from './command.ts';

export type Components = (number | boolean)[];

export interface Setting {
  /** As GLSL spells it. */
  type: string;
  apply(scene: Scene, components: Components): Scene;
}

const sceneTypes: Record<string, string> = {
  'transform.position': 'vec3',
  'transform.rotation': 'vec3',
  'transform.scale': 'vec3',
  'camera.position': 'vec3',
  'camera.target': 'vec3',
  'camera.fov': 'float',
  background: 'vec4',
  time: 'float',
};

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const HEX_COLOR = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

/** Reads `0.5`, `true`, `1,0,0`, `[1, 0, 0]`, `vec3(1, 0, 0)` or `#ff8000`, for a value of a GLSL type. */
export function parseComponents(text: string, type: string): Components {
  const hex = HEX_COLOR.exec(text.trim())?.[1];
  if (hex) {
    const pairs = hex.length <= 4 ? Array.from(hex, (digit) => digit + digit) : hex.match(/../g)!;
    if (type === 'vec4' && pairs.length === 3) pairs.push('ff');
    return pairs.map((pair) => parseInt(pair, 16) / 255);
  }
  const list = text.trim().replace(/^(?:\[(.*)\]|\w*\((.*)\))$/, '$1$2');
  return list
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((word) => {
      if (word === 'true' || word === 'false') return word === 'true';
      if (DECIMAL.test(word)) return Number(word);
      throw new UsageError(`${quote(text)} is not a value. Write a number, true, false, 1,0.5,0 or #ff8000.`);
    });
}

/** A parameter comes first, since a shader may well have its own `background`. */
function findSetting(name: string, params: readonly ParamInfo[]): Setting {
  const simplify = (components: Components, type: string): ParamValue =>
    components.length === 1 && !type.endsWith(']') ? components[0] : components;

  const param = params.find((candidate) => candidate.name === name);
  if (param) {
    const { type } = param;
    return {
      type,
      apply: (scene, components) => ({
        ...scene,
        params: { ...scene.params, [name]: simplify(components, type) },
      }),
    };
  }
  if (!Object.hasOwn(sceneTypes, name)) {
    const names = [...params.map((known) => known.name), ...Object.keys(sceneTypes)];
    throw new UsageError(`Unknown parameter ${quote(name)}. ${suggest(name, names)}`);
  }
  const type = sceneTypes[name];
  const [key, member] = name.split('.') as ['transform' | 'camera', string?];
  return {
    type,
    apply(scene, components) {
      const value = simplify(components, type);
      return { ...scene, [key]: member ? { ...scene[key], [member]: value } : value };
    },
  };
}

/** Splits `NAME=TEXT`, and finds what the name stands for. `form` is the flag's usage, for the message. */
export function parseAssignment(assignment: string, params: readonly ParamInfo[], form: string) {
  const [, name, text] = /^\s*(.+?)\s*=(.*)$/s.exec(assignment) ?? [];
  if (!name) throw new UsageError(`Expected ${form}, not ${quote(assignment)}.`);
  return { setting: findSetting(name, params), text };
}
