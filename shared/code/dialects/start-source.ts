import { Unknown, type Datum } from '../../evaluate/datum';
import { clocksIn } from '../../evaluate/datum-paths';
import type { JsonPath } from '../../support/json';
import type { StartSource } from '../code-schedule';
import type { ResourceInstance } from '../resource-instance';
import type { FieldReader } from './field-reader';

const ticks = (datum: Datum): boolean => clocksIn(datum).some(({ isStored }) => !isStored);

function ignores({ ignoredChanges }: ResourceInstance, path: JsonPath): boolean {
  const wanted = `${path.filter((key) => typeof key === 'string').join('.')}.`.toLowerCase();
  return ignoredChanges.some((ignored) => {
    const keys = ignored.toLowerCase().match(/[a-z_][\w-]*/g) ?? [];
    return ignored === 'all' || wanted.startsWith(`${keys.join('.')}.`);
  });
}

function deploymentOf({ parent }: ResourceInstance): ResourceInstance | null {
  return !parent || parent.kind === 'terraform' ? parent : deploymentOf(parent);
}

function staysOutOfPlans(resource: ResourceInstance, path: JsonPath): boolean {
  if (ignores(resource, resource.kind === 'arm' ? ['body', ...path] : path)) return true;
  const deployment = deploymentOf(resource);
  // A template's own utcNow() is never in a plan, so only the deployment's arguments count.
  return (
    deployment !== null &&
    Object.entries(deployment.body).every(([name, value]) => !ticks(value) || ignores(deployment, [name]))
  );
}

export function startSourceOf(reader: FieldReader, path: JsonPath): StartSource {
  const datum = reader.at(path);
  if (ticks(datum)) return staysOutOfPlans(reader.resource, path) ? 'other' : 'clock';
  if (clocksIn(datum).length > 0) return 'stored';
  if (datum instanceof Unknown) return 'other';
  return datum === null || datum === '' ? 'missing' : 'literal';
}
