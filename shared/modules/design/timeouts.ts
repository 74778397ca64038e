import { UserError } from '../../support/user-error';
import { removeItem } from '../../syntax/hcl/edit';
import { block } from '../../syntax/hcl/nodes';
import { quote } from '../../syntax/hcl/print';
import { argumentOf, attributeOf, blocksOf, codeOf, plainText } from '../../syntax/hcl/query';
import type { Operation } from '../tree/editor';
import { named, type Module, type Placed, type Resource } from '../tree/module';
import { timeoutActions, timeoutDefaults, timeoutVariableName, type TimeoutAction } from '../tree/principles';
import { addTo, codeIn, resourceAt, setIn } from './blocks';
import { printBlocks } from './code';
import { validationBlock } from './validation';
import { addVariable, removeUnusedVariables } from './variables';

const duration = String.raw`^(\d+(\.\d+)?(h|m|s|ms))+$`;

/** Takes a resource's timeouts from the module's timeout variables. A time that is written there becomes the default. */
export function addTimeouts(
  folder: string,
  address: string,
  actions: readonly TimeoutAction[] = timeoutActions,
): Operation {
  return (editor) => {
    const current = (): Resource => resourceAt(editor.module(folder), address);
    const { purpose } = editor.module(folder);
    if (blocksOf(current().block, 'timeouts').length === 0)
      addTo(current(), printBlocks(block('timeouts', [])))(editor);
    for (const action of actions) {
      const name = timeoutVariableName(purpose, action);
      const { file, block: resource } = current();
      const [timeouts = resource] = blocksOf(resource, 'timeouts');
      const written = plainText(argumentOf(timeouts, action));
      setIn({ file, block: timeouts }, action, `var.${name}`)(editor);
      if (named(editor.module(folder).variables, name)) continue;
      const message = `The ${action} timeout must be a duration, such as 30m or 1h30m.`;
      addVariable(folder, {
        name,
        description: `How long Terraform waits for the ${action} to finish.`,
        type: 'string',
        default: quote(written ?? timeoutDefaults[action]),
        validations: [
          validationBlock(name, { subject: [], test: { kind: 'pattern', pattern: duration } }, message),
        ],
      })(editor);
    }
  };
}

/** The timeouts that a resource takes from the variables that the principles name. */
export function timeoutsFromVariables(
  { purpose }: Module,
  { file, block: resource }: Placed,
): TimeoutAction[] {
  const [timeouts] = blocksOf(resource, 'timeouts');
  return timeoutActions.filter(
    (action) =>
      timeouts && codeIn({ file, block: timeouts }, action) === `var.${timeoutVariableName(purpose, action)}`,
  );
}

/** `addTimeouts`, unless that would change a time that the resource sets. */
export function addTimeoutsAsTheyAre(
  module: Module,
  resource: Resource,
  actions: readonly TimeoutAction[],
): Operation {
  if (blocksOf(resource.block, 'dynamic').some(({ labels }) => labels[0]?.value === 'timeouts'))
    throw new UserError(`The timeouts of ${resource.address} are in a dynamic block. Remove that first.`);
  for (const action of actions) {
    const written = argumentOf(blocksOf(resource.block, 'timeouts')[0], action);
    const name = timeoutVariableName(module.purpose, action);
    const variable = named(module.variables, name);
    const text = plainText(written);
    if (
      written &&
      (text === undefined || (variable && plainText(argumentOf(variable.block, 'default')) !== text))
    )
      throw new UserError(
        `The ${action} timeout is ${codeOf(resource.file, written)} here, and var.${name} would replace that value. Remove the timeout first.`,
      );
  }
  return addTimeouts(module.folder, resource.address, actions);
}

/** Times that are set in another way stay. The variables go too, unless another resource uses them. */
export function removeTimeouts(module: Module, resource: Resource): Operation {
  const { file } = resource;
  const actions = timeoutsFromVariables(module, resource);
  const [timeouts] = blocksOf(resource.block, 'timeouts');
  const doomed =
    timeouts?.items.length === actions.length
      ? [timeouts]
      : actions.flatMap((action) => attributeOf(timeouts, action) ?? []);
  return (editor) => {
    editor.edit(
      file,
      doomed.flatMap((item) => removeItem(file, item)),
    );
    removeUnusedVariables(
      module.folder,
      actions.map((action) => timeoutVariableName(module.purpose, action)),
    )(editor);
  };
}
