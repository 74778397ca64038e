import { block } from '../hcl/nodes';
import { quote } from '../hcl/print';
import { argumentOf, blocksOf, plainText } from '../hcl/query';
import type { Operation } from '../module/draft';
import { named, type Resource } from '../module/module';
import {
  timeoutActions,
  timeoutDefaults,
  timeoutVariableName,
  type TimeoutAction,
} from '../module/principles';
import { addTo, removeFrom, resourceAt, setIn } from './blocks';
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
  return (draft) => {
    const current = (): Resource => resourceAt(draft.module(folder), address);
    const { purpose } = draft.module(folder);
    if (blocksOf(current().block, 'timeouts').length === 0)
      addTo(current(), printBlocks(block('timeouts', [])))(draft);
    for (const action of actions) {
      const name = timeoutVariableName(purpose, action);
      const { file, block: resource } = current();
      const [timeouts = resource] = blocksOf(resource, 'timeouts');
      const written = plainText(argumentOf(timeouts, action));
      setIn({ file, block: timeouts }, action, `var.${name}`)(draft);
      if (named(draft.module(folder).variables, name)) continue;
      const message = `The ${action} timeout must be a duration, such as 30m or 1h30m.`;
      addVariable(folder, {
        name,
        description: `How long Terraform waits for the ${action} to finish.`,
        type: 'string',
        default: quote(written ?? timeoutDefaults[action]),
        validations: [
          validationBlock(name, { subject: [], test: { kind: 'pattern', pattern: duration } }, message),
        ],
      })(draft);
    }
  };
}

/** The variables go too, unless another resource uses them. */
export function removeTimeouts(folder: string, address: string): Operation {
  return (draft) => {
    const module = draft.module(folder);
    const { file, block: resource } = resourceAt(module, address);
    const [timeouts] = blocksOf(resource, 'timeouts');
    if (timeouts) removeFrom(file, timeouts)(draft);
    removeUnusedVariables(
      folder,
      timeoutActions.map((action) => timeoutVariableName(module.purpose, action)),
    )(draft);
  };
}
