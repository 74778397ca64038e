import { distance } from 'fastest-levenshtein';
import { nearestSpelling } from '../support/spelling';
import { commonRegions } from './azure-names';

/** Those of limited access, of the sovereign clouds, and for early updates. */
const rareRegions =
  `australiacentral australiacentral2 brazilsoutheast centraluseuap chinaeast chinaeast2 chinaeast3
  chinanorth chinanorth2 chinanorth3 eastus2euap francesouth germanynorth jioindiacentral jioindiawest koreasouth
  norwaywest southafricawest swedensouth switzerlandwest uaecentral usdodcentral usdodeast usgovarizona usgovtexas
  usgovvirginia westindia`.split(/\s+/);

const knownRegions = [...commonRegions, ...rareRegions];

/** Azure adds regions, so one that is not known here may still exist. */
export const isKnownRegion = (name: string): boolean => knownRegions.includes(name);

/** The region that an unknown name seems a slip for. One that differs only in its number may well be new. */
export function regionMeant(name: string): string | undefined {
  return isKnownRegion(name.replace(/\d$/, '')) ? undefined : nearestSpelling(name, knownRegions);
}

const sortedLetters = (text: string): string => text.split('').sort().join('');

/** The same, where one letter is wrong or some are swapped. Real regions differ by more: austriaeast is two from australiaeast. */
export function misspeltRegion(name: string): string | undefined {
  const meant = regionMeant(name);
  if (!meant || meant === name) return undefined;
  return distance(name, meant) === 1 || sortedLetters(name) === sortedLetters(meant) ? meant : undefined;
}

/** A space ends a whole name, as in "westeurope uksouth", but is a part of "West Europe" and of "eastus 2". */
export const regionSeparators = new RegExp(
  String.raw`[,;\r\n\t]|(?<=\b(?:${knownRegions.join('|')})) (?=[a-z])`,
  'i',
);
