import type { Provider } from '../../project/export-formats';
import { guidPattern } from '../../schedule/azure-names';
import { lastPartOf } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { parseHcl } from '../../syntax/hcl/parse';
import { quote } from '../../syntax/hcl/print';
import { argumentOf, blocksOf, entryOf, plainText } from '../../syntax/hcl/query';
import type { Block } from '../../syntax/hcl/syntax';
import type { ExportedFiles } from '../deployment';
import { identityOf, scopeIdentity } from '../record/holdings';
import { expiryOf, type OldExport, type OldHolding, type OldSchedule } from './old-export';

export const oldAliasOf = (subscription: string): string =>
  `subscription_${subscription.replaceAll('-', '_')}`;

/** Those that had module calls or providers. */
const oldFiles = ['main.tf', 'patching.tf', 'terraform.tf'];

const wrappers = [
  { kind: 'update-manager', source: 'wrapper-update-manager', brick: 'configuration' },
  { kind: 'automation', source: 'wrapper-runbook-schedule', brick: 'schedule' },
  { kind: 'automation-update', source: 'wrapper-legacy-update', brick: 'update' },
] as const;

const scopeTypes = { azurerm: 'azurerm_maintenance_assignment_dynamic_scope', azapi: 'azapi_resource' };

const textAt = (block: Block | undefined, name: string, key?: string): string | undefined =>
  plainText(key === undefined ? argumentOf(block, name) : entryOf(argumentOf(block, name), key)?.value);

const labelOf = ({ labels }: Block): string => labels[0]?.value ?? '';

const providerOfCall = (call: Block): Provider =>
  textAt(call, 'source')?.includes('/terraform-azapi-') ? 'azapi' : 'azurerm';

function scopeNamesIn(call: Block): string[] {
  const filters = argumentOf(call, 'scope_filters');
  return filters?.kind === 'object' ? filters.entries.flatMap(({ key }) => plainText(key) ?? []) : [];
}

function expiryIn(call: Block): number {
  const window = (key: string): string | undefined => textAt(call, 'configuration_window', key);
  const rule = (key: string): string | undefined => textAt(call, 'start_rule', key);
  return window('time_zone')
    ? expiryOf(window('expiration_date_time'), window('time_zone'))
    : expiryOf(rule(rule('frequency') === 'OneTime' ? 'first_run' : 'end'));
}

function scopesIn(call: Block, ownSubscription: string | null): OldHolding[] {
  const other = /-in-([\da-f-]{36})$/.exec(labelOf(call))?.[1];
  const module = `module.${labelOf(call)}${other ? '' : '.module.scope'}`;
  const provider = providerOfCall(call);
  return scopeNamesIn(call).map((name) => ({
    identity: scopeIdentity(other ?? ownSubscription, name),
    address: `${module}.${scopeTypes[provider]}.this[${quote(name)}]`,
    provider,
  }));
}

/** Each is a Brick and not its Wrapper, whose label may be that of a new call: patchwindow_events, say. */
function readCall(
  call: Block,
  calls: ReadonlyMap<string, Block>,
): { schedule: OldSchedule; holdings: OldHolding[] }[] {
  const wrapper = wrappers.find(({ source }) => textAt(call, 'source')?.endsWith(`-patchwindow-${source}`));
  const name = wrapper && textAt(call, `${wrapper.brick}_name`);
  if (!wrapper || name === undefined) return [];
  const { kind, brick } = wrapper;
  const holding = (what: string, block: Block | undefined | false, inside = ''): OldHolding[] =>
    block
      ? [
          {
            identity: identityOf(what, name),
            address: `module.${labelOf(block)}${inside}`,
            provider: providerOfCall(block),
          },
        ]
      : [];
  const inner = `.module.${brick}`;
  const holdings = [
    ...holding(kind, call, inner).map((each) => (kind === 'update-manager' ? each : { ...each, inner })),
    ...holding('machines', argumentOf(call, 'assignment_machines') && call, '.module.assignment'),
    ...holding('arc-machines', calls.get(`${labelOf(call)}-arc`)),
    ...holding('events', calls.get(`${labelOf(call)}-events`)),
  ];
  return [{ schedule: { name, kind, expires: expiryIn(call), deletes: [] }, holdings }];
}

/** Null unless the files of this root are of format 1. */
export function readOldTerraform(files: ExportedFiles, ownSubscription: string | null): OldExport | null {
  const parsed = [...files]
    .filter(([path]) => oldFiles.includes(lastPartOf(path)))
    .map(([path, text]) => parseHcl(text, path));
  const calls = parsed
    .flatMap((file) => blocksOf(file, 'module'))
    .filter((call) => /^patchwindow_[\w-]+$/.test(labelOf(call)) && !argumentOf(call, 'for_each'));
  const byLabel = new Map(calls.map((call) => [labelOf(call), call]));
  const read = calls.flatMap((call) => readCall(call, byLabel));
  const subscriptions = parsed
    .flatMap((file) => blocksOf(file, 'provider'))
    .flatMap((provider) => {
      const id = textAt(provider, 'subscription_id') ?? '';
      return guidPattern.test(id) && textAt(provider, 'alias') === oldAliasOf(id) ? [id] : [];
    });
  if (read.length + subscriptions.length === 0) return null;
  const broken = parsed.find(({ problems }) => problems.length > 0);
  if (broken)
    throw new UserError(
      `${broken.path} in the export folder is not valid Terraform, so what it deploys is unknown. Restore it from Git.`,
    );
  return {
    schedules: read.map(({ schedule }) => schedule),
    assignments: calls.flatMap(scopeNamesIn),
    holdings: [
      ...read.flatMap(({ holdings }) => holdings),
      ...calls.flatMap((call) => scopesIn(call, ownSubscription)),
    ],
    subscriptions,
  };
}
