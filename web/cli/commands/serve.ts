import { fileURLToPath } from 'node:url';
import { defineCommand, Exit, UsageError, wholeNumber } from '../command.ts';
import { CONTENT_SECURITY_POLICY, CROSS_ORIGIN_ISOLATION, listen, serveFolder } from '../site-server.ts';
import { print } from '../terminal.ts';

/** Browsers keep saved work by port, so the same one is used whenever it is free. */
const DEFAULT_PORT = 5830;

export default defineCommand({
  usage: '[--port N]',
  about: 'Serves the studio and the lessons on 127.0.0.1, and prints their address.',
  operands: [0, 0],
  options: {
    port: {
      value: 'N',
      short: 'p',
      help: `0 takes any free port (default: ${DEFAULT_PORT}, or any if that is taken)`,
    },
  },
  async run(_, values) {
    const port = wholeNumber('--port', values.port, 0, 65535);
    const folder = fileURLToPath(new URL('../site', import.meta.url));
    const site = serveFolder(folder, { ...CONTENT_SECURITY_POLICY, ...CROSS_ORIGIN_ISOLATION });
    const { url } = await listen(site, port ?? DEFAULT_PORT).catch(({ code }: NodeJS.ErrnoException) => {
      if (port === undefined) return listen(site, 0);
      const reason = code === 'EADDRINUSE' ? 'it is in use' : code;
      throw new UsageError(`Cannot listen on port ${port}: ${reason}. Choose another with --port.`);
    });
    print(`Shadescope is at ${url}\nPress Ctrl+C to stop.`);
    return Exit.success;
  },
});
