import { Unknown, type Datum } from '../../evaluate/datum';
import { clocksIn } from '../../evaluate/datum-paths';
import type { JsonPath } from '../../support/json';
import type { StartSource } from '../code-schedule';
import type { Found } from '../resource-instance';
import type { Reading } from './reading';

const ticks = (datum: Datum): boolean => clocksIn(datum).some(({ isStored }) => !isStored);

function ignores({ ignoredChanges }: Found, path: JsonPath): boolean {
  const wanted = `${path.filter((key) => typeof key === 'string').join('.')}.`.toLowerCase();
  return ignoredChanges.some((ignored) => {
    const keys = ignored.toLowerCase().match(/[a-z_][\w-]*/g) ?? [];
    return ignored === 'all' || wanted.startsWith(`${keys.join('.')}.`);
  });
}

function deploymentOf({ parent }: Found): Found | null {
  return !parent || parent.kind === 'terraform' ? parent : deploymentOf(parent);
}

function staysOutOfPlans(found: Found, path: JsonPath): boolean {
  if (ignores(found, found.kind === 'arm' ? ['body', ...path] : path)) return true;
  const deployment = deploymentOf(found);
  // A template's own utcNow() is never in a plan, so only the deployment's arguments count.
  return (
    deployment !== null &&
    Object.entries(deployment.body).every(([name, value]) => !ticks(value) || ignores(deployment, [name]))
  );
}

export function startSourceOf(reading: Reading, path: JsonPath): StartSource {
  const datum = reading.at(path);
  if (ticks(datum)) return staysOutOfPlans(reading.found, path) ? 'other' : 'clock';
  if (clocksIn(datum).length > 0) return 'stored';
  if (datum instanceof Unknown) return 'other';
  return datum === null || datum === '' ? 'missing' : 'literal';
}
