import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** UTF-8, or whatever a byte-order mark says. */
export const decodeText = (bytes: Uint8Array | ArrayBuffer): string => legacyHookDecode(bytes);

/** The number of insertions, deletions, changes and swaps of neighbours that turn one word into the other. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const changed = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        changed,
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        swapped ? rows[i - 2][j - 2] + 1 : changed,
      );
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** Names are told apart by their start, which bounds the work on a very long one. */
const simplify = (name: string) => name.slice(0, 64).toLowerCase().replace(/[-_ ]/g, '');

/** The name that was most likely meant, if any is near enough. */
export function nearest(name: string, names: Iterable<string>): string | undefined {
  const typed = simplify(name);
  let best: string | undefined;
  let bestDistance = Infinity;
  for (const candidate of names) {
    const known = simplify(candidate);
    const distance = editDistance(typed, known);
    const partOfOther =
      Math.min(typed.length, known.length) >= 3 && (known.includes(typed) || typed.includes(known));
    if (distance < bestDistance && (partOfOther || distance <= Math.max(1, known.length / 3))) {
      [best, bestDistance] = [candidate, distance];
    }
  }
  return best;
}

/** The sentence that follows "Unknown …": the nearest name, or else all of them. */
export function suggest(name: string, names: readonly string[]): string {
  const meant = nearest(name, names);
  return meant ? `Did you mean "${meant}"?` : `The choices are: ${names.join(', ')}.`;
}

/** A user's text for a message: quoted, on one line, and cut if it is long. */
export const quote = (text: string): string =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
