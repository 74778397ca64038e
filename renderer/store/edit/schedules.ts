import { scheduleIndexOf } from '../../../shared/checks/check';
import { inProject } from '../../../shared/diagnostics/origin';
import type { Member } from '../../../shared/programme/programme';
import { copyOfSchedule } from '../../../shared/project/copy';
import { emptyProject, freeName, withTemplate, type Template } from '../../../shared/project/templates';
import type { JsonPath } from '../../../shared/support/json';
import { findZone } from '../../../shared/time/zone-names';
import { tell, useUi, type View } from '../ui';
import { viewerZone } from '../workspace/derived';
import { replaceFile, useDocument } from '../workspace/working-copy';
import { codeKeyOf } from './values';

export function select(index: number): void {
  useDocument.setState({ selected: index, typing: null });
  useUi.setState({ codeKey: null, shownPlace: null });
}

export function selectCode(codeKey: string): void {
  useUi.setState({ codeKey, shownPlace: null });
}

const viewOfKey: Readonly<Record<string, View>> = {
  export: 'export',
  rings: 'rings',
  ringOf: 'rings',
  soakHours: 'rings',
  freezes: 'freezes',
  schedulesInCode: 'freezes',
  maxGapDays: 'freezes',
  pausesUntil: 'freezes',
  inventory: 'machines',
};

/** Goes to the view, schedule and field that hold a value. */
export function reveal(path: JsonPath): void {
  const index = scheduleIndexOf(inProject(...path));
  const key = codeKeyOf(path);
  if (index !== undefined) select(index);
  if (key !== undefined) selectCode(key);
  useUi.setState({
    view: (index ?? key) !== undefined ? 'schedules' : (viewOfKey[String(path[0])] ?? 'project'),
    revealing: path,
  });
}

export function revealMember({ schedule: { origin }, code }: Member): void {
  if (code) selectCode(code.key);
  else select(scheduleIndexOf(origin) ?? 0);
  useUi.setState({ view: 'schedules', search: '' });
}

export function renameSelected(): void {
  reveal(['schedules', useDocument.getState().selected, 'name']);
}

export function addFromTemplate(template: Template): void {
  const { session, now } = useUi.getState();
  const { file: current, selected, stored } = useDocument.getState();
  // A file that could not be read is the user's to mend, and is never replaced by a new one.
  if (!session?.folder || (!current && stored.problem)) return;
  const file = current ?? emptyProject(session.folder.name);
  const zone = findZone(file.schedules[selected]?.timeZone ?? '') ?? viewerZone;
  replaceFile(withTemplate(file, template, zone, now), { select: file.schedules.length });
  useUi.setState({ search: '', codeKey: null });
  renameSelected();
}

export function duplicateSelected(): void {
  const { file, selected } = useDocument.getState();
  const original = file?.schedules[selected];
  if (!file || !original) return;
  const name = freeName(
    `${original.name}-copy`,
    file.schedules.map((schedule) => schedule.name),
  );
  replaceFile(
    { ...file, schedules: file.schedules.toSpliced(selected + 1, 0, copyOfSchedule(original, name)) },
    { select: selected + 1 },
  );
  renameSelected();
}

export function deleteSelected(): void {
  const { file, selected } = useDocument.getState();
  const doomed = file?.schedules[selected];
  if (!file || !doomed) return;
  replaceFile({ ...file, schedules: file.schedules.toSpliced(selected, 1) });
  tell('info', `Deleted ${doomed.name}. Undo brings it back.`);
}
