import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';

const { env } = process;

function findElectron() {
  if (process.platform === 'linux' && !env.DISPLAY) return undefined;
  if (env.ELECTRON_OVERRIDE_DIST_PATH) return join(env.ELECTRON_OVERRIDE_DIST_PATH, 'electron');
  const marker = 'node_modules/electron/path.txt';
  return existsSync(marker) ? resolve('node_modules/electron/dist', readFileSync(marker, 'utf8')) : undefined;
}

/** What some suites need beyond Node. An absent one is undefined. */
export const tools = {
  terraform: env.PATCHWINDOW_TEST_TERRAFORM,
  bicep: env.PATCHWINDOW_TEST_BICEP,
  terragrunt: env.PATCHWINDOW_TEST_TERRAGRUNT,
  azureData: env.PATCHWINDOW_TEST_AZURE_DATA,
  chromium:
    env.PATCHWINDOW_TEST_CHROMIUM ??
    ['chromium', 'chromium-browser', 'google-chrome']
      .map((name) => which.sync(name, { nothrow: true }))
      .find(Boolean),
  electron: findElectron(),
  get mounts() {
    return spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0;
  },
};

const howToGet = {
  mounts: 'a mount namespace. Run it on Linux, as root or with user namespaces allowed',
  terraform:
    'Terraform, OpenTofu, TFLint and the azurerm provider. Set PATCHWINDOW_TEST_TERRAFORM as docs/contributing/development.md shows',
  bicep: 'Bicep. Set PATCHWINDOW_TEST_BICEP as docs/contributing/development.md shows',
  terragrunt: 'Terragrunt. Set PATCHWINDOW_TEST_TERRAGRUNT as docs/contributing/development.md shows',
  azureData:
    "Microsoft's schemas and type data. Set PATCHWINDOW_TEST_AZURE_DATA as docs/contributing/development.md shows",
  chromium: 'Chromium. Install it, or set PATCHWINDOW_TEST_CHROMIUM to its path',
  electron:
    "Electron's binary and a display. Run `npx install-electron`, and use xvfb-run where there is no display",
};

const announced = new Set();

/** True if the suite must be skipped. It then says so once, with how to get what it lacks. */
export function lacks(suite, ...needs) {
  const absent = needs.filter((need) => !tools[need]);
  for (const line of absent.map((need) => `Skipping "${suite}": it needs ${howToGet[need]}.\n`)) {
    if (!announced.has(line)) process.stderr.write(line);
    announced.add(line);
  }
  return absent.length > 0;
}

/** The variables with which `bicep` is found, and starts. */
export const bicepEnvironment = () => ({
  CONDA_PREFIX: tools.bicep,
  DOTNET_ROOT: join(tools.bicep, 'lib/dotnet'),
  PATH: join(tools.bicep, 'bin'),
});
