import { setIn } from '../../design/blocks';
import { argumentOf, isTrue } from '../../hcl/query';
import { allRoles, headOf, type LintRule } from '../rule';
import { isSensitive, secretsOf } from '../secrets';

export const outputSensitive: LintRule = {
  code: 'output-sensitive',
  severity: 'error',
  summary: 'An output that carries a secret is marked sensitive.',
  roles: allRoles,
  *check({ tree, module, role }) {
    for (const output of module.outputs) {
      if (
        isSensitive(output) ||
        isTrue(argumentOf(output.block, 'ephemeral')) ||
        output.file.problems.length > 0
      )
        continue;
      const secrets = secretsOf(tree, module, output);
      const [first] = secrets;
      if (!first) continue;
      // A mark on what had none spreads to callers, whose for_each and outputs may then be refused.
      const isSafe =
        role === 'deployment' || secrets.some(({ path, isMarked }) => isMarked && path.length === 0);
      yield {
        ...headOf(output),
        message: `The output ${output.name} carries a secret, from ${first.origin}. Set sensitive = true.`,
        fixes: [{ label: 'Mark it sensitive', isSafe, apply: setIn(output, 'sensitive', 'true') }],
      };
    }
  },
};
