import { regionName, regionPattern } from '../../schedule/azure-names';
import { misspeltRegion } from '../../schedule/regions';
import { repeatsIgnoringCase, unique } from '../../support/collections';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import type { Zone } from '../../time/zone';
import { findZone, suggestZone } from '../../time/zone-names';

export interface WrittenSite {
  readonly zone: string;
  readonly regions: readonly string[];
}

/** A time zone, and the regions whose machines are patched by its clock. None means every region. */
export interface Site {
  readonly zone: Zone;
  readonly regions: readonly string[];
}

function readSite({ zone: name, regions: written }: WrittenSite): Site {
  const zone = findZone(name);
  if (!name.trim()) throw new UserError('Choose a time zone.');
  if (!zone) {
    const guess = suggestZone(name);
    const advice = guess ? `Did you mean ${guess}?` : 'Use an IANA or Windows name, like Europe/Berlin.';
    throw new UserError(`${quoted(name)} is not a time zone. ${advice}`);
  }
  const regions = unique(written.map(regionName).filter(Boolean));
  const wrong = regions.find((region) => !regionPattern.test(region));
  if (wrong) throw new UserError(`${quoted(wrong)} is not a region. Write it like westeurope.`);
  for (const region of regions) {
    const meant = misspeltRegion(region);
    if (meant) throw new UserError(`${quoted(region)} is not an Azure region. Did you mean ${meant}?`);
  }
  return { zone, regions };
}

/** No machine can belong to two of them. */
export function readSites(written: readonly WrittenSite[]): Site[] {
  const sites = written.map(readSite);
  const [zoneTwice] = repeatsIgnoringCase(sites, ({ zone }) => zone.name);
  if (zoneTwice)
    throw new UserError(`${zoneTwice.zone.name} is there twice. Give it once, with all its regions.`);
  const everywhere = sites.find(({ regions }) => regions.length === 0);
  if (everywhere && sites.length > 1)
    throw new UserError(
      `Name the Azure regions for ${everywhere.zone.name}, so that no machine is patched in two time zones.`,
    );
  const [regionTwice] = repeatsIgnoringCase(
    sites.flatMap(({ regions }) => regions),
    String,
  );
  if (regionTwice) throw new UserError(`The region ${regionTwice} is in two zones. Keep it in one.`);
  return sites;
}
