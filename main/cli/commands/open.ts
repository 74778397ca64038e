import { Option, type Command } from 'commander';
import openInBrowser from 'open';
import { serveDesigner } from '../../browser/server';
import { defaultHome } from '../../files/home';
import { exampleFolder } from '../../files/settings';
import { builtPage } from '../../host/page';
import { addCommand, wholeNumberArgument, type ClockOptions } from '../options';
import { print, printError } from '../terminal';

interface OpenOptions extends ClockOptions {
  readonly browser: boolean;
  readonly port: number;
  readonly example?: boolean;
}

async function open(dir: string | undefined, { browser, port, example, now }: OpenOptions): Promise<void> {
  const home = defaultHome();
  const folder = dir ?? (example ? await exampleFolder(home) : '.');
  const designer = await serveDesigner({ folder, home, port, pageFolder: builtPage, fixedNow: now ?? null });
  print(designer.url);
  printError('Open that address in a browser on this machine. Press Ctrl+C to stop.');
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void designer.close());
  // With no browser to start, the printed address still works.
  if (browser) (await openInBrowser(designer.url).catch(() => null))?.on('error', () => undefined);
}

export function addOpen(program: Command): void {
  addCommand(
    program,
    'open [dir]',
    'open a folder in the designer, in a browser on this machine',
    'open infra --no-browser',
  )
    .option('--no-browser', 'do not start a browser')
    .addOption(
      new Option('--port <n>', 'listen on this port, for an SSH tunnel')
        .argParser(wholeNumberArgument(0, 65535))
        .default(0, 'any'),
    )
    .option('--example', 'open a copy of the example project')
    .action(open);
}
