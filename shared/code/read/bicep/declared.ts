import { fixedDatum } from '../../../evaluate/arm/given';
import { jsonOf, type TemplateValue } from '../../../evaluate/arm/value';
import { evaluateBicep, type BicepScope } from '../../../evaluate/bicep/evaluate';
import type { ValueDeclaration } from '../../../syntax/bicep/syntax';

const limitsInArm = new Map([
  ['allowed', 'allowedValues'],
  ['minValue', 'minValue'],
  ['maxValue', 'maxValue'],
]);

/** A parameter's or an output's declaration as a template would have it, less its value. */
export function asInTemplate(
  { type, decorators, nameStart }: ValueDeclaration,
  scope: BicepScope,
): TemplateValue {
  const { file, placeAt } = scope.document;
  const alias = file.declarations.find(
    (each) => each.kind === 'type' && each.name === type.replace(/\?$/, ''),
  );
  const types = [type, ...(alias?.kind === 'type' ? [alias.type] : [])];
  const plain = types.map((each) => /^(string|int|bool|array|object)\??$/.exec(each)?.[1]).find(Boolean);
  const isSecure = [...decorators, ...(alias?.decorators ?? [])].some(({ name }) => name === 'secure');
  const limits = decorators.flatMap(({ name, args: [value] }) => {
    const key = limitsInArm.get(name);
    const json = key && value ? jsonOf(evaluateBicep(value, scope)) : undefined;
    return key && json !== undefined ? [[key, json] as const] : [];
  });
  const declaration = {
    type: isSecure ? `secure${plain ?? 'object'}` : (plain ?? null),
    nullable: types.some((each) => each.endsWith('?')),
    ...Object.fromEntries(limits),
  };
  return fixedDatum(declaration, placeAt(nameStart), 'A declaration is changed by hand.');
}
