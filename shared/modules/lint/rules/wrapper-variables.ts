import { lastPartOf } from '../../../support/paths';
import { fileNames } from '../../tree/principles';
import { moveFix, renameFixes } from '../fixes';
import { brickPurposeOf, passingsOf } from '../passing';
import { headOf, type LintRule } from '../rule';
import { commonNameFor } from './common-variables';

export const wrapperVariables: LintRule = {
  code: 'wrapper-variables',
  severity: 'warning',
  summary: "A Wrapper keeps each Brick's variables under the Brick's own names, in one file per Brick.",
  roles: ['wrapper'],
  *check({ tree, module }) {
    const { takenOver, renamed } = passingsOf(module);
    const purposes = new Map(module.calls.map((call) => [call, brickPurposeOf(tree, call)]));
    for (const variable of module.variables) {
      const { name, file } = variable;
      if (commonNameFor(module, name)) continue;
      const passing = renamed.get(name);
      if (passing)
        yield {
          ...headOf(variable),
          message: `${name} is passed to module.${passing.call.name} as ${passing.input.name}. Give it the same name in both modules.`,
          fixes: renameFixes(module, name, passing.input.name),
        };
      const bricks = takenOver.get(name)?.flatMap(({ call }) => purposes.get(call) ?? []) ?? [];
      const [first] = bricks;
      // One that several Bricks share has no file of its own.
      if (first === undefined || bricks.some((purpose) => purpose !== first)) continue;
      const home = fileNames.takenOver(first);
      if (![home, fileNames.variables(first)].includes(lastPartOf(file.path)))
        yield {
          ...headOf(variable),
          message: `${name} is passed to the ${first} Brick, so it belongs in ${home}.`,
          fixes: [moveFix(module, variable, home)],
        };
    }
  },
};
