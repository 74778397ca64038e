import type { LintRule } from './rule';
import { azapiIgnoreChanges } from './rules/azapi-ignore-changes';
import { azapiReadOnly } from './rules/azapi-read-only';
import { azapiSchemaValidation } from './rules/azapi-schema-validation';
import { brickObjectInput } from './rules/brick-object-input';
import { commonVariables } from './rules/common-variables';
import { lifecycleIgnore } from './rules/lifecycle-ignore';
import { localSnakeCase } from './rules/local-snake-case';
import { moduleInputs } from './rules/module-inputs';
import { moduleVersion } from './rules/module-version';
import { namesFromCaller } from './rules/names-from-caller';
import { noProviderBlock } from './rules/no-provider-block';
import { outputSensitive } from './rules/output-sensitive';
import { outputWholeObject } from './rules/output-whole-object';
import { providerVersion } from './rules/provider-version';
import { referenceUndeclared } from './rules/reference-undeclared';
import { suppression } from './rules/suppression';
import { syntax } from './rules/syntax';
import { tagsLocal } from './rules/tags-local';
import { terraformVersion } from './rules/terraform-version';
import { timeoutsVariables } from './rules/timeouts-variables';
import { variableDefault } from './rules/variable-default';
import { variableDescription } from './rules/variable-description';
import { variablePrefix } from './rules/variable-prefix';
import { variableSnakeCase } from './rules/variable-snake-case';
import { variableUnused } from './rules/variable-unused';
import { variableValidation } from './rules/variable-validation';
import { wrapperNoVersions } from './rules/wrapper-no-versions';
import { wrapperVariables } from './rules/wrapper-variables';

const principles: readonly LintRule[] = [
  referenceUndeclared,
  moduleInputs,
  variableDefault,
  variableUnused,
  variableSnakeCase,
  localSnakeCase,
  variablePrefix,
  variableDescription,
  variableValidation,
  commonVariables,
  brickObjectInput,
  namesFromCaller,
  wrapperVariables,
  outputWholeObject,
  outputSensitive,
  tagsLocal,
  noProviderBlock,
  terraformVersion,
  providerVersion,
  wrapperNoVersions,
  lifecycleIgnore,
  timeoutsVariables,
  moduleVersion,
  azapiReadOnly,
  azapiIgnoreChanges,
  azapiSchemaValidation,
];

/** Of the rules that can be suppressed or turned off. */
export const optionalCodes: readonly string[] = principles.map(({ code }) => code);

export const lintRules: readonly LintRule[] = [syntax, suppression(optionalCodes), ...principles];
