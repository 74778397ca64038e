import { parseProject } from '../../shared/project/parse';
import { edit, editOne } from '../../shared/workspace/edit/edit';
import { forEachOf } from '../../shared/workspace/edit/schedules';
import { readTypedEdit } from '../../shared/workspace/edit/typed-values';
import { entryToEdit } from '../../shared/workspace/edit/wanted';
import { sharersIn } from '../../shared/workspace/effect/objection';
import { unifiedDiff } from '../../shared/workspace/effect/unified-diff';
import { load } from '../../shared/workspace/load';
import { now } from './projects';

const unaligned = (text) => text?.replace(/ +=/g, ' =') ?? null;

/** The files may hold a patchwindow.json. The inputs are those of `--var-file` and `--var`. */
export function workspaceIn(
  { 'patchwindow.json': text, ...files },
  { varFiles = [], values = {}, machines = null, built = new Map() } = {},
) {
  const source = { name: 'repo', files: new Map(Object.entries(files)) };
  const file = text ? parseProject(text).file : null;
  const selection = { home: '.', base: '.', isPartial: false, inputs: { varFiles, values } };
  return load({ name: 'repo', source, file, saved: null, machines, selection, built });
}

export const codeIn = (files, inputs?) => workspaceIn(files, inputs).inCode;

export function scheduleIn(files, name?, inputs?) {
  const { schedules } = codeIn(files, inputs);
  return schedules.find(({ schedule }) => name === undefined || schedule.name === name);
}

export const rewriteFor = ({ edits, action }) => ({
  kind: 'set' as const,
  values: edits.map(({ origin, value }) => ({ field: origin.of.field, value })),
  actions: action ? [action.kind] : [],
});

/** `asked` is a Rewrite, or assignments as the command line takes them. */
export function rewritten(files, asked, name?, { at = now, ...inputs } = {}) {
  const workspace = workspaceIn(files, inputs);
  const member = workspace.programme.members.find(
    ({ code }) => code && (name ?? code.schedule.name) === code.schedule.name,
  );
  const rewrite = asked.kind
    ? asked
    : { kind: 'set', ...readTypedEdit([asked].flat(), entryToEdit(member.code)) };
  return carriedOut(files, editOne(workspace, { member, rewrite }, at));
}

/** `diff` has only the lines of code that changed in more than their alignment. */
export function carriedOut(files, plan) {
  const after = {
    ...files,
    ...(plan.file && { 'patchwindow.json': JSON.stringify(plan.file) }),
    ...Object.fromEntries(plan.changes.map((change) => [change.path, change.after ?? ''])),
  };
  const diff = plan.changes
    .flatMap(({ path, before, after }) =>
      unifiedDiff({ path, before: unaligned(before), after: unaligned(after) })
        .split('\n')
        .slice(2),
    )
    .filter((line) => /^[+-]/.test(line))
    .map((line) => `${line[0]} ${line.slice(1).trim()}`.trim());
  return { ...plan, after, diff, moved: sharersIn(plan.objections) };
}

/** One line that changes, written once with the old and the new text in «old→new». */
export const line = (text) => [
  `- ${text.replace(/«(.*?)→.*?»/g, '$1')}`,
  `+ ${text.replace(/«.*?→(.*?)»/g, '$1')}`,
];
export const added = (...lines) => lines.map((each) => `+ ${each}`.trim());
export const removed = (...lines) => lines.map((each) => `- ${each}`.trim());

/** As `set` with a pattern. */
export function editOfSeveral(workspace, isChosen, assignments, at = now) {
  const each = forEachOf(
    workspace.programme.members.filter(isChosen),
    assignments,
    workspace.contents.file,
    at,
  );
  return edit(workspace, { kind: 'schedules', each }, at);
}

/** An edit of one schedule of a project. */
export function editOfProject(file, index, rewrite) {
  const workspace = workspaceIn({ 'patchwindow.json': JSON.stringify(file) });
  return editOne(workspace, { member: workspace.programme.members[index], rewrite }, now);
}
