import { unique } from '../../../support/collections';
import { listInWords, quoted } from '../../../support/words';
import {
  allAttributesOf,
  argumentOf,
  attributeOf,
  blocksOf,
  codeOf,
  descendantsOf,
  plainText,
} from '../../../syntax/hcl/query';
import { namesUnder, traversalsIn } from '../../../syntax/hcl/references';
import type { Block } from '../../../syntax/hcl/syntax';
import { removeFrom } from '../../design/blocks';
import { descriptionOf, inputsOf, type Declaration, type Module } from '../../tree/module';
import { toSnakeCase } from '../../tree/principles';
import { allRoles, headOf, type LintRule, type LintReport } from '../rule';
import { plainVariableOf, scopeOf } from '../scope';
import { misusesIn } from '../type-use';

const fillers = new Set(
  `a an the is was not no for of in on please check try again this given provided specified supplied value values input
  variable var argument parameter invalid valid wrong bad incorrect error failed validation oops todo`.split(
    /\s+/,
  ),
);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Terraform names the variable itself, so a message that only repeats the name adds nothing. */
function saysNothing(message: string, name: string): boolean {
  const own = [...wordsOf(name), ...wordsOf(toSnakeCase(name))];
  return wordsOf(message).every((word) => fillers.has(word) || own.includes(word));
}

function* faultsOf(module: Module, { file, name }: Declaration, validation: Block): Generator<LintReport> {
  const condition = attributeOf(validation, 'condition');
  const tested = unique(namesUnder('var', condition ? traversalsIn(condition.value) : []));
  if (condition && !tested.includes(name)) {
    const others = listInWords(tested.map((other) => `var.${other}`));
    const message = `This validation never tests var.${name}${others && `, only ${others}`}. Test the variable that it belongs to.`;
    yield { file, range: condition, message };
  }
  const [misuse] = condition ? misusesIn(module, condition.value, ['try']) : [];
  if (misuse) {
    const fault = misuse.attribute
      ? `has no attribute ${misuse.attribute}`
      : `is of type ${misuse.type.kind}`;
    yield {
      file,
      range: misuse.value,
      message: `This validation does not fit the variable's type: ${codeOf(file, misuse.value)} ${fault}. Rewrite its condition, or remove it.`,
      fixes: [{ label: 'Remove the validation', isSafe: false, apply: removeFrom(file, validation) }],
    };
  }
  const explanation = attributeOf(validation, 'error_message');
  const text = plainText(explanation?.value);
  if (explanation && text !== undefined && saysNothing(text, name))
    yield {
      file,
      range: explanation,
      message: `${quoted(text)} does not state the problem. Say what ${name} must be.`,
    };
  if (file.problems.length === 0 && !(condition && explanation))
    yield {
      ...headOf({ file, block: validation }),
      message: 'A validation needs a condition and an error_message.',
    };
}

const describedLimits: readonly (readonly [RegExp, string])[] = [
  [
    /\b(possible|valid|allowed|accepted|supported|permitted) (values?|options?) ?(are|is|include|:)|\b(be|:) one of\b|^one of\b|[`"'] or [`"']/i,
    'lists its values',
  ],
  [/\bbetween `?\d+`? and `?\d|\b(be|ranges?) from `?\d+`? to `?\d/i, 'gives its range'],
];
const namedForms: readonly (readonly [RegExp, string])[] = [
  [/(^|_)(tenant|subscription|object|principal)_id$/, 'a GUID'],
  [/(^|_)(cidr(_block)?|address_prefix)$/, 'a CIDR range'],
  [/(^|_)port$/, 'a port'],
  [/(^|_)percent(age)?$/, 'a percentage'],
  [/(^|_)(tier|sku|replication_type|os_type)$/, 'one of a few values'],
];

/** Free text, Azure's growing list of regions, and timeouts, which the principles themselves leave unchecked. */
const leftOpen = /(^|_)(description|location|timeout_(create|update|read|delete))$/;

/** Variables that go to the argument of their own name, where the provider's check is as clear as a validation. */
function mirroredIn({ resources }: Module): Set<string | undefined> {
  const mirrored = resources
    .flatMap(({ block }) => allAttributesOf(block))
    .filter(({ name, value }) => `_${plainVariableOf(value)}`.endsWith(`_${name}`));
  return new Set(mirrored.map(({ value }) => plainVariableOf(value)));
}

/** Variables that pick from a map whose keys are written out. */
function usedAsKeys(module: Module): Set<string | undefined> {
  const picks = module.files
    .flatMap(allAttributesOf)
    .flatMap(({ value }) => (value.kind === 'call' && value.name === 'try' ? [] : descendantsOf(value)))
    .filter((node) => node.kind === 'index')
    .filter(({ target }) => scopeOf(module).resolved(target).kind === 'object');
  return new Set(picks.map(({ key }) => plainVariableOf(key)));
}

function isScalar({ file, block }: Declaration): boolean {
  const type = argumentOf(block, 'type');
  if (type) return /^"?(string|number)"?$/.test(codeOf(file, type));
  return ['template', 'number'].includes(argumentOf(block, 'default')?.kind ?? '');
}

export const variableValidation: LintRule = {
  code: 'variable-validation',
  severity: 'warning',
  summary:
    'A variable that can be checked has a validation that tests it, with a message that states the problem.',
  roles: allRoles,
  *check({ module, role }) {
    const [mirrored, keys] = [mirroredIn(module), usedAsKeys(module)];
    const passedOn = new Set(module.calls.flatMap(inputsOf).map(({ value }) => plainVariableOf(value)));
    const evidenceFor = (variable: Declaration): string | undefined => {
      const { name } = variable;
      const limit = describedLimits.find(([pattern]) => pattern.test(descriptionOf(variable)))?.[1];
      const form = namedForms.find(([pattern]) => pattern.test(toSnakeCase(name)))?.[1];
      // Checking it is up to the Brick that takes it.
      if (passedOn.has(name)) return undefined;
      if (limit) return `its description ${limit}`;
      if (keys.has(name)) return 'it must be a key of a map in this module';
      if (mirrored.has(name)) return undefined;
      if (form) return `its name suggests ${form}`;
      return role === 'deployment' || leftOpen.test(name) ? undefined : 'it accepts any value of its type';
    };
    for (const variable of module.variables) {
      const validations = blocksOf(variable.block, 'validation');
      for (const validation of validations) yield* faultsOf(module, variable, validation);
      // common-variables asks a module for this one.
      const isAskedFor = variable.name === 'subscription_id' && role !== 'deployment';
      if (validations.length > 0 || isAskedFor || variable.file.problems.length > 0 || !isScalar(variable))
        continue;
      const evidence = evidenceFor(variable);
      if (evidence)
        yield {
          ...headOf(variable),
          severity: 'info',
          message: `${variable.name} could have a validation, because ${evidence}.`,
        };
    }
  },
};
