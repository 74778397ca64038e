import { expect, it } from 'vitest';
import { noCodeSchedules } from '../../../../../shared/code/code-schedules';
import { coverageOf } from '../../../../../shared/programme/coverage/coverage';
import { readMachineList } from '../../../../../shared/programme/coverage/list/read';
import { nameSchedules } from '../../../../../shared/programme/coverage/words';
import { programmeOf } from '../../../../../shared/programme/programme';
import { read } from '../../../../support/core';
import { machineRow } from '../../../../support/machines';
import { project, schedule, vmId } from '../../../../support/projects';

const rows = Array.from({ length: 10_001 }, (_, index) => machineRow(`vm${index}`));
const listed = readMachineList(JSON.stringify(rows), 'list.json');

function coverageWith(machinesOf) {
  const schedules = Array.from({ length: 500 }, (_, index) =>
    schedule({ name: `s${index}`, linux: {}, scopes: [{ osTypes: ['Linux'] }], machines: machinesOf(index) }),
  );
  return coverageOf(programmeOf('test', read(project(schedules)), noCodeSchedules), listed);
}

it('answers for any number of schedules with the same machines, and names the first of them', () => {
  const coverage = coverageWith(() => []);
  expect(coverage.whyPastLimit()).toBeNull();
  expect(nameSchedules(coverage.membersOf(listed[0]))).toMatch(/^s0, s1, .* s19 and 480 more$/);
});

it('names the limit when their machines differ, and still lists the machines', () => {
  const coverage = coverageWith((index) => [vmId(`unlisted${index}`)]);
  expect(coverage.machines).toHaveLength(10_501);
  expect(() => coverage.membersOf(listed[0])).toThrow(/5,001,000 pairs .* limit of 5,000,000/);
});
