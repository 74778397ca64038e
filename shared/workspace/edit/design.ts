import { varFileAt, varFilesByRoot } from '../../code/read/environments/var-files';
import { snapshotOf } from '../../code/read/files';
import { terraformRootsIn } from '../../code/read/terraform/roots';
import { automaticAmong } from '../../code/read/terraform/variables';
import { withConsequences } from '../../modules/design/consequences';
import { renamedKeys } from '../../modules/design/parts';
import { renamedArgument } from '../../modules/design/rename';
import { perform, type InputRename, type Operation, type TreeEditor } from '../../modules/tree/editor';
import { named } from '../../modules/tree/module';
import type { ModuleTree } from '../../modules/tree/tree';
import { projectFileName, type ProjectFile } from '../../project/schema';
import { unique } from '../../support/collections';
import { sameJson } from '../../support/json';
import { joinPath } from '../../support/paths';
import { rememberingLastOfEach } from '../../support/remember';
import { finish } from '../../support/steps';
import { UserError } from '../../support/user-error';
import { setArgument } from '../../syntax/hcl/edit';
import { parseExpression } from '../../syntax/hcl/parse';
import { argumentOf, codeOf } from '../../syntax/hcl/query';
import { applyEdits } from '../../syntax/json/edit';
import { followInUnits } from './unit-inputs';

// A variable that loses its value falls back on its default in silence, so a rename follows it wherever it is set.

type Roots = ProjectFile['roots'];
type Inputs = Pick<NonNullable<Roots>[string], 'varFiles' | 'values'>;

const inputsIn = (choices: NonNullable<Roots>[string]): Inputs[] => [
  choices,
  ...Object.values(choices.environments ?? {}),
];

/** By root: those that lie in it or near it, and those that the project file names. */
const varFilesOf = rememberingLastOfEach(({ source }: ModuleTree, roots: Roots) => {
  const snapshot = snapshotOf(source);
  const near = varFilesByRoot(snapshot, finish(terraformRootsIn(snapshot, undefined, new Set())));
  const chosen = new Map(
    Object.entries(roots ?? {}).map(([root, choices]) => [joinPath(root), inputsIn(choices)]),
  );
  const pathsOf = (root: string): string[] => [
    ...automaticAmong(snapshot.listing.varFiles.get(root) ?? []),
    ...(near.get(root) ?? []).map(({ path }) => path),
    ...(chosen.get(root) ?? []).flatMap(({ varFiles = [] }) => varFiles.map((path) => joinPath(path))),
  ];
  return new Map(unique([...near.keys(), ...chosen.keys()]).map((root) => [root, unique(pathsOf(root))]));
});

/** JSON is an expression too. */
function renamedIn(text: string, path: readonly string[], to: string, where: string): string {
  const { expression, problem } = parseExpression(text);
  if (problem)
    throw new UserError(
      `${where} cannot be read, so ${path.at(-1)} cannot be renamed there. ${problem.message}`,
    );
  return applyEdits(
    text,
    renamedKeys(expression, path, to).map((edit) => ({ ...edit, text: JSON.stringify(to) })),
  );
}

function renameInFile(editor: TreeEditor, before: ModuleTree, file: string, { path, to }: InputRename): void {
  const [name, ...inside] = path;
  if (file.endsWith('.json')) return editor.write(file, renamedIn(editor.textOf(file) ?? '', path, to, file));
  const hcl = editor.file(file);
  if (
    inside.length === 0 &&
    argumentOf(hcl, to) &&
    argumentOf(hcl, name) &&
    hcl.text === before.source.files.get(file)
  )
    throw new UserError(`${file} sets ${to} already. Choose another name.`);
  editor.edit(
    hcl,
    inside.length > 0 ? renamedKeys(argumentOf(hcl, name), inside, to) : renamedArgument(hcl, name, to),
  );
}

/** Another root still reads the old name from the file, so the value is set under both. */
function setUnderBoth(
  editor: TreeEditor,
  file: string,
  { path: [name, ...inside], to }: InputRename,
  other: string,
): void {
  if (inside.length > 0 || file.endsWith('.json'))
    throw new UserError(`${file} also gives ${name} to ${other}. Give each root a file of its own first.`);
  const hcl = editor.file(file);
  const [given, missing] = argumentOf(hcl, name) ? [name, to] : [to, name];
  const value = argumentOf(hcl, given);
  if (value && !argumentOf(hcl, missing))
    editor.edit(hcl, setArgument(hcl, hcl, missing, codeOf(hcl, value)));
}

function followInVarFiles(editor: TreeEditor, before: ModuleTree, roots: Roots, rename: InputRename): void {
  const byRoot = varFilesOf(before, roots);
  const [name] = rename.path;
  const stillTakes = (root: string): boolean =>
    !editor.renamed.some(({ folder, path }) => folder === root && sameJson(path, rename.path)) &&
    named(before.at(root)?.variables ?? [], name) !== undefined;
  for (const file of byRoot.get(rename.folder) ?? []) {
    const { values, isBroken } = varFileAt(snapshotOf(before.source), file);
    if (!values.has(name) && !(isBroken && before.source.files.get(file)?.includes(name))) continue;
    const [other] = [...byRoot].find(([root, files]) => files.includes(file) && stillTakes(root)) ?? [];
    if (other === undefined) renameInFile(editor, before, file, rename);
    else setUnderBoth(editor, file, rename, other);
  }
}

function followInProject(roots: Roots, { folder, path: [name, ...inside], to }: InputRename): Roots {
  const renamed = ([key, text]: [string, string]): [string, string] => {
    if (key !== name) return [key, text];
    return inside.length > 0
      ? [key, renamedIn(text, inside, to, `The value of ${name} in ${projectFileName}`)]
      : [to, text];
  };
  const withValues = <Each extends Inputs>(inputs: Each): Each =>
    inputs.values
      ? { ...inputs, values: Object.fromEntries(Object.entries(inputs.values).map(renamed)) }
      : inputs;
  const entries = Object.entries(roots ?? {}).map(([root, choices]) => {
    if (joinPath(root) !== folder) return [root, choices] as const;
    const environments = Object.entries(choices.environments ?? {}).map(
      ([key, each]) => [key, withValues(each)] as const,
    );
    return [
      root,
      {
        ...withValues(choices),
        ...(choices.environments && { environments: Object.fromEntries(environments) }),
      },
    ] as const;
  });
  return roots && Object.fromEntries(entries);
}

/** An operation of the module designer, with all that follows from it. `file` is undefined if the project stays as it is. */
export function design(
  before: ModuleTree,
  project: ProjectFile | null,
  operation: Operation,
): { tree: ModuleTree; file: ProjectFile | undefined } {
  let roots = project?.roots;
  const tree = perform(before, (editor) => {
    withConsequences(operation)(editor);
    for (const rename of editor.renamed) {
      followInVarFiles(editor, before, project?.roots, rename);
      followInUnits(editor, before, rename);
      roots = followInProject(roots, rename);
    }
  });
  return { tree, file: project && !sameJson(roots, project.roots) ? { ...project, roots } : undefined };
}
