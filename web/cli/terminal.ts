/** All that the commands print goes through here. */
import { writeStandardError, writeStandardOutput } from '../node/standard-streams.ts';

export function print(text: string): void {
  writeStandardOutput(`${text}\n`);
}

export function printError(text: string): void {
  writeStandardError(`${text}\n`);
}

/** Bad input gets one line. */
export function printRefusal(error: Error): void {
  printError(`shadescope: ${error.message.replace(/[\r\n]+/g, ' ')}`);
}

/**
 * JSON has no NaN or infinity, and `null` would hide them, so they are written as strings. The control
 * characters that `JSON.stringify` leaves are escaped too, so that a name is printed safely and whole.
 */
export function jsonText(value: unknown): string {
  const spell = (_: string, item: unknown) =>
    typeof item === 'number' && !Number.isFinite(item) ? String(item) : item;
  const escape = (control: string) => `\\u00${control.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, spell, 2).replace(/[\x7f-\x9f]/g, escape)}\n`;
}

export function printJson(value: unknown): void {
  writeStandardOutput(jsonText(value));
}

/** Shows "`label` done/total" on standard error: in place on a terminal, and at each tenth in a log. */
export function showProgress(label: string, done: number, total: number): void {
  const line = `${label} ${done}/${total}`;
  const tenth = (count: number) => Math.floor((10 * count) / total);
  if (process.stderr.isTTY) process.stderr.write(done < total ? `\x1b[K${line}\r` : '\x1b[K');
  else if (tenth(done) > tenth(done - 1)) printError(line);
}
