import { argumentOf, isTrue } from '../../../syntax/hcl/query';
import { setIn } from '../../design/blocks';
import { allRoles, headOf, type LintRule } from '../rule';
import { soundsSecret } from '../secret';
import { isSensitive, isSensitiveAlready, secretsOf } from '../secret-tracing';

export const outputSensitive: LintRule = {
  code: 'output-sensitive',
  severity: 'error',
  summary: 'An output that carries a secret is marked sensitive.',
  roles: allRoles,
  *check({ tree, module }) {
    for (const output of module.outputs) {
      if (
        isSensitive(output) ||
        isTrue(argumentOf(output.block, 'ephemeral')) ||
        output.file.problems.length > 0
      )
        continue;
      const secrets = secretsOf(tree, module, output);
      const first = secrets.find(({ origin }) => soundsSecret(origin)) ?? secrets[0];
      if (!first) continue;
      // A mark on what had none spreads to callers, whose for_each and outputs may then be refused.
      const isSafe = isSensitiveAlready(tree, module, output);
      yield {
        ...headOf(output),
        message: `The output ${output.name} carries a sensitive value, from ${first.origin}. Set sensitive = true.`,
        fixes: [{ label: 'Mark it sensitive', isSafe, apply: setIn(output, 'sensitive', 'true') }],
      };
    }
  },
};
