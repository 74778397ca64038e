import type { LintRule } from './rule';
import { azapiIgnoreChanges } from './rules/azapi-ignore-changes';
import { azapiReadOnly } from './rules/azapi-read-only';
import { azapiSchemaValidation } from './rules/azapi-schema-validation';
import { noProviderBlock } from './rules/no-provider-block';
import { suppression } from './rules/suppression';
import { syntax } from './rules/syntax';
import { variableDescription } from './rules/variable-description';

const principles: readonly LintRule[] = [
  variableDescription,
  noProviderBlock,
  azapiReadOnly,
  azapiIgnoreChanges,
  azapiSchemaValidation,
];

/** Of the rules that can be suppressed or turned off. */
export const optionalCodes: readonly string[] = principles.map(({ code }) => code);

export const lintRules: readonly LintRule[] = [syntax, suppression(optionalCodes), ...principles];
