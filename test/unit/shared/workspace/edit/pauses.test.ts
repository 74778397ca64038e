import { describe, expect, it } from 'vitest';
import { importProject } from '../../../../../shared/migrate/import';
import { unifiedDiff } from '../../../../../shared/workspace/effect/unified-diff';
import { armMaintenance, templateOf } from '../../../../support/code';
import {
  configuration,
  findingsOf,
  fixed,
  on,
  projectIn,
  runsInAzure,
  withSettings,
} from '../../../../support/paused-code';
import { now } from '../../../../support/projects';
import { codeIn, line, rewritten } from '../../../../support/rewrite';

const weekly = { 'main.tf': configuration() };
const tf = (window, options?) => ({ 'main.tf': configuration(window, options) });
const paused = rewritten(weekly, 'skipRuns+=2027-01-02').after;
const freeze = (from, to, more = {}) => ({
  freezes: [{ name: 'Audit', from: `2027-${from}`, to: `2027-${to}`, ...more }],
});
const due = (files, at?) => findingsOf(files, 'pause-due', { at });
const azapi = `resource "azapi_resource" "prod" {
  type      = "Microsoft.Maintenance/maintenanceConfigurations@2023-04-01"
  name      = "prod"
  parent_id = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/rg"
  body = {
    properties = {
      maintenanceScope    = "InGuestPatch"
      extensionProperties = { InGuestPatchMode = "User" }
      maintenanceWindow = {
        startDateTime = "2026-06-01 22:00"
        duration      = "03:00"
        timeZone      = "UTC"
        recurEvery    = "Week Saturday"
      }
      installPatches = { linuxParameters = { classificationsToInclude = ["Critical"] } }
    }
  }
}
`;

describe('a skip whose period is open', () => {
  it.each([
    ['azurerm', weekly, 'start_date_time = "«2026-06-01→2027-01-09» 22:00"'],
    ['azapi', { 'main.tf': azapi }, 'startDateTime = "«2026-06-01→2027-01-09» 22:00"'],
    [
      'ARM',
      templateOf([armMaintenance({ startDateTime: '2026-06-01 22:00', recurEvery: 'Week Saturday' })]),
      '"startDateTime": "«2026-06-01→2027-01-09» 22:00",',
    ],
  ])('moves the start in one line, and back again: %s', (_, files, change) => {
    const { diff, after, notes } = rewritten(files, 'skipRuns+=2027-01-02');
    expect(diff).toEqual(line(change));
    expect(notes.join()).toMatch(
      /apply between Sun 27 Dec 2026 0\d:00 UTC and Sat 2 Jan 2027 21:00 UTC\. Due now/,
    );
    expect(projectIn(after).schedulesInCode).toMatchObject([
      { skipRuns: ['2027-01-02'], movedStart: { from: '2026-06-01T22:00', to: '2027-01-09T22:00' } },
    ]);
    expect(findingsOf(after, 'error')).toEqual([]);
    expect(rewritten(after, 'skipRuns-=2027-01-02').after).toEqual(withSettings(files, {}));
  });

  it.each([
    ['2Weeks Saturday', '2026-12-05', '2027-01-02', '2027-01-16', '01-16 01-30 02-13'],
    ['3Days', '2026-12-30', '2027-01-02', '2027-01-05', '01-05 01-08 01-11'],
    ['2Months day5', '2026-11-01', '2027-01-05', '2027-03-05', '03-05 05-05 07-05'],
    // The second Tuesdays are 12 January and 9 February.
    ['1Month Second Tuesday Offset4', '2026-06-01', '2027-01-16', '2027-02-09', '02-13 03-13 04-17'],
  ])('keeps the dates of %s', (rule, start, skip, moved, runs) => {
    const files = tf({ recur_every: `"${rule}"`, start_date_time: `"${start} 22:00"` });
    const { after, diff } = rewritten(files, `skipRuns+=${skip}`);
    expect(diff).toEqual(line(`start_date_time = "«${start}→${moved}» 22:00"`));
    expect(runsInAzure(after)).toBe(runs);
  });

  it('moves the start past the last run when the schedule ends in the pause', () => {
    const files = tf({ expiration_date_time: '"2027-01-08 00:00"' });
    const { after } = rewritten(files, 'skipRuns+=2027-01-02');
    expect([runsInAzure(after), findingsOf(after, 'error')]).toEqual(['', []]);
    expect(rewritten(after, 'skipRuns=').after['main.tf']).toBe(files['main.tf']);
  });

  it.each([
    ['skipRuns+=2027-01-03', 'has no run on 2027-01-03. The next is on Sat 9 Jan 2027'],
    ['skipRuns+=soon', 'is not a date'],
    ['skipRuns+=2026-12-26', 'has passed'],
    ['applyHours=0', 'whole hours'],
  ])('refuses %s', (edit, message) => expect(() => rewritten(weekly, edit)).toThrow(message));
});

describe('a skip whose period is ahead', () => {
  const { after, changes, notes } = rewritten(weekly, 'skipRuns+=2027-01-16');

  it('changes no code, and says when to apply', () => {
    expect(changes).toEqual([]);
    expect(notes.join()).toContain(
      'apply between Sun 10 Jan 2027 01:00 UTC and Sat 16 Jan 2027 21:00 UTC. Not due yet',
    );
  });

  it('is due from the end of the window before it until it has no run left to stop', () => {
    const instants = ['01-10T00:59', '01-10T01:00', '01-16T21:59', '01-16T22:01'];
    expect(instants.map((at) => due(after, on(at)).length)).toEqual([0, 1, 1, 0]);
    expect(due(after, on('01-11'))).toMatchObject([
      { severity: 'error', fixes: [{ label: 'Move the start to 2027-01-23 22:00' }] },
    ]);
  });

  it('is carried out by the fix, and not before', () => {
    expect(fixed(after, { at: on('01-09') }).changes).toEqual([]);
    const done = fixed(after, { at: on('01-11') });
    expect(done.diff).toEqual(line('start_date_time = "«2026-06-01→2027-01-23» 22:00"'));
    expect(due(done.after, on('01-11'))).toEqual([]);
    expect(rewritten(after, 'moveStart=true', 'prod', { at: on('01-11') }).after).toEqual(done.after);
  });

  it('opens earlier with applyHours', () => {
    const eased = rewritten(after, 'applyHours=200').after;
    expect([due(after, on('01-04')).length, due(eased, on('01-04')).length]).toEqual([0, 1]);
  });
});

describe('a freeze', () => {
  const frozen = fixed(withSettings(weekly, freeze('01-02', '01-17'))).after;

  it('pauses a schedule in code', () => expect(runsInAzure(frozen)).toBe('01-23 01-30 02-06'));

  it('holds only for its rings, and a name that ends in a date has the ring of the name without it', () => {
    const files = {
      'main.tf': configuration({}, { label: 'prod-from-2026-06-06' }) + configuration({}, { label: 'dev' }),
    };
    const settings = { ...freeze('01-02', '01-03', { rings: ['live'] }), ringOf: { prod: 'live' } };
    const { after } = fixed(withSettings(files, settings));
    expect(['prod', 'dev'].map((name) => runsInAzure(after, { name, count: 1 }))).toEqual(['01-09', '01-02']);
    expect(runsInAzure(rewritten(after, 'ring=live', 'dev').after, { name: 'dev', count: 1 })).toBe('01-09');
  });

  it('moves the starts of a long file in as many lines', () => {
    const before = Array.from({ length: 120 }, (_, at) => configuration({}, { label: `s${at}` })).join('\n');
    const after = fixed(withSettings({ 'main.tf': before }, freeze('01-01', '01-04'))).after['main.tf'];
    expect(after).toBe(before.replaceAll('2026-06-01', '2027-01-09'));
    expect(unifiedDiff({ path: 'main.tf', before, after }).match(/^\+ /gm)).toHaveLength(120);
  });

  it('takes no schedule with a mere date in its name for an extra run', () => {
    const named = { label: 'patch-on-2026-06-06' };
    const { after } = fixed(withSettings(tf({}, named), freeze('01-01', '01-04')));
    expect(runsInAzure(after, { count: 1 })).toBe('01-09');
    expect(fixed(tf({ expiration_date_time: '"2026-06-08 00:00"' }, named)).diff).toEqual([]);
  });

  it('stops the runs that are left when the fix comes late', () => {
    const { after, notes } = fixed(withSettings(weekly, freeze('01-02', '01-17')), { at: on('01-05') });
    expect(runsInAzure(after, { at: on('01-05') })).toBe('01-23 01-30 02-06');
    expect(notes.join()).toMatch(/Deadline has passed\..*Apply at once/);
  });

  it.each([[{ freezes: [] }], [freeze('01-02', '01-17', { enforce: false })]])(
    'brings the start back when it goes while in force: %j',
    (settings) => {
      const files = withSettings(frozen, settings);
      expect(due(files, on('01-05'))).toMatchObject([
        { message: expect.stringContaining('apply by Sat 9 Jan 2027 21:00') },
      ]);
      expect(fixed(files, { at: on('01-05') }).after['main.tf']).toBe(weekly['main.tf']);
    },
  );

  it('leaves the start alone when it goes after its last run', () => {
    expect(due(withSettings(frozen, { freezes: [] }), on('01-18'))).toEqual([]);
  });

  it('is one pause with a skip that it overlaps or meets', () => {
    const longer = rewritten(frozen, 'skipRuns+=2027-01-16,2027-01-23').after;
    expect(runsInAzure(longer, { count: 1 })).toBe('01-30');
    expect(runsInAzure(fixed(withSettings(longer, { freezes: [] })).after, { count: 2 })).toBe('01-02 01-09');
  });

  it('lets the one run before the next pause happen', () => {
    const { after, changes } = rewritten(frozen, 'skipRuns+=2027-01-30');
    expect([changes, due(after, on('01-24T00:59'))]).toEqual([[], []]);
    const second = fixed(after, { at: on('01-24T01:00') }).after;
    expect(runsInAzure(second, { count: 1 })).toBe('02-06');
    expect(projectIn(second).schedulesInCode[0].movedStart.from).toBe('2026-06-01T22:00');
  });
});

describe('an edit during a pause', () => {
  const frozen = fixed(withSettings(weekly, freeze('01-01', '01-04'))).after;

  it.each([
    [['localTime=20:00'], '01-09T20:00 01-16T20:00 01-23T20:00'],
    [['timeZone=Asia/Tokyo'], '01-09 01-16 01-23'],
    [['recurrence.weekdays=Saturday,Wednesday'], '01-06 01-09 01-13'],
    // 1 June 2026 is a Monday, so the counted weeks begin on 28 December and 11 January.
    [['recurrence.interval=2'], '01-16 01-30 02-13'],
    [['start=2027-02-01T22:00'], '02-06 02-13 02-20'],
  ])('%j leaves out the frozen runs and no others', (edit, runs) => {
    const { after } = rewritten(frozen, edit);
    expect([runsInAzure(after), due(after)]).toEqual([runs, []]);
  });

  it('keeps the way back, at the new time', () => {
    const timed = rewritten(weekly, 'skipRuns+=2027-01-02T22:00').after;
    const { after } = rewritten(timed, 'localTime=20:00');
    expect(runsInAzure(after, { count: 1 })).toBe('01-09T20:00');
    expect(rewritten(after, 'skipRuns=').after['main.tf']).toContain('"2026-06-01 20:00"');
  });

  it('says so when the skip no longer meets a run', () => {
    const { after, notes } = rewritten(paused, 'recurrence.weekdays=Sunday');
    expect(runsInAzure(after, { count: 1 })).toBe('01-03');
    expect(notes.join()).toContain('nothing is skipped');
  });

  it('counts from the moved start once the pause is over', () => {
    const at = on('01-12');
    const { after, diff } = rewritten(paused, 'recurrence.interval=2', 'prod', { at });
    expect(diff).toEqual(line('recur_every = "«1Week→2Weeks» Saturday"'));
    expect([runsInAzure(after, { at }), due(after, at)]).toEqual(['01-23 02-06 02-20', []]);
  });

  it('keeps the skip through a rename, and drops it with the schedule', () => {
    const { after } = rewritten(paused, 'name=live');
    expect(projectIn(after).schedulesInCode).toEqual([
      { ...projectIn(paused).schedulesInCode[0], name: 'live' },
    ]);
    expect(projectIn(rewritten(after, { kind: 'remove' }).after).schedulesInCode).toBeUndefined();
  });
});

describe('an edit by hand', () => {
  const edited = (from, to) => ({ ...paused, 'main.tf': paused['main.tf'].replace(from, to) });
  const withoutSkip = (files) =>
    withSettings(files, { schedulesInCode: [{ ...projectIn(files).schedulesInCode[0], skipRuns: [] }] });

  it('that removes the skip is noticed', () => {
    expect(due(withoutSkip(paused))).toMatchObject([
      { fixes: [{ label: 'Move the start back to 2026-06-01 22:00' }] },
    ]);
  });

  it("makes another start the user's own", () => {
    expect(due(withoutSkip(edited('2027-01-09', '2027-02-06')))).toEqual([]);
  });

  it('that takes the move back makes the pause due again', () => {
    expect(due(edited('2027-01-09', '2026-06-01'))).toHaveLength(1);
  });

  it('that renames the schedule is reported, with a fix', () => {
    expect(findingsOf(edited('= "prod"', '= "prods"'), 'skip-unmatched')).toMatchObject([
      { severity: 'warning', fixes: [{ label: 'Use it for prods' }, { label: 'Remove it' }] },
    ]);
  });
});

describe('a start that cannot be moved', () => {
  const ignoring = (what) => ({ more: `\n  lifecycle {\n    ignore_changes = ${what}\n  }\n` });

  it.each([
    [tf({}, ignoring('[window[0].start_date_time]')), 'ignore_changes'],
    [tf({}, ignoring('[window]')), 'ignore_changes'],
    [tf({}, ignoring('all')), 'ignore_changes'],
    [tf({ start_date_time: '"${formatdate("YYYY-MM-DD", timestamp())} 22:00"' }), 'replaceStart'],
    [
      {
        'main.tf': `resource "time_offset" "t" { offset_days = 1 }\n${configuration({ start_date_time: '"${substr(time_offset.t.rfc3339, 0, 10)} 22:00"' })}`,
      },
      'replaceStart',
    ],
  ])('refuses a skip at any time, and fails the check for a freeze (%#)', (files, advice) => {
    for (const day of ['01-02', '03-06']) {
      expect(() => rewritten(files, `skipRuns+=2027-${day}`)).toThrow(advice);
      const frozen = withSettings(files, freeze(day, day));
      expect(findingsOf(frozen, 'error')).toMatchObject([
        { message: expect.stringContaining(advice), fixes: [] },
      ]);
      expect(fixed(frozen).changes).toEqual([]);
    }
  });

  it('stays an error if it is ignored after the move', () => {
    const files = { ...paused, ...tf({ start_date_time: '"2027-01-09 22:00"' }, ignoring('[window]')) };
    expect(due(files)).toMatchObject([{ message: expect.stringContaining('never reach Azure') }]);
  });

  it('says how to move the only run of a schedule', () => {
    const once = tf({
      start_date_time: '"2027-01-02 22:00"',
      recur_every: '"6Hours"',
      expiration_date_time: '"2027-01-03 02:00"',
    });
    expect(() => rewritten(once, 'skipRuns+=2027-01-02')).toThrow('give it another start');
  });

  it('refuses a skip while the rule is unknown', () => {
    const files = { 'main.tf': `variable "rule" {}\n${configuration({ recur_every: 'var.rule' })}` };
    expect(() => rewritten(files, 'skipRuns+=2027-01-02')).toThrow('The runs of prod are not known');
  });
});

describe('a start that schedules share', () => {
  const pair = (rule) => ({
    'main.tf': [
      'locals {\n  start = "2026-06-01 22:00"\n}\n',
      configuration({ start_date_time: 'local.start' }),
      configuration({ start_date_time: 'local.start', recur_every: `"${rule}"` }, { label: 'dev' }),
    ].join('\n'),
  });
  const inModule = {
    'm/main.tf': `variable "name" {}\n\n${configuration({}, { name: 'var.name' })}`,
    'main.tf':
      'module "m" {\n  source   = "./m"\n  for_each = toset(["prod", "dev"])\n  name     = each.key\n}\n',
  };
  const firstRuns = (files) => ['prod', 'dev'].map((name) => runsInAzure(files, { name, count: 1 }));

  it('leaves no table behind when several have had one', () => {
    const files = pair('1Week Saturday');
    const one = rewritten(files, 'skipRuns+=2027-01-02', 'prod').after;
    const third = configuration({ start_date_time: 'local.start' }, { label: 'test' });
    const both = rewritten({ ...one, 'test.tf': third }, 'skipRuns+=2027-01-02', 'dev').after;
    const back = rewritten(rewritten(both, 'skipRuns=', 'prod').after, 'skipRuns=', 'dev').after;
    expect(back['main.tf']).toBe(files['main.tf']);
  });

  it.each([[pair('1Week Saturday')], [inModule]])(
    'is left to the others, and rejoined afterwards (%#)',
    (files) => {
      const { after, moved } = rewritten(files, 'skipRuns+=2027-01-02', 'prod');
      expect([firstRuns(after), moved]).toEqual([['01-09', '01-02'], []]);
      expect(rewritten(after, 'skipRuns=', 'prod').after).toEqual(withSettings(files, {}));
    },
  );

  it('moves in one line when all are due to the same start', () => {
    const { after, diff } = fixed(withSettings(pair('1Week Saturday'), freeze('01-01', '01-04')));
    expect(diff).toEqual(line('start = "«2026-06-01→2027-01-09» 22:00"'));
    expect(firstRuns(rewritten(after, 'skipRuns+=2027-01-09', 'dev').after)).toEqual(['01-09', '01-16']);
  });

  it('stays shared though another schedule cannot be moved', () => {
    const more = '  lifecycle {\n    ignore_changes = all\n  }\n';
    const files = { ...pair('1Week Saturday'), 'stuck.tf': configuration({}, { label: 'stuck', more }) };
    const { diff, reasons } = fixed(withSettings(files, freeze('01-01', '01-04')));
    expect(diff).toEqual(line('start = "«2026-06-01→2027-01-09» 22:00"'));
    expect(reasons).toEqual([expect.stringContaining('The start of stuck cannot be moved')]);
  });

  it('gives each its own when they resume on other days', () => {
    const { after, reasons } = fixed(withSettings(pair('1Week Sunday'), freeze('01-01', '01-04')));
    expect([firstRuns(after), reasons, due(after)]).toEqual([['01-09', '01-10'], [], []]);
  });

  it('does not move a resource that is no patch schedule', () => {
    const host = configuration({ start_date_time: 'local.start' }, { label: 'host' }).replace(
      'InGuestPatch',
      'Host',
    );
    const files = {
      'main.tf': `locals {\n  start = "2026-06-01 22:00"\n}\n${configuration({ start_date_time: 'local.start' })}${host}`,
    };
    expect(rewritten(files, 'skipRuns+=2027-01-02').after['main.tf']).toContain(
      '  start = "2026-06-01 22:00"',
    );
  });

  it('tells namesakes in two roots apart', () => {
    const files = { 'eu/main.tf': configuration(), 'us/main.tf': configuration() };
    const { after } = rewritten(files, 'skipRuns+=2027-01-02');
    expect([after['us/main.tf'], due(after)]).toEqual([files['us/main.tf'], []]);
  });
});

describe('a root with several environments', () => {
  const root = (name, start = '"2026-06-01 22:00"') => ({
    'main.tf': `variable "env" {}\nvariable "start" { default = null }\n\n${configuration({ start_date_time: start }, { name }).replace('"rg"', '"rg-${var.env}"')}`,
    'env/dev.tfvars': 'env   = "dev"\nstart = "2026-06-01 22:00"\n',
    'env/prod.tfvars': 'env   = "prod"\nstart = "2026-06-01 22:00"\n',
  });
  const [dev, prod] = ['dev', 'prod'].map((name) => ({ varFiles: [`env/${name}.tfvars`] }));
  const firstRuns = (files) => [prod, dev].map((inputs) => runsInAzure(files, { ...inputs, count: 1 }));

  it.each([
    ['a name of its own', root('"mc-${var.env}"'), prod],
    ['a name of its own, from --var', root('"mc-${var.env}"'), { values: { env: 'prod' } }],
    ['a start of its own', root('"mc"', 'var.start'), prod],
  ])('pauses only the chosen one, which has %s', (_, files, inputs) => {
    const { after } = rewritten(files, 'skipRuns+=2027-01-02', undefined, inputs);
    expect(firstRuns(after)).toEqual(['01-09', '01-02']);
    expect(findingsOf(after, 'pause-due', dev)).toEqual([]);
    expect(findingsOf(after, 'skip-unmatched', dev)).toMatchObject([{ severity: 'info' }]);
  });

  it('refuses a skip where neither name nor start differs, and moves both for a freeze', () => {
    const files = root('"mc"');
    expect(() => rewritten(files, 'skipRuns+=2027-01-02', undefined, prod)).toThrow(
      'shares its start with mc of env/dev.tfvars',
    );
    const { after } = fixed(withSettings(files, freeze('01-01', '01-04')), prod);
    expect(firstRuns(after)).toEqual(['01-09', '01-09']);
    expect(fixed(withSettings(after, { freezes: [] }), dev).after).toEqual(
      withSettings(files, { freezes: [] }),
    );
  });

  it.each([prod, {}])('pauses each for a freeze, from one reading: %j', (inputs) => {
    const files = root('"mc-${var.env}"');
    files['main.tf'] = `variable "rule" {}\n${files['main.tf'].replace('"1Week Saturday"', 'var.rule')}`;
    files['env/prod.tfvars'] += 'rule  = "1Week Saturday"\n';
    files['env/dev.tfvars'] += 'rule  = "1Week Sunday"\n';
    const { after, reasons, notes } = fixed(withSettings(files, freeze('01-01', '01-04')), inputs);
    expect([firstRuns(after), reasons]).toEqual([['01-09', '01-10'], []]);
    expect(notes).toContain('Apply the environment of env/dev.tfvars.');
    const thawed = { freezes: [] };
    expect(fixed(withSettings(after, thawed), inputs).after).toEqual(withSettings(files, thawed));
  });

  it('takes neither an example nor a layer of inputs for an environment', () => {
    const code = `variable "env" {}\nvariable "rule" { default = "1Week Sunday" }\n${configuration({ recur_every: 'var.rule' }, { name: 'var.env' })}`;
    const layers = {
      'main.tf': code,
      'common.tfvars': 'rule = "1Week Saturday"\n',
      'prod.tfvars': 'env = "prod"\n',
    };
    expect(runsInAzure(fixed(withSettings(layers, freeze('01-01', '01-04'))).after, { count: 1 })).toBe(
      '01-09',
    );
    const sample = {
      'main.tf': code,
      'terraform.tfvars': 'env = "prod"\n',
      'example.tfvars': 'rule = "1Week Friday"\n',
    };
    expect(fixed(withSettings(sample, freeze('01-01', '01-04'))).diff).toEqual(
      line('start_date_time = "«2026-06-01→2027-01-10» 22:00"'),
    );
  });

  it('moves no start that an environment without the skip shares', () => {
    expect(() => rewritten(root('"mc"'), 'skipRuns+=2027-01-02')).toThrow(
      'mc of env/prod.tfvars, which must not move',
    );
  });
});

it('imports a paused schedule with its skips and the start from before', () => {
  const { file } = importProject('new', codeIn(paused).schedules, { adopt: null }, now);
  expect(file.schedules).toMatchObject([{ start: '2026-06-01T22:00', skipRuns: ['2027-01-02'] }]);
});
