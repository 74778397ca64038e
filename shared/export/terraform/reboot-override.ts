import type { Provider, Target } from '../../project/export-formats';
import { modulesFolder } from '../../project/export-roots';
import { lastPartOf } from '../../support/paths';
import { listInWords } from '../../support/words';
import { attributes, block, comment, ref } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';
import type { Deployment, ExportedFiles } from '../deployment';
import type { ExportRecord, Memory } from '../record/record';
import { providerOf } from './addresses';
import { brickName } from './brick';

// Azure can answer Never with NeverReboot, which would show in every plan. Only ignore_changes hides that,
// and it also hides a real change. It cannot depend on a value, and a second resource that has it would put the
// configuration at risk of being destroyed. So it is in a file of its own, which an export that changes a setting leaves out.

const fileName = 'reboot_override.tf';

const byProvider = {
  // azurerm corrects AlwaysReboot itself.
  azurerm: {
    type: 'azurerm_maintenance_configuration',
    path: 'install_patches[0].reboot',
    respelt: ['Never'],
  },
  azapi: {
    type: 'azapi_resource',
    path: 'body.properties.installPatches.rebootSetting',
    respelt: ['Never', 'Always'],
  },
};

export const isRebootOverride = (path: string): boolean => lastPartOf(path) === fileName;

export function rebootsOf({ schedules }: Deployment): Record<string, string> {
  return Object.fromEntries(
    schedules.flatMap(({ kind, name, reboot }) => (kind === 'update-manager' ? [[name, reboot]] : [])),
  );
}

function overrideOf(provider: Provider): string {
  const { type, path } = byProvider[provider];
  return printHcl([
    comment(
      'Azure can answer the reboot setting in another spelling, which would show as a change in every plan.\nDelete this file to apply a real change of that setting, and then export again.',
    ),
    block('resource', [type, 'this'], block('lifecycle', [], attributes({ ignore_changes: [ref(path)] }))),
  ]);
}

const settingsIn = ({ roots }: Memory): [name: string, reboot: string][] =>
  Object.values(roots).flatMap(({ reboots }) => Object.entries(reboots));

/** For all roots together, as they share the Brick. */
export function rebootOverride(
  last: ExportRecord | null,
  memory: Memory,
  target: Target,
): { files: ExportedFiles; notices: string[] } {
  const provider = providerOf(target);
  const needsIt = (settings: readonly [string, string][]): boolean =>
    settings.some(([, reboot]) => byProvider[provider].respelt.includes(reboot));
  const [before, after] = [last ? settingsIn(last) : [], settingsIn(memory)];
  if (!needsIt(after)) return { files: new Map(), notices: [] };

  const earlier = new Map(before);
  const changed = after.filter(([name, reboot]) => (earlier.get(name) ?? reboot) !== reboot);
  if (changed.length > 0) {
    const names = listInWords(changed.map(([name]) => name));
    const notice = `This changes the reboot setting of ${names}. Apply it, and then export again. Until you do, a plan may show a harmless change, because Azure returns that setting in another spelling.`;
    return { files: new Map(), notices: [notice] };
  }
  const path = `${modulesFolder}/${brickName(provider, 'configuration')}/${fileName}`;
  const comesBack = last !== null && needsIt(before) && !(path in last.files);
  const notice = `${fileName} makes Terraform ignore changes to the reboot setting. If your last change to it is not applied yet, apply it before you commit this file.`;
  return { files: new Map([[path, overrideOf(provider)]]), notices: comesBack ? [notice] : [] };
}
