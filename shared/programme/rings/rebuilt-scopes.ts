import type { ScheduleEntry, ScopeEntry } from '../../project/schema';
import { regionName } from '../../schedule/azure-names';
import { sameJson } from '../../support/json';
import { listInWords } from '../../support/words';

/** The name of the dynamic scope that the builder gives each schedule. */
export const builtScope = 'tagged';

const regionsOf = ({ locations = [] }: ScopeEntry): string =>
  listInWords(locations.map(regionName).sort()) || 'every region';

/**
 * The builder's own scope takes the regions that were typed. Nothing else about the machines changes, and no scope
 * is widened to every region, because the builder's defaults would then move machines unasked.
 */
export function rebuiltScopes(
  old: ScheduleEntry,
  made: ScheduleEntry,
): { scopes?: ScopeEntry[]; note?: string } {
  const [wanted = {}] = made.scopes ?? [];
  const own = old.scopes?.find(({ name }) => name === builtScope);
  if (!own)
    return {
      note: `${old.name} keeps its own machines and scopes. The regions and the tag are not applied to it.`,
    };
  const [before, after] = [regionsOf(own), regionsOf(wanted)];
  const moves = wanted.locations !== undefined && before !== after;
  const sentences = [
    moves && `${old.name} will patch machines in ${after} instead of ${before}.`,
    !moves && before !== after && `${old.name} keeps its regions: ${before}.`,
    !sameJson(own.tags, wanted.tags) && `${old.name} keeps the tag filter that it has.`,
  ];
  const scopes = old.scopes?.map((scope) =>
    scope === own ? { ...own, locations: wanted.locations } : scope,
  );
  return { ...(moves && { scopes }), note: sentences.filter(Boolean).join(' ') };
}
