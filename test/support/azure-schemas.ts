import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv-draft-04';
import { tools } from './needs';

const load = (path) => JSON.parse(readFileSync(join(tools.azureData, path), 'utf8'));
const [required, readOnly] = [1, 2];

/** The type data lists every property, so it catches the misspellings that the schemas let through. */
function* typeProblems(types, reference, value, path) {
  const type = types[Number(reference.$ref.slice(2))];
  const inner = (to, item, key) => typeProblems(types, to, item, `${path}.${key}`);
  if (type.$type === 'ObjectType' && value?.constructor === Object) {
    for (const [key, item] of Object.entries(value)) {
      const property = type.properties[key];
      if (!property && !type.additionalProperties) yield `${path}.${key} is unknown`;
      else if (property?.flags & readOnly) yield `${path}.${key} is read-only`;
      else yield* inner(property?.type ?? type.additionalProperties, item, key);
    }
    for (const [key, { flags }] of Object.entries(type.properties)) {
      if (flags & required && !(key in value)) yield `${path}.${key} is missing`;
    }
  } else if (type.$type === 'ArrayType' && Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* inner(type.itemType, item, index);
  } else {
    const accepts = {
      AnyType: () => true,
      StringType: () => typeof value === 'string',
      IntegerType: () => Number.isInteger(value),
      StringLiteralType: () => value === type.value,
      UnionType: () => type.elements.some((element) => typeProblems(types, element, value, path).next().done),
    };
    if (!accepts[type.$type]?.()) yield `${path} is not a ${type.$type}`;
  }
}

/** The Automation schema wants one classification, although its own description asks for a list in one string. */
function withOneClassificationEach(resource) {
  const pattern = /("included(?:Update|Package)Classifications":)"([^"]*)"/;
  const text = JSON.stringify(resource);
  return (pattern.exec(text)?.[2].split(', ') ?? ['']).map((name) =>
    JSON.parse(text.replace(pattern, `$1"${name}"`)),
  );
}

/** Returns a function that lists what Microsoft's schemas and type data have against a resource. */
export function azureValidator() {
  const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
  ajv.addSchema(load('arm-schemas/common/definitions.json'));
  const services = {
    'Microsoft.Maintenance': ['2023-04-01/Microsoft.Maintenance.json', 'maintenance-2023-04-01'],
    'Microsoft.Automation': ['2024-10-23/Microsoft.Automation.json', 'automation-2024-10-23'],
  };
  const data = new Map(
    Object.entries(services).map(([namespace, [schema, types]]) => {
      ajv.addSchema(load(`arm-schemas/${schema}`), namespace);
      return [namespace, load(`type-flags/${types}.types.json`)];
    }),
  );
  return ({ type, apiVersion, name, location, tags, properties }) => {
    const [namespace, ...segments] = type.split('/');
    const validate = ajv.compile({ $ref: `${namespace}#/resourceDefinitions/${segments.join('_')}` });
    const body = JSON.parse(JSON.stringify({ name, location, tags, properties }));
    const ofSchema = withOneClassificationEach({ type, apiVersion, ...body }).flatMap((each) =>
      validate(each) ? [] : [ajv.errorsText(validate.errors)],
    );
    const types = data.get(namespace);
    const definition = types.find(
      (each) => each.$type === 'ResourceType' && each.name === `${type}@${apiVersion}`,
    );
    return [...ofSchema, ...typeProblems(types, definition.body, body, type)];
  };
}
