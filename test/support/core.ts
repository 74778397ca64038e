import { checkProject } from '../../shared/checks/check';
import { exportProject } from '../../shared/export/export';
import { parseProject } from '../../shared/project/parse';
import { readProject } from '../../shared/project/read/project';
import { runsBetween } from '../../shared/schedule/runs';
import { timingOf } from '../../shared/schedule/timing';
import { take } from '../../shared/support/collections';
import { isoInZone } from '../../shared/time/format';
import { now, project } from './projects';

export const read = (file) => readProject(parseProject(JSON.stringify(file)).file);
export const findingsOf = (file, at = now) => checkProject(read(file), at);
export const timing = (entry) => timingOf(read(project([entry])).schedules[0]);
export const runsOf = (entry, count, from = now) => take(runsBetween(timing(entry), from), count);
export const startsOf = (entry, count, from = now) =>
  runsOf(entry, count, from).map(({ start }) => isoInZone(start, timing(entry).zone));

export function filesOf(file, format = 'terraform', layout = 'root', at = now) {
  const { files, findings } = exportProject(read(file), { format, layout }, at);
  if (!files) throw new Error(findings.map(({ message }) => message).join('\n'));
  return files;
}
