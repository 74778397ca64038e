import { coverageOf } from '../../shared/programme/coverage/coverage';
import { readMachineList } from '../../shared/programme/coverage/list/read';
import { statusesOf } from '../../shared/programme/coverage/status';
import { programmeOf } from '../../shared/programme/programme';
import { check } from '../../shared/workspace/check';
import { codeIn } from './code';
import { read } from './core';
import { now, project } from './projects';

export function covering({ schedules = null, rows = null, code = {}, settings = {} }) {
  const programme = programmeOf('test', schedules && read(project(schedules, settings)), codeIn(code));
  const coverage = coverageOf(programme, rows && readMachineList(JSON.stringify(rows, null, 1), 'list.json'));
  const findings = check({ programme, coverage: () => coverage }, now);
  const statuses = statusesOf(programme, coverage, now);
  return {
    programme,
    coverage,
    statuses,
    states: Object.fromEntries(
      statuses.map(({ machine, state, causes }) => [machine.name, [state, ...causes].join(' ')]),
    ),
    found: (wanted) => findings.filter((finding) => finding.code === wanted),
  };
}
