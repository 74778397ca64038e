import type { Target } from '../../project/export-formats';
import type { CompleteSchedule } from '../../schedule/complete';
import { whatAnExtraRunReaches } from '../../schedule/extra-runs';
import {
  describeCauses,
  describePeriod,
  describeResuming,
  whatAPauseRestsOn,
} from '../../schedule/pause-words';
import { services } from '../../schedule/services';
import { groupBy } from '../../support/collections';
import { capitalised } from '../../support/words';
import type { Deployment } from '../deployment';
import { settingOf, urlWarnings } from '../event-notices';
import { webhooksOf } from '../event-values';
import { pausesInOrder } from '../pause-notices';
import { declarationsOf, type ExportedModule } from './brick';
import { secretVariables, secretWarnings } from './secrets';

/** Keeps a user's text from being read as Markdown or HTML. */
function plain(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~#$!]/g, '\\$&').replace(/[\s\p{Cc}]+/gu, ' ');
}

function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const document = (...paragraphs: readonly string[]): string => `${paragraphs.join('\n\n')}\n`;

/** The summary is the last comment before the first block of main.tf that stands on its own. */
function summaryOf(module: ExportedModule): string {
  const comments = /^(?:(?:#.*\n)+\n)+/.exec(module.files.get('main.tf') ?? '')?.[0] ?? '';
  return comments.trim().split('\n\n').at(-1)?.replace(/^# /gm, '') ?? '';
}

export function moduleReadme(module: ExportedModule): string {
  const inputs = declarationsOf(module, 'variable').map(({ name, description, required }) => [
    `\`${name}\``,
    description,
    required ? 'yes' : 'no',
  ]);
  const outputs = declarationsOf(module, 'output').map(({ name, description }) => [
    `\`${name}\``,
    description,
  ]);
  return document(
    `# ${module.name}`,
    summaryOf(module),
    'Written by Patchwindow, which will not overwrite a change made here without asking.',
    '<!-- BEGIN_TF_DOCS -->\n## Inputs',
    table(['Name', 'Description', 'Required'], inputs),
    '## Outputs',
    `${table(['Name', 'Description'], outputs)}\n<!-- END_TF_DOCS -->`,
  );
}

function webhookSection(schedules: readonly CompleteSchedule[], target: Target): string[] {
  const rows = webhooksOf(schedules).map((webhook) => [
    `\`${settingOf(webhook, target)}\``,
    plain(webhook.description),
  ]);
  if (rows.length === 0) return [];
  return [
    '## Webhooks',
    `Before you plan, set these environment variables from your secret store.\n${urlWarnings(target).join('\n')}`,
    table(['Environment variable', 'Value'], rows),
  ];
}

function secretSection(deployment: Deployment, target: Target): string[] {
  const rows = secretVariables(deployment, target).map((input) => [
    `\`${settingOf(input, target)}\``,
    plain(input.description),
  ]);
  if (rows.length === 0) return [];
  return [
    '## Secrets',
    `Before you plan, set these environment variables from your secret store.\n${secretWarnings.join('\n')}`,
    table(['Environment variable', 'Value'], rows),
  ];
}

function pauseSection(schedules: readonly CompleteSchedule[]): string[] {
  const each = pausesInOrder(schedules).map(({ schedule: { name, timing }, pause }) => ({
    name,
    cells: [
      capitalised(describeCauses(pause)),
      `${capitalised(describePeriod(pause, timing.zone))}.`,
      describeResuming(pause, timing.zone),
    ],
  }));
  const rows = Array.from(groupBy(each, ({ cells }) => cells.join('\n')).values(), (alike) =>
    [alike.map(({ name }) => name).join(', '), ...alike[0].cells].map(plain),
  );
  if (rows.length === 0) return [];
  return [
    '## Pauses',
    'Azure cannot exclude dates from a schedule. To pause one for a freeze or a skipped run, this code moves its start\ndate past those runs. **You must plan and apply within the times below.** Until you do, the schedule runs as usual.',
    table(['Schedules', 'Cause', 'When to apply', 'Afterwards'], rows),
    'Run `patchwindow next` in the project to see which pauses need an apply now.',
    [
      '- If you apply before the first time, nothing changes yet.',
      '- If you apply between the two times, the start moves, and the next plan is empty.',
      '- If nobody has applied by the second time, machines are patched during the pause. A late apply stops the runs that are left.',
    ].join('\n'),
    'A plan that was saved before the first time fails if you apply it after that time. Plan again.',
    whatAPauseRestsOn,
  ];
}

function extraRunSection(schedules: readonly CompleteSchedule[]): string[] {
  if (schedules.every(({ extraOf }) => extraOf === undefined)) return [];
  return [
    '## Extra runs',
    `${whatAnExtraRunReaches}\nThe first apply after the run has finished deletes that copy.`,
  ];
}

export function rootReadme(deployment: Deployment, target: Target): string {
  const { name: projectName, schedules } = deployment;
  const rows = schedules.map(({ name, ring, kind, sentence }) =>
    [name, ring ?? '', services[kind].label, sentence].map(plain),
  );
  return document(
    `# Patch schedules: ${plain(projectName)}`,
    'Written by Patchwindow from `patchwindow.json`. Change that file and export again.\nPut your backend in a file of its own, such as `backend.tf`. An export changes only the files that it wrote.\nThe schedules are in `schedules.tf`, and `main.tf` deploys them.',
    '```sh\nterraform init\nterraform plan\n```',
    table(['Schedule', 'Ring', 'Service', 'Runs'], rows),
    'An Azure VM is patched on a schedule only if it has `patch_mode = "AutomaticByPlatform"` and\n`bypass_platform_safety_checks_on_user_schedule_enabled = true`.',
    'The output `schedule_ids` has the Azure ID of each schedule, for use in an Azure Policy assignment or another root module.',
    ...pauseSection(schedules),
    ...extraRunSection(schedules),
    ...webhookSection(schedules, target),
    ...secretSection(deployment, target),
  );
}
