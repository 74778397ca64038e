import { describe, expect, it } from 'vitest';
import { automation, jobSchedule } from '../support/dialect-samples';
import { writeFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { configuration, fixed, withSettings } from '../support/paused-code';
import { vmId } from '../support/projects';
import { rewritten } from '../support/rewrite';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = "pauses in the user's own code, with the real provider against the mock";

// Both run on Saturdays: 3, 10, 17 and 24 March 2040.
const job = automation
  .replace('2027-02-01T22:00:00+01:00', '2040-02-25T22:00:00+01:00')
  .replace('["Sunday", "Monday"]', '["Saturday"]');
const scope = `
resource "azurerm_maintenance_assignment_dynamic_scope" "web" {
  name                         = "prod-web"
  maintenance_configuration_id = azurerm_maintenance_configuration.prod.id

  filter {
    locations = ["westeurope"]
  }
}
`;
const code = withSettings(
  {
    'main.tf': `provider "azurerm" {\n  features {}\n}\n\n${configuration({ start_date_time: '"2040-01-02 22:00"' })}${scope}\n${job}${jobSchedule}`,
  },
  { ringOf: { nightly: 'prod' } },
);
const at = Date.parse('2040-03-01T00:00Z');
const byPolicy = `${vmId('by-policy')}/providers/Microsoft.Maintenance/configurationAssignments/policy`;

function inAzure({ store }) {
  const held = (pattern) =>
    [...store].filter(([key]) => pattern.test(key)).map(([, { properties }]) => properties);
  const { maintenanceConfigurationId } = store.get(byPolicy.toLowerCase()).properties;
  const [{ startTime, advancedSchedule }] = held(/schedules\/nightly$/);
  return {
    // It is found as the machine that a policy assigned finds it.
    window: store.get(maintenanceConfigurationId.toLowerCase()).properties.maintenanceWindow,
    configurations: held(/maintenanceconfigurations\//).length,
    job: [Date.parse(startTime), advancedSchedule?.weekDays],
    links: held(/jobschedules\//).map(({ schedule, runbook }) => [schedule.name, runbook.name]),
  };
}

const startingOn = (prod, nightly = prod) => ({
  window: {
    startDateTime: `2040-${prod} 22:00`,
    recurEvery: '1Week Saturday',
    duration: '03:00',
    timeZone: 'UTC',
  },
  configurations: 1,
  job: [Date.parse(`2040-${nightly}T22:00+01:00`), ['Saturday']],
  links: [['nightly', 'Patch']],
});

describe.skipIf(lacks(suite, 'terraform')).each(['terraform', 'tofu'])(`${suite}: %s`, (tool) => {
  it('carries out a skip, a freeze and their removal, and keeps every assignment and link', async () => {
    const rig = await rigForTest();
    const folder = scratch(code);
    const attempt = (files, ...args) => {
      writeFiles(folder, new Map(Object.entries(files)));
      rig.writes.length = 0;
      return rig.attempt(folder, tool, ...args);
    };
    const apply = async (files) =>
      expect(await attempt(files, 'apply', '-auto-approve')).toMatchObject({ status: 0 });
    const inBoth = (files, edit) =>
      ['prod', 'nightly'].reduce((each, name) => rewritten(each, edit, name, { at }).after, files);

    await rig.run(folder, tool, 'init');
    await apply(code);
    const [id] = [...rig.store.keys()].filter((key) => key.endsWith('/maintenanceconfigurations/prod'));
    rig.store.set(byPolicy.toLowerCase(), { id: byPolicy, properties: { maintenanceConfigurationId: id } });

    const skipped = inBoth(code, 'skipRuns+=2040-03-03');
    await apply(skipped);
    expect(inAzure(rig)).toEqual(startingOn('03-10'));
    const deleted = rig.writes.filter(({ method }) => method === 'DELETE');
    expect(deleted.map((write) => write.id.split('/').at(-2))).toEqual(['jobSchedules', 'schedules']);

    const frozen = fixed(withSettings(skipped, { freezes: [{ from: '2040-03-10', to: '2040-03-18' }] }), {
      at,
    }).after;
    await apply(frozen);
    expect(inAzure(rig)).toEqual(startingOn('03-24'));

    const restored = inBoth(fixed(withSettings(frozen, { freezes: [] }), { at }).after, 'skipRuns=');
    await apply(restored);
    expect(inAzure(rig)).toEqual(startingOn('01-02', '03-03'));
    expect(await attempt(restored, 'plan', '-detailed-exitcode')).toMatchObject({ status: 0 });

    const extra = inBoth(restored, 'extraRuns+=2040-03-06T10:00');
    await apply(extra);
    expect(inAzure(rig)).toMatchObject({ configurations: 2, links: { length: 2 } });
    expect(await attempt(extra, 'fmt', '-check', '-diff')).toMatchObject({ status: 0, stdout: '' });
    // Terraform's clock cannot be set, so the extra runs move into the past.
    await apply({ 'main.tf': extra['main.tf'].replaceAll(/2040-03-06(?=[T ])/g, '2020-03-06') });
    expect(rig.writes.map(({ method }) => method)).toEqual(Array(4).fill('DELETE'));
    expect(inAzure(rig)).toEqual(startingOn('01-02', '03-03'));

    // An apply that comes after the new start stops before it deletes the schedule.
    const late = { 'main.tf': restored['main.tf'].replace('2040-03-03T', '2020-03-07T') };
    expect((await attempt(late, 'apply', '-auto-approve')).output).toContain(
      'would refuse to create the schedule',
    );
    expect(rig.writes).toEqual([]);
  });
});
