import { scheduleIndexOf } from '../../../shared/checks/check';
import { inProject } from '../../../shared/diagnostics/origin';
import type { Member } from '../../../shared/programme/programme';
import { copyOfSchedule } from '../../../shared/project/copy';
import { freeName, withTemplate, type Template } from '../../../shared/project/templates';
import type { JsonPath } from '../../../shared/support/json';
import { findZone } from '../../../shared/time/zone-names';
import { tell, useUi, type View } from '../ui';
import { applyChange, finishRun } from '../workspace/change';
import { viewerZone } from '../workspace/derived';
import { projectToEdit, useWorkingCopy } from '../workspace/working-copy';
import { codeKeyOf } from './values';

export function select(index: number): void {
  finishRun();
  useUi.setState({ selected: index, codeKey: null, shownPlace: null });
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
  reveal(['schedules', useUi.getState().selected, 'name']);
}

export function addFromTemplate(template: Template): void {
  const { session, now, selected } = useUi.getState();
  const file = projectToEdit(useWorkingCopy.getState());
  if (!session?.folder || !file) return;
  const zone = findZone(file.schedules[selected]?.timeZone ?? '') ?? viewerZone;
  applyChange(
    { file: withTemplate(file, template, zone, now), changes: [] },
    { select: file.schedules.length },
  );
  useUi.setState({ search: '' });
  renameSelected();
}

export function duplicateSelected(): void {
  const [{ file }, { selected }] = [useWorkingCopy.getState(), useUi.getState()];
  const original = file?.schedules[selected];
  if (!file || !original) return;
  const name = freeName(
    `${original.name}-copy`,
    file.schedules.map((schedule) => schedule.name),
  );
  const schedules = file.schedules.toSpliced(selected + 1, 0, copyOfSchedule(original, name));
  applyChange({ file: { ...file, schedules }, changes: [] }, { select: selected + 1 });
  renameSelected();
}

export function deleteSelected(): void {
  const [{ file }, { selected }] = [useWorkingCopy.getState(), useUi.getState()];
  const doomed = file?.schedules[selected];
  if (!file || !doomed) return;
  applyChange({ file: { ...file, schedules: file.schedules.toSpliced(selected, 1) }, changes: [] });
  tell('info', `Deleted ${doomed.name}. Undo brings it back.`);
}
