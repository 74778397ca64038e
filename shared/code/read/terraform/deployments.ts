import { Unknown } from '../../../evaluate/datum';
import { flatText } from '../../../evaluate/terraform/text';
import type { Value } from '../../../evaluate/terraform/value-model';
import type { Place } from '../../../support/place';
import type { ResourceInstance, Wants } from '../../resource-instance';
import { Assigner } from '../../write/terraform/assign';
import { isLiteralText, memberAt, opened, placeInText, placeOfValue } from '../../write/terraform/trace';
import { whyFixedIn, whyTextIsFixed } from '../../write/terraform/why-fixed';
import { operation } from '../../write/terraform/writes';
import type { Allowance } from '../allowance';
import { resourcesInTemplate, type Given, type Piece, type TemplateDeployment } from '../arm/deployment';
import type { BlockBody } from './body';
import { blameOf, datumOf, otherCause } from './unknowns';

/** The arguments with the template and with the parameters as JSON. */
const forms = new Map([
  ['azurerm_template_deployment', { template: 'template_body', parameters: 'parameters_body' }],
  ...['resource_group', 'subscription', 'management_group', 'tenant'].map(
    (scope) =>
      [
        `azurerm_${scope}_template_deployment`,
        { template: 'template_content', parameters: 'parameters_content' },
      ] as const,
  ),
]);

export const isDeployment = (type: string): boolean => forms.has(type);

export const isArmDeployment = (type: string): boolean => /^Microsoft\.Resources\/deployments$/i.test(type);

function givenOf(value: Value, near: Place): Given {
  return {
    value: datumOf(value, near),
    placeOf: (path) => placeOfValue(value, path, near),
    assign: (path, json) => operation(() => new Assigner(near).assign(value, path, json)),
    whyFixed: (path) => whyFixedIn(value, path, near),
  };
}

/** A string with quotes in it is a piece of the template's own text; any other is a value that is put in. */
function piecesOf(text: Value, near: Place, isInside: boolean): Piece[] {
  const { trail, parts } = text;
  if (trail?.kind === 'encoded') return [{ kind: 'json', ...givenOf(trail.from, near) }];
  const flat = flatText(text);
  if (isInside && !isLiteralText(text) && !flat.includes('"'))
    return [{ kind: 'hole', ...givenOf(text, near) }];
  if (parts && (!trail || parts.length > 1 || text.kind === 'unknown'))
    return parts.flatMap((part) => piecesOf(part, near, true));
  if (text.kind === 'unknown') return [{ kind: 'hole', ...givenOf(text, near) }];
  return [
    {
      kind: 'text',
      text: flat,
      placeAt: (offset) => placeInText(text, offset, near),
      edit: (edits) => operation(() => new Assigner(near).rewrite(text, edits)),
      whyFixed: (range) => whyTextIsFixed(text, near, range),
    },
  ];
}

function unknownFor(value: Value, near: Place, reason: string): Unknown {
  return value.kind === 'unknown'
    ? blameOf(value, near)
    : new Unknown(reason, placeOfValue(value, [], near), otherCause);
}

function parametersOf(
  given: readonly (Value | undefined)[],
  near: Place,
): Pick<TemplateDeployment, 'parameters' | 'slotFor'> {
  const [bare, wrapped] = given.map((each) => (each?.kind === 'null' ? undefined : each));
  const whole = bare ?? (wrapped && opened(wrapped));
  if (!whole) return { parameters: new Map() };
  // A whole parameter file may stand where its `parameters` should.
  const list = (memberAt(whole, 'contentVersion') && memberAt(whole, 'parameters')) || whole;
  if (!('entries' in list))
    return { parameters: unknownFor(list, near, 'The parameters are not a JSON object.') };
  const parameterOf = (entry: Value): Given => {
    const value = bare ? entry : memberAt(entry, 'value');
    if (value) return givenOf(value, near);
    return {
      ...givenOf(entry, near),
      value: unknownFor(entry, near, 'This parameter is read from a key vault.'),
    };
  };
  return {
    parameters: new Map(Array.from(list.entries, ([name, entry]) => [name, parameterOf(entry)])),
    slotFor: (name) => ({
      write: (editor, value) => givenOf(list, near).assign([name], bare ? value : { value })(editor),
      whyFixed: () => whyFixedIn(list, [name], near),
    }),
  };
}

/** The template, the bare parameters, and the parameters as JSON. */
function partsOf(parent: ResourceInstance, body: BlockBody): (Value | undefined)[] {
  const form = forms.get(parent.type);
  if (form) return [body.value(form.template), body.mapping('parameters'), body.value(form.parameters)];
  const content = body.value('body');
  const properties = content && memberAt(opened(content), 'properties');
  return properties ? [memberAt(properties, 'template'), undefined, memberAt(properties, 'parameters')] : [];
}

/** `parent` is a deployment resource of azurerm or azapi. */
export function readDeployment(
  parent: ResourceInstance,
  body: BlockBody,
  wants: Wants,
  allowance: Allowance,
): ReturnType<typeof resourcesInTemplate> {
  const [template, ...parameters] = partsOf(parent, body);
  const near = parent.placeOf([]);
  if (!template || template.kind === 'null') {
    const message = `The template of ${parent.address} is not in the code, so any schedule in it is not shown.`;
    return { resources: [], problems: [{ message, place: near }] };
  }
  const pieces: Piece[] =
    'entries' in template ? [{ kind: 'json', ...givenOf(template, near) }] : piecesOf(template, near, false);
  return resourcesInTemplate(
    { parent, template: pieces, ...parametersOf(parameters, near) },
    wants,
    allowance,
  );
}
