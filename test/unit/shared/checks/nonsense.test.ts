import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../../../shared/project/edit';
import { inPlaceOf } from '../../../../shared/workspace/edit/project';
import { findingsOf, read } from '../../../support/core';
import { covering } from '../../../support/coverage';
import { automation, now, project, schedule, vmId } from '../../../support/projects';

const found = (entry) => findingsOf(project([entry])).map(({ code, message }) => `${code}: ${message}`);

describe('a schedule with no machines', () => {
  const unassigned = (entry) => covering({ schedules: [entry] }).found('schedule-unassigned');

  it('is a warning, until it is marked as assigned elsewhere', () => {
    const [finding] = unassigned(schedule());
    expect(finding).toMatchObject({ severity: 'warning', schedule: 'prod' });
    const [marked] = applyEdits(read(project([schedule()])).file, finding.fixes[0].edits).schedules;
    expect(marked.assignedElsewhere).toBe(true);
    expect(unassigned(marked)).toEqual([]);
  });

  it.each([
    schedule({ machines: [vmId('a')] }),
    schedule({ scopes: [{ osTypes: ['Windows'] }] }),
    automation(),
  ])('is not one with a machine, a scope or a runbook: %#', (entry) => expect(unassigned(entry)).toEqual([]));
});

it('a system with nothing to install is reported, and its machines are not covered', () => {
  const entry = schedule({ windows: {}, linux: { classifications: [] }, machines: [vmId('a')] });
  expect(findingsOf(project([entry]))).toMatchObject([
    { code: 'classification-invalid', severity: 'warning', message: expect.stringContaining('on Linux') },
  ]);
  const rows = [
    { id: vmId('a'), osType: 'Linux', patchMode: 'AutomaticByPlatform', bypassSafetyChecks: true },
  ];
  expect(covering({ schedules: [entry], rows }).states).toEqual({ a: 'uncovered' });
});

it.each([
  [{ windows: { include: ['KB5034439'], exclude: ['5034439'] } }, 'KB5034439'],
  [{ linux: { include: ['kernel*'], exclude: ['kernel*'] } }, '"kernel*"'],
])('%j includes what it excludes', (updates, name) => {
  expect(found(schedule(updates))).toEqual([
    expect.stringContaining(`update-conflict: ${name} is both included and excluded`),
  ]);
});

it('a window that is longer than its interval overlaps itself', () => {
  const hourly = (durationMinutes) =>
    automation({ recurrence: { kind: 'hourly', interval: 2 }, durationMinutes });
  expect(found(hourly(121))).toEqual([
    expect.stringContaining('window-overlap: This schedule overlaps itself'),
  ]);
  expect(found(hourly(120))).toEqual([]);
});

describe.each([
  ['2027-02-13T22:00', 'The schedule already runs on Sat 13 Feb 2027 22:00 CET.'],
  ['2027-02-13T20:00', "overlaps the schedule's own run on Sat 13 Feb 2027 22:00 CET."],
  ['2072-01-23T22:00', 'Sat 23 Jan 2072 is more than 5 years away.'],
])('a run at %s', (time, problem) => {
  const entry = schedule({ machines: [vmId('a')] });

  it('is a finding in the file', () => {
    expect(found({ ...entry, extraRuns: [time] })).toEqual([expect.stringContaining(problem)]);
  });

  it('is refused as the new time of another', () => {
    const values = [
      { field: ['skipRuns'], value: ['2027-01-16'] },
      { field: ['extraRuns'], value: [time] },
    ];
    expect(() => inPlaceOf(entry, { kind: 'set', values }, now)).toThrow(problem);
  });
});

it('a run can be moved by less than its own length', () => {
  const moved = { machines: [vmId('a')], skipRuns: ['2027-02-13'], extraRuns: ['2027-02-13T23:00'] };
  expect(found(schedule(moved))).toEqual([]);
});
