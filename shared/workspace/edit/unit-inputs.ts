import { noInputs } from '../../code/read/environments/choose';
import { snapshotOf } from '../../code/read/files';
import { unitsIn } from '../../code/read/terragrunt/units';
import { renamedKeys } from '../../modules/design/parts';
import type { InputRename, TreeEditor } from '../../modules/tree/editor';
import { named } from '../../modules/tree/module';
import type { ModuleTree } from '../../modules/tree/tree';
import { unique } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { finish } from '../../support/steps';
import { UserError } from '../../support/user-error';
import { argumentOf, unwrapped } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';

const unitsOf = rememberingEach(({ source }: ModuleTree) =>
  finish(unitsIn(snapshotOf(source), () => noInputs)),
);

/** The objects that `inputs` is made of. */
function partsOf(inputs: Expression): Expression[] {
  const node = unwrapped(inputs);
  return node.kind === 'call' && node.name === 'merge' ? node.args.flatMap(partsOf) : [node];
}

/** Terraform passes over an input that it has no variable for, so one that kept its old name would be lost in silence. */
export function followInUnits(
  editor: TreeEditor,
  before: ModuleTree,
  { folder, path, to }: InputRename,
): void {
  const [name] = path;
  const units = unitsOf(before).map((unit) => ({
    ...unit,
    module: unit.source?.kind === 'local' ? unit.source.folder : undefined,
  }));
  const own = units.filter(({ module }) => module === folder);
  for (const given of unique(own.flatMap(({ files }) => files))) {
    const file = editor.file(given);
    const inputs = argumentOf(file, 'inputs');
    const parts = inputs ? partsOf(inputs) : [];
    const edits = parts.flatMap((part) => renamedKeys(part, path, to));
    const other = units.find(({ module, files }) => {
      const variables = module === undefined ? undefined : before.at(module)?.variables;
      return module !== folder && files.includes(given) && (!variables || named(variables, name));
    });
    if (other && edits.length > 0)
      throw new UserError(
        `${given} also gives ${name} to ${other.folder}. Move it into the inputs of each unit first.`,
      );
    editor.edit(file, edits);
  }
  if (path.length > 1 || own.length === 0) return;
  const left = unitsOf(editor.tree).find(
    (unit) => own.some((each) => each.folder === unit.folder) && unit.takes(name),
  );
  if (left)
    throw new UserError(
      `The inputs of ${left.folder} are computed, and may still give ${name}. Rename it by hand.`,
    );
}
