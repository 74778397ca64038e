import { setTo } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { ownPlaces } from '../../project/read/project';
import { isKnown } from '../../schedule/field';
import { isKnownRegion, misspeltRegion, regionMeant } from '../../schedule/regions';
import type { Json } from '../../support/json';
import { quoted } from '../../support/words';
import type { CheckRule, Report } from '../rule';

function* checkRegion(
  name: string | null,
  origin: Origin,
  replaced = (meant: string): Json => meant,
): Generator<Report> {
  if (name === null || isKnownRegion(name)) return;
  const meant = regionMeant(name);
  const fixes = meant ? [setTo(`Use ${meant}`, origin, replaced(meant))] : [];
  yield misspeltRegion(name)
    ? {
        origin,
        fixes,
        severity: 'error',
        message: `${quoted(name)} is not an Azure region. Did you mean ${meant}?`,
      }
    : {
        origin,
        fixes,
        message: `Patchwindow does not know the region ${quoted(name)}. Unless it is a new one, check its spelling.`,
      };
}

export const regionUnknown: CheckRule = {
  code: 'region-unknown',
  severity: 'warning',
  summary: 'A region is not a known Azure region. It is an error if it is a misspelling of one.',
  *checkSchedule({ schedule: { scopes, machines } }) {
    for (const { value, origin } of scopes.filter(isKnown))
      for (const [index, name] of value.locations.entries())
        yield* checkRegion(name, within(origin, 'locations'), (meant) => value.locations.with(index, meant));
    for (const { value, origin } of machines.filter(isKnown))
      yield* checkRegion(value.location, within(origin, 'location'));
  },
  *checkProject({ project: { file, azure } }) {
    for (const { location } of [azure, ...ownPlaces(file).map(([, place]) => place)])
      if (isKnown(location)) yield* checkRegion(location.value, location.origin);
  },
};
