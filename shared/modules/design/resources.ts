import { compare } from 'semver';
import { unique } from '../../support/collections';
import { UserError } from '../../support/user-error';
import { listInWords } from '../../support/words';
import { attributes, block } from '../../syntax/hcl/nodes';
import { argumentOf } from '../../syntax/hcl/query';
import { dottedNameOf } from '../../syntax/hcl/references';
import { allowsAny } from '../tree/constraint';
import type { TreeEditor, Operation } from '../tree/editor';
import { named, type Module } from '../tree/module';
import { fileNames, timeoutActions, toSnakeCase } from '../tree/principles';
import { floorOf, providerRequirementsOf } from '../tree/requirements';
import { appendToFile, codeIn, declared, setIn } from './blocks';
import { checkedCode, namesOf, printBlocks, requireName, unusedName, verbatim } from './code';
import { ensureCommonVariable, ensureTagsLocal } from './common';
import { addKnownLimits } from './known-limits';
import { addOutputs, nounFor, outputTogether } from './outputs';
import type { ProviderSchema, ResourceSchema, SchemaField } from './provider-schema';
import { hasSecret, itemsFor, prunedTo, typeOfField } from './schema-blocks';
import { addTimeouts } from './timeouts';
import { objectType, shapeOf, withElement, withNewAttribute } from './type-code';
import { addVariable, prefixed } from './variables';
import { setProviderRequirement } from './versions';

/** One resource, or one for each entry of a map variable, which is made if it has a description here. */
export type RepeatedBy = null | { readonly variable: string; readonly description?: string };

export interface ResourcePlan {
  readonly type: string;
  readonly label: string;
  readonly repetition: RepeatedBy;
  /** Dotted paths of the optional fields to expose. */
  readonly ticked: ReadonlySet<string>;
  /** By top-level field, for its variable. */
  readonly descriptions: ReadonlyMap<string, string>;
  /** By top-level argument: code to set it to, in place of a variable. */
  readonly expressions: ReadonlyMap<string, string>;
  readonly hasTimeouts: boolean;
}

/** What the common variables give an argument, if they do. */
export function commonValueOf({ name, type }: SchemaField, { fields }: ResourceSchema): string | undefined {
  if (name === 'tags' && type === 'map(string)') return 'local.tags';
  if (type !== 'string' || !named(fields, 'resource_group_name')) return undefined;
  if (name === 'resource_group_name') return 'var.resource_group_object.name';
  return name === 'location' ? 'var.resource_group_object.location' : undefined;
}

function exposedFields(schema: ResourceSchema, { ticked }: ResourcePlan): SchemaField[] {
  return schema.fields
    .filter(({ name, isRequired }) => isRequired || ticked.has(name))
    .map((field) => prunedTo(field, ticked));
}

/** A secret always gets one, because `for_each` cannot run over a sensitive map. */
export function getsVariable(field: SchemaField, schema: ResourceSchema, plan: ResourcePlan): boolean {
  return (
    !plan.expressions.has(field.name) &&
    !commonValueOf(field, schema) &&
    (!plan.repetition || hasSecret(field))
  );
}

/** The map variables that the module's resources are repeated over, so that another resource can follow them. */
export function repetitionVariablesOf(module: Module): string[] {
  return unique(
    module.resources.map(({ block: each }) => dottedNameOf(argumentOf(each, 'for_each'))),
  ).flatMap((address) => {
    const variable = named(module.variables, address.replace(/^var\./, ''));
    const shape = variable && shapeOf(codeIn(variable, 'type'));
    return variable && shape?.kind === 'map' && shapeOf(shape.element).kind === 'object'
      ? [variable.name]
      : [];
  });
}

/** Adds the attribute to the entries of a map variable, and gives the name that it got. */
function addToEntries(
  editor: TreeEditor,
  folder: string,
  name: string,
  field: SchemaField,
  nameAmong: (taken: readonly string[]) => string,
): string {
  const variable = declared(editor.module(folder).variables, name);
  const type = codeIn(variable, 'type') ?? '';
  const map = shapeOf(type);
  const entry = map.kind === 'map' ? shapeOf(map.element) : map;
  if (map.kind !== 'map' || entry.kind !== 'object') throw new UserError(`${name} is not a map of objects.`);
  const attribute = { ...typeOfField(field), name: nameAmong(namesOf(entry.attributes)) };
  setIn(
    variable,
    'type',
    withElement(type, withNewAttribute(map.element, { ...attribute, type: checkedCode(attribute.type) })),
  )(editor);
  return attribute.name;
}

/** Declares what a field needs, and gives the code that fills it. */
function supply(
  editor: TreeEditor,
  folder: string,
  field: SchemaField,
  schema: ResourceSchema,
  plan: ResourcePlan,
): string {
  const module = editor.module(folder);
  const given = plan.expressions.get(field.name) ?? commonValueOf(field, schema);
  if (given === 'local.tags') ensureTagsLocal(folder)(editor);
  if (given?.startsWith('var.resource_group_object'))
    ensureCommonVariable(folder, 'resource_group_object')(editor);
  if (given !== undefined) return given;
  // A later resource's names say whose they are: by its label or, where they would clash, by its type.
  const owner = nounFor(plan.type, plan.label);
  const nameAmong = (taken: readonly string[], spelled: (name: string) => string = String): string => {
    const isPlain =
      (module.resources.length === 0 || plan.label === 'this') && !taken.includes(spelled(field.name));
    return unusedName(spelled(isPlain ? field.name : toSnakeCase(`${owner}_${field.name}`)), taken);
  };
  const installsPatches =
    plan.ticked.has('install_patches') || plan.expressions.get('scope') === '"InGuestPatch"';
  const limit = (variable: string, ...part: string[]): void =>
    addKnownLimits(folder, { type: plan.type, installsPatches, argument: [field.name], variable, part })(
      editor,
    );
  if (plan.repetition && !hasSecret(field)) {
    const attribute = addToEntries(editor, folder, plan.repetition.variable, field, nameAmong);
    limit(plan.repetition.variable, attribute);
    return `each.value.${attribute}`;
  }
  const { type, isOptional, default: fallback = 'null' } = typeOfField(field);
  const name = nameAmong(namesOf(module.variables), (bare) => prefixed(module, bare));
  const shape = plan.repetition ? { type: `map(${type})`, default: '{}' } : { type, default: fallback };
  const description = plan.descriptions.get(field.name) ?? field.description;
  addVariable(folder, {
    name,
    description,
    type: shape.type,
    default: isOptional ? shape.default : undefined,
    sensitive: hasSecret(field),
  })(editor);
  limit(name);
  if (!plan.repetition) return `var.${name}`;
  return isOptional ? `lookup(var.${name}, each.key, ${fallback})` : `var.${name}[each.key]`;
}

function requireDescriptions(schema: ResourceSchema, plan: ResourcePlan): void {
  const lacking = namesOf(
    exposedFields(schema, plan).filter(
      (field) =>
        getsVariable(field, schema, plan) && !(plan.descriptions.get(field.name) ?? field.description).trim(),
    ),
  );
  if (plan.repetition?.description?.trim() === '') lacking.unshift(plan.repetition.variable);
  if (lacking.length > 0)
    throw new UserError(`Describe ${listInWords(lacking)}. The README is made from the descriptions.`);
}

function requireUnusedAddress(module: Module, type: string, label: string): void {
  requireName(type);
  requireName(label, namesOf(module.resources.filter((resource) => resource.type === type)));
}

/** The schema is that of one release, so that release is the lowest that is known to work. */
function requireProvider(
  editor: TreeEditor,
  folder: string,
  type: string,
  { source, version }: ProviderSchema,
): void {
  const [name = type] = type.split('_');
  const constraint = named(providerRequirementsOf(editor.module(folder)), name)?.constraint;
  if (!allowsAny(constraint, version))
    throw new UserError(`The module asks for ${name} ${constraint}, but this is the schema of ${version}.`);
  const floor = floorOf(constraint);
  if (!floor || compare(floor, version) < 0)
    setProviderRequirement(folder, name, { source, version })(editor);
}

/** Adds the resource with its variables, timeouts, output and provider requirement. */
export function addResource(folder: string, provider: ProviderSchema, plan: ResourcePlan): Operation {
  return (editor) => {
    const { type, label, repetition } = plan;
    const schema = provider.resources.get(type);
    if (!schema) throw new UserError(`Choose a resource of ${provider.source}.`);
    requireUnusedAddress(editor.module(folder), type, label);
    requireDescriptions(schema, plan);
    if (repetition?.description !== undefined)
      addVariable(folder, {
        name: repetition.variable,
        description: repetition.description,
        type: `map(${objectType([])})`,
      })(editor);
    const fields = exposedFields(schema, plan);
    const values = new Map(fields.map((field) => [field, supply(editor, folder, field, schema, plan)]));
    const head = repetition !== null && attributes({ for_each: verbatim(`var.${repetition.variable}`) });
    const items = itemsFor(fields, (field) => values.get(field) ?? '', hasSecret);
    appendToFile(
      editor,
      folder,
      fileNames.main,
      printBlocks(block('resource', [type, label], head, ...items)),
    );
    const address = `${type}.${label}`;
    const actions = timeoutActions.filter((action) => schema.timeouts.includes(action));
    if (plan.hasTimeouts && actions.length > 0) addTimeouts(folder, address, actions)(editor);
    requireProvider(editor, folder, type, provider);
    const properties = schema.holdsSecrets
      ? ['id', ...namesOf(fields).filter((name) => name === 'name')]
      : [];
    addOutputs(folder, { addresses: [address], isSensitive: schema.holdsSecrets, properties })(editor);
    if (repetition) outputTogether(editor, folder, `var.${repetition.variable}`);
  };
}

/** Without a schema: an empty block, to be filled argument by argument. */
export function addBlankResource(folder: string, type: string, label: string): Operation {
  return (editor) => {
    requireUnusedAddress(editor.module(folder), type, label);
    appendToFile(editor, folder, fileNames.main, printBlocks(block('resource', [type, label])));
  };
}
