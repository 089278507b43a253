/** All that the commands print goes through here. */

/** A link or a file from a stranger must not be able to send escape sequences to the terminal. */
const printable = (text: string) => text.replace(/\r\n/g, '\n').replace(/(?![\n\t])\p{Cc}/gu, '\ufffd');

/** A reader such as `head` may close the pipe early, which is no fault. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

/** Node sets up `process.stdout` on first use, which a command that prints nothing is spared. */
export function write(content: string | Uint8Array): void {
  process.stdout.off('error', ignoreClosedPipe).on('error', ignoreClosedPipe).write(content);
}

export function print(text: string): void {
  write(`${printable(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Bad input gets one line. */
export function printRefusal(error: Error): void {
  printError(`shadescope: ${error.message.replace(/[\r\n]+/g, ' ')}`);
}

/** JSON has no NaN or infinity, and `null` would hide them, so they are written as strings. */
export function printJson(value: unknown): void {
  const spell = (_: string, item: unknown) =>
    typeof item === 'number' && !Number.isFinite(item) ? String(item) : item;
  write(`${JSON.stringify(value, spell, 2)}\n`);
}

/** Rows of cells, as lines with the columns aligned. */
export function table(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows
    .map((row) => (indent + row.map((cell, i) => cell.padEnd(widths[i])).join('  ')).trimEnd())
    .join('\n');
}

/** Shows "`label` done/total" on standard error: in place on a terminal, and at each tenth in a log. */
export function showProgress(label: string, done: number, total: number): void {
  const line = `${label} ${done}/${total}`;
  const tenth = (count: number) => Math.floor((10 * count) / total);
  if (process.stderr.isTTY) process.stderr.write(done < total ? `\x1b[K${line}\r` : '\x1b[K');
  else if (tenth(done) > tenth(done - 1)) printError(line);
}
