import { parse } from '@cdktn/hcl2json';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkCodeSchedules } from '../../../../shared/checks/check';
import { exportProject } from '../../../../shared/export/export';
import { emptyProject } from '../../../../shared/project/templates';
import { comingPauses } from '../../../../shared/schedule/pauses';
import { runsBetween } from '../../../../shared/schedule/runs';
import { timingOf } from '../../../../shared/schedule/timing';
import { UserError } from '../../../../shared/support/user-error';
import { isoWallTime } from '../../../../shared/time/format';
import { edit } from '../../../../shared/workspace/edit/edit';
import { withState } from '../../../../shared/workspace/edit/verdict';
import { maintenanceBlock } from '../../../support/code';
import { read } from '../../../support/core';
import { monthDays, monthWeekday, now, project, schedule, vmId, weekly } from '../../../support/projects';
import { carriedOut, rewritten, scheduleIn, workspaceIn } from '../../../support/rewrite';
import { lagMs, ServiceModel } from '../../../support/service-model';

// A year of edits and applies. What an apply sends is read from the written code by another parser, and the
// conformance tests show that Terraform picks the start in the same way.

const dayMs = 86_400_000;
const yearEnd = now + 365 * dayMs;
const dateAt = (instant) => new Date(instant).toISOString().slice(0, 10);

class InProject {
  private file;

  constructor(timeZone) {
    const entry = schedule({
      timeZone,
      start: '2026-11-07T22:00',
      durationMinutes: 120,
      machines: [vmId('a')],
    });
    this.file = project([entry]);
  }

  private exported(file) {
    return exportProject(read(file), { format: 'terraform', layout: 'root' }, now).files;
  }

  /** An edit that export would refuse is taken back, as a user would. */
  edit({ freezes = this.file.freezes, localTime, ...fields }) {
    const [entry] = this.file.schedules;
    const start = localTime ? entry.start.slice(0, 11) + localTime : entry.start;
    const file = { ...this.file, freezes, schedules: [{ ...entry, ...fields, start }] };
    if (this.exported(file)) this.file = file;
  }

  get entry() {
    return { ...this.file.schedules[0], freezes: this.file.freezes };
  }

  get timing() {
    return timingOf(read(this.file).schedules[0]);
  }

  runsBetween(from, to) {
    return [...runsBetween(this.timing, from, to)];
  }

  async deployedAt(at) {
    const { locals } = await parse('schedules.tf', this.exported(this.file).get('schedules.tf'));
    const { schedules, extra_runs: extras = {} } = Object.assign({}, ...locals);
    const { pauses = [], ...window } = schedules.prod;
    const begun = pauses.findLast(({ apply_from }) => !apply_from || Date.parse(apply_from) <= at);
    const coming = Object.entries(extras).filter(([, { finished }]) => at < Date.parse(finished));
    return {
      prod: { ...window, start: begun?.resume ?? window.start },
      ...Object.fromEntries(coming.map(([name, run]) => [name, { ...window, ...run }])),
    };
  }
}

class InCode {
  private files;

  constructor(timeZone) {
    const window = { start_date_time: '"2026-11-07 22:00"' };
    const files = { 'main.tf': maintenanceBlock(window, { name: '"prod"' }) };
    this.files = rewritten(files, [`timeZone=${timeZone}`, `machines+=${vmId('a')}`]).after;
  }

  private fixed(files, at) {
    const workspace = workspaceIn(files);
    const edited = edit(
      workspace,
      { kind: 'project', file: workspace.contents.file ?? emptyProject('repo') },
      at,
    );
    const [refused] = withState('refused', edited);
    if (refused) throw new UserError(refused.reason);
    expect(edited.objections).toEqual([]);
    return carriedOut(files, edited).after;
  }

  edit({ freezes, ...fields }, at) {
    const values = Object.entries(fields).map(([key, value]) => ({ field: [key], value }));
    const file = JSON.stringify({
      ...emptyProject('repo'),
      ...workspaceIn(this.files).contents.file,
      freezes,
    });
    try {
      const files = freezes
        ? this.fixed({ ...this.files, 'patchwindow.json': file }, at)
        : rewritten(this.files, { kind: 'set', values }, 'prod', { at }).after;
      if (checkCodeSchedules(workspaceIn(files).inCode, at).every(({ code }) => code !== 'pause-invalid'))
        this.files = files;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }

  get entry() {
    return {
      ...scheduleIn(this.files, 'prod').entry,
      freezes: workspaceIn(this.files).contents.file?.freezes,
    };
  }

  get timing() {
    return timingOf(scheduleIn(this.files, 'prod').schedule);
  }

  /** An extra run is a schedule of its own here. */
  runsBetween(from, to) {
    return workspaceIn(this.files)
      .inCode.schedules.flatMap(({ schedule: each }) =>
        Array.from(runsBetween(timingOf(each), from, to), (run) => ({
          ...run,
          isExtra: each.name !== 'prod',
        })),
      )
      .sort((a, b) => a.start - b.start);
  }

  /** The pipeline runs `check --fix` before it applies. */
  async deployedAt(at) {
    this.files = this.fixed(this.files, at);
    const { resource } = await parse('main.tf', this.files['main.tf']);
    return Object.fromEntries(
      Object.values(resource.azurerm_maintenance_configuration).map(([{ name, window }]) => [
        name,
        { ...window[0], start: window[0].start_date_time, end: window[0].expiration_date_time },
      ]),
    );
  }
}

const small = (most) => fc.noBias(fc.nat(most));
const anyEdit = fc.oneof(
  fc.record({ kind: fc.constant('freeze'), after: small(40), days: small(45) }),
  fc.record({ kind: fc.constantFrom('skip', 'skip', 'move', 'unskip', 'unfreeze'), index: small(3) }),
  fc.constantFrom(
    { localTime: '02:30' },
    { localTime: '23:15' },
    { localTime: '11:00' },
    { applyHours: 48 },
    { recurrence: { kind: 'hourly', interval: 18 } },
    { recurrence: { kind: 'daily', interval: 1 } },
    { recurrence: { kind: 'daily', interval: 3 } },
    { recurrence: weekly(2, 'Tuesday', 'Sunday') },
    { recurrence: monthDays(1, 1, 15, -1) },
    { recurrence: monthWeekday(2, 'Tuesday', 11) },
    { recurrence: monthWeekday(-1, 'Sunday', 6, 2) },
  ),
);
const anyYear = fc.record({
  zone: fc.constantFrom('Europe/Berlin', 'America/New_York', 'Australia/Sydney'),
  edits: fc.array(fc.tuple(small(364 * 24), anyEdit), { minLength: 10, maxLength: 14 }),
  // Where in its period each apply happens, in hundredths. Both ends are tried often.
  moments: fc.array(fc.oneof(fc.constantFrom(0, 100), small(100)), { minLength: 7, maxLength: 7 }),
});

function changesOf(edit, { entry, timing }, at) {
  const { freezes = [], skipRuns = [], extraRuns = [] } = entry;
  const run = [...runsBetween(timing, at, at + 120 * dayMs)].filter(({ isExtra }) => !isExtra)[edit.index];
  const skipping = { skipRuns: run ? [...skipRuns, isoWallTime(run.nominal)] : skipRuns };
  const from = at + edit.after * dayMs;
  const changes = {
    freeze: () => ({ freezes: [...freezes, { from: dateAt(from), to: dateAt(from + edit.days * dayMs) }] }),
    unfreeze: () => ({ freezes: freezes.slice(0, -1) }),
    skip: () => skipping,
    unskip: () => ({ skipRuns: skipRuns.slice(0, -1) }),
    move: () => ({ ...skipping, extraRuns: [...extraRuns, `${dateAt(at + 9 * dayMs)}T15:45`] }),
  };
  return changes[edit.kind]?.() ?? edit;
}

/** Each edit is applied at once. `instantFor` says when a pause is applied, or null for never. */
async function play(source, { edits }, instantFor) {
  const service = new ServiceModel();
  const steps = [[0, {}], ...edits].map(([hours, edit]) => ({ at: now + hours * 3_600_000, edit }));
  steps.sort((a, b) => a.at - b.at);
  const previewed = [];
  let pauses = 0;
  for (const [index, { at, edit }] of steps.entries()) {
    const until = steps[index + 1]?.at ?? yearEnd;
    if (index > 0) source.edit(changesOf(edit, source, at), at);
    const { timing } = source;
    previewed.push(...source.runsBetween(at + lagMs, Math.min(yearEnd, until + lagMs)));
    const instants = comingPauses(timing, at)
      .filter(({ applyFrom }) => applyFrom > at)
      .map((pause) => instantFor(pause, pauses++))
      .filter((instant) => instant !== null && instant < until);
    for (const instant of [at, ...instants.sort((a, b) => a - b)]) {
      service.apply(instant, await source.deployedAt(instant));
      if (index === 0) service.outsideAssignments.set('by-policy', 'prod');
      expect(service.configurations.prod.end).toBeUndefined();
    }
  }
  return { service, previewed, pauses };
}

const startsOf = (runs) => runs.map(({ start }) => start);
const isSure = ({ assumptions }) => !assumptions.includes('may-not-run');

describe.each([
  ['an export', InProject],
  ["the user's own code", InCode],
])('a year of edits, freezes and skips in %s', (_, Source) => {
  it('has exactly the previewed runs, if each pause is applied in its time', async () => {
    let applied = 0;
    await fc.assert(
      fc.asyncProperty(anyYear, async (year) => {
        const timely = ({ applyFrom, applyBy }, index) =>
          applyFrom + Math.round(((applyBy - applyFrom) * year.moments[index % 7]) / 100);
        const { service, previewed, pauses } = await play(new Source(year.zone), year, timely);
        const happened = new Set(service.runsUntil(yearEnd));
        const expected = previewed.filter((run) => isSure(run) || happened.has(run.start));
        expect(service.runsUntil(yearEnd)).toEqual(startsOf(expected));
        applied += pauses;
      }),
      { numRuns: 25, endOnFailure: true },
    );
    expect(applied).toBeGreaterThan(50);
  }, 120_000);

  it('costs no machine its schedule or a previewed run, if applies are late or missed', async () => {
    let unwanted = 0;
    await fc.assert(
      fc.asyncProperty(anyYear, async (year) => {
        const careless = ({ applyBy }, index) =>
          year.moments[index % 7] < 30 ? null : applyBy + (year.moments[index % 7] * dayMs) / 4;
        const { service, previewed } = await play(new Source(year.zone), year, careless);
        const happened = service.runsUntil(yearEnd, service.outsideAssignments.get('by-policy') ?? 'none');
        const owed = startsOf(previewed.filter((run) => isSure(run) && !run.isExtra));
        expect(owed.filter((start) => !happened.includes(start))).toEqual([]);
        // Nobody applies again, and the machine is still patched long after.
        const later = service.runsUntil(yearEnd + 365 * dayMs, 'prod');
        expect(later.at(-1)).toBeGreaterThan(yearEnd + 290 * dayMs);
        unwanted += happened.length - owed.length;
      }),
      { numRuns: 15, endOnFailure: true },
    );
    expect(unwanted).toBeGreaterThan(0);
  }, 120_000);
});
