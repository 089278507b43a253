/** Keeps the two layout.ts in step with the C. They are committed, so that the linters need no build. */
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root, run } from '../system.ts';

const LAYOUTS = [
  { program: 'print_layout.cjs', from: 'print.c', file: join(root, 'web/lib/layout.ts') },
  { program: 'print_layout_of_context.cjs', from: 'context.c', file: join(root, 'web/webgl/layout.ts') },
];

async function writeLayout(folder: string, { program, from, file }: (typeof LAYOUTS)[number]): Promise<void> {
  const tables = JSON.parse(await run(process.execPath, [join(folder, program)])) as object;
  const parts = Object.entries(tables).map(
    ([name, table]) => `export const ${name} = ${JSON.stringify(table)} as const;`,
  );
  const source = [
    `/** What TypeScript shares with C. The build writes this file from src/wasm/layout/${from}. */`,
    ...parts,
  ];
  const text = await format(source.join('\n\n'), { ...(await resolveConfig(file)), filepath: file });
  if (text !== (await readFile(file, 'utf8').catch(() => ''))) await writeFile(file, text);
}

/** `folder` is the WebAssembly module's build folder. */
export async function writeLayouts(folder: string): Promise<void> {
  await Promise.all(LAYOUTS.map((layout) => writeLayout(folder, layout)));
}
