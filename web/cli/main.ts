import { version } from '../../package.json';
import { ShadescopeError } from '../lib/errors.ts';
import { quote, suggest } from '../lib/text.ts';
import { table } from '../node/table.ts';
import { type Command, Exit, UsageError } from './command.ts';
import { print, printError, printRefusal } from './terminal.ts';

/** EX_SOFTWARE, of sysexits.h. */
const INTERNAL_ERROR = 70;

/** Each is loaded only when it runs, since start-up is most of the time that one picture takes. */
const commands: Record<string, [summary: string, load: () => Promise<{ default: Command }>]> = {
  serve: ['Serve the studio and the lessons, or preview a course', () => import('./commands/serve.ts')],
  render: ['Draw a scene, a sweep or a turntable into PNG files', () => import('./commands/render.ts')],
  inspect: ['Explain how one pixel got its colour', () => import('./commands/inspect.ts')],
  analyze: ["Count a scene's NaN, negative and clipped pixels", () => import('./commands/analyze.ts')],
  check: ['Compile shaders and show their errors', () => import('./commands/check.ts')],
  evaluate: ['Call one function of a shader', () => import('./commands/evaluate.ts')],
  info: ['Measure a model', () => import('./commands/info.ts')],
  list: ['List the shaders, their parameters and the models', () => import('./commands/list.ts')],
  compare: ['Compare two PNG files', () => import('./commands/compare.ts')],
  test: ['Compare scenes with their snapshots', () => import('./commands/test.ts')],
  mark: ["Mark a class's answers to an exercise", () => import('./commands/mark.ts')],
  course: ["Build a teacher's lessons into a static site", () => import('./commands/course.ts')],
};

const overview = () => `Usage: shadescope COMMAND [OPTIONS]

${table(
  Object.entries(commands).map(([name, [summary]]) => [name, summary]),
  '  ',
)}

"shadescope COMMAND --help" lists a command's options, and "shadescope --version" gives the version.
Exit status: 0 for success, 1 for a failed comparison or check, 2 for bad input or usage.`;

async function dispatch([name, ...args]: string[]): Promise<Exit> {
  if (name === undefined) {
    printError(overview());
    return Exit.badInput;
  }
  if (['--version', '-v', '-V'].includes(name)) {
    print(version);
    return Exit.success;
  }
  if (['help', '--help', '-h'].includes(name)) {
    if (args.length > 0) return dispatch([args[0], '--help']);
    print(overview());
    return Exit.success;
  }
  if (!Object.hasOwn(commands, name)) {
    throw new UsageError(`Unknown command ${quote(name)}. ${suggest(name, Object.keys(commands))}`);
  }
  const [, load] = commands[name];
  return (await load()).default(name, args);
}

void dispatch(process.argv.slice(2))
  .catch((error: unknown) => {
    if (error instanceof ShadescopeError) {
      printRefusal(error);
      return Exit.badInput;
    }
    // Left to Node, this would end with status 1, and pass for a failed check.
    printError(`shadescope: internal error: ${(error as Error).stack}`);
    process.exit(INTERNAL_ERROR);
  })
  .then((status) => (process.exitCode = status));
