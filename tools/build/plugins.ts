/** esbuild plugins. web/modules.d.ts gives the types of the virtual modules. */
import type { Plugin } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { patch } from './codecs.ts';
import { listFiles, root } from '../system.ts';

/** Every file under a folder of the project, as text by relative path. */
function readFolder(name: string): Record<string, string> {
  const read = (path: string) =>
    [path.slice(name.length + 1), readFileSync(join(root, path), 'utf8')] as const;
  return Object.fromEntries(listFiles(name).map(read));
}

function shaderLibrary() {
  const files = readFolder('shaders');
  const named = (ending: RegExp) =>
    Object.keys(files)
      .flatMap((path) => ending.exec(path)?.[1] ?? [])
      .sort();
  return Object.fromEntries<object>([
    ...named(/^([^/]*)\.frag$/).map(
      (name) => [name, { fragment: files[`${name}.frag`], vertex: files[`${name}.vert`] }] as const,
    ),
    ...named(/^([^/]*)\.shader$/).map(
      (name) => [`unity-${name}`, { shaderlab: files[`${name}.shader`] }] as const,
    ),
  ]);
}

function shaderNames() {
  const shaders = Object.entries(shaderLibrary());
  const having = (key: string) => shaders.filter(([, source]) => key in source).map(([name]) => name);
  return { glsl: having('fragment'), unity: having('shaderlab') };
}

const contents: Record<string, () => unknown> = {
  'virtual:shaders': shaderLibrary,
  'virtual:shader-names': shaderNames,
  'virtual:unity': () => readFolder('shaders/unity'),
  'virtual:exercises': () => readFolder('web/course/exercises'),
};

export const virtualModules: Plugin = {
  name: 'virtual modules',
  setup(build) {
    build.onResolve({ filter: /^virtual:/ }, ({ path }) => ({ path, namespace: 'virtual' }));
    build.onLoad({ filter: /^/, namespace: 'virtual' }, ({ path }) => ({
      contents: `export default ${JSON.stringify(contents[path]())}`,
    }));
  },
};

/** Draco and glTF Transform name Node's modules in branches that a browser never takes. */
export const withoutNodeModules: Plugin = {
  name: 'without Node modules',
  setup(build) {
    build.onResolve({ filter: /^(node:)?(fs|path)$/ }, ({ path, importer }) =>
      importer.includes('node_modules') ? { path, namespace: 'empty' } : undefined,
    );
    build.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

/** Turns an import of each module into one of `./NAME.cjs`. `modules` holds the specifiers by NAME. */
export const keepApart = (modules: Record<string, string>): Plugin => ({
  name: 'keep apart',
  setup(build) {
    build.onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
      const name = Object.keys(modules).find((key) => modules[key] === path);
      return name && kind !== 'entry-point' ? { path: `./${name}.cjs`, external: true } : undefined;
    });
  },
});

/** This library takes its decoder from `globalThis`, out of the reach of node-globals.ts. */
export const decoderFromNode: Plugin = {
  name: 'decoder-from-node',
  setup(build) {
    build.onLoad({ filter: /encoding-browser\.browser\.js$/ }, ({ path }) => ({
      contents: `import util from 'node:util';\n${patch(readFileSync(path, 'utf8'), '} = globalThis', '} = util')}`,
    }));
  },
};
