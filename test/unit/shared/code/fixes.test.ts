import { expect, it } from 'vitest';
import {
  armMaintenance,
  automationBlock,
  leftAfterFixOf,
  maintenanceBlock,
  shown,
  sourceOf,
  templateOf,
} from '../../../support/code';
import { rewriteFor, rewritten } from '../../../support/rewrite';

const ticking = '${formatdate("YYYY-MM-DD", timeadd(timestamp(), "24h"))}';
const stored = 'resource "time_offset" "next" {\noffset_days = 1\n}\n';
const month = (recur_every) => maintenanceBlock({ recur_every }).replace('linux', 'windows');

it.each([
  ['start-drifts', automationBlock({ start_time: `"${ticking}T18:00:00Z"` })],
  ['start-drifts', maintenanceBlock({ start_date_time: `"${ticking} 18:00"` })],
  [
    'start-drifts',
    templateOf([armMaintenance({ startDateTime: "[concat(parameters('day'), ' 18:00')]" })], {
      parameters: { day: { type: 'string', defaultValue: "[utcNow('yyyy-MM-dd')]" } },
    }),
  ],
  ['start-goes-stale', automationBlock({ start_time: '"2026-03-06T18:00:00Z"' })],
  [
    'start-goes-stale',
    automationBlock({ start_time: `"\${substr(time_offset.next.rfc3339, 0, 10)}T18:00:00Z"` }) + stored,
  ],
  ['offset-mismatch', automationBlock({ start_time: `"${ticking}T18:00:00+02:00"` })],
  [
    'offset-mismatch',
    automationBlock({ start_time: `"${ticking}T18:00:00+02:00"`, timezone: '"Europe/Berlin"' }),
  ],
  [
    'offset-mismatch',
    automationBlock({ start_time: '"2027-01-08T18:00:00+02:00"', timezone: '"Europe/Berlin"' }),
  ],
  ['time-zone-unknown', maintenanceBlock({ time_zone: '"Europe/Paris"' })],
  ['date-invalid', maintenanceBlock({ start_date_time: '"2027-02-01T03:00:00Z"' })],
  ['duration-out-of-range', maintenanceBlock({ duration: '"PT2H"' })],
  ['patch-mode-missing', maintenanceBlock({}, { in_guest_user_patch_mode: undefined })],
  ['tag-key-case', maintenanceBlock({}, { tags: '{ Owner = "ops" }' })],
  ['classification-invalid', maintenanceBlock().replace('"Security"', '"security"')],
  ['recurrence-invalid', month('"Month"')],
  ['recurrence-invalid', month('"Month Second Tuesday Offset11"')],
  ['before-patch-tuesday', month('"Month Second Saturday"')],
])('the fix for %s mends it, in case %#', (code, files) => {
  const source = sourceOf(files);
  const { findings } = shown(files);
  const [fix] = findings.find((finding) => finding.code === code).fixes;
  const { changes } = rewritten(Object.fromEntries(source.files), rewriteFor(fix));
  const left = shown(new Map([...source.files, ...changes.map(({ path, after }) => [path, after])])).findings;
  expect(left.filter((finding) => finding.code === code)).toMatchObject(leftAfterFixOf(code));
});
