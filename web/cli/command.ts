/** What a command is. Its options are declared once, for the parser, the types and the help. */
import { parseArgs } from 'node:util';
import { ShadescopeError } from '../lib/errors.ts';
import { nearest, quote } from '../lib/text.ts';
import { FileGuard } from '../node/file-guard.ts';
import { watchReads } from '../lib/files-node.ts';
import { table } from '../node/table.ts';
import { print } from './terminal.ts';

export const Exit = { success: 0, failure: 1, badInput: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

/** A command line that makes no sense. Like any `ShadescopeError`, it ends as one line and status 2. */
export class UsageError extends ShadescopeError {
  override name = 'UsageError';
}

export interface Option {
  help: string;
  /** What the help calls the option's value, such as `FILE`. A switch has none. */
  value?: string;
  short?: string;
  repeatable?: true;
}

export const jsonOption = { json: { help: 'Print JSON' } } as const;

export type Values<Options> = {
  [Name in keyof Options]?: Options[Name] extends { repeatable: true }
    ? string[]
    : Options[Name] extends { value: string }
      ? string
      : boolean;
};

export interface Definition<Options extends Record<string, Option>> {
  /** What follows the command's name, such as `MODEL [--json]`. */
  usage: string;
  /** A paragraph for the command's help. */
  about: string;
  /** The least and the most arguments that are not options. */
  operands: [least: number, most: number];
  options: Options;
  /** `guard` is the only way to write a file. It knows of every file that the command reads. */
  run(operands: string[], values: Values<Options>, guard: FileGuard): Exit | Promise<Exit>;
}

export type Command = (name: string, args: string[]) => Promise<Exit>;

/** Node's strict mode would refuse `--time -1`, and suggests nothing, so the tokens are checked here. */
function parse(options: Record<string, Option>, args: string[]) {
  const config = Object.entries(options).map(([name, { value, short, repeatable = false }]) => {
    const type = value ? ('string' as const) : ('boolean' as const);
    return [name, { type, multiple: repeatable, ...(short && { short }) }] as const;
  });
  const parsed = parseArgs({ args, options: Object.fromEntries(config), strict: false, tokens: true });
  for (const token of parsed.tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(options, token.name)) {
      const meant = nearest(token.name, Object.keys(options));
      throw new UsageError(
        `Unknown option ${token.rawName}. ${meant ? `Did you mean --${meant}?` : 'See --help.'}`,
      );
    }
    const { value } = options[token.name];
    if (value && (!token.value || (!token.inlineValue && /^-[-a-z]/i.test(token.value)))) {
      throw new UsageError(`${token.rawName} needs a value: ${value}.`);
    }
    if (!value && token.value !== undefined) throw new UsageError(`${token.rawName} takes no value.`);
  }
  return parsed;
}

export function defineCommand<const Options extends Record<string, Option>>(
  definition: Definition<Options>,
): Command {
  const options: Record<string, Option> = {
    ...definition.options,
    help: { short: 'h', help: 'Show this help' },
  };
  return async (name, args) => {
    const { positionals, values } = parse(options, args);
    const usage = `shadescope ${name} ${definition.usage}`;
    if (values.help) {
      const rows = Object.entries(options).map(([long, { short, value = '', help }]) => [
        `${short ? `-${short},` : '   '} --${long} ${value}`,
        help,
      ]);
      print(`Usage: ${usage}\n\n${definition.about}\n\n${table(rows, '  ')}`);
      return Exit.success;
    }
    const [least, most] = definition.operands;
    if (positionals.length < least) throw new UsageError(`An argument is missing. Usage: ${usage}`);
    if (positionals.length > most) {
      throw new UsageError(`Unexpected argument ${quote(positionals[most])}. Usage: ${usage}`);
    }
    const guard = new FileGuard();
    watchReads((path) => guard.noteRead(path));
    return definition.run(positionals, values as Values<Options>, guard);
  };
}

/** An option's value as a whole number in a range, or undefined if the option was not given. */
export function wholeNumber(flag: string, text: string | undefined, least: number, most: number) {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`${flag} must be a whole number from ${least} to ${most}, not ${quote(text)}.`);
}
