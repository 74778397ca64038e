import { readRootsInSteps } from '../../shared/code/read/read-roots';
import { Unknown } from '../../shared/evaluate/datum';
import { perform } from '../../shared/modules/tree/editor';
import { ModuleTree } from '../../shared/modules/tree/tree';
import { finish } from '../../shared/support/steps';

export const windowType = 'Microsoft.Maintenance/maintenanceConfigurations';
export const wants = (_kind, type) =>
  /^microsoft\.maintenance\/|\/(schedules|softwareUpdateConfigurations)$/i.test(type);

export const template = (resources, more = {}) => ({
  $schema: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
  ...more,
  resources,
});
export const window = (properties = {}, more = {}) => ({ type: windowType, name: 'mc', ...more, properties });
export const deployment = (properties, more = {}) => ({
  type: 'Microsoft.Resources/deployments',
  name: 'inner',
  ...more,
  properties,
});
export const passing = (values) => ({
  parameters: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
});

/** A file that is not given as text is printed as JSON. */
export const textsOf = (files) =>
  new Map(
    Object.entries(files).map(([path, file]) => [
      path,
      typeof file === 'string' ? file : JSON.stringify(file, null, 2),
    ]),
  );

export function rootsOf(files, inputs = {}) {
  const source = { name: 'top', files: textsOf(files) };
  return finish(readRootsInSteps(source, () => ({ varFiles: [], values: {}, ...inputs }), { wants })).roots;
}

export const foundIn = (files, inputs = {}) => rootsOf(files, inputs).flatMap(({ resources }) => resources);

export function edited(files, operation) {
  return Object.fromEntries(
    perform(new ModuleTree({ name: 'top', files: textsOf(files) }), operation).source.files,
  );
}

/** Spells each unknown as its cause in angle brackets. */
export function plain(datum) {
  const spell = (part) =>
    part instanceof Unknown ? (part.parts?.map(spell).join('') ?? `<${part.cause.kind}>`) : part;
  return JSON.parse(JSON.stringify(datum, (_key, value) => spell(value)));
}
