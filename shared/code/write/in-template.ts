import type { Node } from 'jsonc-parser';
import type { JsonPath } from '../../support/json';
import { positionOf } from '../../syntax/hcl/query';
import { applyEdits, editsFor, nodeAt, type JsonChange } from '../../syntax/json/edit';
import { parseTemplateText } from '../../syntax/json/template-text';
import { assignmentLayoutOf } from '../dialects/targets';
import type { ResourceInstance } from '../resource-instance';
import { EditedBody, type Revision, type EditedSchedule } from './revision';

// An assignment at the top of a template, as it is written: with its loop, if it has one.

const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function withSuffix(name: string, suffix: string): string {
  return /^\[(?!\[).*\]$/s.test(name) ? `[concat(${name.slice(1, -1)}, ${literal(suffix)})]` : name + suffix;
}

function nodeIn({ tree }: Revision, file: string, path: JsonPath): { text: string; node: Node | undefined } {
  const text = tree.source.files.get(file) ?? '';
  return { text, node: nodeAt(parseTemplateText(text).root, ['resources', ...path]) };
}

function change(
  revision: Revision,
  file: string,
  path: JsonPath,
  changeOf: (node: Node) => JsonChange,
): void {
  const { text, node } = nodeIn(revision, file, path);
  if (node)
    revision.perform((editor) => editor.write(file, applyEdits(text, editsFor(text, node, changeOf(node)))));
}

export function seatOf(
  revision: Revision,
  link: ResourceInstance,
): { file: string; index: number; count: number } | undefined {
  const { file, line } = EditedBody.at(revision, link).resource.placeOf([]);
  const { text, node } = nodeIn(revision, file, []);
  const items = node?.type === 'array' && !link.parent ? (node.children ?? []) : [];
  const lines = items.map(({ offset }) => positionOf({ text }, offset).line);
  const index = lines.indexOf(line);
  return index >= 0 && index === lines.lastIndexOf(line) ? { file, index, count: items.length } : undefined;
}

/** Copies an assignment, and turns it to the schedule's copy. */
export function copyInTemplate(
  link: ResourceInstance,
  { revision, current: { resource, schedule } }: EditedSchedule,
): void {
  const seat = seatOf(revision, link);
  if (
    !seat ||
    resource.parent ||
    seat.file !== resource.placeOf([]).file ||
    schedule.kind !== 'update-manager'
  )
    return;
  const { file, index, count } = seat;
  const id = `[resourceId(${literal(resource.type)}, ${literal(schedule.name)})]`;
  const suffix = schedule.name.replace(revision.original.schedule.name, '').replace(/^-?/, '-');
  const rewrite = (path: JsonPath, textOf: (old: string) => string): void =>
    change(revision, file, [count, ...path], ({ value }) => ({ kind: 'write', json: textOf(String(value)) }));

  change(revision, file, [], () => ({ kind: 'copy', key: count, from: index }));
  rewrite(['name'], (old) => withSuffix(old, suffix));
  rewrite(['copy', 'name'], (old) => old + suffix);
  rewrite(assignmentLayoutOf(link).configuration, () => id);
  // What it waited for stays, less the original schedule, which may be removed one day.
  const waits =
    nodeIn(revision, file, [count, 'dependsOn']).node?.children?.map(({ value }) => String(value)) ?? [];
  const others = waits.filter((each) => !/maintenanceConfigurations/i.test(each));
  change(revision, file, [count], () => ({ kind: 'put', key: 'dependsOn', json: undefined }));
  change(revision, file, [count], () => ({ kind: 'put', key: 'dependsOn', json: [...others, id] }));
}

export function removeInTemplate(revision: Revision, link: ResourceInstance): void {
  const seat = seatOf(revision, link);
  if (seat) change(revision, seat.file, [], () => ({ kind: 'put', key: seat.index, json: undefined }));
}
