import { checkCodeSchedules, checkProgramme } from '../../shared/checks/check';
import { coverageOf } from '../../shared/programme/coverage/coverage';
import { runsOfRule } from '../../shared/schedule/rule-runs';
import { timingOf } from '../../shared/schedule/timing';
import { take } from '../../shared/support/collections';
import { isoInZone } from '../../shared/time/format';
import { edit } from '../../shared/workspace/edit/edit';
import { withState } from '../../shared/workspace/edit/verdict';
import { now } from './projects';
import { carriedOut, codeIn, workspaceIn } from './rewrite';

/** An instant of 2027, in UTC. */
export const on = (text) => Date.parse(`2027-${text.includes('T') ? text : `${text}T00:00`}Z`);

/** Weekly on Saturdays at 22:00 UTC, unless `window` says otherwise. In January 2027 those are the 2nd, 9th and 16th. */
export function configuration(window = {}, { label = 'prod', name = `"${label}"`, more = '' } = {}) {
  const values = {
    start_date_time: '"2026-06-01 22:00"',
    duration: '"03:00"',
    time_zone: '"UTC"',
    recur_every: '"1Week Saturday"',
    ...window,
  };
  return `resource "azurerm_maintenance_configuration" "${label}" {
  name                     = ${name}
  resource_group_name      = "rg"
  location                 = "westeurope"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"

  window {
${Object.entries<string>(values)
  .map(([key, value]) => `    ${key.padEnd(15)} = ${value}`)
  .join('\n')}
  }

  install_patches {
    reboot = "IfRequired"
    linux { classifications_to_include = ["Critical"] }
  }
${more}}
`;
}

export const projectIn = (files) => JSON.parse(files['patchwindow.json'] ?? '{}');

/** As an edit of patchwindow.json by hand. */
export const withSettings = (files, settings) => ({
  ...files,
  'patchwindow.json': JSON.stringify({
    formatVersion: 2,
    name: 'repo',
    schedules: [],
    ...projectIn(files),
    ...settings,
  }),
});

/** What Azure would run, going by the code alone. */
export function runsInAzure(files, { name = '', at = now, count = 3, ...inputs } = {}) {
  return codeIn({ ...files, 'patchwindow.json': undefined }, inputs)
    .schedules.filter(({ schedule }) => schedule.name.startsWith(name))
    .map(({ schedule }) => timingOf(schedule))
    .flatMap((timing) =>
      take(runsOfRule(timing, at), count).map(({ start }) => isoInZone(start, timing.zone)),
    )
    .sort()
    .slice(0, count)
    .map((text) => text.slice(5, 16).replace('T22:00', ''))
    .join(' ');
}

export function findingsOf(files, code, { at = now, ...inputs } = {}) {
  const { programme, inCode } = workspaceIn(files, inputs);
  const all = [
    ...checkCodeSchedules(inCode, at),
    ...checkProgramme(programme, coverageOf(programme, null), at),
  ];
  return all.filter((finding) => finding.code === code || finding.severity === code);
}

/** As `check --fix`. */
export function fixed(files, { at = now, ...inputs } = {}) {
  const plan = edit(workspaceIn(files, inputs), { kind: 'fixes' }, at);
  return { ...carriedOut(files, plan), reasons: withState('refused', plan).map(({ reason }) => reason) };
}
