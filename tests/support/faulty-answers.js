/** Reads faulty-answers.txt, which describes its own format. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { applyEdits } from '../../web/lib/course/exercise.ts';
import { mainText, withMainText } from '../../web/lib/shader-source.ts';
import { readExercise } from './answers.js';
import { projectPath } from './shared.js';

function write(start, lines) {
  const edits = lines.filter((line) => line.includes(' ~> ')).map((line) => line.split(' ~> '));
  const before = lines.filter((line) => line.startsWith('^')).map((line) => `${line.slice(1)}\n`);
  const body = lines.filter((line) => !line.includes(' ~> ') && !line.startsWith('^')).join('\n');
  const fill = (text) => text?.replace(/^.*TODO(?:[^]*TODO)?.*$/m, (todo) => body || todo);
  const main = fill(mainText(start)).replace(/void main|float4 frag/, (head) => before.join('') + head);
  const filled = { ...withMainText(start, main), ...(start.vertex && { vertex: fill(start.vertex) }) };
  return applyEdits(
    filled,
    Object.fromEntries(edits.map(([from, to]) => [from, to.replaceAll('\\n', '\n')])),
  );
}

const markedIn = (text = '') =>
  text.split('\n').flatMap((line, index) => (line.includes('//!') ? index + 1 : []));

/** `places` are the true lines, as `12` or `vertex 12`. */
export function faultyAnswers(path = projectPath('tests/support/faulty-answers.txt')) {
  const entries = readFileSync(path, 'utf8').split(/^== /m).slice(1);
  return entries.map((entry) => {
    const [heading, ...lines] = entry.trim().split('\n');
    const [[name, language], names] = [...heading.split(':'), ''].map((part) => part.match(/[\w-]+/g) ?? []);
    const exercise = readExercise(name);
    const shader = write((language ? exercise.unity : exercise).start, lines);
    assert.ok(shader, entry);
    const places = [
      ...markedIn(mainText(shader)).map(String),
      ...markedIn(shader.vertex).map((line) => `vertex ${line}`),
    ];
    return { name, entry, shader, names, places, needsName: heading.endsWith('!') };
  });
}

export const placeOf = ({ line, stage }) =>
  line === undefined ? undefined : `${stage ? 'vertex ' : ''}${line}`;
