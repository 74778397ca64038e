import { describe, expect, it } from 'vitest';
import { armTemplate } from '../../../../shared/export/arm/root';
import { deploymentOf } from '../../../../shared/export/deployment';
import { codeOfSchedule, exportProject } from '../../../../shared/export/export';
import { emitTerraform } from '../../../../shared/export/terraform/root';
import { filesOf, read } from '../../../support/core';
import { largeProject, sixSubscriptions, yearEnd } from '../../../support/large-project';
import {
  automation,
  azure,
  everything,
  now,
  project,
  schedule,
  vmId,
  weekly,
} from '../../../support/projects';

const root = { format: 'terraform', layout: 'root' };
const targets = [
  ['terraform', 'root'],
  ['terraform', 'embed'],
  ['azapi', 'root'],
  ['azapi', 'embed'],
];
const codeIn = (files) =>
  [...files].flatMap(([path, text]) => (/^[^/]+\.tf$/.test(path) ? text : [])).join('');
const emitted = (file, setting) => emitTerraform(deploymentOf(read(file), setting), root);
const withEach = (file, change) => ({ ...file, schedules: file.schedules.map(change) });

function changedLines(before, after) {
  const removed = before.split('\n');
  const added = after.split('\n').filter((line) => {
    const at = removed.indexOf(line);
    if (at >= 0) removed.splice(at, 1);
    return at < 0;
  });
  return { added, removed };
}

describe.each(targets)('18 schedules over six subscriptions, as %s in the %s layout', (format, layout) => {
  const codeOf = (file) => codeIn(filesOf(file, format, layout));

  it.each([
    ['in one of them', (index) => [sixSubscriptions[index % 6]]],
    ['in half of them', (index) => sixSubscriptions.filter((_, at) => at % 2 === index % 2)],
    ['in all of them', () => sixSubscriptions],
  ])('take at most 500 lines with each scope %s, and say nothing twice', (_, subscriptionsOf) => {
    const code = codeOf(largeProject(subscriptionsOf));
    expect(code.split('\n').length).toBeLessThanOrEqual(500);
    expect(code.match(/cost_center/g)).toHaveLength(1);
    expect(code.match(/ring = \[/g)).toHaveLength(18);
    expect(code.match(/^ +# Every month, .* after Patch Tuesday, at 22:00 /gm)).toHaveLength(18);
    for (const id of sixSubscriptions.slice(1)) {
      const mentions = code
        .replaceAll('_', '-')
        .split('\n')
        .filter((line) => line.includes(id.slice(0, 8)));
      expect(mentions).toEqual([expect.stringMatching(`^ +[\\w-]+ = "${id}"$`)]);
    }
  });

  it('get at most 8 lines each from four years of a yearly freeze, one for each pause', () => {
    const file = largeProject();
    const { added, removed } = changedLines(codeOf(file), codeOf({ ...file, ...yearEnd }));
    expect(added.length).toBeLessThanOrEqual(18 * 8);
    expect(removed.filter((line) => !line.includes('# Every month'))).toEqual([]);
    for (const [index] of file.schedules.entries()) {
      const own = (each) => codeOfSchedule(read(each), index, { format, layout }, []);
      expect(changedLines(own(file), own({ ...file, ...yearEnd })).added.length).toBeLessThanOrEqual(8);
    }
    // Patch Tuesday 2027 is on 14 December, and in January 2028 on the 11th.
    expect(added).toContainEqual(
      expect.stringContaining(
        '{ apply_from = "2027-11-14T01:55:00+01:00", apply_by = "2027-12-18T21:00:00+01:00", resume = "2028-01-11 22:00" }, # For the freeze "Year end"',
      ),
    );
  });

  it('change by one line each for a KB exclusion, be it the first or the tenth', () => {
    const excluding = (count) =>
      withEach(largeProject(), (entry) => {
        const exclude = Array.from({ length: count }, (_, index) => String(5_034_430 + index));
        return entry.windows ? { ...entry, windows: { ...entry.windows, exclude } } : entry;
      });
    for (const count of [1, 10]) {
      const { added, removed } = changedLines(codeOf(excluding(count - 1)), codeOf(excluding(count)));
      expect([added.length, removed.length]).toEqual([9, 9]);
    }
  });
});

describe('provider aliases', () => {
  const aliasesIn = (files) => {
    const code = codeIn(files);
    return Object.fromEntries(
      Array.from(
        code.matchAll(/alias += "(\w+)"\n +subscription_id += local\.subscriptions\.(\w+)/g),
        ([, alias, key]) => [new RegExp(`${key} = "(.*)"`).exec(code)[1], alias],
      ),
    );
  };
  const scopedIn = (subscriptions) =>
    project([schedule({ scopes: [{ name: 's', subscriptions, osTypes: ['Linux'] }] })]);
  const all = aliasesIn(emitted(scopedIn(sixSubscriptions)));

  it('are the same whichever other subscriptions there are', () => {
    expect(Object.keys(all)).toEqual(sixSubscriptions.slice(1));
    expect(new Set(Object.values(all)).size).toBe(5);
    for (const id of sixSubscriptions.slice(1))
      expect(aliasesIn(emitted(scopedIn([id])))).toEqual({ [id]: all[id] });
  });

  it('stay for a subscription that had a scope, also when no schedule is left', () => {
    expect(aliasesIn(emitted(project([]), { keptSubscriptions: sixSubscriptions }))).toEqual(all);
  });
});

it('keeps azapi for what an earlier export made with it', () => {
  expect(emitted(project([schedule()]), { keepsAzapi: true }).get('terraform.tf')).toContain(
    'provider "azapi"',
  );
});

it('finds the modules in the folder that it is given', () => {
  const files = emitted(project([schedule(), automation()]), { modulesFolder: '../../modules' });
  const sources = files.get('main.tf').match(/(?<=source += ").*(?=")/g);
  expect(sources).toHaveLength(2);
  for (const source of sources) expect(files.has(`${source.replace('../../', '')}/main.tf`)).toBe(true);
});

it("gives an assignment its machine's own region, else the list's, else the project's", () => {
  const machines = [{ id: vmId('a'), location: 'uksouth' }, vmId('B'), vmId('c')];
  const machineRegions = new Map(['a', 'b'].map((name) => [vmId(name).toLowerCase(), 'eastus2']));
  const deployment = deploymentOf(read(project([schedule({ machines })])), { machineRegions });
  const regions = ['uksouth', 'eastus2', 'westeurope'];
  expect(
    emitTerraform(deployment, root)
      .get('machines.tf')
      .match(/(?<=location = ")\w+/g),
  ).toEqual(regions);
  const assignments = JSON.parse(armTemplate(deployment)).resources.flatMap(
    ({ properties }) => properties.template?.resources ?? [],
  );
  const regionOf = (name) => assignments.find(({ scope }) => scope.endsWith(`/${name}`)).location;
  expect(['a', 'B', 'c'].map(regionOf)).toEqual(regions);
});

it('has offsets for each spelling of a zone', () => {
  const file = project([automation({ timeZone: 'UTC' }), automation({ name: 'b', timeZone: 'Etc/UTC' })]);
  const files = filesOf(file);
  expect(files.get('schedules.tf').match(/(?<=time_zone = ").*(?=")/g)).toEqual(['Etc/UTC', 'UTC']);
  expect(files.get('zones.tf').match(/^ {4}\S+(?= = \{)/gm)).toEqual(['    "Etc/UTC"', '    UTC']);
});

it("keeps a freeze's name in its comment", () => {
  const name = 'a\n}, { resume = "x" } ${y}\u2028z';
  const code = filesOf(
    project([schedule()], { freezes: [{ name, from: '2027-03-01', to: '2027-03-31' }] }),
  ).get('schedules.tf');
  expect(code).toMatch(/pauses = \[\n +\{[^#\n]*\}, # For the freeze .*z"\n +\]\n/);
});

describe('an extra run', () => {
  const withRun = (time) =>
    filesOf(project([schedule({ extraRuns: [time], scopes: [{ name: 's', tags: { ring: ['prod'] } }] })]));

  it('repeats no setting, and says what it reaches', () => {
    const [, copy] = withRun('2027-05-01T22:00')
      .get('schedules.tf')
      .split(/(?=# Each extra run)/);
    expect(copy).toContain('reaches only the machines that are assigned here');
    expect(copy).toContain('finished    = "2027-05-02T02:55:00+02:00"');
    expect(copy).not.toMatch(/ring|Critical|time_zone|duration/);
  });

  it('expires after its window, and not in the hour that the clocks skip', () => {
    expect(withRun('2027-03-27T22:00').get('schedules.tf')).toMatch(/end += "2027-03-28 01:59"/);
  });

  it('leaves the schedule itself without an expiry', () => {
    expect(
      withRun('2027-05-01T22:00')
        .get('schedules.tf')
        .match(/^ +end /gm),
    ).toHaveLength(1);
  });
});

it("shows one schedule's code, with its extra runs and without the others", () => {
  const scopes = [{ name: 's', osTypes: ['Linux'] }];
  const file = project([
    schedule({ name: 'a' }),
    schedule({ name: 'b', scopes, extraRuns: ['2027-05-01T22:00'] }),
  ]);
  const code = codeOfSchedule(read(file), 1, root, []);
  expect(code.match(/(?<=^ {4})[ab]\S*(?= = \{)/gm)).toEqual(['b', 'b-on-2027-05-01-2200']);
  expect(code).toContain('module "patchwindow_update_manager"');
});

describe('what export says of pauses', () => {
  const file = project([
    schedule({ recurrence: weekly(1, 'Saturday'), skipRuns: ['2027-03-06', '2027-03-13'] }),
  ]);
  const period = 'between Sun 28 Feb 2027 01:55 CET and Sat 6 Mar 2027 21:00 CET.';
  const noticesAt = (time, each = file, target = root) =>
    exportProject(read(each), target, Date.parse(time)).notices;

  it.each([
    ['2027-02-28T00:54Z', 'Not due yet'],
    ['2027-02-28T00:55Z', 'Due now'],
    ['2027-03-06T20:01Z', 'Deadline has passed'],
  ])('at %s is: %s', (time, state) => {
    const notices = noticesAt(time);
    expect(notices[0]).toMatch(/^To pause prod for the skip on Sat 6 Mar 2027 and /);
    expect(notices[0]).toContain(`apply ${period} ${state}.`);
    expect(notices.at(-1)).toMatch(/^Patchwindow assumes/);
  });

  it('is nothing once no run is left to leave out', () => {
    expect(noticesAt('2027-03-14T00:00Z')).toEqual([]);
  });

  it('is brief when there are many, and begins with those that are open', () => {
    const notices = noticesAt('2027-11-15T00:00Z', { ...largeProject(), ...yearEnd });
    expect(notices.length).toBeLessThan(10);
    expect(notices[0]).toContain('Due now.');
    // Six dev and six test schedules have had their November run.
    expect(notices[3]).toMatch(/^9 more pauses, .* need an apply now/);
  });

  it('is in the README, with what a pause rests on', () => {
    const readme = filesOf(file).get('README.md');
    expect(readme).toContain(`| Apply ${period} | Runs resume on Sat 20 Mar 2027 22:00 CET. |`);
    expect(readme).toMatch(/apply before[^]*apply between[^]*nobody has applied[^]*saved before[^]*assumes/);
    expect(filesOf(project([schedule()])).get('README.md')).not.toContain('Pauses');
  });
});

it.each([
  ['terraform', 'embed', schedule, true],
  ['terraform', 'embed', automation, false],
  ['terraform', 'root', schedule, false],
  ['azapi', 'embed', schedule, false],
])(
  'as %s in the %s layout, says when to register Microsoft.Maintenance (%#)',
  (format, layout, make, says) => {
    const { notices } = exportProject(read(project([make()], { azure })), { format, layout }, now);
    expect(notices.some((notice) => /azurerm 5 needs Microsoft\.Maintenance/.test(notice))).toBe(says);
  },
);

it('asks for the azapi that its Bricks ask for', () => {
  const floors = [...filesOf(everything({ withEvents: true }), 'azapi').values()].flatMap(
    (text) => /Azure\/azapi"\n +version = ">= ([\d.]+)/.exec(text)?.[1] ?? [],
  );
  expect(floors).toEqual(Array(7).fill('2.12.0'));
});
