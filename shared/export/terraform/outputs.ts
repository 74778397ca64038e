import type { Target } from '../../project/export-formats';
import { entryNameOf, type CompleteSchedule } from '../../schedule/complete';
import {
  attributes,
  block,
  call,
  code,
  comment,
  ref,
  type BodyNode,
  type Item,
  type ValueNode,
} from '../../syntax/hcl/nodes';
import { printValue } from '../../syntax/hcl/print';
import { placedFor } from '../deployment';
import { nameIn, scheduleAddress, scheduleLabels } from './addresses';
import { localOf, type Family } from './family';
import { automationAccount, resourceGroup } from './places';

const idPaths = { 'update-manager': 'configuration.id', automation: 'schedule.schedule.id' } as const;

/** With azurerm the legacy Brick has only the deployment's ID, so the schedule's own is put together. */
function idOf(schedule: CompleteSchedule, { deployment, target }: Family): ValueNode {
  if (schedule.kind !== 'automation-update')
    return code(`${scheduleAddress(schedule)}.${idPaths[schedule.kind]}`);
  const place = placedFor(schedule, deployment);
  return call(
    'format',
    '%s/providers/Microsoft.Automation/automationAccounts/%s/softwareUpdateConfigurations/%s',
    ref(`${resourceGroup(place, target).code}.id`),
    automationAccount(place, target),
    schedule.name,
  );
}

function idsOf(family: Family): ValueNode {
  const { kind, originals } = family;
  const isPlain = kind !== 'automation-update' && originals.every(({ nameInProject }) => !nameInProject);
  if (!isPlain) return Object.fromEntries(originals.map((each) => [entryNameOf(each), idOf(each, family)]));
  const id = `module.${scheduleLabels[kind]}[lower(name)].${idPaths[kind]}`;
  return code(`{ for name in keys(${family.local('schedules').code}) : name => ${id} }`);
}

function merged(maps: readonly ValueNode[]): ValueNode {
  const [only = {}] = maps;
  const lines = maps.flatMap((map) => `${printValue(map)},`.split('\n')).map((line) => `  ${line}`);
  return maps.length > 1 ? code('merge(', ...lines, ')') : only;
}

/**
 * Stops the apply of a saved plan that a pause has overtaken. On a resource, the condition would block
 * creates whose destroys have run. On an output it fails last, and also when the plan is empty.
 */
function stalePlanGuard(families: readonly Family[], target: Target): { locals: BodyNode; condition: Item } {
  const maps = families.map((family) => family.local('deployed'));
  const all = printValue(maps.length > 1 ? call('merge', ...maps) : (maps[0] ?? {}));
  const missed = localOf(target, 'pauses_missed').code;
  const value = code(
    `[for schedule in ${all} : schedule.name if anytrue([`,
    '  for from in compact([for pause in schedule.pauses : try(pause.apply_from, null)]) :',
    '  timecmp(plantimestamp(), from) < 0 && timecmp(timestamp(), from) >= 0',
    '])]',
  );
  return {
    locals: [
      comment(
        'A saved plan keeps the time at which it was made, so it knows of no pause that has opened since.',
      ),
      block('locals', [], attributes({ [nameIn(target, 'pauses_missed')]: value })),
    ],
    condition: block(
      'precondition',
      [],
      attributes({
        condition: code(`length(${missed}) == 0`),
        error_message: code(
          `"This plan was made before a pause fell due, so it has not paused \${join(", ", ${missed})}. Plan and apply again now."`,
        ),
      }),
    ),
  };
}

/** Extra runs are left out: nothing should come to depend on them. */
export function outputsOf(families: readonly Family[], target: Target): BodyNode {
  const used = families.filter(({ originals }) => originals.length > 0);
  const guard = used.length > 0 ? stalePlanGuard(used, target) : null;
  const description =
    'The Azure ID of each schedule, by its name in the project, for policies and other roots.';
  const output = attributes({ description, value: merged(used.map(idsOf)) });
  return [
    ...(guard?.locals ?? []),
    block('output', [nameIn(target, 'schedule_ids')], output, guard?.condition ?? false),
  ];
}
