import { refusalOf, suppressionCode } from '../codes';
import { directivesOf, ignoreMarker, type Directive } from '../directives';
import { allRoles, type LintRule } from '../rule';

/** Why the comment suppresses nothing, if it does not. */
export function faultOf({ codes, reason }: Directive, known: readonly string[]): string | undefined {
  if (codes.length === 0) return `Name a rule, as in "# ${ignoreMarker}: tags-local -- the reason".`;
  const refusal = codes.map((code) => refusalOf(code, known)).find(Boolean);
  return refusal ?? (reason ? undefined : 'Give the reason after " -- ".');
}

export const suppression = (known: readonly string[]): LintRule => ({
  code: suppressionCode,
  severity: 'warning',
  summary: 'A suppression names its rules and gives a reason.',
  roles: allRoles,
  *check({ module }) {
    for (const file of module.files) {
      for (const directive of directivesOf(file)) {
        const fault = faultOf(directive, known);
        if (fault) yield { file, range: directive, message: `This comment has no effect. ${fault}` };
      }
    }
  },
});
