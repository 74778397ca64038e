import { listedOnce } from '../../shared/code/read/environments/listed-once';
import { readCode } from '../../shared/code/read/read-code';
import { withProject } from '../../shared/code/read/with-project';
import { parseProject } from '../../shared/project/parse';
import { emptyProject } from '../../shared/project/templates';
import { planRewrite } from '../../shared/workspace/edit/plan';
import { readTypedEdit } from '../../shared/workspace/edit/typed-values';
import { entryToEdit } from '../../shared/workspace/edit/wanted';
import { unifiedDiff } from '../../shared/workspace/effect/unified-diff';
import { now } from './projects';

const unaligned = (text) => text?.replace(/ +=/g, ' =') ?? null;

/** The files may hold a patchwindow.json. */
export function writingsOf({ 'patchwindow.json': text, ...files }, { varFiles = [], values = {} } = {}) {
  const source = { name: 'repo', files: new Map(Object.entries(files)) };
  const file = text ? parseProject(text).file : emptyProject('repo');
  const inCode = readCode(source, () => ({ varFiles, values }));
  return { file, source, inCode: listedOnce(withProject(file, inCode)) };
}

export const codeIn = (files, inputs?) => writingsOf(files, inputs).inCode;

export function scheduleIn(files, name?, inputs?) {
  const { schedules } = codeIn(files, inputs);
  return schedules.find(({ schedule }) => name === undefined || schedule.name === name);
}

export const rewriteFor = ({ edits, action }) => ({
  kind: 'set' as const,
  values: edits.map(({ origin, value }) => ({ field: origin.of.field, value })),
  actions: action ? [action.kind] : [],
});

/** `edit` is a Rewrite, or assignments as the command line takes them. */
export function rewritten(files, edit, name?, { at = now, ...inputs } = {}) {
  const writings = writingsOf(files, inputs);
  const code = scheduleIn(files, name, inputs);
  const rewrite = edit.kind ? edit : { kind: 'set', ...readTypedEdit([edit].flat(), entryToEdit(code)) };
  return carriedOut(files, planRewrite(writings, code.key, rewrite, at), writings);
}

/** `diff` has only the lines of code that changed in more than their alignment. */
export function carriedOut(files, plan, { file }) {
  const after = {
    ...files,
    ...(plan.file !== file && { 'patchwindow.json': JSON.stringify(plan.file) }),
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
  return { ...plan, after, diff, moved: plan.alsoMoves.map(({ schedule }) => schedule.name) };
}

/** One line that changes, written once with the old and the new text in «old→new». */
export const line = (text) => [
  `- ${text.replace(/«(.*?)→.*?»/g, '$1')}`,
  `+ ${text.replace(/«.*?→(.*?)»/g, '$1')}`,
];
export const added = (...lines) => lines.map((each) => `+ ${each}`.trim());
export const removed = (...lines) => lines.map((each) => `- ${each}`.trim());
