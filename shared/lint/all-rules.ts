import type { LintRule } from './rule';
import { noProviderBlock } from './rules/no-provider-block';
import { suppression } from './rules/suppression';
import { syntax } from './rules/syntax';
import { variableDescription } from './rules/variable-description';

const principles: readonly LintRule[] = [variableDescription, noProviderBlock];

/** Of the rules that can be suppressed or turned off. */
export const optionalCodes: readonly string[] = principles.map(({ code }) => code);

export const lintRules: readonly LintRule[] = [syntax, suppression(optionalCodes), ...principles];
