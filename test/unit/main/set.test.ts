import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { cliPath, patchwindow } from '../../support/cli';
import { maintenance } from '../../support/dialect-samples';
import { readFiles } from '../../support/folders';
import { scratch } from '../../support/scratch';

const rings = {
  'main.tf': `variable "rings" {
  type = map(object({ at = string, length = optional(string, "02:00") }))
}

locals {
  zone = "UTC"
}

module "window" {
  source   = "./window"
  for_each = var.rings
  name     = "mc-\${each.key}"
  settings = merge(each.value, { zone = local.zone })
}
`,
  'terraform.tfvars':
    'rings = {\n  test = { at = "20:00" }\n  prod = {\n    at     = "22:00"\n    length = "03:30" # slow\n  }\n}\n',
  'window/main.tf': `variable "name" {}\nvariable "settings" {}\n${maintenance}`
    .replace('= "prod"', '= var.name')
    .replace('22:00"', '${var.settings.at}"')
    .replace('"03:00"', 'var.settings.length')
    .replace('"UTC"', 'var.settings.zone')
    .replace('"IfRequired"', 'title(lower("NEVER"))'),
};

/** `changed` has the files that are no longer as they were. */
function set(files, ...args) {
  const folder = scratch(files);
  const result = patchwindow(folder, ['set', '.', ...args, '--now', '2027-01-01T00:00:00Z']);
  const after = Object.entries(readFiles(folder));
  return { ...result, changed: Object.fromEntries(after.filter(([path, text]) => files[path] !== text)) };
}

describe('set, on code', () => {
  it('changes one value where it is written, and prints the diff', () => {
    expect(set(rings, 'mc-prod', 'durationMinutes=180')).toEqual({
      status: 0,
      stderr: '',
      changed: { 'terraform.tfvars': rings['terraform.tfvars'].replace('03:30', '03:00') },
      stdout: `--- terraform.tfvars
+++ terraform.tfvars
@@ -3,5 +3,5 @@
   prod = {
     at     = "22:00"
-    length = "03:30" # slow
+    length = "03:00" # slow
   }
 }

Changed 1 file.
`,
    });
  });

  it('overrides a default for one schedule, and leaves the default alone', () => {
    expect(set(rings, 'mc-test', 'durationMinutes=180').changed).toEqual({
      'terraform.tfvars': rings['terraform.tfvars'].replace('"20:00"', '"20:00", length = "03:00"'),
    });
  });

  it('changes a shared value only with --all', () => {
    const refused = set(rings, 'mc-test', 'timeZone=Asia/Tokyo');
    expect(refused).toMatchObject({
      status: 1,
      stderr: 'Nothing was written. Add --all to change mc-prod too.\n',
    });
    expect(refused.changed).toEqual({});
    expect(set(rings, 'mc-test', 'timeZone=Asia/Tokyo', '--all').changed).toEqual({
      'main.tf': rings['main.tf'].replace('UTC', 'Tokyo Standard Time'),
    });
  });

  it('edits the var-file that was given', () => {
    const files = { ...rings, 'live.tfvars': 'rings = { live = { at = "01:00" } }\n' };
    expect(set(files, 'mc-live', 'localTime=02:00', '--var-file', 'live.tfvars').changed).toEqual({
      'live.tfvars': 'rings = { live = { at = "02:00" } }\n',
    });
  });

  it.each([
    [['mc-prod', 'durationMinutes=180', '--dry-run'], 0, /\+    length = "03:00"[^]*dry run/],
    [['mc-prod', 'durationMinutes=210'], 0, /Nothing to change/],
    [
      ['mc-prod', 'durationMinutes=180', 'reboot=Always'],
      1,
      /^window\/main.tf:19: .*\n  19 \| reboot = title\(lower\("NEVER"\)\)\n/,
    ],
    [['mc-prod', 'durationMinutes=500'], 1, /3 h 55 min/],
    [['mc-prd', 'durationMinutes=180'], 2, /Did you mean mc-prod\?/],
    [['mc-prod', 'duration=180'], 2, /Did you mean durationMinutes\?/],
    [['mc-prod', 'durationMinutes=long'], 2, /takes a number, not "long"/],
    [['mc-prod', 'reboot+=Never'], 2, /not a list/],
    [['mc-prod', 'windows.exclude-=7'], 2, /windows.exclude has no "7"/],
    [['mc-prod'], 2, /Give either/],
    [['mc-prod', 'reboot=Never', '--remove'], 2, /Give either/],
  ])('writes nothing for %j', (args, status, message) => {
    const result = set(rings, ...args);
    expect(result.stdout + result.stderr).toMatch(message);
    expect([result.status, result.changed]).toEqual([status, {}]);
  });

  it('asks which root is meant', () => {
    const files = { 'dev/main.tf': maintenance, 'live/main.tf': maintenance };
    expect(set(files, 'prod', '--remove')).toMatchObject({
      status: 2,
      stderr: '2 schedules are named "prod". Give one of these:\n  dev:prod\n  live:prod\n',
    });
    expect(Object.keys(set(files, 'live:prod', 'reboot=Never').changed)).toEqual(['live/main.tf']);
  });
});

describe('set, on a project file', () => {
  const entry = `    {
      "name": "web", // the shop
      "timeZone": "Europe/Berlin",
      "start": "2027-02-01T22:00",
      "durationMinutes": 120,
      "recurrence": { "kind": "weekly", "weekdays": ["Sunday"] }
    }`;
  const file = (schedules) => ({
    'patchwindow.json': `{\n  "formatVersion": 2,\n  "name": "shop",\n  "schedules": [${schedules}]\n}\n`,
  });
  const one = (text) => file(`\n${text}\n  `);

  it.each([
    [['durationMinutes=180', 'localTime=23:30'], one(entry.replace('120', '180').replace('22:00', '23:30'))],
    [['recurrence.weekdays+=sat'], one(entry.replace('"Sunday"', '"Sunday", "Saturday"'))],
    [['recurrence.kind=daily'], one(entry.replace('"weekly", "weekdays": ["Sunday"]', '"daily"'))],
    [['--remove'], file('')],
    [['durationMinutes=20'], {}],
    [['--copy-as', 'WEB'], {}],
  ])('%j', (args, changed) => {
    const result = set(one(entry), 'web', ...args);
    expect([result.changed, result.status]).toEqual([changed, Object.keys(changed).length > 0 ? 0 : 1]);
  });
});

it('writes even when the reader of its output has stopped', async () => {
  const folder = scratch(rings);
  const child = spawn(process.execPath, [cliPath, 'set', '.', 'mc-prod', 'durationMinutes=180'], {
    cwd: folder,
  });
  child.stdout.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(readFiles(folder)['terraform.tfvars']).toContain('"03:00" # slow');
});
